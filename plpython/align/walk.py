"""Follows two nearly equal sequences from edit to edit, however often their items repeat.

This is the furthest-reaching search of Myers, with replacement as one step: so one amended line
in a run of identical ones is one edit, and not a removal here and an addition there.
"""

from __future__ import annotations

from ..model.regions import Region
from ..work import Work
from .runs import Items, Run, common_prefix

# A round costs the square of this, so the whole walk is linear in the number of edits.
EDITS_PER_ROUND = 24
# Shorter runs occur by chance, so a round is trusted only up to its last run of this length.
TRUSTED_RUN = 8

# Items passed in a, items that the last run matched, and the diagonal of the step before.
_Step = tuple[int, int, int]


def walk(a: Items, b: Items, region: Region, work: Work) -> tuple[list[Run], Region | None]:
    """The runs found, and what remains of the region if the walk lost its way."""
    runs: list[Run] = []
    while True:
        found, is_complete = _round(a, b, region, work)
        if is_complete:
            return runs + found, None
        while found and found[-1][2] < TRUSTED_RUN:
            found.pop()
        if not found:
            return runs, region
        runs += found
        i, j, length = found[-1]
        region = Region(i + length, region.old_end, j + length, region.new_end)


def _round(a: Items, b: Items, region: Region, work: Work) -> tuple[list[Run], bool]:
    a_start, a_end, b_start, b_end = region
    a_size, b_size = a_end - a_start, b_end - b_start
    goal = b_size - a_size
    length = common_prefix(a, a_start, b, b_start, min(a_size, b_size))
    levels: list[dict[int, _Step]] = [{0: (length, length, 0)}]
    for edits in range(1, EDITS_PER_ROUND + 1):
        last, level = levels[-1], {}
        if goal in last and last[goal][0] == a_size:
            break
        for diagonal in range(max(-edits, -a_size), min(edits, b_size) + 1):
            i = source = -1
            most = min(a_size, b_size - diagonal)
            for origin, advance in ((diagonal, 1), (diagonal + 1, 1), (diagonal - 1, 0)):
                if origin in last and i < last[origin][0] + advance <= most:
                    i, source = last[origin][0] + advance, origin
            if i >= 0:
                x, y, length = a_start + i, b_start + i + diagonal, 0
                if i < most and a[x] == b[y]:
                    length = common_prefix(a, x, b, y, most - i)
                    work.spend(2 + length // 256)
                level[diagonal] = i + length, length, source
        work.spend(2 * edits)
        levels.append(level)

    last = levels[-1]
    is_complete = goal in last and last[goal][0] == a_size
    # Among repeats every diagonal gets about as far, so the one nearest the goal wins.
    diagonal = max(last, key=lambda d: 2 * last[d][0] + d - 2 * abs(goal - d), default=0)
    return _trace(levels, goal if is_complete else diagonal, a_start, b_start), is_complete


def _trace(levels: list[dict[int, _Step]], diagonal: int, a_start: int, b_start: int) -> list[Run]:
    runs = []
    for level in reversed(levels):
        end, length, source = level[diagonal]
        if length:
            runs.append((a_start + end - length, b_start + end - length + diagonal, length))
        diagonal = source
    return runs[::-1]
