"""Findings among the edits of changed passages. The same edit in many places is one finding."""

from __future__ import annotations

from math import log2

from ...model.changes import Change, Edit, FigureChange
from ...work import Work
from ..categories import MINOR, change_category
from ..quoting import edit_words
from . import findings
from .edit_weights import edit_finding
from .figure_weights import share_of, weigh_column
from .findings import Finding
from .folds import REPEATED, Folding

# Fewer changed cells in a column than this are each a finding.
FEWEST_IN_A_COLUMN = 4
LONG_LIST = 40  # rows

_Cell = tuple[int, Edit, FigureChange]  # with its change's index


def edit_findings(folding: Folding, work: Work) -> list[Finding]:
    found: dict[object, Finding] = {}
    columns: dict[tuple[str | None, str | None], list[_Cell]] = {}

    def add(index: int, edit: Edit, figures: list[FigureChange]) -> None:
        change = folding.changes[index]
        key = edit_words(change, edit), edit.category, figures[0][2:4] if figures else None
        if finding := found.get(key):
            finding.indexes.append(index)
            finding.occurrences += 1
        else:
            found[key] = finding = edit_finding(index, change, edit, key[0], figures)
            if index in folding.stamps:
                finding.topic, finding.weight, finding.reason = "recurring", 0.1, "Date stamp"

    for index, change in enumerate(folding.changes):
        if folding.folds[index] not in (None, REPEATED):
            continue
        work.spend(2 + 8 * len(change.edits))
        for edit, own in _with_figures(change):
            if edit.category == "layout":  # The values of a new column are said by its event.
                continue
            if own and (own[0].column_label or own[0].row_label):
                column = own[0].table_label or change.section, own[0].column_label
                columns.setdefault(column, []).append((index, edit, own[0]))
            elif edit.category not in MINOR and (
                own or edit.category != "figure" or not change.figures
            ):
                add(index, edit, own)
    for (table, label), cells in columns.items():
        rows = sorted({index for index, _, _ in cells})
        if len(rows) >= FEWEST_IN_A_COLUMN:
            found[table, label] = _column(label, cells, rows)
        else:
            for index, edit, figure in cells:
                add(index, edit, [figure])
    for finding in found.values():
        if finding.occurrences > 1 and finding.topic != "column" and finding.weight:
            _count_repeats(finding)
    return list(found.values())


def _with_figures(change: Change) -> list[tuple[Edit, list[FigureChange]]]:
    """A removal and the insertion that takes its place are read as one edit."""
    found: list[tuple[Edit, list[FigureChange]]] = [(edit, []) for edit in change.edits]
    for figure in change.figures:
        if figure.edit is not None:
            found[figure.edit][1].append(figure)
    joined = found[:1]
    for edit, figures in found[1:]:
        last, earlier = joined[-1]
        touches = (last.before_end, last.after_end) == (edit.before_start, edit.after_start)
        if touches and not last.inserted and not edit.removed:
            both = last._replace(
                category=change_category([last.category, edit.category]),
                after_end=edit.after_end,
                inserted=edit.inserted,
            )
            joined[-1] = both, earlier + figures
        else:
            joined.append((edit, figures))
    return joined


def _count_repeats(finding: Finding) -> None:
    if finding.topic == "wording" and finding.weight < findings.QUALIFIER:
        finding.topic, finding.reason = "recurring", "The same edit in several places"
    finding.weight += min(
        log2(finding.occurrences) * (5 if finding.topic == "recurring" else 1), 30
    )


def _column(label: str | None, cells: list[_Cell], rows: list[int]) -> Finding:
    """It quotes the largest movement, or a long list's typical one, and lists that row first."""
    figures = [figure for _, _, figure in cells]
    if len(rows) < LONG_LIST:
        index, edit, figure = max(cells, key=lambda cell: abs(float(cell[2].difference or 0)))
    else:
        index, edit, figure = sorted(cells, key=lambda c: share_of(c[2]) or 0)[len(cells) // 2]
    weight, reason = weigh_column(label or "Figures", figures, len(rows))
    if not label:  # These may be of several columns, and a reader cannot tell what they measure.
        weight = min(weight, findings.MONEY)
    finding = Finding("column", weight, reason, [index, *rows], edit, figure)
    finding.occurrences = len(cells)
    return finding
