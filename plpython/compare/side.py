"""One version during a comparison: all of its ids, and the text of the passages that differ."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable
from operator import itemgetter

from ..model.changes import Place
from ..model.versions import Passage, Version
from ..structure.furniture.rules import printed_line
from ..text.normalize import mask
from ..work import Work

_CHUNK = 50_000


class Side:
    """Passages are named by their index in the version, and spans of them by [first, last)."""

    def __init__(self, version: Version, work: Work) -> None:
        self.cut = cut = version.cut
        self.values, self.starts, self._ids = cut.value_ids, cut.starts, cut.passage_ids
        self.section_at, self._page_starts = cut.outline.section_at, cut.page_starts
        self._has_furniture = False
        self._fetch, self._work = version.fetch, work
        self._passages: dict[int, Passage] = {}
        self._counts: Counter[int] = Counter()

    def load(self, spans: Iterable[tuple[int, int]]) -> None:
        wanted: set[int] = set()
        for first, last in spans:
            for start in range(first, last, _CHUNK):
                wanted.update(self._ids[start : min(start + _CHUNK, last)])
                self._work.spend(1 + min(last - start, _CHUNK) // 16)
        fetched = self._fetch(wanted.difference(self._passages))
        self._passages.update(fetched)
        self._has_furniture |= any(map(itemgetter(1), fetched.values()))

    def passages_in(self, start: int, end: int) -> range:
        """Those that overlap some offsets of the body."""
        return range(bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1))

    def size(self, first: int, last: int) -> int:
        return self.starts[last] - self.starts[first]

    def is_unique(self, index: int) -> bool:
        if not self._counts:
            for start in range(0, len(self.values), _CHUNK):
                self._counts.update(self.values[start : start + _CHUNK])
                self._work.spend(min(len(self.values), _CHUNK) // 16)
        return self._counts[self.values[index]] == 1

    def text(self, index: int) -> str:
        """With its separator, and its furniture blanked."""
        raw, ignored = self._passages[self._ids[index]]
        return mask(raw, ignored) if ignored else raw

    def excerpt(self, first: int, last: int) -> tuple[int, str]:
        """Where a span's words start, and its blanked text from there to its last word."""
        if last - first == 1:
            text, ignored = self._passages[self._ids[first]]
            if ignored:
                text = mask(text, ignored)
        else:
            text = "".join(self._work.each(map(self.text, range(first, last))))
        if text[:1].isspace():
            trimmed = text.lstrip()
            return self.starts[last] - len(trimmed), trimmed.rstrip()
        return self.starts[first], text.rstrip()

    def verbatim(self, first: int, last: int, start: int, blanked: str) -> str:
        """An excerpt with its furniture put back; the same object if it has none."""
        if not self._has_furniture:
            return blanked
        passages = [self._passages[passage_id] for passage_id in self._ids[first:last]]
        start -= self.starts[first]
        text = "".join([raw for raw, _ in passages])[start : start + len(blanked)]
        return blanked if text == blanked else text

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
