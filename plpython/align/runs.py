"""Runs of equal items, measured with slice comparisons so that the loop is in C."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence

from ..model.regions import Region

Items = Sequence[Hashable]
Run = tuple[int, int, int]  # start in a, start in b, length

# Slices are copies, so they stay small enough for the processor's cache.
_LONGEST_STEP = 16_384


def common_prefix(a: Items, i: int, b: Items, j: int, limit: int) -> int:
    """How many items from a[i] and b[j] onward are equal, up to `limit`."""
    size, step = 0, 8
    while (end := size + step) <= limit and a[i + size : i + end] == b[j + size : j + end]:
        size = end
        step = min(step * 2, _LONGEST_STEP)
    while step := step >> 1:
        if (end := size + step) <= limit and a[i + size : i + end] == b[j + size : j + end]:
            size = end
    return size


def common_suffix(a: Items, i: int, b: Items, j: int, limit: int) -> int:
    """How many items before a[i] and b[j] are equal, up to `limit`."""
    size, step = 0, 8
    while (end := size + step) <= limit and a[i - end : i - size] == b[j - end : j - size]:
        size = end
        step = min(step * 2, _LONGEST_STEP)
    while step := step >> 1:
        if (end := size + step) <= limit and a[i - end : i - size] == b[j - end : j - size]:
            size = end
    return size


def between(runs: Iterable[Run], region: Region) -> Iterator[Region]:
    """What ordered runs leave of a region."""
    i, a_end, j, b_end = region
    for a_start, b_start, length in runs:
        if i < a_start or j < b_start:
            yield Region(i, a_start, j, b_start)
        i, j = a_start + length, b_start + length
    if i < a_end or j < b_end:
        yield Region(i, a_end, j, b_end)
