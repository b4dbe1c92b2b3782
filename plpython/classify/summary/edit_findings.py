"""Findings among the edits of changed passages. The same edit in many places is one finding."""

from __future__ import annotations

from math import log2

from ...grammar import duties
from ...model.changes import Change, Edit, FigureChange
from ...text.raw import DIGITS, lazy, look_back
from ...work import Work
from ..categories import MINOR
from ..quoting import edit_words, new_span, new_text, old_span, old_text
from . import findings
from .figure_weights import share_of, weigh_column, weigh_figures
from .findings import Finding
from .folds import REPEATED, Folding, Words

# Fewer changed cells in a column than this are each a finding.
FEWEST_IN_A_COLUMN = 4
# A longer edit rewrites its sentence, so its words cannot be set against each other.
LONGEST_REVERSAL = 48
_LEAD = 60
_SMALL_WORD = 3

_REVISION = lazy(r"(?i)effective|issued|revis|original|cancel|supersed")
_ORDINAL = lazy(r"(?i)\b(?:revised|first|second|third|\w+th)\b")
_ADDRESS = lazy(r"https?\b|www\.|\w@\w|\w/\w+/")
_BINDING = (duties.DUTY, duties.PERMISSION, duties.ADVICE, duties.BAN)
_AS_BINDING = {duties.FUTURE: duties.DUTY, duties.POSSIBILITY: duties.PERMISSION}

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
            found[key] = finding = _finding(index, change, edit, key[0], figures)
            if index in folding.stamps:
                finding.topic, finding.weight, finding.reason = "recurring", 0.1, "Date stamp"

    for index, change in enumerate(folding.changes):
        if folding.folds[index] not in (None, REPEATED):
            continue
        work.spend(2 + 8 * len(change.edits))
        figures: dict[int | None, list[FigureChange]] = {}
        for figure in change.figures:
            figures.setdefault(figure.edit, []).append(figure)
        for number, edit in enumerate(change.edits):
            own = figures.get(number, [])
            if own and (own[0].column_label or own[0].row_label):
                column = own[0].table_label or change.section, own[0].column_label
                columns.setdefault(column, []).append((index, edit, own[0]))
            elif edit.category not in MINOR and (own or edit.category != "figure" or not figures):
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


def _count_repeats(finding: Finding) -> None:
    if finding.topic == "wording":
        finding.topic, finding.reason = "recurring", "The same edit in several places"
    finding.weight += min(
        log2(finding.occurrences) * (5 if finding.topic == "recurring" else 1), 30
    )


def _column(label: str | None, cells: list[_Cell], rows: list[int]) -> Finding:
    """It quotes the cell that moved by the middle share, and lists that row first."""
    figures = [figure for _, _, figure in cells]
    index, edit, figure = sorted(cells, key=lambda cell: share_of(cell[2]) or 0)[len(cells) // 2]
    weight, reason = weigh_column(label or "Figures", figures, len(rows))
    finding = Finding("column", weight, reason, [index, *rows], edit, figure)
    finding.occurrences = len(cells)
    return finding


def _finding(
    index: int, change: Change, edit: Edit, words: Words, figures: list[FigureChange]
) -> Finding:
    lead = look_back(new_text(change), new_span(change, edit)[0], _LEAD)
    size = max(map(len, words))
    if edit.category == "furniture":
        is_counted = figures or not DIGITS.isdisjoint("".join(words)) or _ORDINAL().search(words[1])
        if is_counted and _REVISION().search(new_text(change)):
            reason = "Revision or effective date"
            return Finding("furniture", findings.SHEET_REVISION, reason, [index], edit)
        return Finding("furniture", findings.RUNNING_LINE, "Running head or foot", [index], edit)
    may_bind = edit.category in ("figure", "obligation")
    rule = _weigh_rule(change, edit, size, lead) if may_bind else None
    if figures:
        weight, reason, figure = weigh_figures(figures, lead, is_rewritten=size > LONGEST_REVERSAL)
        if not rule or weight >= rule[0]:
            return Finding("figure", weight, reason, [index], edit, figure)
    if rule:
        return Finding("obligation", *rule, [index], edit)
    if edit.category == "reference":
        return Finding("reference", findings.REFERENCE, "Refers to something else", [index], edit)
    is_slight = size <= _SMALL_WORD and DIGITS.isdisjoint("".join(words))
    is_slight |= edit.category == "punctuation" or words[0].lower() == words[1].lower()
    is_address = size < _LEAD and _ADDRESS().search(lead.rpartition(" ")[2] + " ".join(words))
    weight = findings.WORDING + min(log2(1 + size), 10)
    reason = "Reworded" if all(words) else "Words added" if words[1] else "Words removed"
    return Finding("wording", 0 if is_slight or is_address else weight, reason, [index], edit)


def _weigh_rule(change: Change, edit: Edit, size: int, lead: str) -> tuple[float, str] | None:
    """None where no rule gains or loses force, as from "shall" to "must"."""
    olds = [force for _, force in duties.terms_in(old_text(change), *old_span(change, edit))]
    news = [force for _, force in duties.terms_in(new_text(change), *new_span(change, edit))]
    was, now = ([force for force in side if force != duties.NEGATION] for side in (olds, news))
    is_binding = any(force in _BINDING for force in was + now)
    if size <= LONGEST_REVERSAL:
        if was and now and is_binding:
            old, new = _AS_BINDING.get(was[0], was[0]), _AS_BINDING.get(now[0], now[0])
            if old != new:
                return findings.REVERSED_RULE, f"{old.title()} became {new}"
        if negations := len(news) - len(now) - len(olds) + len(was):
            is_rule = is_binding or duties.states_rule(lead[-16:])
            is_bare = size <= len("cannot")
            weight = findings.REVERSED_RULE if is_rule else findings.RULE + 12 * is_bare
            return weight, f"Negation {'added' if negations > 0 else 'removed'}"
    for force in _BINDING:
        if gained := now.count(force) - was.count(force):
            weight = findings.RULE - 12 * (force in (duties.PERMISSION, duties.ADVICE))
            return weight, f"{force.title()} {'added' if gained > 0 else 'removed'}"
    return None
