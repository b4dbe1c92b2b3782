"""The figures of cells, with each distinct value or pair of values read once."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice

from ...classify.figure_pairs import figure_change, passage_figures
from ...grammar.cells import is_nil, is_value
from ...grammar.conventions import Conventions
from ...grammar.figures import lone_figure
from ...grammar.quantities import Figure
from ...model.changes import FigureChange
from ...text.raw import DIGITS, lazy
from ...work import Work
from .measures import Measure, measured
from .table import Table

# Whether 1.234 is a thousand is judged by this many of a table's rows.
EVIDENCE_ROWS = 60

# Filings give these a cell of their own.
_BEFORE_VALUE = frozenset(("$", "€", "£", "¥", "(", "$(", "$ ("))
_AFTER_VALUE = frozenset(("%", ")", ")%", "%)"))
_SIGNS = _BEFORE_VALUE | _AFTER_VALUE
# Recognition reads a letter for a digit, and then the number has no value that can be trusted.
_SMUDGED = lazy(r"\d[\d,.]*+[IlOo][\d,.IlOo]*+")


def with_signs(cells: list[str]) -> list[str]:
    """Each cell with the currency sign or bracket that stands in the cell beside it."""
    if _SIGNS.isdisjoint(cells):
        return cells
    return [
        cell and "".join((lead * (lead in _BEFORE_VALUE), cell, tail * (tail in _AFTER_VALUE)))
        for lead, cell, tail in zip(["", *cells], cells, [*cells[1:], ""], strict=False)
    ]


class Values:
    def __init__(self, tables: Iterable[Table], work: Work) -> None:
        texts = [
            "\n".join(row.text for row in islice(t.rows.values(), EVIDENCE_ROWS)) for t in tables
        ]
        self._conventions = Conventions(texts[0], texts[-1])
        self._work = work
        self._figures: dict[str, Figure | None] = {}
        self._changes: dict[tuple[str, str, Measure, Measure], FigureChange | None] = {}

    def figure(self, cell: str) -> Figure | None:
        """None unless the cell holds one value and nothing else."""
        if cell not in self._figures:
            self._work.spend(10)
            if is_value(cell):
                self._figures[cell] = lone_figure(cell, self._conventions)
            else:
                is_smudged = _SMUDGED().fullmatch(cell)
                self._figures[cell] = Figure(0, len(cell), "number") if is_smudged else None
        return self._figures[cell]

    def change(self, old: str, new: str, was: Measure, now: Measure) -> FigureChange | None:
        """None unless each cell is one value or empty, and the two values differ."""
        key = old, new, was, now
        if key not in self._changes:
            change = self._change(old, new)
            self._changes[key] = change and measured(change, was, now)
        return self._changes[key]

    def stated(self, kind: str, cell: str, measure: Measure) -> list[FigureChange]:
        """The figures of a cell that is `added` or `removed`."""
        if change := self.change(
            *(("", cell) if kind == "added" else (cell, "")), measure, measure
        ):
            return [change]
        return [] if DIGITS.isdisjoint(cell) else passage_figures(kind, cell, self._work)

    def _change(self, old: str, new: str) -> FigureChange | None:
        if old.replace(" ", "") == new.replace(" ", ""):
            return None
        was, now = self.figure(old), self.figure(new)
        if not (was or now) or not (was or is_nil(old)) or not (now or is_nil(new)):
            return None
        if was and now:
            # A column prints its currency sign on some rows only.
            if was.kind == "amount" and not now.unit and now.kind == "number":
                now = now._replace(unit=was.unit)
            elif now.kind == "amount" and not was.unit and was.kind == "number":
                was = was._replace(unit=now.unit)
            if was.meaning(old) == now.meaning(new):
                return None
        self._work.spend(5)
        return figure_change(None, was and (old, was), now and (new, now))
