"""Recognises an edit that arises only because furniture was found on one side alone."""

from __future__ import annotations

import re

from ...model.regions import Region

_WORD = re.compile(r"\S+")


def furniture_edits(
    blanked: tuple[str, str], verbatim: tuple[str, str], edit: Region
) -> list[Region]:
    """If both sides print the same there, the words that just one of them set aside."""
    spans = [_with_blanks(blanked[side], *edit[2 * side : 2 * side + 2]) for side in (0, 1)]
    if verbatim[0][slice(*spans[0])].split() != verbatim[1][slice(*spans[1])].split():
        return []
    edits: list[Region] = []
    last_side = None
    for old, new in zip(*(_WORD.finditer(verbatim[s], *spans[s]) for s in (0, 1)), strict=True):
        is_old, is_new = blanked[0][old.start()] != " ", blanked[1][new.start()] != " "
        side = None if is_old == is_new else int(is_new)
        if side is not None:
            a, _, c, _ = edits.pop() if side == last_side else (old.start(), 0, new.start(), 0)
            edits.append(Region(a, a, c, new.end()) if is_new else Region(a, old.end(), c, c))
        last_side = side
    return edits


def _with_blanks(text: str, start: int, end: int) -> tuple[int, int]:
    while start and text[start - 1].isspace():
        start -= 1
    while end < len(text) and text[end].isspace():
        end += 1
    return start, end
