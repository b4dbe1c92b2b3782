"""Pairs the rows of two tables: by their keys wherever they stand, and the rest by their place."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from ...align.chain import heaviest_chain
from ...align.sequences import PASSAGES, match
from ...work import Work
from .columns import Columns
from .likeness import ALIKE, IN_EACH_OTHERS_PLACE, Likeness
from .matching import Match
from .table import Row

# Between two paired rows, up to so many pairs of rows are each tried.
MOST_TRIALS = 400
# A row whose name changed is sought by its value in each of so many leading columns.
KEY_COLUMNS = 4
# The confidence of rows that are paired by little more than their place.
GUESS = 0.45

_Key = Callable[[Row], Hashable]


class RowPair(NamedTuple):
    old: Row
    new: Row
    confidence: float


class RowPairing:
    def __init__(
        self, tables: Match, columns: Columns, olds: list[Row], news: list[Row], work: Work
    ) -> None:
        self._tables, self._columns, self._work = tables, columns, work
        self._olds, self._news = ({row.passage: row for row in rows} for rows in (olds, news))
        self._tied = [[run[side] for run in tables.ties] for side in (0, 1)]
        self.likeness = Likeness(columns, tables.new.names, work)
        self.pairs: list[RowPair] = []

    def pair_headers(self) -> None:
        old, new = self._tables[:2]
        olds = [self._olds[passage] for passage in old.headers if passage in self._olds]
        news = [self._news[passage] for passage in new.headers if passage in self._news]
        if self._tables.is_main:
            for before, after in zip(reversed(olds), reversed(news), strict=False):
                self._add(before, after)
        # A repeated header goes with the pagination, so it is left to stand alone.
        for rows, table in ((self._olds, old), (self._news, new)):
            for passage in table.repeats:
                rows.pop(passage, None)

    def pair_by_keys(self) -> None:
        if not (self._olds and self._news):
            return
        pairs = self._columns.pairs
        names = [pair for pair in pairs if pair[1] in self._tables.new.names]
        values = [pair for pair in pairs if pair not in names]
        if self._tables.ties and names:
            # After a re-sort, a name that repeats may be alone between two unchanged rows.
            self._by_key(pairs, is_sure=True, in_group=True)
        self._by_key(names, is_sure=True, in_group=True)
        self._by_key(pairs if names else [], is_sure=True)
        self._by_key(names, is_sure=True)
        self._by_key(values if len(values) > 1 else [], is_sure=False)
        for pair in pairs[:KEY_COLUMNS] if len(values) > 1 else []:
            self._by_key([pair], is_sure=False)

    def pair_by_place(self) -> None:
        if not (self._olds and self._news):
            return
        olds, news = list(self._olds), list(self._news)
        places = sorted(
            [(i, j) for i, j, _ in self._tables.ties]
            + [(p.old.passage, p.new.passage) for p in self.pairs]
        )
        chain = heaviest_chain([j for _, j in places], [1] * len(places), self._work)
        edges = [(-1, -1), *map(places.__getitem__, chain), (olds[-1] + 1, news[-1] + 1)]
        for (i, j), (a_last, b_last) in self._work.each(pairwise(edges), 2):
            left = olds[bisect_right(olds, i) : bisect_left(olds, a_last)]
            right = news[bisect_right(news, j) : bisect_left(news, b_last)]
            self._in_place([self._olds[i] for i in left], [self._news[j] for j in right], 0)
        self._pair_repeated()

    def _add(self, old: Row, new: Row, confidence: float = 1.0) -> None:
        del self._olds[old.passage], self._news[new.passage]
        self.pairs.append(RowPair(old, new, confidence))

    def _keys(self, columns: Sequence[tuple[int, int]], in_group: bool = False) -> list[_Key]:
        def key_of(side: int) -> _Key:
            cells = itemgetter(*[pair[side] for pair in columns])
            if in_group:
                return lambda row: (row.group, cells(row.cells))
            return lambda row: cells(row.cells)

        return [key_of(0), key_of(1)]

    def _by_key(
        self, columns: Sequence[tuple[int, int]], is_sure: bool, in_group: bool = False
    ) -> None:
        """Rows whose key is theirs alone: between the same unchanged rows first, then anywhere."""
        if not columns:
            return
        for is_near in (True, False) if self._tables.ties else (False,):
            if not (self._olds and self._news):
                return
            olds, news = (
                self._owners(rows.values(), key, tied if is_near else None, len(columns))
                for rows, key, tied in zip(
                    (self._olds, self._news), self._keys(columns, in_group), self._tied, strict=True
                )
            )
            for key, old in olds.items():
                if (
                    old
                    and (new := news.get(key))
                    and (old.cells[columns[0][0]] or any(old.cells[a] for a, _ in columns))
                ):
                    self._try(old, new, is_sure, is_near)

    def _owners(
        self, rows: Iterable[Row], key_of: _Key, tied: list[int] | None, width: int
    ) -> dict[Hashable, Row | None]:
        owners: dict[Hashable, Row | None] = {}
        for row in self._work.each(rows, 1 + width // 16):
            key = (bisect_left(tied, row.passage), key_of(row)) if tied else key_of(row)
            owners[key] = None if key in owners else row
        return owners

    def _try(self, old: Row, new: Row, is_sure: bool, is_near: bool) -> None:
        if self._tables.ties and not is_near:
            sides = (self._tables.old.side, old), (self._tables.new.side, new)
            if not all(side.is_unique(row.passage) for side, row in sides):
                return  # One of many rows that read alike proves nothing from afar.
        confidence = 1.0 if is_sure else self.likeness.of(old, new)
        if confidence > ALIKE:
            self._add(old, new, confidence)

    def _in_place(self, olds: list[Row], news: list[Row], depth: int) -> None:
        if not olds or not news:
            return
        if len(olds) * len(news) <= MOST_TRIALS:
            self._pair_likest(olds, news)
        elif depth < 2:
            self._split(olds, news, depth)
        elif len(olds) == len(news):
            for old, new in zip(olds, news, strict=True):
                self._pair_likest([old], [new])

    def _split(self, olds: list[Row], news: list[Row], depth: int) -> None:
        """Many rows whose keys repeat are aligned by all their cells, and then by their names."""
        names = self._tables.new.names
        columns = [pair for pair in self._columns.pairs if not depth or pair[1] in names]
        i = j = 0
        if columns:
            old_key, new_key = self._keys(columns)
            ids: dict[Hashable, int] = {}
            a = [ids.setdefault(old_key(row), len(ids)) for row in olds]
            b = [ids.setdefault(new_key(row), len(ids)) for row in news]
            for a_first, b_first, length in match(a, b, PASSAGES, self._work):
                self._in_place(olds[i:a_first], news[j:b_first], depth + 1)
                i, j = a_first + length, b_first + length
                for old, new in zip(olds[a_first:i], news[b_first:j], strict=True):
                    self._add(old, new)
        self._in_place(olds[i:], news[j:], depth + 1)

    def _pair_likest(self, olds: list[Row], news: list[Row]) -> None:
        is_even = len(olds) == len(news)
        trials = [
            (i, j, confidence)
            for i, old in enumerate(olds)
            for j, new in reversed(list(enumerate(news)))
            if (confidence := self.likeness.of(old, new, is_even and i == j)) > ALIKE
        ]
        weights = [round(1000 * confidence) - abs(i - j) for i, j, confidence in trials]
        for place in heaviest_chain([j for _, j, _ in trials], weights, self._work):
            i, j, confidence = trials[place]
            self._add(olds[i], news[j], confidence if confidence > IN_EACH_OTHERS_PLACE else GUESS)

    def _pair_repeated(self) -> None:
        """Rows that read alike and are left over on both sides have only changed places."""
        if not (columns := self._columns.pairs):
            return
        old_key, new_key = self._keys(columns, in_group=True)
        waiting: dict[Hashable, list[Row]] = {}
        for row in self._work.each(list(reversed(self._news.values()))):
            waiting.setdefault(new_key(row), []).append(row)
        for row in self._work.each(list(self._olds.values())):
            if (partners := waiting.get(old_key(row))) and any(row.cells[a] for a, _ in columns):
                self._add(row, partners.pop())
