"""Aligns a stretch by its headings or lead-ins, where equal text has drawn the alignment past one.

By ids alone, a sentence that is now under the next heading looks the same as a heading that moved.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise

from ..align.runs import Run, between
from ..align.sequences import PASSAGES, match
from ..model.regions import Region
from .pairing.links import Pairing
from .pairing.lookalikes import lookalikes

# A lead that stands further from its place than this many passages has moved.
FURTHEST = 100
MOST_CROSSING = 8  # passages


def realigned(pairing: Pairing, gaps: list[Region]) -> list[Region]:
    """Of the main text's gaps, whose text is loaded."""
    # Passages that are replaced one for one shift nothing.
    if len(gaps) < 2 or all(a_last - i == 1 == b_last - j for i, a_last, j, b_last in gaps):
        return gaps
    before, after = pairing.before, pairing.after
    windows: list[range] = []  # of gaps
    for first, last in sorted(_displacements(pairing, gaps)):
        if windows and first < windows[-1].stop:
            first, last = windows[-1].start, max(last, windows.pop().stop - 1)
        windows.append(range(first, last + 1))
    regions = [gaps[window[0]].through(gaps[window[-1]]) for window in windows]
    before.load((region.old_start, region.old_end) for region in regions)
    after.load((region.new_start, region.new_end) for region in regions)
    result, done = list[Region](), 0
    for window in windows:
        result += gaps[done : window.start]
        result += _better(pairing, gaps[window.start : window.stop])
        done = window.stop
    return result + gaps[done:]


def _displacements(pairing: Pairing, gaps: Sequence[Region]) -> Iterator[tuple[int, int]]:
    """For each lead that leaves one gap and enters another nearby, the first and the last gap."""
    before, after, leads, work = pairing.before, pairing.after, pairing.leads, pairing.work
    olds, news = [i for gap in gaps for i in gap.olds], [j for gap in gaps for j in gap.news]
    work.spend((len(olds) + len(news)) // 4)
    shared = set(map(before.values.__getitem__, olds)).intersection(
        map(after.values.__getitem__, news)
    )
    old_leads, new_leads = leads[0].headings(olds), leads[1].headings(news)
    for side, own, indexes, found in (
        (before, leads[0], olds, old_leads),
        (after, leads[1], news, new_leads),
    ):
        equals = [index for index in indexes if side.values[index] in shared] if shared else []
        found += filter(own.is_lead_in, work.each(equals, 5))
    if not (old_leads and new_leads):
        return
    a_starts, b_starts = [gap.old_start for gap in gaps], [gap.new_start for gap in gaps]
    arrivals: dict[Hashable, list[int]] = {}
    for j in work.each(new_leads, 8):
        arrivals.setdefault(leads[1].name(j), []).append(bisect_right(b_starts, j) - 1)
    for i in work.each(old_leads, 10):
        own_gap, others = bisect_right(a_starts, i) - 1, arrivals.get(leads[0].name(i), [])
        at = bisect_left(others, own_gap)
        near = others[max(at - 1, 0) : at + 1]
        for other in () if own_gap in near else near:
            first, last = sorted((own_gap, other))
            if _keeps_order(pairing, gaps, first, last):
                yield first, last


def _keeps_order(pairing: Pairing, gaps: Sequence[Region], first: int, last: int) -> bool:
    """Whether a lead can go from one gap to the other without passing a heading of note."""
    if gaps[last].old_start - gaps[first].old_end > FURTHEST:
        return False
    passed = [i for a, b in pairwise(gaps[first : last + 1]) for i in range(a.old_end, b.old_start)]
    pairing.work.spend(5 + len(passed) // 4)
    return not any(map(pairing.before.is_unique, pairing.leads[0].headings(passed)))


def _better(pairing: Pairing, gaps: list[Region]) -> list[Region]:
    """The gaps that the leads give, if they leave fewer passages without a partner in place."""
    before, after, work = pairing.before, pairing.after, pairing.work
    region = gaps[0].through(gaps[-1])
    best, fewest = gaps, _strays(pairing, gaps)
    for with_lead_ins in (False, True):
        pins = _pins(pairing, region, with_lead_ins)
        if not pins:
            continue
        runs = [pin for pin in pins if before.values[pin[0]] == after.values[pin[1]]]
        parts: list[Region] = []
        for i, a_last, j, b_last in between(pins, region):
            found = match(before.values[i:a_last], after.values[j:b_last], PASSAGES, work)
            own = [(i + x, j + y, length) for x, y, length in found]
            parts += between(own, Region(i, a_last, j, b_last))
            runs += own
        strays = _strays(pairing, parts)
        # A few passages have rather left their caption than the caption its text.
        slack = max(_slack(pairing, i) for i, _, _ in pins)
        if strays < fewest + (slack if best is gaps else min(slack, 1)):
            best, fewest = list(between(sorted(runs), region)), strays - 1
    return best


def _slack(pairing: Pairing, index: int) -> int:
    """A line that recurs, or a short one without a colon, may only look like a lead."""
    is_heading = bool(pairing.leads[0].caption(index))
    is_sure = is_heading or pairing.before.text(index).rstrip().endswith(":")
    return MOST_CROSSING if is_sure and pairing.before.is_unique(index) else is_heading


def _pins(pairing: Pairing, region: Region, with_lead_ins: bool) -> list[Run]:
    """The leads that both sides have; none if their order has changed."""
    leads = pairing.leads
    olds, news = (
        [
            index
            for index in pairing.work.each(span, 8)
            if own.is_heading(index) or (with_lead_ins and own.is_lead_in(index))
        ]
        for own, span in zip(leads, (region.olds, region.news), strict=True)
    )
    a_names, b_names = list(map(leads[0].name, olds)), list(map(leads[1].name, news))
    runs = match(a_names, b_names, PASSAGES, pairing.work)
    rest = list(between(runs, Region(0, len(olds), 0, len(news))))
    left = {a_names[x] for part in rest for x in part.olds}
    if any(b_names[y] in left for part in rest for y in part.news):
        return []
    return [(olds[x + k], news[y + k], 1) for x, y, length in runs for k in range(length)]


def _strays(pairing: Pairing, gaps: Sequence[Region]) -> int:
    """How many before passages have no lookalike in their gap.

    A heading that is only a number does not count, as renumbering hands it to other text.
    """
    count = 0
    for gap in gaps:
        olds, news = (
            [i for i in pairing.work.each(span, 5) if not own.is_heading(i) or own.caption(i)]
            for own, span in zip(pairing.leads, (gap.olds, gap.news), strict=True)
        )
        count += len(olds) - len(list(lookalikes(pairing, olds, news)))
    return count
