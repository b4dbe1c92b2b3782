"""Turns a verbatim slice of a body into the text that a person reads."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from unicodedata import bidirectional

from pgredline.engine.text.raw import lazy
from pgredline.reports.unwrapping import Unwrapper, single_spaced

# What no terminal, page or XML file should be given. White space is dealt with before.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_EMPTY_CELLS = lazy(r"(?:^| )\|(?= \||$)")
_CONTROL_PICTURES = 0x2400
_LETTERS_SAMPLED = 400
REMEMBERED = 512  # Results of a pure function: a table repeats its labels and values row after row.


def printable(text: str) -> str:
    """Control characters become visible symbols, such as ␛."""
    return _CONTROL.sub(_symbol, text)


def is_tidy(text: str) -> bool:
    """Whether it has no control character, and no white space but single spaces."""
    return text.isprintable() and "  " not in text


def _symbol(found: re.Match[str]) -> str:
    return chr(_CONTROL_PICTURES + ord(found[0])) if found[0] < " " else "\ufffd"


@lru_cache(REMEMBERED)
def one_line(text: str | None) -> str:
    return printable(single_spaced(text or ""))


def without_empty_cells(text: str) -> str:
    """For a row that is read as a sentence, such as a title over a sheet's table."""
    return _EMPTY_CELLS().sub("", text)


def runs_right_to_left(text: str) -> bool:
    """By most of its letters, since the first may be a Latin label or an acronym."""
    if text.isascii():
        return False
    directions = Counter(map(bidirectional, text[:_LETTERS_SAMPLED]))
    return directions["R"] + directions["AL"] > directions["L"]


def shorten(text: str, most: int) -> str:
    """Cuts at a space, if there is one near the limit."""
    if len(text) <= most:
        return text
    cut = text.rfind(" ", most * 2 // 3, most + 1)
    return text[: cut if cut > 0 else most] + " …"


def shorten_start(text: str, most: int) -> str:
    return shorten(text[: -most - 2 : -1], most)[::-1]


class Typesetting:
    """Where a version has page furniture, and where its passages start."""

    def __init__(
        self, furniture: Sequence[tuple[int, int]] = (), passage_starts: Sequence[int] = ()
    ) -> None:
        self._furniture = furniture
        self._furniture_ends = [end for _, end in furniture]
        self._passage_starts = passage_starts
        self.unwrapper = Unwrapper(())

    def read(self, raw: str, start: int) -> str:
        """Without furniture; white space is one space, or one newline between passages."""
        masked, end = self.mask(raw, start), start + len(raw)
        if is_tidy(masked) and not self.breaks(start, end + 1):
            return masked
        cuts = [cut - start for cut in self.breaks(start, end)]
        parts = (self.unwrapper.unwrap(masked[a:b]) for a, b in pairwise([0, *cuts, len(raw)]))
        words = printable("\n".join(filter(None, parts)))
        lead = self._space(start, end - len(masked.lstrip()))
        return lead + words + self._space(start + len(masked.rstrip()), end) if words else lead

    def _space(self, start: int, end: int) -> str:
        if start == end:
            return ""
        return "\n" if self.breaks(start, end + 1) else " "

    def breaks(self, start: int, end: int) -> Sequence[int]:
        """The starts of passages that lie strictly inside a span."""
        starts = self._passage_starts
        return starts[bisect_right(starts, start) : bisect_right(starts, end - 1)]

    def passage_at(self, offset: int, length: int) -> tuple[int, int]:
        starts = self._passage_starts
        index = bisect_right(starts, offset)
        return starts[index - 1] if index else 0, starts[index] if index < len(starts) else length

    def mask(self, raw: str, start: int) -> str:
        """Blanks the furniture, so that offsets stay the same."""
        parts: list[str] = []
        position, end = 0, start + len(raw)
        for index in range(bisect_right(self._furniture_ends, start), len(self._furniture)):
            first, last = self._furniture[index]
            if first >= end:
                break
            first = max(first - start, position)
            last = max(min(last, end) - start, first)
            parts += raw[position:first], " " * (last - first)
            position = last
        return "".join([*parts, raw[position:]]) if parts else raw
