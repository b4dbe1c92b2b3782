"""`pgredline rediff`."""

import sys
from typing import Annotated

import psycopg
import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import Format, ListFormat, one_line, print_json
from pgredline.commands.shared.lookup import current_tenant, require_documents
from pgredline.commands.shared.options import Dsn, TenantOrAll
from pgredline.connection import connect
from pgredline.errors import UserError
from pgredline.failures import describe

_DOCUMENTS = """
SELECT DISTINCT tenant, document FROM redline.pairs
WHERE tenant = coalesce(%s, tenant) AND status = 'done' AND is_current ORDER BY 1, 2
"""
_REDIFF = "SELECT * FROM redline.rediff(%s, outdated_only => %s, tenant => %s)"
_CHANGES = """
SELECT fingerprint, change_id, kind, section FROM redline.changes
WHERE tenant = %s AND pair_id = %s AND fingerprint = ANY (%s) ORDER BY ordinal
"""
# Each kind of difference, and the pair in which its changes can be read.
_DIFFERENCES = {"appeared": "pair_id", "disappeared": "superseded_pair_id", "altered": "pair_id"}


def rediff(
    documents: Annotated[
        list[str] | None,
        typer.Argument(metavar="DOCUMENT", help="Leave them out for every document."),
    ] = None,
    outdated: Annotated[
        bool, typer.Option("--outdated", help="Only pairs that an older engine compared.")
    ] = False,
    output_format: Format = ListFormat.TEXT,
    tenant: TenantOrAll = None,
    dsn: Dsn = None,
) -> None:
    """Compare stored pairs again and list what differs. The old results stay readable.

    Each document is done whole or not at all.

    \b
    Examples:
      pgredline rediff --outdated
      pgredline rediff tariff
    """
    pairs: list[DictRow] = []
    failures = 0
    with connect(dsn) as connection:
        for owner, name in _targets(connection, documents, tenant):
            try:
                rows = connection.execute(_REDIFF, (name, outdated, owner)).fetchall()
            except psycopg.Error as error:
                if connection.broken:
                    raise
                failures += 1
                print(f"{one_line(name)}: {describe(error)}", file=sys.stderr)
                continue
            for row in rows:
                pairs.append({"tenant": owner, "document": name, **row})
                if output_format is ListFormat.TEXT:
                    _print_pair(connection, pairs[-1])
    if output_format is ListFormat.JSON:
        print_json(pairs)
    elif not pairs and not failures:
        print("No pair needed comparing again.")
    if failures:
        raise UserError(
            f"Documents not compared again: {failures}.", "Their results are unchanged."
        )


def _targets(
    connection: psycopg.Connection[DictRow], documents: list[str] | None, tenant: str | None
) -> list[tuple[str, str]]:
    if documents:
        owner = current_tenant(connection, tenant)
        return [(owner, name) for name in dict.fromkeys(documents)]
    require_documents(connection, tenant)
    return [(row["tenant"], row["document"]) for row in connection.execute(_DOCUMENTS, [tenant])]


def _print_pair(connection: psycopg.Connection[DictRow], pair: DictRow) -> None:
    counts = ", ".join(f"{len(pair[name])} {name}" for name in _DIFFERENCES if pair[name])
    print(
        f"{one_line(pair['document'])}, version {pair['before_version']} to"
        f" {pair['after_version']}, revision {pair['revision']}: {counts or 'the same changes'}"
    )
    for name, side in _DIFFERENCES.items():
        for change in connection.execute(_CHANGES, (pair["tenant"], pair[side], pair[name])):
            print(f"  {name:<11}", *map(one_line, filter(None, change.values())), sep="  ")
