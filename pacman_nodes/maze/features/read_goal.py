"""Checking a level's goal."""

from __future__ import annotations

from collections.abc import Mapping

from pacman_nodes.maze.features.arguments import ArgumentReader
from pacman_nodes.maze.features.records import Goal
from pacman_nodes.maze.features.specs import GoalSpec
from pacman_nodes.maze.level.values import ValueReader

_BESIDES_PELLETS = ("exit", "score", "ghosts", "survive")


def read_goal(values: ValueReader, records: Mapping[str, Goal]) -> GoalSpec:
    if not records:
        return GoalSpec()
    first, *others = records
    for name in others:
        values.refuse(name, f"a level has one Goal, and {first} is one too; join them, or drop it with {first} = None")
    arguments = ArgumentReader(values, first, records[first])
    given, pellets = arguments.given, arguments.flag("pellets")
    has_other_aim = not given.keys().isdisjoint(_BESIDES_PELLETS)
    if pellets is False and not has_other_aim:
        arguments.refuse("pellets", f"without pellets there is nothing to do; add one of {', '.join(_BESIDES_PELLETS)}")
    goal = GoalSpec(
        name=first,
        pellets=bool(pellets) or not has_other_aim,
        exit=values.position(first, given["exit"], "exit") if "exit" in given else None,
        score=arguments.whole_number("score", 1, 10**9),
        ghosts=arguments.whole_number("ghosts", 1, 10**6),
        survive=arguments.seconds("survive"),
        within=arguments.seconds("within"),
        par=arguments.seconds("par"),
    )
    if goal.survive and goal.within and goal.within < goal.survive:
        arguments.refuse("within", f"the time is up before he has survived; within must be {goal.survive:g} or more")
    return goal
