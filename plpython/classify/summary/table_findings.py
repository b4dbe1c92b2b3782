"""Findings among the events of tables. Events that say the same thing are one finding."""

from __future__ import annotations

from collections.abc import Iterable

from ...model.events import TableChange
from ...structure.tables.periods import period_of
from . import findings
from .findings import Finding

_COLUMNS = ("column_added", "column_removed")


def table_findings(events: Iterable[TableChange]) -> list[Finding]:
    """So are the columns that one table gains, and those that it loses."""
    groups: dict[object, list[TableChange]] = {}
    for place, event in enumerate(events):
        table = event.kind, event.before_start, event.after_start
        groups.setdefault(table if event.kind in _COLUMNS else place, []).append(event)
    found: dict[object, Finding] = {}
    for group in groups.values():
        said = tuple(event.description for event in group)
        if said in found:
            found[said].occurrences += 1
        else:
            found[said] = _finding(group)
    return list(found.values())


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
