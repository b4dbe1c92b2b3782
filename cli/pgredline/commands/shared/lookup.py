"""Finds the document and the version that the user named."""

from __future__ import annotations

import psycopg
from psycopg.rows import DictRow

from pgredline.errors import UserError

_VERSIONS = """
SELECT v.tenant, v.version_id, v.position, v.label, v.filed_on, v.ingested_at, v.characters,
       v.page_count, v.file_name, v.warnings, v.withdrawn_at, v.withdrawn_reason,
       v.previous_version, pair.pair_id, pair.status, pair.reason, pair.change_count, pair.degraded
FROM redline.versions AS v
LEFT JOIN redline.pairs AS pair
    ON pair.tenant = v.tenant AND pair.after_version = v.version_id
    AND pair.is_current AND pair.consecutive
WHERE v.tenant = %s AND v.document = %s
ORDER BY v.position, v.version_id
"""
_DOCUMENT = "SELECT FROM redline.documents WHERE tenant = %s AND document = %s"


def current_tenant(connection: psycopg.Connection[DictRow], tenant: str | None) -> str:
    row = connection.execute("SELECT redline.current_tenant(%s) AS name", [tenant]).fetchall()[0]
    return str(row["name"])


def require_documents(connection: psycopg.Connection[DictRow], tenant: str | None) -> None:
    """A misspelt tenant must not read as all being well."""
    query = (
        "SELECT FROM redline.documents WHERE tenant = (SELECT redline.current_tenant(%s)) LIMIT 1"
    )
    if tenant is not None and not connection.execute(query, [tenant]).rowcount:
        raise UserError(
            f'Nothing is stored under tenant "{tenant}".', "`pgredline log` lists every tenant's."
        )


def versions_of(
    connection: psycopg.Connection[DictRow], document: str, tenant: str | None
) -> list[DictRow]:
    """In order, withdrawn ones last, each with its pair against the version before it."""
    key = current_tenant(connection, tenant), document
    versions = connection.execute(_VERSIONS, key).fetchall()
    if versions:
        return versions
    if connection.execute(_DOCUMENT, key).rowcount:
        raise UserError(
            f'Document "{document}" has no versions.',
            "None has been stored yet, or it was purged. `pgredline status` lists refused filings.",
        )
    raise UserError(
        f'There is no document "{document}".',
        "`pgredline log` lists them. Name another tenant with --tenant.",
    )


def pick(versions: list[DictRow], wanted: str | None) -> DictRow:
    """By label, else by id. By default the latest."""
    if wanted is None:
        found = [version for version in versions if version["position"]][-1:]
    else:
        labelled = [version for version in versions if version["label"] == wanted]
        # A version that is read again hands its label on.
        found = sorted(labelled, key=lambda version: version["version_id"], reverse=True)
        found += [version for version in versions if str(version["version_id"]) == wanted]
    if not found:
        raise UserError(
            "Every version of this document is withdrawn."
            if wanted is None
            else f'This document has no version with the label or id "{wanted}".',
            "`pgredline log DOCUMENT` lists its versions.",
        )
    return found[0]


def name_of(version: DictRow) -> str:
    return str(version["label"] or version["version_id"])
