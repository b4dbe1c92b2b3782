"""Cuts a giant block where its own words say so, so that an edit moves no other cut."""

from __future__ import annotations

import re
from collections.abc import Iterator
from zlib import crc32

from ...work import Work

LONGEST_PASSAGE = 4_000
# One sentence end in this many is a cut, for pieces of about a thousand characters.
_SENTENCE_ODDS = 6
_WORD_ODDS = 150
_SHORTEST_PIECE = 200

_SENTENCE_END = re.compile(r"[.!?]\s++(?=[^a-z])|[。！？]\s*+(?=\S)")
_WORD_END = re.compile(r"\s(?<![-\s\u2010\xad]\s)\s*+(?=\S)")


def inner_cuts(text: str, work: Work) -> Iterator[int]:
    start = 0
    for end in (*_cuts(text, 0, len(text), _SENTENCE_END, _SENTENCE_ODDS, work), len(text)):
        if end - start > LONGEST_PASSAGE:
            yield from _cuts(text, start, end, _WORD_END, _WORD_ODDS, work)
        if end < len(text):
            yield end
        start = end


def _cuts(
    text: str, start: int, end: int, places: re.Pattern[str], odds: int, work: Work
) -> Iterator[int]:
    for place in places.finditer(text, start + _SHORTEST_PIECE, end - _SHORTEST_PIECE):
        size = place.end() - start
        if size < _SHORTEST_PIECE:
            continue
        work.spend(2)
        ending = "".join(text[place.start() - 60 : place.start()].split())[-16:]
        # Text that only repeats itself offers no cut of its own, and is cut by length.
        if crc32(ending.encode()) % odds == 0 or size > 2 * LONGEST_PASSAGE:
            start = place.end()
            yield start
