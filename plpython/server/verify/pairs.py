"""Compares each stored result with its audit rows, and each citation with the text it cites."""

from __future__ import annotations

from ...identify import change_id
from ...model.changes import Change
from ..database import Row
from ..results.findings import read_findings
from ..results.hashes import FINISHED_AT, change_hash, first_format_hash, summary_hash
from ..results.packing import figure_place, packed_edits, packed_figures
from ..results.reading import stored_changes
from .chain import Record
from .findings import Findings
from .versions import Bodies

_RECORDED_FIELDS = (
    *("before_version", "after_version", "revision", "change_count", "degraded"),
    *("engine_version", "markup_change_count", "hash_format"),
)
_PAIRS = f"""
SELECT pair_id, status, superseded, is_summarized, {", ".join(_RECORDED_FIELDS)}, {FINISHED_AT},
       revision < max(revision) OVER (PARTITION BY before_version, after_version) AS has_successor
FROM redline_private.pairs WHERE tenant = $1::text AND document_id = $2::bigint
ORDER BY after_version, before_version, revision
"""
_AUDITED = """
SELECT change_id, content_hash FROM redline_private.audit_entries
WHERE tenant = $1::text AND pair_id = $2::bigint AND event = 'change'
"""


def check_pairs(findings: Findings, record: Record, bodies: Bodies) -> None:
    unseen = dict(record.done_pairs)
    for pair in findings.rows(_PAIRS, findings.document_id):
        pair_id = pair["pair_id"]
        recorded = unseen.pop(pair_id, None)
        if not _is_as_recorded(pair, recorded):
            message = f"pair {pair_id} is not as the audit log records it"
            findings.report("pair_altered", message, pair_id=pair_id)
        reported = len(findings.problems)
        summary = _check_changes(findings, pair, bodies)
        # A change that is missing would alter the summary's hash as well.
        if recorded and len(findings.problems) == reported and summary != recorded["summary_hash"]:
            message = f"the summary, markup or table changes of pair {pair_id} are not as recorded"
            findings.report("summary_altered", message, pair_id=pair_id)
    for pair_id in unseen:
        findings.report("pair_missing", f"pair {pair_id} is missing", pair_id=pair_id)


def _is_as_recorded(pair: Row, recorded: Row | None) -> bool:
    if pair["superseded"] != pair["has_successor"]:
        return False
    if recorded is None:
        return bool(pair["status"] != "done")
    fields = *_RECORDED_FIELDS, "finished_at"
    return pair["is_summarized"] and all(pair[field] == recorded.get(field) for field in fields)


def _check_changes(findings: Findings, pair: Row, bodies: Bodies) -> bytes:
    """Returns the hash of the pair's summary as it is stored."""
    pair_id, versions = pair["pair_id"], (pair["before_version"], pair["after_version"])
    audited = {row["change_id"]: row["content_hash"] for row in findings.rows(_AUDITED, pair_id)}

    def report(problem: str, name: str, fault: str) -> None:
        findings.report(problem, f"{name} {fault}", pair_id=pair_id, change_id=name)

    folds, words = [], []
    for row, change in stored_changes(findings.db, findings.tenant, pair_id):
        name = change_id(*versions, row["ordinal"], pair["revision"])
        if name not in audited:
            report("change_altered", name, "has no audit row")
        elif (name, audited.pop(name)) != (row["change_id"], _hash(row, change, pair)):
            report("change_altered", name, "or one of its edits or figures is not as recorded")
        # The hash leaves out the two texts: the offsets and the versions' hashes fix them.
        if not _cites_truly(change, *map(bodies.sound, versions)):
            report("citation_wrong", name, "quotes text that is not at its offsets")
        folds.append(row["fold"])
        words.append((row["before_words"], row["after_words"]))
    for name in audited:
        report("change_missing", name, "is missing")
    return summary_hash(folds, words, read_findings(findings.db, findings.tenant, pair_id))


def _hash(row: Row, change: Change, pair: Row) -> bytes | None:
    """None if the row holds something that its pair's format does not vouch for."""
    for stored, figure in zip(row["figures"], change.figures, strict=True):
        if figure.edit is not None and not 0 <= figure.edit < len(change.edits):
            return None
        if (stored.get("page"), stored.get("line")) != figure_place(change, figure.edit):
            return None
    words = [(edit.get("removed_words"), edit.get("inserted_words")) for edit in row["edits"]]
    if pair["hash_format"] != 1:
        packed = packed_edits(change, words), packed_figures(change)
        return change_hash(row["fingerprint"], change, *packed)
    later_fields = [
        *((change.pages, change.note_label), *words),
        *(part[11:] for part in (*change.edits, *change.figures)),
    ]
    if any(value is not None for values in later_fields for value in values):
        return None
    return first_format_hash(row["fingerprint"], change)


def _cites_truly(change: Change, before: str | None, after: str | None) -> bool:
    citations = [
        (before, change.before_start, change.before_end, change.before_text),
        (after, change.after_start, change.after_end, change.after_text),
        *((before, edit.before_start, edit.before_end, edit.removed) for edit in change.edits),
        *((after, edit.after_start, edit.after_end, edit.inserted) for edit in change.edits),
    ]
    return all(
        text is None if start is None else body is None or body[start:end] == text
        for body, start, end, text in citations
    )
