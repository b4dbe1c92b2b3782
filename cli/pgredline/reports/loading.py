"""Reads a pair's rows through the public views."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from copy import copy
from functools import partial

from psycopg.rows import scalar_row

from pgredline.errors import UserError
from pgredline.reports.loading_versions import add_files, add_text, load_version, share_spelling
from pgredline.reports.model import (
    REPEATED,
    Change,
    DefinitionChange,
    Edit,
    Figure,
    KeyChange,
    MarkupChange,
    Pair,
    ProvisionChange,
    Report,
    TableChange,
    innermost,
)
from pgredline.reports.queries import Connection, rows, tuples
from pgredline.reports.request import Needs

_BATCH = 2_000  # changes of a streamed report
_PAIR = "tenant = %s AND pair_id = %s"
_TEXTS = "SELECT change_id, before_text, after_text, {} FROM redline.changes WHERE {}"
_RECURRING = f"SELECT removed, inserted, occurrences FROM redline.recurring_edits WHERE {_PAIR}"
_ATTENTION = """
SELECT format('%%s %%s for %%s on %%s: %%s', replace(kind, 'pair', 'comparison'), status, subject,
              at::date, coalesce(reason, 'no reason given'))
FROM redline.attention
WHERE tenant = (SELECT redline.current_tenant(%s)) AND document = %s
    AND (pair_id = %s) IS NOT TRUE
ORDER BY at DESC, subject
"""


def load_report(connection: Connection, tenant: str, pair_id: int, needs: Needs) -> Report:
    """The report goes on using the connection, for what it turns out to need."""
    with connection.transaction():
        # One snapshot, so that a worker that finishes meanwhile cannot split status from rows.
        connection.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        # The statistics know nothing yet of a pair that was just stored. Taking it for one row,
        # the planner would join its changes and their reviews in quadratic time.
        connection.execute("SET LOCAL enable_nestloop = off; SET LOCAL jit = off")
        (pair,) = rows(connection, Pair, "pairs", _PAIR, (tenant, pair_id))
        before = load_version(connection, tenant, pair.before_version)
        after = load_version(connection, tenant, pair.after_version)
        attention = load_attention(connection, tenant, pair.document, pair_id)
        report = Report(pair, before, after, attention)
        if report.compared:
            _add_results(connection, report, needs)
    if report.compared:
        _add_texts(connection, report, needs)
    if needs.files:
        add_files(connection, tenant, before, after)
    return report


def load_attention(
    connection: Connection, tenant: str | None, document: str, but_pair: int | None = None
) -> list[str]:
    """The gaps in a document's history, a sentence each."""
    cursor = connection.cursor(row_factory=scalar_row)
    return cursor.execute(_ATTENTION, (tenant, document, but_pair)).fetchall()


def _add_results(connection: Connection, report: Report, needs: Needs) -> None:
    of_pair = _PAIR, (report.pair.tenant, report.pair.pair_id)
    report.all_changes = report.changes = rows(connection, Change, "changes", *of_pair)
    report.key_changes = rows(connection, KeyChange, "key_changes", *of_pair)
    report.markup_changes = rows(connection, MarkupChange, "markup_changes", *of_pair)
    report.table_changes = rows(connection, TableChange, "table_changes", *of_pair)
    report.provision_changes = rows(connection, ProvisionChange, "provision_changes", *of_pair)
    report.definition_changes = rows(connection, DefinitionChange, "definition_changes", *of_pair)
    if not needs.words and (needs.streamed or any(c.fold == REPEATED for c in report.changes)):
        found = tuples(connection, _RECURRING, of_pair[1])
        report.recurring = {(removed, inserted): count for removed, inserted, count in found}
    if needs.streamed:
        report.with_details = partial(_streamed, connection, report.pair, needs)
    elif report.changes:
        _add_details(connection, report.pair, needs, report.changes)


def _add_texts(connection: Connection, report: Report, needs: Needs) -> None:
    tenant, before = report.pair.tenant, report.before
    moves = [change for change in report.changes if change.kind == "moved"]
    if needs.words and report.changes:  # JSON is verbatim, and reads nothing else.
        return
    add_text(connection, tenant, before, whole=needs.whole, sections=bool(moves))
    add_text(connection, tenant, report.after, whole=needs.whole, sections=False)
    share_spelling(connection, tenant, before, report.after)
    starts = list(before.sections)
    for move in moves:
        if index := bisect_right(starts, move.before_start or 0):
            report.origins[move.change_id] = innermost(before.sections[starts[index - 1]])


def _streamed(
    connection: Connection, pair: Pair, needs: Needs, changes: list[Change]
) -> Iterator[Change]:
    for start in range(0, len(changes), _BATCH):
        batch = list(map(copy, changes[start : start + _BATCH]))
        _add_details(connection, pair, needs, batch)
        yield from batch


def _add_details(connection: Connection, pair: Pair, needs: Needs, changes: list[Change]) -> None:
    by_id = {change.change_id: change for change in changes}
    ordinals = ",".join([str(change.ordinal) for change in changes])  # A list is slow to adapt.
    key = pair.tenant, pair.pair_id, f"{{{ordinals}}}"
    words = "before_words, after_words" if needs.words else "NULL, NULL"
    query = _TEXTS.format(words, f"{_PAIR} AND ordinal = ANY (%s::integer[])")
    within = f"{_PAIR} AND change_ordinal = ANY (%s::integer[])"
    for change in changes:
        change.edits, change.figures = [], []
    for edit in rows(connection, Edit, "edits", within, key):
        by_id[edit.change_id].edits.append(edit)
    for figure in rows(connection, Figure, "figure_changes", within, key):
        by_id[figure.change_id].figures.append(figure)
    for change_id, *texts in tuples(connection, query, key):
        change = by_id.pop(change_id)
        change.before_text, change.after_text, change.before_words, change.after_words = texts
    if by_id:
        raise UserError(f'Document "{pair.document}" was purged while its report was written.')
