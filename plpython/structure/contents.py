"""Finds tables of contents: runs of entries that only repeat headings which come later."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import pairwise

from ..grammar.labels import label_at
from ..model.structure import CONTENTS, Block
from ..text.raw import lazy
from ..work import Work
from .headings.nesting import Heading

FEWEST_ENTRIES = 4
LONGEST_ENTRY = 500
# This share of an entry's words are its headings'. A line in two columns holds parts of others.
HEADING_WORDS = 0.7
# So many lines may stand between two entries: the rest of a title, or a heading with no number.
LONGEST_BRIDGE = 3

_NUMBER = r"[0-9]++(?>(?:[.-][0-9]++)*)"
_OPENING_NUMBER = lazy(rf"\W*+(?:[A-Za-z]{{3,10}}+\.? )?({_NUMBER})")
_NUMBERS = lazy(_NUMBER)
_WORDS = lazy(r"[^\W\d_]{3,}")
_AMOUNT = lazy(r"[$€£¥%]|[0-9],[0-9]{3}")
_PAGE = lazy(r"(?<![^\s.])(?<![0-9]\.)([0-9]{1,4})\s*+\Z")
_COLUMN_TITLES = frozenset(("sec", "page", "contents", "table"))


class _Headings:
    def __init__(self, headings: Mapping[int, Heading], work: Work) -> None:
        self.last_starts: dict[str, int] = {}
        self._titles: dict[str, list[str]] = {}
        self._headings = headings
        self._title_words = cache(_words)
        for start, heading in work.each(headings.items(), 4):
            if label := label_at(heading.title):
                self.last_starts[label.number] = start
                earlier = self._titles.get(label.number, [])[-4:]
                self._titles[label.number] = [*earlier, heading.title]

    @cached_property
    def _vocabulary(self) -> set[str]:
        titles = " ".join(heading.title for heading in self._headings.values())
        return {*_words(titles), *_COLUMN_TITLES}

    def is_entry(self, text: str) -> bool:
        titles = [title for n in _NUMBERS().findall(text) for title in self._titles.get(n, ())]
        known = set[str]().union(*map(self._title_words, titles))
        words = _words(text)
        shared = sum(map(known.__contains__, words))
        return shared >= max(1, HEADING_WORDS * len(words)) and self._is_plain(text, titles)

    def is_bridge(self, text: str) -> bool:
        words = _words(text)
        return bool(words) and self._vocabulary.issuperset(words) and self._is_plain(text, [])

    def _is_plain(self, text: str, titles: Sequence[str]) -> bool:
        """It has no figure of its own but for a page number."""
        numbers = set(_NUMBERS().findall(_PAGE().sub("", text)))
        numbers.difference_update(_NUMBERS().findall(" ".join(titles)))
        return numbers <= self.last_starts.keys() and not _AMOUNT().search(text)


def _words(text: str) -> list[str]:
    return _WORDS().findall(text.lower())


def find_contents(
    flow: str,
    starts: Sequence[int],
    blanked: Callable[[int], str],
    cited: Mapping[int, Heading],
    work: Work,
) -> Iterator[Block]:
    if len(cited) < FEWEST_ENTRIES:
        return
    headings = _Headings(cited, work)

    def bridges(first: int, last: int) -> bool:
        return starts[last] - starts[first] <= LONGEST_ENTRY * (last - first) and all(
            headings.is_bridge(blanked(index)) for index in range(first, last)
        )

    runs: list[list[int]] = []
    for index in _candidates(flow, starts, headings, work):
        work.spend(20)
        if headings.is_entry(blanked(index)):
            last = runs[-1][-1] + 1 if runs else -LONGEST_BRIDGE - 1
            if index - last > LONGEST_BRIDGE or not bridges(last, index):
                runs.append([])
            runs[-1].append(index)
    for run in runs:
        first, last = run[0], run[-1] + 1
        if len(run) < max(FEWEST_ENTRIES, (last - first) / 2):
            continue
        # A summary table repeats the headings too, but its figures do not only rise.
        pages = [int(n) for index in run for n in _PAGE().findall(blanked(index))]
        if pages == sorted(pages):
            if first and _COLUMN_TITLES.issuperset(_words(blanked(first - 1)) or [""]):
                first -= 1
            opening, closing = blanked(first), blanked(last - 1)
            start = starts[first + 1] - len(opening.lstrip())
            yield Block(start, starts[last - 1] + len(closing.rstrip()), CONTENTS)


def _candidates(flow: str, starts: Sequence[int], headings: _Headings, work: Work) -> Iterator[int]:
    """Short passages that open with the number of a later heading."""
    opening, last_starts = _OPENING_NUMBER().match, headings.last_starts
    for index, (start, end) in enumerate(pairwise(work.each(starts) if last_starts else ())):
        found = end - start <= LONGEST_ENTRY and opening(flow, start, end)
        if found and last_starts.get(found[1], 0) >= end:
            yield index
