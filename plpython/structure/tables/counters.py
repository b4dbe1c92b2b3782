"""Tells a first column that only numbers its rows from one that holds values."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from ...text.raw import lazy

# Beside fewer words than this, on average, "1.1" and "1.2" may be multipliers.
WORDS_OF_A_CLAUSE = 8

_COUNTER_LABEL = lazy(
    r"(?i)(?:line|item|row|clause|section|paragraph|s\.?|lfd\.?)? ?(?:no\.?|nr\.?|number|#)?"
)
_LETTER = lazy("[A-Za-z]|[ivx]{2,4}")
_CLAUSE_NUMBER = lazy(r"[0-9]{1,3}(?:\.[0-9]{1,3}){0,5}")


def counts_rows(body: Sequence[list[str]], label: str | None) -> bool:
    if len(body) < 2 or not _COUNTER_LABEL().fullmatch(label or ""):
        return False
    numbers = [cells[0].rstrip(".") for cells in body]
    if numbers == [str(n + 1) for n in range(len(numbers))]:
        return True
    words = sum(len(cell.split()) for cells in body for cell in cells[1:])
    is_prose = words >= WORDS_OF_A_CLAUSE * len(body)
    return is_prose and _number_clauses([number.strip("()") for number in numbers])


def _number_clauses(labels: Sequence[str]) -> bool:
    """They start a list and go on without a gap, whatever lettered items stand between them."""
    numbers = [label for label in labels if label and not _LETTER().fullmatch(label)]
    if len(numbers) < 2 or not all(map(_CLAUSE_NUMBER().fullmatch, numbers)):
        return False
    paths = [list(map(int, number.split("."))) for number in numbers]
    opens = paths[0][-1] == 1 or paths[1] == [*paths[0], 1]
    return opens and all(_follows(*step) for step in pairwise(paths))


def _follows(path: list[int], following: list[int]) -> bool:
    """After 4.2 come 4.2.1, 4.3, 5 and 5.1."""
    steps = [[*path[:depth], path[depth] + 1] for depth in range(len(path))]
    return following in steps or following in ([*step, 1] for step in (path, *steps))
