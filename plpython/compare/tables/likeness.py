"""How likely two rows with different keys are one row."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

from ...grammar.cells import is_nil, is_quantity
from ...text.tokens import bare_words
from ...work import Work
from .columns import Columns
from .table import Row

# Rows are paired only above this. "Zone 1" and "Zone 2" with other values are just at it.
ALIKE = 0.5
IN_EACH_OTHERS_PLACE = 0.55


class Likeness:
    def __init__(self, columns: Columns, names: Sequence[int], work: Work) -> None:
        self._columns, self._names, self._work = columns, names, work
        self._words = cache(lambda name: set(bare_words(name.lower())))  # Each is tried often.

    def of(self, old: Row, new: Row, is_even: bool = False) -> float:
        """`is_even` says that nothing but the one row stands in the other's place."""
        self._work.spend(10 + len(old.cells) // 4)
        old_names, new_names = [], []
        filled = equal = 0
        for a, b in self._columns.partners.items():
            was, now = old.cells[a], new.cells[b]
            if b in self._names:
                old_names.append(was)
                new_names.append(now)
            elif was != now:
                filled += 1
            elif not is_nil(was):
                filled, equal = filled + 1, equal + 1
        by_name = 1.0 if old_names == new_names else self._shared_words(old_names, new_names)
        by_values = equal / filled if filled else 0.0
        if not any(old_names + new_names):
            by_name = IN_EACH_OTHERS_PLACE * is_even
        elif is_even and all(map(is_quantity, old_names + new_names)):
            by_name = IN_EACH_OTHERS_PLACE  # The bound of a tier has moved, and its rate with it.
        more, less = max(by_name, by_values), min(by_name, by_values)
        if less >= ALIKE == more:
            return IN_EACH_OTHERS_PLACE
        # The better evidence decides, and the other ranks the candidates.
        return round(ALIKE + (more - ALIKE) * (0.6 + 0.4 * less), 4) if more > ALIKE else more

    def _shared_words(self, olds: Sequence[str], news: Sequence[str]) -> float:
        was, now = self._words(" ".join(olds)), self._words(" ".join(news))
        return 2 * len(was & now) / (len(was) + len(now)) if was and now else 0.0
