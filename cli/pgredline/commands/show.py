"""`pgredline show`."""

import sys
from typing import Annotated

import psycopg
import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.lookup import name_of, pick, versions_of
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.commands.shared.report_options import with_report_options
from pgredline.connection import connect
from pgredline.errors import UserError
from pgredline.reports.request import Request

_STORED = """
SELECT pair_id FROM redline.pairs
WHERE tenant = %(tenant)s AND after_version = %(after)s
    AND (before_version = %(before)s OR %(before)s::bigint IS NULL AND is_current)
ORDER BY pair_id DESC LIMIT 1
"""
_COMPARE = "SELECT pair_id FROM redline.diff(%(before)s, %(after)s, tenant => %(tenant)s)"


@with_report_options
def show(
    document: Annotated[str, typer.Argument(help="As `log` lists it.")],
    before: Annotated[
        str | None,
        typer.Option("--from", metavar="V", help="A label or id. Default: the one before --to."),
    ] = None,
    after: Annotated[
        str | None, typer.Option("--to", metavar="V", help="A label or id. Default: the latest.")
    ] = None,
    compare: Annotated[
        bool, typer.Option("--compare", help="Compare the two now, unless that is done already.")
    ] = False,
    *,
    request: Request,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Print the redline of a stored pair, by default the latest.

    \b
    Examples:
      pgredline show tariff
      pgredline show tariff --from 2029 --to 2031 --compare --output redline.docx
      pgredline show tariff --category figure --section rates
    """
    from pgredline.reports.delivery import deliver
    from pgredline.reports.loading import load_attention
    from pgredline.reports.text_lines import safe

    request = request.checked()
    with connect(dsn) as connection:
        try:
            versions = versions_of(connection, document, tenant)
            tenant = versions[0]["tenant"]
            pair_id = _find_pair(connection, versions, before, after, compare)
        except UserError:
            # A refused filing may be why there is nothing to show.
            for item in load_attention(connection, tenant, document):
                print(safe(f"ATTENTION: {item}"), file=sys.stderr)
            raise
        status = deliver(connection, versions[0]["tenant"], pair_id, request)
    raise typer.Exit(status)


def _find_pair(
    connection: psycopg.Connection[DictRow],
    versions: list[DictRow],
    before: str | None,
    after: str | None,
    compare: bool,
) -> int:
    new = pick(versions, after)
    old_id = new["previous_version"] if before is None else pick(versions, before)["version_id"]
    key = {"tenant": new["tenant"], "before": old_id, "after": new["version_id"]}
    if pair := connection.execute(_COMPARE if compare and old_id else _STORED, key).fetchone():
        return int(pair["pair_id"])
    if old_id is None:
        raise UserError(
            f"Version {name_of(new)} has no version before it, so there is nothing to show.",
            "Store the next one with `pgredline ingest`, or name two with --from and --to.",
        )
    old = next(version for version in versions if version["version_id"] == old_id)
    raise UserError(
        f"Versions {name_of(old)} and {name_of(new)} have not been compared.",
        "Add --compare to do it now.",
    )
