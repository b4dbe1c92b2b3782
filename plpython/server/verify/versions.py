"""Rebuilds each version from its passages and compares it with what was ingested."""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256

from ...model.versions import Passage
from ...structure.cutting import raw_hash
from ...text.normalize import norm_hash
from ..audit import VERSION_BYTES, VERSION_FIELDS, version_hash
from ..database import Row
from ..packing import unpack
from ..passages import PassageStore
from .chain import Record
from .findings import Findings

_IDS = """
SELECT version_id FROM redline_private.versions
WHERE tenant = $1::text AND document_id = $2::bigint ORDER BY arrival
"""
_COLUMNS = {*VERSION_FIELDS, *VERSION_BYTES} - {"filed_on", "ingested_at", "raw_hashes"}
_VERSION = f"""
SELECT document_id, {", ".join(sorted(_COLUMNS))}, to_json(filed_on) #>> '{{}}' AS filed_on,
       extract(epoch FROM ingested_at)::text AS ingested_at
FROM redline_private.versions WHERE tenant = $1::text AND version_id = $2::bigint
"""
_HASHES = """
SELECT passage_id, value_id, raw_hash, norm_hash FROM redline_private.passages
WHERE tenant = $1::text AND document_id = $2::bigint
"""


class Bodies:
    """The texts of versions, of any document of the tenant."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.sound = lru_cache(maxsize=2)(self._sound)  # A pair shares a side with the next.

    def load(self, version_id: int) -> tuple[Row, list[int], Mapping[int, Passage]]:
        findings = self._findings
        version = findings.rows(_VERSION, version_id)[0]
        packed = version["passage_ids"]
        ids = unpack(packed[: len(packed) // 4 * 4]).tolist()
        store = PassageStore(findings.db, findings.tenant, version["document_id"])
        return version, ids, store.fetch(set(ids))

    def _sound(self, version_id: int) -> str | None:
        """None for a missing or damaged version, against which no citation can be judged."""
        if not self._findings.rows(_VERSION, version_id):
            return None
        return _body(*self.load(version_id))


def _body(version: Row, ids: list[int], passages: Mapping[int, Passage]) -> str | None:
    body = "".join([passages[passage_id][0] for passage_id in ids if passage_id in passages])
    return body if sha256(body.encode()).digest() == version["body_sha256"] else None


def check_versions(findings: Findings, record: Record, bodies: Bodies) -> None:
    passages = _Passages(findings)
    unseen = dict(record.version_hashes)
    for row in findings.rows(_IDS, findings.document_id):
        version_id = row["version_id"]
        recorded = unseen.pop(version_id, None)
        if fault := _fault(bodies, passages, version_id, recorded):
            findings.report(
                "version_altered", f"version {version_id} {fault}", version_id=version_id
            )
    for version_id in unseen:
        findings.report(
            "version_missing", f"version {version_id} is missing", version_id=version_id
        )


def _fault(
    bodies: Bodies, passages: _Passages, version_id: int, recorded: bytes | None
) -> str | None:
    version, ids, texts = bodies.load(version_id)
    distinct = list(dict.fromkeys(ids))
    passages.check(version_id, distinct, texts)
    if _body(version, ids, texts) is None:
        return "is not the text that was ingested"
    if recorded is None:
        return "has no audit row"
    if version_hash({**version, "raw_hashes": passages.raw_hashes(distinct)}) != recorded:
        return "does not match the hash in its audit row"
    return None


class _Passages:
    """Checks each passage once, with the first version that has it."""

    def __init__(self, findings: Findings) -> None:
        self._findings, self._work = findings, findings.db.work()
        self._stored = {
            row["passage_id"]: (row["raw_hash"], row["norm_hash"], row["value_id"])
            for row in findings.rows(_HASHES, findings.document_id)
        }
        self._checked: set[int] = set()

    def raw_hashes(self, ids: list[int]) -> bytes:
        return b"".join([self._stored[key][0] for key in ids if key in self._stored])

    def check(self, version_id: int, ids: list[int], texts: Mapping[int, Passage]) -> None:
        for passage_id in [key for key in ids if key not in self._checked]:
            if passage_id not in texts:
                problem, fault = "passage_missing", "is missing"
            elif not self._matches(passage_id, texts[passage_id]):
                problem, fault = "passage_altered", "does not match its hashes"
            else:
                continue
            message = f"passage {passage_id} of version {version_id} {fault}"
            self._findings.report(problem, message, version_id=version_id)
        self._checked.update(ids)

    def _matches(self, passage_id: int, passage: Passage) -> bool:
        self._work.spend(5 + len(passage[0]) // 64)
        raw, norm, value_id = self._stored[passage_id]
        _, value_norm, _ = self._stored.get(value_id, (None, None, None))
        return bool(raw_hash(*passage) == raw and norm_hash(*passage) == norm == value_norm)
