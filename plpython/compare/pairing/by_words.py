"""Pairs what is left of a gap by aligning its words across passage boundaries.

Passages that share a stretch of words form a group, so a split or a merge is one link, and two
versions that were cut into passages differently have nothing to report.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice

from ...align.runs import Run
from ...align.sequences import WORDS, match
from ...model.regions import Region
from ...text.normalize import unbroken
from ...text.tokens import bare_words
from ...work import Work
from ..side import Side
from .links import Pairing

# Unrelated prose shares about a quarter of its characters, in small words.
SIMILAR = 0.4
# Part of one passage answers to part of another if this much of their overlap matches...
DENSE = 0.6
# ...in at least this many words, or in a run that goes on into the next passage.
FEWEST_WORDS = 4
# A passage that grew or shrank a lot is still the same one if this many words of it stand.
CONTAINED_WORDS = 8


class _Words:
    """Some passages' words in one list."""

    def __init__(self, side: Side, indexes: Sequence[int], work: Work) -> None:
        self.indexes = indexes
        self.items: list[str] = []
        self.bounds = [0]  # of each passage, in words
        self.weights = [0]  # characters before each word
        for index in indexes:
            found = bare_words(unbroken(side.text(index)))
            self.items += found
            self.bounds.append(len(self.items))
            self.weights += islice(accumulate(map(len, found), initial=self.weights[-1]), 1, None)
            work.spend(4 + len(found) // 4)

    def weight(self, first: int, last: int) -> int:
        """Of passages `first` to `last`, inclusive."""
        return self.weights[self.bounds[last + 1]] - self.weights[self.bounds[first]]


class _Overlap:
    """The words that passage x of the before side shares with passage y of the after side."""

    def __init__(self, x: int, y: int, a_start: int, b_start: int) -> None:
        self.x, self.y = x, y
        self.a_start = self.a_end = a_start
        self.b_start = self.b_end = b_start
        self.count = self.weight = 0
        self.runs_on = False


def pair_by_words(pairing: Pairing, gap: Region) -> None:
    olds, news = pairing.free([gap])
    if not olds or not news or len(olds) + len(news) == 2:
        return
    work = pairing.work
    a, b = _Words(pairing.before, olds, work), _Words(pairing.after, news, work)
    overlaps = _overlaps(a, b, match(a.items, b.items, WORDS, work), work)
    for group in _groups(a, b, [o for o in work.each(overlaps, 4) if _is_telling(a, b, o)]):
        first, last = group[0], group[-1]
        sizes = a.weight(first.x, last.x), b.weight(first.y, last.y)
        weight, count = sum(o.weight for o in group), sum(o.count for o in group)
        is_contained = count >= CONTAINED_WORDS and weight >= DENSE * min(sizes)
        if 2 * weight >= SIMILAR * sum(sizes) or is_contained:
            i, j = olds[first.x], news[first.y]
            if len(group) == 1:
                pairing.add(pairing.candidate(i, j))
            else:
                pairing.add(pairing.measure(i, olds[last.x] + 1, j, news[last.y] + 1))


def _overlaps(a: _Words, b: _Words, runs: Sequence[Run], work: Work) -> list[_Overlap]:
    overlaps: list[_Overlap] = []
    for i, j, length in runs:
        end, is_first_piece = i + length, True
        while i < end:
            x, y = bisect_right(a.bounds, i) - 1, bisect_right(b.bounds, j) - 1
            count = min(end - i, a.bounds[x + 1] - i, b.bounds[y + 1] - j)
            if not overlaps or (overlaps[-1].x, overlaps[-1].y) != (x, y):
                overlaps.append(_Overlap(x, y, i, j))
                if not is_first_piece and (overlaps[-2].x == x or overlaps[-2].y == y):
                    overlaps[-2].runs_on = overlaps[-1].runs_on = True
            overlap = overlaps[-1]
            overlap.count += count
            overlap.weight += a.weights[i + count] - a.weights[i]
            i, j, is_first_piece = i + count, j + count, False
            overlap.a_end, overlap.b_end = i, j
            work.spend(3)
    return overlaps


def _is_telling(a: _Words, b: _Words, o: _Overlap) -> bool:
    if 2 * o.weight >= SIMILAR * (a.weight(o.x, o.x) + b.weight(o.y, o.y)):
        return True
    if o.count < FEWEST_WORDS and not o.runs_on:
        return False
    # Laid side by side at their shared words, the passages overlap until either one ends.
    lead = min(o.a_start - a.bounds[o.x], o.b_start - b.bounds[o.y])
    trail = min(a.bounds[o.x + 1] - o.a_end, b.bounds[o.y + 1] - o.b_end)
    return o.count >= DENSE * (lead + (o.a_end - o.a_start + o.b_end - o.b_start) / 2 + trail)


def _groups(a: _Words, b: _Words, overlaps: Sequence[_Overlap]) -> Iterator[list[_Overlap]]:
    group: list[_Overlap] = []
    for overlap in overlaps:
        last = group[-1] if group else None
        if last and (last.x == overlap.x or last.y == overlap.y):
            # A group is one span, so it cannot reach over a passage that is linked elsewhere.
            a_step = a.indexes[overlap.x] - a.indexes[last.x]
            b_step = b.indexes[overlap.y] - b.indexes[last.y]
            if (a_step, b_step) == (overlap.x - last.x, overlap.y - last.y):
                group.append(overlap)
            continue
        if group:
            yield group
        group = [overlap]
    if group:
        yield group
