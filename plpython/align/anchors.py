"""Anchors: stretches of items that occur once on each side of a region."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import compress

from ..model.regions import Region
from ..work import Work
from .chain import heaviest_chain
from .runs import Items, Run, common_prefix

# A larger region is sampled. That bounds memory, and its parts are searched again anyway.
MOST_CANDIDATES = 30_000
# Where most is unchanged, one item in this many finds it.
SPARSE = 8
_SMALL = 800
_CHUNK = 10_000
_REPEATED = -1


def anchor_runs(a: Items, b: Items, region: Region, width: int, work: Work) -> list[Run]:
    """Ordered runs, each grown from `width` items that are unique on both sides."""
    size = region.old_end - region.old_start
    if size > _SMALL:
        runs = _sampled_runs(a, b, region, width, max(SPARSE, size // MOST_CANDIDATES + 1), work)
        if size > MOST_CANDIDATES * SPARSE or 2 * sum(run[2] for run in runs) > size:
            return runs
    return _sampled_runs(a, b, region, width, size // MOST_CANDIDATES + 1, work)


def _sampled_runs(
    a: Items, b: Items, region: Region, width: int, stride: int, work: Work
) -> list[Run]:
    a_start, a_end, b_start, b_end = region
    candidates: set[Hashable] = set()
    for first, grams in _grams(a, a_start, a_end, width, work):
        candidates.update(grams[(a_start - first) % stride :: stride])
    in_b = _places(b, b_start, b_end, width, candidates, work)
    unique_in_b = {gram for gram, place in in_b.items() if place != _REPEATED}
    if not unique_in_b:
        return []

    runs, covered = [], a_start
    for gram, i in _places(a, a_start, a_end, width, unique_in_b, work).items():
        if i >= covered:
            j = in_b[gram]
            length = common_prefix(a, i, b, j, min(a_end - i, b_end - j))
            runs.append((i, j, length))
            covered = i + length
            work.spend(3)
    chain = heaviest_chain([run[1] for run in runs], [run[2] for run in runs], work)
    return list(_without_overlap(runs[index] for index in chain))


def _grams(
    items: Items, start: int, end: int, width: int, work: Work
) -> Iterator[tuple[int, Items]]:
    for first in range(start, end - width + 1, _CHUNK):
        chunk = items[first : min(first + _CHUNK + width - 1, end)]
        work.spend(len(chunk) * (width + 4) // 24)
        shifted = (chunk[shift:] for shift in range(width))
        yield first, chunk if width == 1 else list(zip(*shifted, strict=False))


def _places(
    items: Items, start: int, end: int, width: int, wanted: set[Hashable], work: Work
) -> dict[Hashable, int]:
    """In order of first occurrence."""
    places: dict[Hashable, int] = {}
    open_grams = set(wanted)
    for first, grams in _grams(items, start, end, width, work):
        # Lazily filtered, so a gram costs no Python time after its second occurrence.
        for place, gram in compress(enumerate(grams, first), map(open_grams.__contains__, grams)):
            if gram in places:
                places[gram] = _REPEATED
                open_grams.remove(gram)
            else:
                places[gram] = place
    return places


def _without_overlap(runs: Iterator[Run]) -> Iterator[Run]:
    covered = 0
    for i, j, length in runs:
        overlap = max(0, covered - j)
        if overlap < length:
            yield i + overlap, j + overlap, length - overlap
            covered = j + length
