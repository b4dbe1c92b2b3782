"""Finds unchanged words whose style differs, however either side is wrapped or cut into runs."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter, itemgetter

from ...align.runs import Run
from ...model.regions import Region
from ...model.structure import Markup
from ...text.normalize import skeleton
from ...work import Work
from ..counterparts import Body, Counterparts, kept_parts
from .difference import Difference

_START, _END = attrgetter("start"), attrgetter("end")
_Clip = list[tuple[int, int, str]]  # spans from the start of a stretch, with their values


class Style:
    """One attribute of both versions. Its spans are in order and do not overlap."""

    def __init__(
        self,
        attribute: str,
        spans: tuple[Sequence[Markup], Sequence[Markup]],
        bodies: tuple[Body, Body],
        work: Work,
    ) -> None:
        self._attribute, self._spans, self._bodies, self._work = attribute, spans, bodies, work

    def differences(self, counterparts: Counterparts) -> Iterator[Difference]:
        for run in counterparts.runs:
            yield from self._in_run(counterparts, run)
        regions = [*counterparts.recut]
        for whole, change in counterparts.changed:
            regions += kept_parts(whole, change)
        for region in regions:
            yield from self._in_words(region, *self._clips(region))

    def _in_run(self, counterparts: Counterparts, run: Run) -> Iterator[Difference]:
        """Halves the run until its sides are styled alike, so that most text is never fetched."""
        region = counterparts.region(run)
        old, new = self._clips(region)
        i, j, length = run
        if old == new:
            return
        if length == 1:
            yield from self._in_words(region, old, new)
            return
        half = length // 2
        yield from self._in_run(counterparts, (i, j, half))
        yield from self._in_run(counterparts, (i + half, j + half, length - half))

    def _clips(self, region: Region) -> tuple[_Clip, _Clip]:
        old = _clip(self._spans[0], region.old_start, region.old_end)
        new = _clip(self._spans[1], region.new_start, region.new_end)
        self._work.spend(4 + (len(old) + len(new)) // 2)
        return old, new

    def _in_words(self, region: Region, old: _Clip, new: _Clip) -> Iterator[Difference]:
        sizes = region.old_end - region.old_start, region.new_end - region.new_start
        if old == new or (_sole_value(old, sizes[0]) or 0) == _sole_value(new, sizes[1]):
            return
        old_text = self._bodies[0].text(region.old_start, region.old_end)
        new_text = self._bodies[1].text(region.new_start, region.new_end)
        self._work.spend(sum(sizes) // 20)
        if _stretches(old_text, old) == _stretches(new_text, new):
            return  # The spans differ only in blanks, as they do around a line number.
        olds, news = _letters(old_text, old), _letters(new_text, new)
        self._work.spend(sum(sizes) // 2)
        if list(map(itemgetter(0), olds)) != list(map(itemgetter(0), news)):
            return
        pairs = zip(olds, news, strict=True)
        for (was, now), group in groupby(pairs, key=lambda pair: (pair[0][2], pair[1][2])):
            if was != now:
                letters = list(group)
                (first_old, first_new), (last_old, last_new) = letters[0], letters[-1]
                before = region.old_start + first_old[1], region.old_start + last_old[1] + 1
                after = region.new_start + first_new[1], region.new_start + last_new[1] + 1
                yield Difference(self._attribute, was, now, before, after)


def _clip(spans: Sequence[Markup], start: int, end: int) -> _Clip:
    within = spans[bisect_right(spans, start, key=_END) : bisect_left(spans, end, key=_START)]
    return [(max(s.start, start) - start, min(s.end, end) - start, s.value) for s in within]


def _sole_value(clip: _Clip, size: int) -> str | None:
    return clip[0][2] if len(clip) == 1 and clip[0][:2] == (0, size) else None


def _stretches(text: str, clip: _Clip) -> list[tuple[str | None, str]]:
    """Each value in turn, with what is printed in it."""
    pieces: list[tuple[str | None, str]] = []
    done = 0
    for start, end, value in clip:
        pieces += (None, text[done:start].strip()), (value, text[start:end].strip())
        done = end
    pieces.append((None, text[done:].strip()))
    groups = groupby(filter(itemgetter(1), pieces), itemgetter(0))
    return [(value, skeleton("".join(map(itemgetter(1), group)))) for value, group in groups]


def _letters(text: str, clip: _Clip) -> list[tuple[str, int, str | None]]:
    """Each letter and digit with its offset and value. The style of a blank or a dot is noise."""
    values: list[str | None] = [None] * len(text)
    for start, end, value in clip:
        values[start:end] = [value] * (end - start)
    return [
        (letter, at, values[at])
        for at, character in enumerate(text)
        if character.isalnum()
        for letter in (character if character.isascii() else skeleton(character))
    ]
