"""Findings among the events of tables. Events that say the same thing are one finding."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.events import TableChange
from ...structure.tables.periods import period_of
from . import findings
from .findings import Finding


def table_findings(events: Iterable[TableChange]) -> list[Finding]:
    found: dict[str, Finding] = {}
    for event in events:
        if event.description in found:
            found[event.description].occurrences += 1
        else:
            found[event.description] = _finding(event)
    return list(found.values())


def _finding(event: TableChange) -> Finding:
    name, what = event.column_label or event.table_label or "", event.kind.rpartition("_")[2]
    quotes = {
        "added": ("", name),
        "removed": (name, ""),
        "renamed": (event.before_label or "", name),
    }
    weight = findings.TABLE_SHAPE if what in ("added", "removed") else findings.ORDER
    if event.column_label and period_of(event.column_label):
        weight = min(weight, findings.DATE)  # A new year is expected, and a restated one is not.
    finding = Finding("table", weight, event.description.rstrip("."), [], quote=quotes.get(what))
    finding.event = event
    return finding
