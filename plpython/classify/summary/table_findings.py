"""Findings among the events of tables. Events that say the same thing are one finding."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ...model.changes import Change
from ...model.events import TableChange
from ...structure.tables.periods import period_of
from ...work import Work
from . import findings
from .findings import Finding

if TYPE_CHECKING:
    from decimal import Decimal

_COLUMNS = ("column_added", "column_removed")

_Column = tuple[str, str | None, str | None]  # its event's kind, and its table's label and its own
_Money = tuple["Decimal", str, str, str | None]  # value, text, kind and unit


def table_findings(
    events: Iterable[TableChange], changes: Sequence[Change], work: Work
) -> list[Finding]:
    """So are the columns that one table gains, and those that it loses."""
    groups: dict[object, list[TableChange]] = {}
    for place, event in enumerate(events):
        table = event.kind, event.before_start, event.after_start
        groups.setdefault(table if event.kind in _COLUMNS else place, []).append(event)
    alike: dict[object, list[list[TableChange]]] = {}
    for group in groups.values():
        alike.setdefault(tuple(event.description for event in group), []).append(group)
    has_columns = any(group[0].kind in _COLUMNS for group in groups.values())
    money = _folded_money(changes, work) if has_columns else {}
    found = []
    for same in alike.values():
        found.append(finding := _finding(same[0]))
        finding.occurrences = len(same)
        columns = {(e.kind, e.table_label, e.column_label) for group in same for e in group}
        finding.reason += _range([cell for column in columns for cell in money.get(column, ())])
    return found


def _folded_money(changes: Sequence[Change], work: Work) -> dict[_Column, list[_Money]]:
    """The amounts and percentages of the columns that came or went."""
    money = defaultdict(list)
    for change in work.each(changes, 3):
        for figure in change.figures:
            if figure.kind not in ("amount", "percentage") or figure.edit is None:
                continue
            kind, value, text = (
                ("column_added", figure.new_value, figure.new_text)
                if figure.new_text
                else ("column_removed", figure.old_value, figure.old_text)
            )
            if change.edits[figure.edit].category == "layout" and value is not None and text:
                column = kind, figure.table_label, figure.column_label
                money[column].append((value, text, figure.kind, figure.unit))
    return money


def _range(cells: list[_Money]) -> str:
    """The rows fold under their column's event, so it has to say that they hold money."""
    if not cells:
        return ""
    least, most = min(cell[:2] for cell in cells), max(cell[:2] for cell in cells)
    kinds = " and ".join(sorted({f"{cell[2]}s" for cell in cells}))
    if len({cell[2:] for cell in cells}) > 1:
        return f", with {len(cells):,} {kinds}"
    if least[0] == most[0]:
        return f", with {least[1]}"
    return f", with {kinds} from {least[1]} to {most[1]}"


def _finding(group: list[TableChange]) -> Finding:
    event = group[0]
    what, labels = event.kind.rpartition("_")[2], [e.column_label for e in group if e.column_label]
    name = "; ".join(labels) or ("" if event.kind in _COLUMNS else event.table_label or "")
    quotes = {
        "added": ("", name),
        "removed": (name, ""),
        "renamed": (event.before_label or "", name),
    }
    weight = findings.TABLE_SHAPE if what in ("added", "removed") else findings.ORDER
    if event.kind in _COLUMNS and all(map(period_of, labels)):
        # A new year is expected, and a column with no name tells a reader little.
        weight = findings.EXPECTED
    reason = f"{len(group)} columns were {what}" if group[1:] else event.description.rstrip(".")
    finding = Finding("table", weight, reason, [], quote=quotes.get(what))
    finding.event, finding.table = event, event.table_label or event.section
    return finding
