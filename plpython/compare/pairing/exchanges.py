"""Pairs lookalikes in place when they were exchanged across headings or lead-ins that stay.

If two sections swap their rates, each sentence is still somewhere, but both rates have changed.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from ...model.regions import Region
from ...model.structure import TABLE
from ..leads import Path
from .links import Pairing
from .lookalikes import likeness, lookalikes


def pair_exchanges(pairing: Pairing, gaps: Sequence[Region], twins: Mapping[int, int]) -> None:
    """`twins` are the equal passages that would otherwise be taken for moves."""
    before, after = pairing.before, pairing.after
    old, new = pairing.leads
    origins = {j: i for i, j in twins.items()}
    pairs = [
        (i, j)
        for gap in _holding(pairing, gaps, twins)
        for olds, news in _by_section(pairing, gap)
        if not (twins.keys().isdisjoint(olds) and origins.keys().isdisjoint(news))
        for i, j in lookalikes(pairing, olds, news)
        if (i in twins or j in origins) and twins.get(i) != j
    ]
    before.load(old.above(at) for i, j in pairs for at in (i, origins.get(j, i)))
    after.load(new.above(at) for i, j in pairs for at in (j, twins.get(i, j)))
    for i, j in pairing.work.each(pairs, 100):
        moves = (i, twins.get(i)), (origins.get(j), j)
        if _have_one_lead_in(pairing, twins, i, j) and all(
            x is None or y is None or _changes_lead(pairing, x, y) for x, y in moves
        ):
            pairing.add(pairing.candidate(i, j))


def _holding(pairing: Pairing, gaps: Sequence[Region], twins: Mapping[int, int]) -> list[Region]:
    """The gaps of the main text that have a twin, and something on their other side."""
    a_starts, b_starts = [gap.old_start for gap in gaps], [gap.new_start for gap in gaps]
    places = {
        bisect_right(starts, index) - 1
        for i, j in pairing.work.each(twins.items(), 2)
        if i in pairing.before.main
        for starts, index in ((a_starts, i), (b_starts, j))
    }
    return [gap for gap in map(gaps.__getitem__, sorted(places)) if gap.olds and gap.news]


def _by_section(pairing: Pairing, gap: Region) -> Iterator[tuple[list[int], list[int]]]:
    """The free prose of each section that both sides of a gap reach into."""
    sections: dict[Path, tuple[list[int], list[int]]] = {}
    sides = zip((pairing.before, pairing.after), pairing.leads, pairing.free([gap]), strict=True)
    for at, (side, own, indexes) in enumerate(sides):
        for index in pairing.work.each(indexes, 3):
            if not (own.is_heading(index) or side.cut.blocks.at(TABLE, side.starts[index])):
                sections.setdefault(own.path(index), ([], []))[at].append(index)
    return filter(all, sections.values())


def _have_one_lead_in(pairing: Pairing, twins: Mapping[int, int], i: int, j: int) -> bool:
    """Or none. One that was amended where it stands is still the same."""
    x, y = pairing.leads[0].lead_in(i), pairing.leads[1].lead_in(j)
    if x is None or y is None:
        return x == y
    if pairing.before.values[x] == pairing.after.values[y]:
        return True
    if link := pairing.a_links.get(x):
        return link.b_first == y
    return x not in twins and likeness(pairing, x, y) > 0


def _changes_lead(pairing: Pairing, i: int, j: int) -> bool:
    leads = pairing.leads
    if leads[0].path(i) != leads[1].path(j):
        return True
    x, y = leads[0].lead_in(i), leads[1].lead_in(j)
    if x is None or y is None or pairing.before.values[x] == pairing.after.values[y]:
        return False
    # The short items of a list look like lead-ins, but have their like next to them.
    return not (leads[0].is_lead_in(i) and x == i - 1 and likeness(pairing, x, j))
