"""Merging a drawing with the changes that were made to its files in the meantime."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from pacman_nodes.workshop.draft import Draft
from pacman_nodes.workshop.editor.read_draft import ATTRIBUTES, LOOKS
from pacman_nodes.workshop.editor.shift import shift_between, shifted, shifted_draft

# Fields that change together; two sets of changes conflict only if they meet in one of these.
_PARTS = (
    ("floor", "numbers", "width", "height"),
    ("pellets", "power_pellets", "fills_paths"),
    *((name,) for name in (*ATTRIBUTES, *LOOKS)),
)


def merged(base: Draft, mine: Draft, theirs: Draft) -> Draft | None:
    """Both sets of changes to `base`, or None if they conflict."""
    by = shift_between(base.shift, mine.shift)
    base, theirs = shifted_draft(base, by), shifted_draft(theirs, by)
    fields: dict[str, Any] = {}
    for names in _PARTS:
        old, own, other = ({name: getattr(draft, name) for name in names} for draft in (base, mine, theirs))
        if own not in (old, other):
            if other != old:
                return None
            fields |= own
    old, own, other = base.features, mine.features, theirs.features
    changed = {name: own.get(name) for name in old | own if own.get(name) not in (old.get(name), other.get(name))}
    if any(other.get(name) != old.get(name) for name in changed):
        return None
    fields["features"] = {name: feature for name, feature in (other | changed).items() if feature}
    draft = replace(theirs, **fields)
    is_whole = draft.named_nodes() <= draft.numbers.keys() and draft.named_tiles() <= draft.floor.keys()
    return draft if is_whole else None


def restored(saved: Draft, drawn: Draft, now: Draft) -> tuple[Draft, bool]:
    """An earlier window's changes from `saved` to `drawn`, made to what the files hold `now`, and whether they merged.

    If they conflict, the draft is `drawn` as it was.
    """
    looks = {name: getattr(now, name) for name in LOOKS if getattr(saved, name) == getattr(drawn, name)}
    drawn = replace(drawn, shift=shifted(now.shift, shift_between(saved.shift, drawn.shift)), **looks)
    draft = merged(replace(saved, shift=now.shift, **looks), drawn, now)
    return draft or drawn, draft is not None
