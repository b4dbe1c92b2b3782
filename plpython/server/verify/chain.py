"""Recomputes the audit chain, and gathers what it vouches for."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import zip_longest

from ..audit import CHAIN_FORMAT, TIME_FORMAT, Event, event_bytes, link
from ..database import Row
from .findings import Findings

_DOCUMENT = """
SELECT name, proceeding, audit_count, chain_head FROM redline_private.documents
WHERE tenant = $1::text AND document_id = $2::bigint
"""
_ROWS = f"""
SELECT sequence, to_char(at AT TIME ZONE 'UTC', {TIME_FORMAT}) AS at, actor, event, detail,
       version_id, pair_id, change_id, content_hash, chain_hash, chain_format,
       earlier_change_ids, earlier_content_hashes, earlier_chain_hashes
FROM redline_private.audit
WHERE tenant = $1::text AND document_id = $2::bigint AND sequence > $3::bigint
ORDER BY sequence LIMIT 100
"""


class Record:
    """What the audit log says about the document."""

    def __init__(self) -> None:
        self.name: object = None
        self.proceeding: object = None
        self.version_hashes: dict[int, bytes] = {}
        self.withdrawals: dict[int, object] = {}
        self.done_pairs: dict[int, Row] = {}

    def note(self, row: Row, detail: Row) -> None:
        match row["event"]:
            case "ingest":
                self.version_hashes[row["version_id"]] = row["content_hash"]
                self.name = detail.get("document")
            case "withdraw":
                self.withdrawals[row["version_id"]] = detail.get("reason")
            case "proceeding":
                self.proceeding = detail.get("to")
            case "purge":
                self.name, self.proceeding = detail.get("document"), detail.get("proceeding")
            case "done":
                self.done_pairs[row["pair_id"]] = {**detail, "summary_hash": row["content_hash"]}
            case "summary":
                self.done_pairs.get(row["pair_id"], {}).update(
                    detail, summary_hash=row["content_hash"]
                )
            case "purge_pair":
                self.done_pairs.pop(row["pair_id"], None)


def check_chain(findings: Findings, kept_head: bytes | None) -> Record:
    record, count, head = Record(), 0, b""
    has_kept_head, has_history = not kept_head, False
    for row in _rows(findings):
        sequence, detail = row["sequence"], json.loads(row["detail"] or "null")
        fields = detail if isinstance(detail, dict) else {}
        # A purge keeps only the rows of earlier purges, and goes on from those it deleted.
        if row["event"] == "purge" and not has_history:
            count, head = sequence - 1, _from_hex(fields.get("previous_head"))
            has_kept_head |= head == kept_head
        event = Event(row["event"], detail, row["version_id"], row["pair_id"])
        shared = event_bytes(findings.tenant, findings.document_id, row["at"], row["actor"], event)
        entry = sequence, row["change_id"], row["content_hash"]
        if sequence != count + 1:
            _report_gap(findings, count + 1, sequence - 1)
        elif (link(head, shared, *entry), CHAIN_FORMAT) != (row["chain_hash"], row["chain_format"]):
            message = f"audit row {sequence} does not match its chain hash"
            findings.report("audit_altered", message, sequence=sequence)
        count, head = sequence, row["chain_hash"] or b""
        has_kept_head |= head == kept_head
        has_history |= row["event"] != "purge"
        record.note(row, fields)

    _check_document(findings, record, count, head)
    if not has_kept_head:
        findings.report("head_missing", "the chain does not pass through the head that was kept")
    return record


def _check_document(findings: Findings, record: Record, count: int, head: bytes) -> None:
    document = findings.rows(_DOCUMENT, findings.document_id)[0]
    if document["audit_count"] > count:
        _report_gap(findings, count + 1, document["audit_count"])
    elif (document["audit_count"], document["chain_head"]) != (count, head):
        message = "the last audit row is not the document's chain head"
        findings.report("audit_altered", message, sequence=count)
    if record.name not in (None, document["name"]):
        findings.report("document_altered", f'the audit log names this document "{record.name}"')
    if record.proceeding != document["proceeding"]:
        findings.report("document_altered", "its proceeding is not the one in the audit log")


def _rows(findings: Findings) -> Iterator[Row]:
    last = -(2**63)
    while rows := findings.rows(_ROWS, findings.document_id, last):
        for row in rows:
            yield from _entries(row)
        last = rows[-1]["sequence"]


def _entries(row: Row) -> Iterator[Row]:
    """The row of a batch holds the entries before its own."""
    names = "change_id", "content_hash", "chain_hash"
    columns = row["earlier_change_ids"], row["earlier_content_hashes"], row["earlier_chain_hashes"]
    earlier = list(zip_longest(*(column or () for column in columns)))
    for sequence, entry in enumerate(earlier, row["sequence"] - len(earlier)):
        yield {**row, **dict(zip(names, entry, strict=True)), "sequence": sequence}
    yield row


def _report_gap(findings: Findings, first: int, last: int) -> None:
    rows = f"row {first} is" if first == last else f"rows {first} to {last} are"
    findings.report("audit_missing", f"audit {rows} missing", sequence=first)


def _from_hex(text: object) -> bytes:
    try:
        return bytes.fromhex(str(text))
    except ValueError:
        return b""
