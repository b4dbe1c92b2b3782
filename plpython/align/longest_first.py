"""Aligns two short sequences by their longest runs, as a reader does, and not by the most items."""

from __future__ import annotations

from collections.abc import Hashable
from heapq import heapify, heappop, heappush

from ..work import Work
from .runs import Items, Run


def longest_first(a: Items, b: Items, work: Work) -> list[Run]:
    """Takes each run that crosses no longer one, or the part of it that does not."""
    waiting = [(-length, i, j) for i, j, length in _maximal_runs(a, b, work)]
    heapify(waiting)
    taken: list[Run] = []
    while waiting:
        size, i, j = heappop(waiting)
        first, last = 0, -size
        for x, y, length in taken:
            if i + first < x and j + first < y:
                last = min(last, x - i, y - j)
            else:
                first = max(first, x + length - i, y + length - j)
            if first >= last:
                break
        else:
            if last - first == -size:
                taken.append((i, j, -size))
            else:
                heappush(waiting, (first - last, i + first, j + first))
        work.spend(1 + len(taken) // 4)
    return sorted(taken)


def _maximal_runs(a: Items, b: Items, work: Work) -> list[Run]:
    places: dict[Hashable, list[int]] = {}
    for j, item in enumerate(b):
        places.setdefault(item, []).append(j)
    runs = []
    for i, item in enumerate(a):
        for j in places.get(item, ()):
            if not (i and j and a[i - 1] == b[j - 1]):
                length, most = 1, min(len(a) - i, len(b) - j)
                while length < most and a[i + length] == b[j + length]:
                    length += 1
                runs.append((i, j, length))
    work.spend(2 + len(a) + len(b) + len(runs))
    return runs
