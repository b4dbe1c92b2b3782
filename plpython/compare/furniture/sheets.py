"""Finds which sheets of two versions correspond. A sheet is a page, or a Word file's section."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...align.runs import between
from ...model.regions import Region
from ...model.structure import FURNITURE
from ...model.versions import Cut
from ..pairing.links import Pairing
from ..side import Side

# Shares of the text that two sheets have in common with the other version.
OVERLAPPING, SAME, EXACT = 0.1, 0.9, 0.98
BY_CHANCE = 0.05  # of all the text of the shorter one


class Counterparts(NamedTuple):
    sheets: list[int]  # of the other version, the one with most text in common first
    share: float  # what the first has in common with this sheet, of the larger of the two


def has_sections(cut: Cut) -> bool:
    return any("section" in block.attributes for block in cut.blocks.of(FURNITURE))


def sheet_starts(cut: Cut) -> list[int]:
    named = {block.attributes.get("section_start", 0) for block in cut.blocks.of(FURNITURE)}
    return sorted(named.union([0], () if has_sections(cut) else cut.page_starts))


def counterparts(
    pairing: Pairing, gaps: Sequence[Region], old_starts: Sequence[int], new_starts: Sequence[int]
) -> tuple[list[Counterparts], list[Counterparts]]:
    """For each sheet of the before side, and for each of the after side."""
    common: Counter[tuple[int, int]] = Counter()
    for stretch in _paired_stretches(pairing, gaps, old_starts, new_starts):
        for old, new, size in _by_sheet(stretch, old_starts, new_starts):
            common[old, new] += size
            pairing.work.spend(4)
    _drop_chance_matches(common, old_starts, new_starts, pairing)
    _add_rewritten(common, len(old_starts), len(new_starts))
    sizes = old_sizes, new_sizes = [0] * len(old_starts), [0] * len(new_starts)
    for (old, new), size in common.items():
        old_sizes[old] += size
        new_sizes[new] += size
    olds, news = ([Counterparts([], 0.0) for _ in side] for side in sizes)
    for (old, new), size in pairing.work.each(common.most_common(), 4):
        smaller, larger = sorted((old_sizes[old], new_sizes[new]))
        for found, own, other in ((olds, old, new), (news, new, old)):
            if not found[own].sheets:
                found[own] = Counterparts([other], size / larger)
            elif size >= OVERLAPPING * smaller:
                found[own].sheets.append(other)
    return olds, news


def _paired_stretches(
    pairing: Pairing, gaps: Sequence[Region], old_starts: Sequence[int], new_starts: Sequence[int]
) -> Iterator[Region]:
    """Offsets of the main text. A stretch that runs onto another sheet is a single passage."""
    before, after = pairing.before, pairing.after
    main = Region(0, len(before.main), 0, len(after.main))
    i = j = 0
    ends = Region(main.old_end, main.old_end, main.new_end, main.new_end)
    for gap in [*(gap for gap in gaps if gap.old_start <= main.old_end), ends]:
        while i < gap.old_start and j < gap.new_start:
            fitting = min(_fitting(before, i, old_starts), _fitting(after, j, new_starts))
            count = max(1, min(fitting, gap.old_start - i, gap.new_start - j))
            yield _offsets(pairing, i, i + count, j, j + count)
            i, j = i + count, j + count
        i, j = gap.old_end, gap.new_end
    for i, link in pairing.work.each(pairing.a_links.items()):
        if i == link.a_first and i in before.main and link.b_first in after.main:
            yield _offsets(pairing, *link[:4])


def _fitting(side: Side, first: int, starts: Sequence[int]) -> int:
    """How many passages from this one on end on the sheet on which it begins."""
    following = bisect_right(starts, side.starts[first])
    if following == len(starts):
        return len(side.main) - first
    return bisect_right(side.starts, starts[following], first, len(side.main) + 1) - 1 - first


def _offsets(pairing: Pairing, a_first: int, a_last: int, b_first: int, b_last: int) -> Region:
    olds, news = pairing.before.starts, pairing.after.starts
    return Region(olds[a_first], olds[a_last], news[b_first], news[b_last])


def _by_sheet(
    stretch: Region, old_starts: Sequence[int], new_starts: Sequence[int]
) -> Iterator[tuple[int, int, int]]:
    """Shares a stretch out among the sheets that it covers, as if evenly set on both sides."""
    a, b, c, d = stretch
    if a == b or c == d:
        return
    old, new = bisect_right(old_starts, a) - 1, bisect_right(new_starts, c) - 1
    turns = [((at - a) / (b - a), 0) for at in old_starts[old + 1 : bisect_left(old_starts, b)]]
    turns += [((at - c) / (d - c), 1) for at in new_starts[new + 1 : bisect_left(new_starts, d)]]
    done = 0.0
    for share, is_new in [*sorted(turns), (1.0, 0)]:
        if size := round((share - done) * (b - a)):
            yield old, new, size
        old, new, done = old + 1 - is_new, new + is_new, share


def _drop_chance_matches(
    common: Counter[tuple[int, int]],
    old_starts: Sequence[int],
    new_starts: Sequence[int],
    pairing: Pairing,
) -> None:
    """A line or two in common, such as a heading, does not make two sheets correspond."""
    olds, news = (
        [end - start for start, end in pairwise([*starts, side.cut.starts[-1]])]
        for starts, side in ((old_starts, pairing.before), (new_starts, pairing.after))
    )
    for (old, new), size in list(common.items()):
        if size < BY_CHANCE * min(olds[old], news[new]):
            del common[old, new]


def _add_rewritten(common: Counter[tuple[int, int]], old_count: int, new_count: int) -> None:
    """Sheets with no text in common correspond by their place, if they are as many."""
    olds, news = {old for old, _ in common}, {new for _, new in common}
    steps, last = [], (-1, -1)
    for old, new in sorted(common):
        if old > last[0] and new > last[1]:
            steps.append((old, new, 1))
            last = old, new
    for gap in between(steps, Region(0, old_count, 0, new_count)):
        free = [n for n in gap.olds if n not in olds], [n for n in gap.news if n not in news]
        if len(free[0]) == len(free[1]):
            common.update(zip(*free, strict=True))
