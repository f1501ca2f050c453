"""Grouping places between which Pac-Man can come and go as he likes."""

from __future__ import annotations

from collections.abc import Sequence


def find_zones(onward: Sequence[Sequence[int]]) -> list[int]:
    """For each vertex, the number of its strongly connected component, by Kosaraju's method."""
    before: list[list[int]] = [[] for _ in onward]
    for vertex, targets in enumerate(onward):
        for target in targets:
            before[target].append(vertex)
    zones, count = [-1] * len(onward), 0
    for first in reversed(_finishing_order(onward)):
        if zones[first] >= 0:
            continue
        zones[first], members = count, [first]
        for member in members:
            for other in before[member]:
                if zones[other] < 0:
                    zones[other] = count
                    members.append(other)
        count += 1
    return zones


def _finishing_order(onward: Sequence[Sequence[int]]) -> list[int]:
    order, seen = [], [False] * len(onward)
    for first in range(len(onward)):
        stack = [] if seen[first] else [(first, iter(onward[first]))]
        seen[first] = True
        while stack:
            for target in stack[-1][1]:
                if not seen[target]:
                    seen[target] = True
                    stack.append((target, iter(onward[target])))
                    break
            else:
                order.append(stack.pop()[0])
    return order
