"""Rebuilds each version from its passages and compares it with what was ingested."""

from __future__ import annotations

import zlib
from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256

from ..database import Row
from ..packing import unpack
from ..versions.cuts import FIRST_RULES, joined_text, passages_of
from ..versions.hashes import cut_hash, version_hash
from ..versions.passages import PassageStore
from .chain import Record
from .files import check_files
from .findings import Findings
from .passages import Passages

_IDS = """
SELECT version_id FROM redline_private.versions
WHERE tenant = $1::text AND document_id = $2::bigint ORDER BY arrival, reading
"""
# A later column replaces an earlier one of its name.
_VERSION = """
SELECT *, to_json(filed_on) #>> '{}' AS filed_on, to_json(placed_on) #>> '{}' AS placed_on,
       extract(epoch FROM ingested_at)::text AS ingested_at
FROM redline_private.versions WHERE tenant = $1::text AND version_id = $2::bigint
"""
_CUTS = """
SELECT * FROM redline_private.cuts WHERE tenant = $1::text AND version_id = $2::bigint
ORDER BY rules
"""
_RECUTS = """
SELECT version_id, array_agg(content_hash ORDER BY sequence) AS hashes FROM redline_private.audit
WHERE tenant = $1::text AND document_id = $2::bigint AND event = 'recut' GROUP BY version_id
"""


class Bodies:
    """The texts of versions, of any document of the tenant."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self.sound = lru_cache(maxsize=2)(self._sound)  # A pair shares a side with the next.

    def _sound(self, version_id: int) -> str | None:
        """None for a missing or damaged version, against which no citation can be judged."""
        versions, cuts = (self._findings.rows(query, version_id) for query in (_VERSION, _CUTS))
        return _body(self._findings, versions[0], cuts[0]) if versions and cuts else None


def check_versions(findings: Findings, record: Record, bodies: Bodies) -> None:
    passages = Passages(findings)
    recuts = {r["version_id"]: r["hashes"] for r in findings.rows(_RECUTS, findings.document_id)}
    unseen = dict(record.version_hashes)
    for row in findings.rows(_IDS, findings.document_id):
        version_id = row["version_id"]
        recorded = [unseen.pop(version_id, None), *recuts.get(version_id, ())]
        if fault := _fault(findings, passages, version_id, recorded):
            findings.report(
                "version_altered", f"version {version_id} {fault}", version_id=version_id
            )
    for version_id in unseen:
        findings.report(
            "version_missing", f"version {version_id} is missing", version_id=version_id
        )
    check_files(findings)


def _fault(
    findings: Findings, passages: Passages, version_id: int, recorded: list[bytes | None]
) -> str | None:
    version, cuts = findings.rows(_VERSION, version_id)[0], findings.rows(_CUTS, version_id)
    for cut in cuts:
        passages.check(version_id, _distinct_ids(cut))
    if not cuts or any(_body(findings, version, cut) is None for cut in cuts):
        return "is not the text that was ingested"
    if recorded[0] is None:
        return "has no audit row"
    first = cuts[0]
    raw_hashes = passages.raw_hashes(_distinct_ids(first)) if first["rules"] == FIRST_RULES else b""
    if [version_hash(version, first, raw_hashes), *map(cut_hash, cuts[1:])] != recorded:
        return "does not match the hash in its audit row"
    return None


def _body(findings: Findings, version: Row, cut: Row) -> str | None:
    store = PassageStore(findings.db, findings.tenant, version["document_id"])
    try:
        body = joined_text(*passages_of(cut, store))
    except (LookupError, ValueError, zlib.error):
        return None
    return body if sha256(body.encode()).digest() == version["body_sha256"] else None


def _distinct_ids(cut: Row) -> Iterator[int]:
    packed = cut["passage_ids"]
    return iter(dict.fromkeys(unpack(packed[: len(packed) // 4 * 4])))
