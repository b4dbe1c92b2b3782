"""Compares markup that is a thing of its own, such as a link or a picture, passage by passage."""

from __future__ import annotations

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ...align.runs import between
from ...align.sequences import WORDS, match
from ...model.changes import Change
from ...model.regions import Region
from ...model.structure import Markup
from ...work import Work
from ..counterparts import Counterparts
from .difference import Difference

# These come and go with the words that carry them, and are then part of that change.
_CARRIED = ("link", "formula", "merged")
OBJECTS = frozenset((*_CARRIED, "picture", "embedded_file", "comment", "hidden"))


class Objects:
    def __init__(self, counterparts: Counterparts, changes: Sequence[Change], work: Work) -> None:
        self._work = work
        places = [counterparts.region(run) for run in _single(counterparts)]
        places += [*counterparts.recut, *(whole for whole, _ in counterparts.changed)]
        self._places = [
            sorted((place[at], place[at + 1], number) for number, place in enumerate(places))
            for at in (0, 2)
        ]
        edits = [edit for change in changes for edit in change.edits]
        self._edited = (
            sorted((edit.before_start, edit.before_end, 0) for edit in edits),
            sorted((edit.after_start, edit.after_end, 0) for edit in edits),
        )

    def differences(
        self, attribute: str, olds: Sequence[Markup], news: Sequence[Markup]
    ) -> Iterator[Difference]:
        by_place: defaultdict[int | None, tuple[list[Markup], list[Markup]]]
        by_place = defaultdict(lambda: ([], []))
        for side, items in enumerate((olds, news)):
            for item in self._work.each(items, 2):
                by_place[_holder(self._places[side], item)][side].append(item)
        lone = by_place.pop(None, ([], []))  # in text that was added or removed
        if attribute in _CARRIED:
            lone = [], []
        for old, new in (pair for items in by_place.values() for pair in self._unequal(*items)):
            if old and new:
                yield _difference(attribute, old, new)
            elif only := old or new:
                side = int(only is new)
                if attribute not in _CARRIED or _holder(self._edited[side], only) is None:
                    lone[side].append(only)
        gone, came = map(sorted, lone)
        if attribute not in _CARRIED:
            gone, came = _without_equals(gone, came)
        yield from (_difference(attribute, old, None) for old in gone)
        yield from (_difference(attribute, None, new) for new in came)

    def _unequal(
        self, olds: list[Markup], news: list[Markup]
    ) -> Iterator[tuple[Markup | None, Markup | None]]:
        a, b = [item.value for item in olds], [item.value for item in news]
        if a != b:
            for i, i_end, j, j_end in between(
                match(a, b, WORDS, self._work), Region(0, len(a), 0, len(b))
            ):
                yield from zip_longest(olds[i:i_end], news[j:j_end])


def _single(counterparts: Counterparts) -> Iterator[tuple[int, int, int]]:
    for i, j, length in counterparts.runs:
        yield from ((i + step, j + step, 1) for step in range(length))


def _holder(spans: Sequence[tuple[int, int, int]], item: Markup) -> int | None:
    """The number of the span in which it starts. A picture may stand at a span's very end."""
    at = bisect_right(spans, (item.start + 1,)) - 1
    is_held = at >= 0 and item.start < spans[at][1] + (item.start == item.end)
    return spans[at][2] if is_held else None


def _without_equals(olds: list[Markup], news: list[Markup]) -> tuple[list[Markup], list[Markup]]:
    """A picture or a comment that only has another neighbour now is no change."""
    waiting: defaultdict[str, deque[Markup]] = defaultdict(deque)
    for new in news:
        waiting[new.value].append(new)
    gone = [old for old in olds if not (waiting[old.value] and waiting[old.value].popleft())]
    return gone, sorted(new for equals in waiting.values() for new in equals)


def _difference(attribute: str, old: Markup | None, new: Markup | None) -> Difference:
    values = old.value if old else None, new.value if new else None
    spans = (old.start, old.end) if old else None, (new.start, new.end) if new else None
    return Difference(attribute, *values, *spans)
