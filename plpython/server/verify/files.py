"""Checks the kept files against their versions and the audit log."""

from __future__ import annotations

from .findings import Findings

_KEPT = """
SELECT v.version_id, k.sha256 IS NOT NULL AS is_kept,
       (SELECT encode(sha256(f.content), 'hex') = v.file_sha256 FROM redline_private.files AS f
        WHERE f.tenant = $1 AND f.tenant = k.tenant AND f.sha256 = k.sha256) AS is_sound
FROM redline_private.versions AS v
LEFT JOIN redline_private.kept_files AS k
    ON k.tenant = $1 AND k.tenant = v.tenant AND k.version_id = v.version_id
WHERE v.tenant = $1::text AND v.document_id = $2::bigint ORDER BY v.version_id
"""
_AUDITED = """
SELECT version_id FROM redline_private.audit
WHERE tenant = $1::text AND document_id = $2::bigint AND event = 'keep_file'
"""


def check_files(findings: Findings) -> None:
    audited = {row["version_id"] for row in findings.rows(_AUDITED, findings.document_id)}
    for row in findings.rows(_KEPT, findings.document_id):
        version_id = row["version_id"]
        if row["is_sound"] is None and (row["is_kept"] or version_id in audited):
            message = f"the file of version {version_id} is missing"
            findings.report("file_missing", message, version_id=version_id)
        elif row["is_sound"] is False:
            message = f"the file of version {version_id} is not the one that it was read from"
            findings.report("file_altered", message, version_id=version_id)
