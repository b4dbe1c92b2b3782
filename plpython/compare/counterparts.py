"""Which stretch of the before body answers to which of the after body."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence

from ..align.runs import Run, between
from ..align.sequences import PASSAGES, match
from ..model.changes import Change
from ..model.regions import Region
from ..model.versions import Cut, Passage, Version
from ..text.normalize import mask
from ..work import Work

_FETCH_AHEAD = 64


class Body:
    """A version's text, fetched where it is wanted."""

    def __init__(self, version: Version) -> None:
        self.cut, self._fetch = version.cut, version.fetch
        self._passages: dict[int, Passage] = {}

    def text(self, start: int, end: int) -> str:
        """With its furniture blanked."""
        return self._slice(start, end, mask)

    def raw(self, start: int, end: int) -> str:
        return self._slice(start, end, lambda raw, _: raw)

    def _slice(self, start: int, end: int, read: Callable[[str, Sequence[int]], str]) -> str:
        starts, ids = self.cut.starts, self.cut.passage_ids
        span = passages_of(self.cut, start, end)
        if any(ids[index] not in self._passages for index in span):
            self._passages.update(self._fetch(set(ids[span.start : span.stop + _FETCH_AHEAD])))
        text = "".join([read(*self._passages[ids[index]]) for index in span])
        return text[start - starts[span.start] : end - starts[span.start]]

    def page(self, offset: int) -> int:
        return bisect_right(self.cut.page_starts, offset) + 1


def passages_of(cut: Cut, start: int, end: int) -> range:
    return range(cut.passage_at(start), bisect_left(cut.starts, end))


class Counterparts:
    """`runs` count passages that read alike. The regions count characters."""

    def __init__(self, before: Cut, after: Cut, changes: Sequence[Change], work: Work) -> None:
        self._cuts = before, after
        self.runs: list[Run] = []
        self.recut: list[Region] = []  # The same words, parted into other passages.
        self.changed: list[tuple[Region, Change]] = []
        cited = [(c.before_start, c.before_end, c.after_start, c.after_end) for c in changes]
        for change, (a, b, c, d) in zip(changes, work.each(cited), strict=True):
            if not (a is None or b is None or c is None or d is None):
                self.changed.append((Region(a, b, c, d), change))
        # Changed passages are left out, so that the rest aligns as it did for the words.
        olds, news = list(before.value_ids), list(after.value_ids)
        for change, (a, b, c, d) in zip(changes, work.each(cited, 3), strict=True):
            if change.category == "furniture":
                continue
            for values, cut, start, end in ((olds, before, a, b), (news, after, c, d)):
                if start is not None and end is not None:
                    span = passages_of(cut, start, end)
                    values[span.start : span.stop] = [-1] * len(span)
        a_places, b_places = ([i for i, v in enumerate(vs) if v >= 0] for vs in (olds, news))
        runs = match([olds[i] for i in a_places], [news[j] for j in b_places], PASSAGES, work)
        gaps = list(between(runs, Region(0, len(a_places), 0, len(b_places))))
        for x, y, length in runs:
            self.runs += _unbroken(a_places[x : x + length], b_places[y : y + length])
        self._pair_rest(
            [([a_places[x] for x in gap.olds], [b_places[y] for y in gap.news]) for gap in gaps]
        )

    def _pair_rest(self, gaps: list[tuple[list[int], list[int]]]) -> None:
        """A note that landed elsewhere has an equal; what remains was only split or merged."""
        before, after = self._cuts
        waiting: defaultdict[int, deque[int]] = defaultdict(deque)
        for _, news in gaps:
            for j in news:
                waiting[after.value_ids[j]].append(j)
        twins = {
            i: equals.popleft()
            for olds, _ in gaps
            for i in olds
            if (equals := waiting.get(before.value_ids[i]))
        }
        self.runs += [(i, j, 1) for i, j in twins.items()]
        taken = set(twins.values())
        for olds, news in gaps:
            olds, news = [i for i in olds if i not in twins], [j for j in news if j not in taken]
            if olds and news:
                a_span = before.starts[olds[0]], before.starts[olds[-1] + 1]
                self.recut.append(
                    Region(*a_span, after.starts[news[0]], after.starts[news[-1] + 1])
                )

    def end_of_old_passage(self, offset: int) -> int:
        starts = self._cuts[0].starts
        return starts[bisect_left(starts, offset)]

    def region(self, run: Run) -> Region:
        i, j, length = run
        a, b = (cut.starts for cut in self._cuts)
        return Region(a[i], a[i + length], b[j], b[j + length])


def _unbroken(olds: list[int], news: list[int]) -> Iterator[Run]:
    """The runs of neighbours in two lists of passages that pair in order."""
    first = 0
    for at in range(1, len(olds) + 1):
        if at == len(olds) or olds[at] != olds[at - 1] + 1 or news[at] != news[at - 1] + 1:
            yield olds[first], news[first], at - first
            first = at


def kept_parts(whole: Region, change: Change) -> Iterator[Region]:
    """What a change's edits leave of it."""
    i, j = whole.old_start, whole.new_start
    for edit in change.edits:
        if i < edit.before_start and j < edit.after_start:
            yield Region(i, edit.before_start, j, edit.after_start)
        i, j = edit.before_end, edit.after_end
    if i < whole.old_end and j < whole.new_end:
        yield Region(i, whole.old_end, j, whole.new_end)
