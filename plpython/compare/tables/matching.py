"""Decides which table of one version is which table of the other."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ...align.runs import Run
from ...model.regions import Region
from ...work import Work
from ..leads import Leads
from .table import SideTables, Table

# The evidence that two tables are one. The rows' names count up to 1, and so do equal rows.
SAME_SHEET, SAME_LABEL, SAME_HEADER, SAME_PLACE, SAME_WIDTH = 0.6, 0.3, 0.3, 0.35, 0.15
# The same names in the same place under the same heading outweigh equal values under another.
SAME_SECTION = 1.0
ENOUGH = 0.5
# What more tables than this have in common suggests no partner.
MOST_ALIKE = 8
# In one gap, a table is tried against the tables this near to its own place.
NEIGHBOURS = 2
SAMPLE_ROWS = 50

_Pair = tuple[Table, Table]


class Match(NamedTuple):
    old: Table
    new: Table
    ties: list[Run]  # The passages of both that are already aligned as unchanged.
    is_main: bool  # Otherwise one of the two was split or merged, and has another partner too.

    def shifted(self, work: Work) -> Iterator[tuple[int, int]]:
        """Blanks are not compared, so only the blocks of tied rows show that a value moved."""
        if self.old.placed or self.new.placed:
            for i, j, length in self.ties:
                for k in work.each(range(length)):
                    if self.old.filled(i + k) != self.new.filled(j + k):
                        yield i + k, j + k

    def may_differ(self, work: Work) -> bool:
        """Whether there are rows to pair, or values that may stand in other columns."""
        old, new = self[:2]
        if old.rows and new.rows:
            return True
        return bool(old.placed or new.placed) and (
            old.columns != new.columns or any(self.shifted(work))
        )


def match_tables(
    olds: SideTables,
    news: SideTables,
    gaps: Sequence[Region],
    leads: tuple[Leads, Leads],
    work: Work,
) -> list[Match]:
    """Also reads the rows that are in the gaps."""
    near: set[_Pair] = set()
    for gap in work.each(gaps, 3):
        near.update(_neighbours(olds.read(gap.olds), news.read(gap.news)))
    ties = _ties(olds, news, gaps, work)
    names = {table: _names(table) for table in work.each([*olds.tables, *news.tables], 5)}
    scored = []
    for old, new in work.each({*near, *ties, *_alike(olds, news, names, work)}, 20):
        tied = body_rows(old, ties.get((old, new), ()))
        shared = tied + (names[old] & names[new]).total()
        score = _score(old, new, shared, tied)
        if (old, new) in near or (old, new) in ties:
            score += SAME_PLACE
            if (path := leads[0].path(old.parts[0].start)) == leads[1].path(new.parts[0].start):
                score += SAME_SECTION * bool(path) * shared / _size(old, new)
        work.spend(min(len(old.rows), len(new.rows)))
        scored.append((-score, abs(old.number - new.number), old.number, new.number, shared))
    partners: dict[Table, Table] = {}
    main, others = [], []
    for score, _, old_number, new_number, shared in sorted(scored):
        old, new = olds.tables[old_number], news.tables[new_number]
        own_ties = ties.get((old, new), [])
        if old not in partners and new not in partners and -score >= ENOUGH:
            partners[old], partners[new] = new, old
            main.append(Match(old, new, own_ties, True))
        elif old.width == new.width and (own_ties or _is_part(old, new, partners, shared)):
            others.append(Match(old, new, own_ties, False))
    return main + others


def body_rows(old: Table, ties: Sequence[Run]) -> int:
    """How many of the tied rows are not headers."""
    if not ties:
        return 0
    headers = sorted([*old.headers, *old.repeats])
    return sum(n - bisect_left(headers, i + n) + bisect_left(headers, i) for i, _, n in ties)


def _neighbours(olds: list[Table], news: list[Table]) -> Iterator[_Pair]:
    for place, old in enumerate(olds):
        for middle in {place, place + len(news) - len(olds)}:
            for new in news[max(0, middle - NEIGHBOURS) : max(0, middle + NEIGHBOURS + 1)]:
                yield old, new


def _ties(
    olds: SideTables, news: SideTables, gaps: Sequence[Region], work: Work
) -> dict[_Pair, list[Run]]:
    ties: dict[_Pair, list[Run]] = {}
    old_end, new_end = len(olds.side.values), len(news.side.values)
    i = j = 0
    for gap in work.each([*gaps, Region(old_end, old_end, new_end, new_end)], 3):
        length = min(gap.old_start - i, gap.new_start - j)
        for passages, old in olds.within(i, i + length):
            for own, new in news.within(passages.start + j - i, passages.stop + j - i):
                ties.setdefault((old, new), []).append((own.start + i - j, own.start, len(own)))
                work.spend(3)
        i, j = gap.old_end, gap.new_end
    return ties


def _names(table: Table) -> Counter[str]:
    column = table.names[-1]
    return Counter(filter(None, [row.cells[column] for row in table.body()]))


def _alike(
    olds: SideTables, news: SideTables, names: dict[Table, Counter[str]], work: Work
) -> Iterator[_Pair]:
    """Tables anywhere that share something rare."""
    owners: dict[Hashable, tuple[list[Table], list[Table]]] = {}
    for at, side in enumerate((olds, news)):
        for table in side.tables:
            if table.rows:
                marks: set[Hashable] = {*sorted(names[table])[: 5 * MOST_ALIKE]}
                marks |= {("sheet", table.sheet), ("label", table.label), tuple(table.columns)}
                for mark in work.each(marks):
                    owners.setdefault(mark, ([], []))[at].append(table)
    for befores, afters in owners.values():
        if max(len(befores), len(afters)) <= MOST_ALIKE:
            yield from ((old, new) for old in befores for new in afters)


def _score(old: Table, new: Table, shared: int, tied: int) -> float:
    equal = tied + (shared - tied) * _equal_share(old, new) if shared > tied else tied
    score = (shared + equal) / _size(old, new) + SAME_WIDTH * (old.width == new.width)
    if old.has_header and new.has_header:
        labels = set(old.columns) & set(new.columns) - {None}
        score += SAME_HEADER * len(labels) / max(1, len({*old.columns, *new.columns} - {None}))
    if old.sheet and new.sheet:
        score += SAME_SHEET * (old.sheet == new.sheet)
    return score + SAME_LABEL * (old.label == new.label)


def _size(old: Table, new: Table) -> int:
    return max(1, old.size - len(old.headers), new.size - len(new.headers))


def _equal_share(old: Table, new: Table) -> float:
    """Of some leading values, which tells apart tables whose rows have the same names."""
    olds, news = (
        {
            (row.cells[0], cell)
            for row in islice(table.rows.values(), SAMPLE_ROWS)
            for cell in row.cells[1:4]
        }
        for table in (old, new)
    )
    return len(olds & news) / max(1, len(olds), len(news))


def _is_part(old: Table, new: Table, partners: dict[Table, Table], shared: int) -> bool:
    """Whether one of the two holds rows that were cut off the other's partner."""
    taken, free = (old, new) if old in partners else (new, old)
    if taken not in partners or free in partners:
        return False
    return abs(partners[taken].number - free.number) <= 2 and 2 * shared >= free.size
