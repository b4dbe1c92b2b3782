"""Cuts a run of values, one to a line, into rows by the year, age or number that leads each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...text.raw import lazy

MOST_CELLS, FEWEST_CELLS = 24, 3
# From one row to the next, a year may rise by this much, and any other number by one.
LONGEST_YEAR_STEP = 40

_KEY = lazy(r"(\d{1,4}+(\.\d)?)\.?(?:\s|\Z)")
_DIGITS = lazy(r"\d[\d,]*+")
_YEAR, _AGE, _COUNT = "year", "age", "count"

_Row = tuple[int, int]  # its lines
_Key = tuple[str, float]


def rows_of_values(texts: Sequence[str], start: int, end: int) -> list[_Row]:
    """None of a single column, and one row if the values are few and of several shapes."""
    if end - start < FEWEST_CELLS:
        return []
    keys = {index: key for index in range(start, end) if (key := _key(texts[index]))}
    edges, position = [start], start
    while position < end:
        chain = [position]
        while (following := _next_key(keys, chain[-1])) is not None:
            chain.append(following)
        if _is_proven(keys, chain, position == start):
            edges += chain[position == edges[-1] :]
        position = chain[-1] + 1
    rows = list(pairwise([*edges, end]))
    is_mixed = len({_DIGITS().sub("0", text) for text in texts[start:end] if text}) > 1
    if max(last - first for first, last in rows) > 2 * MOST_CELLS or not (is_mixed or rows[1:]):
        return []
    return [part for row in rows for part in _without_total(texts, *row)]


def _key(text: str) -> _Key | None:
    if not (found := _KEY().match(text)):
        return None
    value = float(found[1])
    return _AGE if found[2] else _YEAR if 1800 < value < 2200 else _COUNT, value


def _next_key(keys: dict[int, _Key], index: int) -> int | None:
    if index not in keys:
        return None
    kind, value = keys[index]
    steps = {
        at: keys[at][1] - value
        for at in range(index + 2, index + MOST_CELLS + 1)
        if at in keys and keys[at][0] == kind
        if 0 < keys[at][1] - value <= (LONGEST_YEAR_STEP if kind == _YEAR else 1)
    }
    return min(steps, key=steps.__getitem__, default=None)


def _is_proven(keys: dict[int, _Key], chain: list[int], opens_run: bool) -> bool:
    """Small numbers follow each other by chance, so their rows must also be of one length."""
    if len(chain) < 2 or keys.get(chain[0] + 1) == (keys[chain[0]][0], keys[chain[0]][1] + 1):
        return False  # The next line has the next number: this is one column.
    if keys[chain[0]][0] == _COUNT:
        return len(chain) > 2 and len({b - a for a, b in pairwise(chain)}) == 1
    return opens_run or len(chain) > 2


def _without_total(texts: Sequence[str], first: int, last: int) -> Iterator[_Row]:
    """A total has no key, but stands below two empty lines."""
    for index in range(first + 1, last - 3):
        if not texts[index] and not texts[index + 1] and texts[index + 2] and texts[index + 3]:
            yield first, index
            first = index + 2
    yield first, last
