"""One version during a comparison: all of its ids, and the text of the passages that differ."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from operator import itemgetter

from ..model.changes import Place
from ..model.streams import are_apart
from ..model.structure import NOTE
from ..model.versions import Passage, Version
from ..structure.furniture.rules import printed_line
from ..text.normalize import mask
from ..work import Work
from .notes.arrangement import Arrangement, apart, fetch_arranged, straight

_CHUNK = 50_000


def sides_of(old: Version, new: Version, work: Work) -> tuple[Side, Side]:
    if not are_apart(old.cut, new.cut):
        return Side(old, straight(old.cut), work), Side(new, straight(new.cut), work)
    values: dict[tuple[int, ...], int] = {}
    before, after = (Side(side, apart(side.cut, values, work), work) for side in (old, new))
    return before, after


class Side:
    """Passages are named by their index, and spans of them by [first, last).

    The main text's come first and then the notes', so `starts` is sorted only within a stream.
    """

    def __init__(self, version: Version, arrangement: Arrangement, work: Work) -> None:
        self.cut = cut = version.cut
        self._ids, self.values, self.starts, self._sizes, divider, self._pieces = arrangement
        self.main, self.notes = range(divider), range(divider + 1, len(self.values))
        self.section_at, self._page_starts = cut.outline.section_at, cut.page_starts
        self._has_furniture = False
        self._version, self._arrangement, self._work = version, arrangement, work
        self._passages: dict[int, Passage] = {}

    def load(self, spans: Iterable[tuple[int, int]]) -> None:
        wanted: set[int] = set()
        for first, last in spans:
            for start in range(first, last, _CHUNK):
                wanted.update(self._ids[start : min(start + _CHUNK, last)])
                self._work.spend(1 + min(last - start, _CHUNK) // 16)
        if wanted := wanted.difference(self._passages):
            fetched = fetch_arranged(self._version, self._arrangement, wanted)
            self._passages.update(fetched)
            self._has_furniture |= any(map(itemgetter(1), fetched.values()))

    def passages_in(self, start: int, end: int) -> range:
        """Those that overlap some offsets of the body, in the stream in which these begin."""
        stream = self.notes if self.notes and self.cut.blocks.at(NOTE, start) else self.main
        first, last = (
            bisect_right(self.starts, offset, stream.start, stream.stop)
            for offset in (start, end - 1)
        )
        return range(max(first - 1, stream.start), last)

    def size(self, first: int, last: int) -> int:
        return self._sizes[last] - self._sizes[first]

    def is_unique(self, index: int) -> bool:
        return self.values[index] not in self._repeated

    def text(self, index: int) -> str:
        """With its separator, and with its furniture and the other stream blanked."""
        raw, ignored = self._passages[self._ids[index]]
        return mask(raw, ignored) if ignored else raw

    def excerpt(self, first: int, last: int) -> tuple[int, str]:
        """Where a span's words start, and its blanked text from there to its last word."""
        if last - first == 1:
            text = self.text(first)
        else:
            text = self._in_place(first, map(self.text, range(first, last)))
        trimmed = text.lstrip()
        return self.starts[first] + len(text) - len(trimmed), trimmed.rstrip()

    def verbatim(self, first: int, last: int, start: int, blanked: str) -> str:
        """An excerpt with its furniture put back; the same object if it has none."""
        if not self._has_furniture:
            return blanked
        span = self._around(first, last, start, start + len(blanked))
        raws = (self._passages[self._ids[index]][0] for index in span)
        start -= self.starts[span.start]
        text = self._in_place(span.start, raws)[start : start + len(blanked)]
        return blanked if text == blanked else text

    def holes(self, first: int, last: int) -> list[int]:
        """The offsets at which the other stream interrupts a span."""
        if not self.notes:
            return []
        bounds, pieces = self.cut.starts, []
        for index in self._work.each(range(first, last)):
            if joined := self._pieces.get(self._ids[index]):
                pieces += [(bounds[piece], bounds[piece + 1]) for piece in joined]
            else:
                start = self.starts[index]
                pieces.append((start, start + self.size(index, index + 1)))
        return [end for (_, end), (start, _) in pairwise(pieces) if end < start]

    def page(self, offset: int) -> int:
        return bisect_right(self._page_starts, offset) + 1

    def place(self, first: int, last: int, start: int, end: int) -> Place:
        """Of some text within a span."""
        line = None
        if self._has_furniture:
            index = bisect_right(self.starts, start, first + 1, last) - 1
            raw, ignored = self._passages[self._ids[index]]
            line = printed_line(raw, ignored, start - self.starts[index]) if ignored else None
        return start, end, bisect_right(self._page_starts, start) + 1, line

    @cached_property
    def _repeated(self) -> set[int]:
        counts: Counter[int] = Counter()
        for start in range(0, len(self.values), _CHUNK):
            counts.update(self.values[start : start + _CHUNK])
            self._work.spend(min(len(self.values), _CHUNK) // 16)
        return {value for value, count in self._work.each(counts.items()) if count > 1}

    def _around(self, first: int, last: int, start: int, end: int) -> range:
        return range(
            bisect_right(self.starts, start, first + 1, last) - 1,
            bisect_right(self.starts, end, first + 1, last),
        )

    def _in_place(self, first: int, texts: Iterable[str]) -> str:
        """Joins the texts of passages so that each has its offsets, whatever stands between."""
        parts, end = list[str](), self.starts[first]
        for index, text in enumerate(texts, first):
            self._work.spend(1)
            parts += " " * (self.starts[index] - end), text
            end = self.starts[index] + len(text)
        return "".join(parts)
