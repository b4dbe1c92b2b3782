"""Findings among the cells of tables. The figures that change in one column are one finding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import log2, log10

from ...model.changes import Edit, FigureChange
from ...structure.tables.groups import is_total
from ...structure.tables.periods import period_of
from ...work import Work
from ..quoting import counted
from . import findings
from .figure_weights import money_weight, percent, share_of
from .findings import Finding

# Fewer changed rows in a column than this are each a finding.
FEWEST_IN_A_COLUMN = 4
LONG_LIST = 40  # rows
# A document gives its main table first, and its details and workings later.
LATER_TABLE = 4

Cell = tuple[int, Edit, FigureChange]  # with its change's index
Column = tuple[str | None, str | None]  # the labels of its table and of itself


def column_findings(columns: Mapping[Column, list[Cell]], work: Work) -> Iterator[Finding]:
    """Columns that change alike, as where one sheet repeats another, are one finding."""
    alike: dict[object, list[Column]] = {}
    for column, cells in columns.items():
        work.spend(3 * len(cells))
        values = tuple(
            [(f.new_value or f.new_date or 0, f.difference or f.new_value) for _, _, f in cells]
        )
        alike.setdefault(values, []).append(column)
    tables: dict[str | None, int] = {}
    has_period = set()
    for same in alike.values():
        table, label = same[0]
        finding = _finding([name for own, name in same if own == table and name], columns[same[0]])
        finding.table = table
        finding.weight -= LATER_TABLE * log2(1 + tables.setdefault(table, len(tables)))
        if label and period_of(label):
            if table in has_period:  # The first period is the one reported on.
                finding.weight = min(finding.weight, findings.MONEY)
            has_period.add(table)
        for column in same[1:]:
            finding.indexes += [index for index, _, _ in columns[column]]
        if others := len({own for own, _ in same}) - 1:
            finding.reason += f"; the same in {counted(others, 'other table')}"
        yield finding


def _finding(labels: list[str], cells: list[Cell]) -> Finding:
    """It lists the quoted row first."""
    ways: dict[int, str] = {}  # by row
    for index, _, figure in cells:
        way = "otherwise" if not figure.difference else "up" if figure.difference > 0 else "down"
        ways[index] = way if ways.get(index, way) == way else "otherwise"
    shares = [share_of(figure) or 0 for _, _, figure in cells]
    sizes = sorted(map(abs, filter(None, shares)))
    reason = _rows(labels, cells[0][2].before_column_label, Counter(ways.values()))
    if sizes:
        least, most = percent(sizes[0]), percent(sizes[-1])
        reason += f", by {least}" if least == most else f", by {least} to {most}"
    largest = max(cells, key=lambda cell: abs(float(cell[2].difference or 0)))
    weight = findings.COLUMN + 2 * log10(len(ways)) + money_weight(largest[2].difference)
    weight += 5 * min(sizes[len(sizes) // 2], 1) ** 0.5 if sizes else 0
    weight -= 20 * (cells[0][2].kind == "date")
    if not labels:  # These may be of several columns, and a reader cannot tell what they measure.
        weight = min(weight, findings.MONEY)
    index, edit, figure = _quoted(cells, shares) or largest
    finding = Finding("column", weight, reason, [index, *ways], edit, figure)
    finding.occurrences = len(cells)
    return finding


def _quoted(cells: list[Cell], shares: Sequence[float]) -> Cell | None:
    """A long list's typical movement, or a short one's first total."""
    if len(cells) >= LONG_LIST:
        return cells[sorted(range(len(cells)), key=shares.__getitem__)[len(cells) // 2]]
    totals = (c for c in cells if c[2].difference and is_total(c[2].row_label or ""))
    return next(totals, None)


def _rows(labels: list[str], before_label: str | None, ways: Counter[str]) -> str:
    """Such as "Limit changed in 11 rows (8 up, 3 down)"."""
    subject, rows = " and ".join(labels) or "Figures", counted(ways.total(), "row")
    if labels and period_of(labels[0]):
        subject = f"Figures for {subject}"
        if before_label and period_of(before_label) != period_of(labels[0]):
            subject += f", against {before_label},"
    if len(ways) == 1:
        verb = "rose" if ways["up"] else "fell" if ways["down"] else "changed"
        return f"{subject} {verb} in {rows}"
    parts = (f"{ways[way]:,} {way}" for way in ("up", "down", "otherwise") if ways[way])
    return f"{subject} changed in {rows} ({', '.join(parts)})"
