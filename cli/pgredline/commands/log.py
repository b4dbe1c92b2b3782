"""`pgredline log`."""

from typing import Annotated

import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import Format, ListFormat, print_columns, print_json
from pgredline.commands.shared.lookup import require_documents, versions_of
from pgredline.commands.shared.options import Dsn, TenantOrAll
from pgredline.commands.shared.outcome import outcome
from pgredline.connection import connect

_DOCUMENTS = """
SELECT d.tenant, d.document, d.proceeding, d.version_count, d.latest_version,
       v.label, v.filed_on, v.ingested_at
FROM redline.documents AS d
LEFT JOIN redline.versions AS v ON v.tenant = d.tenant AND v.version_id = d.latest_version
WHERE d.tenant = coalesce(%s, d.tenant)
ORDER BY d.tenant, d.document
"""


def log(
    document: Annotated[
        str | None, typer.Argument(help="Leave it out to list the documents.")
    ] = None,
    output_format: Format = ListFormat.TEXT,
    tenant: TenantOrAll = None,
    dsn: Dsn = None,
) -> None:
    """List a document's versions in order, and how each differs from the one before.

    Exits 2 if a version was not compared with the one before.

    \b
    Examples:
      pgredline log
      pgredline log tariff
      pgredline log tariff --format json
    """
    with connect(dsn) as connection:
        if document is None:
            require_documents(connection, tenant)
            rows = connection.execute(_DOCUMENTS, [tenant]).fetchall()
        else:
            rows = versions_of(connection, document, tenant)
    if output_format is ListFormat.JSON:
        print_json(rows)
    elif document is not None:
        _print_versions(rows)
    elif rows:
        _print_documents(rows)
    else:
        print("No documents yet. Store one with `pgredline ingest DOCUMENT FILE`.")
    if document is not None and any(r["previous_version"] and r["status"] != "done" for r in rows):
        raise typer.Exit(2)


def _print_documents(documents: list[DictRow]) -> None:
    rows: list[list[object]] = [["tenant", "document", "proceeding", "versions", "latest", "filed"]]
    has_tenants = any(row["tenant"] != "default" for row in documents)
    for row in documents:
        names = row["tenant"] if has_tenants else None, row["document"], row["proceeding"]
        latest = row["label"] or row["latest_version"]
        rows.append([*names, row["version_count"], latest, row["filed_on"]])
    print_columns(rows)


def _print_versions(versions: list[DictRow]) -> None:
    rows: list[list[object]] = [
        ["#", "id", "label", "filed", "ingested", "file", "characters", "against the one before"]
    ]
    for row in versions:
        identity = row["position"] or "-", row["version_id"], row["label"]
        dates = row["filed_on"], f"{row['ingested_at']:%Y-%m-%d %H:%M}"
        rows.append([*identity, *dates, row["file_name"], f"{row['characters']:,}", _state(row)])
    print_columns(rows)


def _state(version: DictRow) -> str:
    if version["withdrawn_at"]:
        return f"withdrawn: {version['withdrawn_reason']}"
    state = outcome(version) if version["previous_version"] else "first version"
    return f"{state}; read with warnings" if version["warnings"] else state
