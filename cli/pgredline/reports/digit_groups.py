"""Keeps the groups of a number such as 1 750 000 in order among right-to-left letters.

A plain space between them, or the edge of a mark, would make them read 000 750 1.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from pgredline.reports.marking import Piece

_SPACE = re.compile(r"(?<=\d) (?=\d{3})")
_GROUPS_BEFORE = re.compile(r"(?<!\d)\d{1,3}\s(?:\d{3}\s){0,6}$")
_GROUPS_AFTER = re.compile(r"(?:\s\d{3}(?!\d))+")
_GROUP = re.compile(r"\d{3}(?!\d)")


def with_whole_numbers(pieces: Sequence[Piece]) -> list[Piece]:
    marks, texts = [piece.mark for piece in pieces], [piece.text for piece in pieces]
    for at, pair in enumerate(pairwise(marks)):
        if pair == ("del", "ins"):
            _widen(texts, at)
    joined = _SPACE.sub("\xa0", "".join(texts))
    spans = pairwise(accumulate(map(len, texts), initial=0))
    return [Piece(mark, joined[a:b]) for mark, (a, b) in zip(marks, spans, strict=True)]


def _widen(texts: list[str], at: int) -> None:
    """The replacement at an index takes in the unchanged groups on either side of it."""
    old, new = texts[at : at + 2]
    is_inside = at and _GROUP.match(old) and _GROUP.match(new)
    if is_inside and (found := _GROUPS_BEFORE.search(texts[at - 1])):
        texts[at - 1], old, new = texts[at - 1][: found.start()], found[0] + old, found[0] + new
    goes_on = at + 2 < len(texts) and old[-1:].isdigit() and new[-1:].isdigit()
    if goes_on and (found := _GROUPS_AFTER.match(texts[at + 2])):
        texts[at + 2], old, new = texts[at + 2][found.end() :], old + found[0], new + found[0]
    texts[at : at + 2] = old, new
