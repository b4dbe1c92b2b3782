"""Checks each stored passage of a document against its hashes."""

from __future__ import annotations

from collections.abc import Iterable

from ...structure.cutting import raw_hash
from ...text.normalize import HASH_BYTES
from ..database import Row
from ..packs import WORDING_HASH, norm_hashes, texts
from .findings import Findings

_PACKS = """
SELECT passage_id, raw, ends, ignored, raw_hash, norm_hash FROM redline_private.passages
WHERE tenant = $1::text AND document_id = $2::bigint AND passage_id > $3::int4
ORDER BY passage_id LIMIT 100
"""


class Passages:
    """Reports a damaged passage once, with the first version that has it."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._raw_hashes: dict[int, bytes] = {}
        self._altered: set[int] = set()
        self._reported: set[int] = set()
        last = 0
        while packs := findings.rows(_PACKS, findings.document_id, last):
            for pack in packs:
                self._examine(pack)
            last = packs[-1]["passage_id"]

    def raw_hashes(self, ids: Iterable[int]) -> bytes:
        return b"".join([self._raw_hashes.get(passage_id, b"") for passage_id in ids])

    def check(self, version_id: int, ids: Iterable[int]) -> None:
        for passage_id in ids:
            if passage_id not in self._raw_hashes:
                problem, fault = "passage_missing", "is missing"
            elif passage_id in self._altered:
                problem, fault = "passage_altered", "does not match its hashes"
            else:
                continue
            if passage_id not in self._reported:
                self._reported.add(passage_id)
                message = f"passage {passage_id} of version {version_id} {fault}"
                self._findings.report(problem, message, version_id=version_id)

    def _examine(self, pack: Row) -> None:
        ends, ignored, size = pack["ends"] or b"", pack["ignored"] or [], WORDING_HASH.size
        is_formed = len(ends) % 4 == len(ignored) % 3 == 0
        found = texts(pack["raw"], ends) if is_formed else []
        sizes = sum(map(len, found)), len(found) * HASH_BYTES
        if sizes != (len(pack["raw"]), len(pack["raw_hash"])):  # It holds more than its passages.
            self._altered.add(pack["passage_id"])
        for at, text in enumerate(found):
            passage_id = pack["passage_id"] + at
            raw = pack["raw_hash"][at * HASH_BYTES : (at + 1) * HASH_BYTES]
            norm = (pack["norm_hash"] or b"")[at * size : (at + 1) * size]
            self._raw_hashes[passage_id] = raw
            if (raw_hash(text, ignored), norm_hashes(text, None, ignored)) != (raw, norm):
                self._altered.add(passage_id)
