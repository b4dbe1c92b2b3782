"""Aligns two sequences: the cheapest method that works, region by region."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import compress
from typing import NamedTuple

from ..model.regions import Region
from ..work import Work
from .anchors import anchor_runs
from .lcs import lcs
from .longest_first import longest_first
from .runs import Items, Run, between, common_prefix, common_suffix
from .walk import walk

# The LCS takes a bit per cell: 2 MB and about 10 ms at this side length.
LCS_SIDE = 4_000
# Anchors can split a region unevenly again and again. This many passes keep that linear.
PASS_BUDGET = 24
# Long runs read better than scattered matches, if they keep this share of what could be kept.
WHOLE_RUNS_SHARE = 0.75
_SMALL_INPUT_BUDGET = 1_000_000
_CHUNK = 50_000


class Strategy(NamedTuple):
    anchor_widths: tuple[int, ...]  # the first is always tried, the others only in large regions
    exact_cells: int  # up to this size a region goes straight to the LCS
    prefers_replacement: bool


PASSAGES = Strategy(anchor_widths=(1, 4, 16), exact_cells=0, prefers_replacement=True)
# Within a sentence or two the LCS reads well. In longer text it gives up whole phrases for
# scattered "the"s and commas, so unique phrases go first.
WORDS = Strategy(anchor_widths=(4, 1, 16), exact_cells=60 * 60, prefers_replacement=False)


def match(a: Items, b: Items, strategy: Strategy, work: Work) -> list[Run]:
    """Ordered runs of equal items, none touching the next."""
    runs: list[Run] = []
    pending: list[Region] = [Region(0, len(a), 0, len(b))]
    budget = PASS_BUDGET * (len(a) + len(b)) + _SMALL_INPUT_BUDGET
    while pending:
        a_start, a_end, b_start, b_end = region = _trim(a, b, pending.pop(), runs)
        a_size, b_size = a_end - a_start, b_end - b_start
        work.spend(2)
        if a_size * b_size <= 1:
            continue
        if a_size + b_size < LCS_SIDE and set(a[a_start:a_end]).isdisjoint(b[b_start:b_end]):
            work.spend((a_size + b_size) // 16)
            continue
        budget -= a_size + b_size
        if a_size * b_size <= strategy.exact_cells:
            found = _small(a[a_start:a_end], b[b_start:b_end], work)
            runs += [(a_start + i, b_start + j, length) for i, j, length in found]
        elif budget > 0 and (split := _split(a, b, region, strategy, work)):
            runs += split[0]
            pending += split[1]
        else:
            runs += _shared_lcs(a, b, region, work)
    return _joined(sorted(runs))


def _small(a: Items, b: Items, work: Work) -> list[Run]:
    most = lcs(a, b, work)
    if not most:
        return most
    whole = longest_first(a, b, work)
    kept, possible = (sum(length for _, _, length in runs) for runs in (whole, most))
    return whole if kept >= WHOLE_RUNS_SHARE * possible else most


def _trim(a: Items, b: Items, region: Region, runs: list[Run]) -> Region:
    a_start, a_end, b_start, b_end = region
    most = min(a_end - a_start, b_end - b_start)
    head = tail = 0
    if most and a[a_start] == b[b_start]:
        head = common_prefix(a, a_start, b, b_start, most)
        runs.append((a_start, b_start, head))
    if most > head and a[a_end - 1] == b[b_end - 1]:
        tail = common_suffix(a, a_end, b, b_end, most - head)
        runs.append((a_end - tail, b_end - tail, tail))
    return Region(a_start + head, a_end - tail, b_start + head, b_end - tail)


def _split(
    a: Items, b: Items, region: Region, strategy: Strategy, work: Work
) -> tuple[list[Run], list[Region]] | None:
    """Some of the region's runs, and the parts of it that are still to be aligned."""
    first_width, *other_widths = strategy.anchor_widths
    if runs := anchor_runs(a, b, region, first_width, work):
        return runs, list(between(runs, region))
    is_large = max(region.old_end - region.old_start, region.new_end - region.new_start) > LCS_SIDE
    if is_large or strategy.prefers_replacement:
        runs, rest = walk(a, b, region, work)
        if runs or not rest:
            return runs, [rest] if rest else []
    for width in other_widths if is_large else ():
        if runs := anchor_runs(a, b, region, width, work):
            return runs, list(between(runs, region))
    return None


def _shared_lcs(a: Items, b: Items, region: Region, work: Work) -> Iterator[Run]:
    """The LCS of the items that both sides have; in windows, and so degraded, if they are many."""
    a_places = _also_in(a, region.olds, b, region.news, work)
    b_places = _also_in(b, region.news, a, region.olds, work)
    i = j = 0
    while i < len(a_places) and j < len(b_places):
        a_window, b_window = a_places[i : i + LCS_SIDE], b_places[j : j + LCS_SIDE]
        found = lcs([a[at] for at in a_window], [b[at] for at in b_window], work)
        pairs = [(x + k, y + k) for x, y, length in found for k in range(length)]
        if i + LCS_SIDE >= len(a_places) and j + LCS_SIDE >= len(b_places):
            i = len(a_places)
        else:
            # The second half was aligned without seeing what follows, so it is done again.
            work.degraded = True
            half = LCS_SIDE // 2
            pairs = [pair for pair in pairs if max(pair) < half]
            x, y = pairs[-1] if pairs else (0, 0)
            i, j = (i + x + 1, j + y + 1) if x + y > half // 4 else (i + half, j + half)
        yield from ((a_window[x], b_window[y], 1) for x, y in pairs)


def _also_in(items: Items, span: range, other: Items, other_span: range, work: Work) -> list[int]:
    known: set[Hashable] = set()
    for first in other_span[::_CHUNK]:
        known.update(other[first : min(first + _CHUNK, other_span.stop)])
        work.spend(min(len(other_span), _CHUNK) // 16)
    places: list[int] = []
    for first in span[::_CHUNK]:
        chunk = range(first, min(first + _CHUNK, span.stop))
        places += compress(chunk, map(known.__contains__, items[first : chunk.stop]))
        work.spend(len(chunk) // 16)
    return places


def _joined(runs: list[Run]) -> list[Run]:
    joined: list[Run] = []
    a_end = b_end = -1
    for i, j, length in runs:
        if i == a_end and j == b_end:
            first_i, first_j, so_far = joined[-1]
            joined[-1] = first_i, first_j, so_far + length
        else:
            joined.append((i, j, length))
        a_end, b_end = i + length, j + length
    return joined
