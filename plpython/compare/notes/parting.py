"""Parts a change wherever the other stream interrupts it, so that none quotes both."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...model.regions import Region
from ...text.normalize import skeleton

_WORD = re.compile(r"\S+")


def parts(
    old: str, new: str, edits: Sequence[Region], holes: tuple[Sequence[int], Sequence[int]]
) -> Iterator[tuple[Region, list[Region]]]:
    """Each part of the two texts with its own edits. `holes` are where interruptions begin."""
    mirrored = [Region(c, d, a, b) for a, b, c, d in edits]
    cuts = list(_opposite(old, new, edits, holes[0], at_end=False))
    cuts += [(a, c) for c, a in _opposite(new, old, mirrored, holes[1], at_end=True)]
    bounds = [(0, 0)]
    for a, c in sorted(cuts):
        bounds.append((a, max(c, bounds[-1][1])))
    taken = 0
    for (a, c), (b, d) in pairwise([*bounds, (len(old), len(new))]):
        part = Region(*printed(old, a, b), *printed(new, c, d))
        while taken < len(edits) and edits[taken].old_end < a:
            taken += 1
        own = []
        for index in range(taken, len(edits)):
            if edits[index].old_start > b:
                break
            edit = _within(old, new, edits[index], part)
            removed, inserted = (
                old[edit.old_start : edit.old_end],
                new[edit.new_start : edit.new_end],
            )
            if removed.split() != inserted.split():
                own.append(edit)
        yield part, own


def _opposite(
    own: str, other: str, edits: Sequence[Region], holes: Sequence[int], at_end: bool
) -> Iterator[tuple[int, int]]:
    """Each hole, moved back to the last word before it, and that place in the other text."""
    here = there = taken = 0
    for hole in holes:
        while hole and own[hole - 1].isspace():
            hole -= 1
        while taken < len(edits) and edits[taken].old_end <= hole:
            here, there = edits[taken].old_end, edits[taken].new_end
            taken += 1
        edit = edits[taken] if taken < len(edits) else None
        if edit and edit.old_start < hole:
            yield hole, edit.new_end if at_end else edit.new_start
        else:
            limit = edit.new_start if edit else len(other)
            there = _past(other, there, limit, len(skeleton(own[here:hole])))
            here = hole
            yield here, there


def _past(text: str, start: int, limit: int, count: int) -> int:
    """The offset after so many characters that typesetting cannot alter."""
    for word in _WORD.finditer(text, start, limit) if count > 0 else ():
        count -= len(skeleton(word[0]))
        if count <= 0:
            end = word.end()
            while len(skeleton(text[end : word.end()])) < -count:
                end -= 1
            return end
    return limit if count > 0 else start


def printed(text: str, start: int, end: int) -> tuple[int, int]:
    piece = text[start:end]
    start = end - len(piece.lstrip())
    return start, start + len(piece.strip())


def _within(old: str, new: str, edit: Region, part: Region) -> Region:
    a, b = (min(max(at, part.old_start), part.old_end) for at in edit[:2])
    c, d = (min(max(at, part.new_start), part.new_end) for at in edit[2:])
    return Region(*printed(old, a, b), *printed(new, c, d))
