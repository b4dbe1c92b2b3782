"""Aligns the columns of two tables: by their labels, by their periods and by their values."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import filterfalse, pairwise

from ...align.chain import heaviest_chain
from ...grammar.cells import is_nil
from ...structure.tables.periods import Period, period_of
from ...text.normalize import normalize
from ...text.tokens import bare_words
from ...work import Work
from .table import Table

# Two columns with other labels are one if they share so many of their distinct values.
SHARED_VALUES = 0.6
FEWEST_VALUES = 3
# A value that stands in more columns than this tells nothing about any of them.
MOST_COLUMNS_WITH_A_VALUE = 8


class Columns:
    """`partners` gives, for each old column that has one, the new column that it became."""

    def __init__(self, old: Table, new: Table, tied_rows: int, work: Work) -> None:
        self._old, self._new, self._work = old, new, work
        self.partners: dict[int, int] = {}
        self._periods = [[_period(label) for label in table.columns] for table in (old, new)]
        self.shares_period = False
        work.spend(10 * (old.width + new.width))
        is_labelled = old.has_header and new.has_header
        if is_labelled:
            self._pair_labels()
        is_permuted = old.width == new.width == len(self.partners)
        is_sure = is_labelled and not (
            old.is_header_guessed and new.is_header_guessed and tied_rows
        )
        if tied_rows > len(old.rows) and not (is_sure and (is_permuted or self.shares_period)):
            # Most rows read as they did, so the columns stand where they stood.
            self.keep_places()
        elif not (2 * tied_rows > len(old.rows) and old.width == new.width):
            self._pair_values()
        if (
            old.width == new.width
            and not self.shares_period
            and not is_labelled
            and self.is_unmoved
        ):
            self.keep_places()

    @property
    def pairs(self) -> list[tuple[int, int]]:
        return sorted(self.partners.items())

    @property
    def is_unmoved(self) -> bool:
        return all(old == new for old, new in self.partners.items())

    @property
    def is_identity(self) -> bool:
        return self._old.width == self._new.width == len(self.partners) and self.is_unmoved

    def keep_places(self) -> None:
        self.partners = {column: column for column in range(min(self._old.width, self._new.width))}
        self.shares_period = False

    def free(self) -> tuple[list[int], list[int]]:
        taken = set(self.partners.values())
        olds = [column for column in range(self._old.width) if column not in self.partners]
        return olds, [column for column in range(self._new.width) if column not in taken]

    def in_order(self) -> list[tuple[int, int]]:
        pairs = self.pairs
        chain = heaviest_chain([new for _, new in pairs], [1] * len(pairs), self._work)
        return [pairs[place] for place in chain]

    def are_periods(self, old: int, new: int) -> bool:
        return bool(self._periods[0][old] and self._periods[1][new])

    def are_other_periods(self, old: int, new: int) -> bool:
        was, now = self._periods[0][old], self._periods[1][new]
        return bool(was and now and (was[:2] != now[:2] or not self.shares_period))

    def pair_in_place(self, are_close: Callable[[int, int], bool]) -> None:
        """Pairs the columns that stand in each other's place, given a test of their values."""
        old, new = self._old, self._new
        has_only_names = all(column <= old.names[-1] for column in self.partners)
        # Beside a period that stays where it was, as in a balance sheet, the columns do not roll.
        if not self.shares_period or (self.is_unmoved and old.width == new.width):
            self._pair_other_periods()
        olds, news = map(set, self.free())
        edges = [(-1, -1), *self.in_order(), (old.width, new.width)]
        for (a_first, b_first), (a_last, b_last) in pairwise(edges):
            left = [column for column in range(a_first + 1, a_last) if column in olds]
            right = [column for column in range(b_first + 1, b_last) if column in news]
            is_even = len(left) == len(right)
            for a, b in [
                *zip(left, right, strict=False),
                *zip(left[::-1], right[::-1], strict=False),
            ]:
                if a not in olds or b not in news:
                    continue
                if self.are_periods(a, b):
                    is_same = not self.shares_period and (
                        is_even or has_only_names or are_close(a, b)
                    )
                else:
                    is_unnamed = not (old.columns[a] and new.columns[b])
                    is_likely = (
                        is_unnamed or has_only_names or _share_words(old.columns[a], new.columns[b])
                    )
                    is_same = (is_even and is_likely) or are_close(a, b)
                if is_same:
                    self.partners[a] = b
                    olds.remove(a)
                    news.remove(b)

    def _pair_other_periods(self) -> None:
        """Such as "Rate 2030" and "Rate 2031", if each side has as many that say the same."""
        kinds = [[period and period.words for period in side] for side in self._periods]
        olds, news = (
            Counter(own[column] for column in free)
            for own, free in zip(kinds, self.free(), strict=True)
        )
        even = {kind for kind in olds if kind is not None and olds[kind] == news[kind]}
        self._pair_equal(*([(kind,) if kind in even else None for kind in own] for own in kinds))

    def _pair_labels(self) -> None:
        labels = [
            [_label_key(label) for label in table.columns] for table in (self._old, self._new)
        ]
        for keys in (labels, self._periods):
            self._pair_equal(*keys)
        for a, b in self._unique_periods():
            was, now = self._periods[0][a], self._periods[1][b]
            if was and now and (was.words <= now.words or now.words <= was.words):
                self.partners[a] = b
        self.shares_period = any(self.are_periods(a, b) for a, b in self.partners.items())

    def _pair_equal(self, old_keys: Sequence[Hashable], new_keys: Sequence[Hashable]) -> None:
        """Columns with one key pair in their order."""
        olds, news = self.free()
        waiting: dict[Hashable, list[int]] = {}
        for column in reversed(news):
            waiting.setdefault(new_keys[column], []).append(column)
        for column in olds:
            if old_keys[column] and (partners := waiting.get(old_keys[column])):
                self.partners[column] = partners.pop()

    def _unique_periods(self) -> Iterator[tuple[int, int]]:
        owners: dict[Hashable, tuple[list[int], list[int]]] = {}
        for side, free in enumerate(self.free()):
            for column in free:
                if period := self._periods[side][column]:
                    owners.setdefault(period[:2], ([], []))[side].append(column)
        return ((a[0], b[0]) for a, b in owners.values() if len(a) == 1 == len(b))

    def _pair_values(self) -> None:
        olds, news = self.free()
        if not olds or not news:
            return
        old_values = {column: self._values(self._old, column) for column in olds}
        new_values = {column: self._values(self._new, column) for column in news}
        holders: dict[str, list[int]] = {}
        for column, values in new_values.items():
            for value in values:
                holders.setdefault(value, []).append(column)
        found = []
        for a, values in old_values.items():
            lists = (holders.get(value, ()) for value in values)
            shared = Counter(
                b for own in lists if len(own) <= MOST_COLUMNS_WITH_A_VALUE for b in own
            )
            for b, count in shared.items():
                share = count / max(len(values), len(new_values[b]))
                is_telling = count >= FEWEST_VALUES or (share == 1 and count > 1)
                if share >= SHARED_VALUES and is_telling and not self.are_periods(a, b):
                    found.append((-share, abs(a - b), a, b))
        for _, _, a, b in sorted(found):
            if a not in self.partners and b in new_values:
                self.partners[a] = b
                del new_values[b]

    def _values(self, table: Table, column: int) -> set[str]:
        self._work.spend(1 + len(table.rows) // 2)
        return set(filterfalse(is_nil, {row.cells[column] for row in table.body()}))


def _label_key(label: str | None) -> str | None:
    return label and normalize(label).casefold()


def _period(label: str | None) -> Period | None:
    return period_of(label) if label else None


def _share_words(old: str | None, new: str | None) -> bool:
    olds, news = (set(bare_words((label or "").lower())) for label in (old, new))
    return 2 * len(olds & news) > min(len(olds), len(news))
