"""How likely two rows with different keys are one row."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...grammar.cells import is_nil, is_quantity
from ...text.tokens import bare_words
from .table import Row

# Rows are paired only above this. "Zone 1" and "Zone 2" with other values are just at it.
ALIKE = 0.5
IN_EACH_OTHERS_PLACE = 0.55


def likeness(
    old: Row, new: Row, partners: Mapping[int, int], names: Sequence[int], is_even: bool
) -> float:
    """`is_even` says that nothing but the one row stands in the other's place."""
    old_names, new_names = [], []
    filled = equal = 0
    for a, b in partners.items():
        was, now = old.cells[a], new.cells[b]
        if b in names:
            old_names.append(was)
            new_names.append(now)
        elif was != now:
            filled += 1
        elif not is_nil(was):
            filled, equal = filled + 1, equal + 1
    by_name = 1.0 if old_names == new_names else _shared_words(old_names, new_names)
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


def _shared_words(olds: Sequence[str], news: Sequence[str]) -> float:
    was, now = (set(bare_words(" ".join(cells).lower())) for cells in (olds, news))
    return 2 * len(was & now) / (len(was) + len(now)) if was and now else 0.0
