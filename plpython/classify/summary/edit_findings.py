"""Findings among the edits of changed passages. The same edit in many places is one finding."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from math import log2

from ...model.changes import Edit, FigureChange
from ...work import Work
from ..categories import MINOR
from ..quoting import edit_words
from . import findings
from .columns import FEWEST_IN_A_COLUMN, Cell, Column, column_findings
from .edit_weights import edit_finding
from .findings import Finding
from .folds import Folding, Words
from .list_joins import ListJoins
from .rule_weights import follows_force


def edit_findings(folding: Folding, work: Work) -> list[Finding]:
    found: dict[object, Finding] = {}
    columns: dict[Column, list[Cell]] = defaultdict(list)

    def add(index: int, edit: Edit, words: Words, figures: Sequence[FigureChange]) -> Finding:
        key: object = words, edit.category, figures[0][2:4] if figures else None
        if edit.category == "obligation" and not all(words):
            # A new "not" makes a ban after "may", and lifts a duty before "required".
            key = key, follows_force(folding.changes[index], edit)
        if finding := found.get(key):
            finding.indexes.append(index)
            finding.occurrences += 1
        elif index in folding.stamps:
            found[key] = finding = Finding("recurring", findings.STAMP, "Date stamp", [index], edit)
        else:
            found[key] = finding = edit_finding(index, folding.changes[index], edit, words, figures)
        return finding

    joins = ListJoins(folding.changes, work)
    for index, change in work.each(folding.edited, 16):
        figures: dict[int | None, list[FigureChange]] = {}
        for figure in change.figures:
            figures.setdefault(figure.edit, []).append(figure)
        made = folding.words.get(index)
        for place, edit in enumerate(change.edits[:-1] if index in joins.told else change.edits):
            own = figures.get(place, ())
            if edit.category == "layout":  # The values of a new column are said by its event.
                continue
            if own and (own[0].column_label or own[0].row_label):
                columns[own[0].table_label or change.section, own[0].column_label].append(
                    (index, edit, own[0])
                )
            elif edit.category not in MINOR and (own or edit.category != "figure" or not figures):
                add(index, edit, made[place] if made else edit_words(change, edit), own)
    for column, cells in list(columns.items()):
        if len({index for index, _, _ in cells}) < FEWEST_IN_A_COLUMN:
            for index, edit, figure in columns.pop(column):
                words = edit_words(folding.changes[index], edit)
                add(index, edit, words, [figure]).table = column[0]
    for finding in found.values():
        if finding.occurrences > 1 and finding.weight > findings.STAMP:
            _count_repeats(finding)
    return [*found.values(), *joins.findings, *column_findings(columns, work)]


def _count_repeats(finding: Finding) -> None:
    if finding.topic == "wording" and finding.weight < findings.QUALIFIER:
        finding.topic, finding.reason = "recurring", "The same edit in several places"
    finding.weight += min(
        log2(finding.occurrences) * (5 if finding.topic == "recurring" else 1), 30
    )
