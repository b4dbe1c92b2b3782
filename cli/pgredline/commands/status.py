"""`pgredline status`."""

from typing import Annotated

import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import Format, ListFormat, print_columns, print_json
from pgredline.commands.shared.options import Dsn
from pgredline.connection import connect
from pgredline.errors import UserError

_SCOPE = """
tenant = coalesce(%(tenant)s, tenant) AND document = coalesce(%(document)s, document)
AND (%(proceeding)s::text IS NULL OR proceeding = %(proceeding)s)
"""
_DOCUMENTS = f"SELECT count(*) FROM redline.documents WHERE {_SCOPE}"
_PAIRS = f"""
SELECT status, count(*), count(reason) AS with_reason FROM redline.pairs
WHERE {_SCOPE} AND (is_current OR status IN ('queued', 'running')) GROUP BY status
"""
_UNPAIRED = f"""
SELECT count(*) FROM redline.versions AS v
WHERE {_SCOPE} AND previous_version IS NOT NULL AND NOT EXISTS (
    SELECT FROM redline.pairs AS p WHERE p.tenant = v.tenant
        AND p.before_version = v.previous_version AND p.after_version = v.version_id)
"""
_ATTENTION = f"SELECT * FROM redline.attention WHERE {_SCOPE} ORDER BY tenant, document, at"
_QUEUED_FILES = f"SELECT count(*) FROM redline.submissions WHERE {_SCOPE} AND status = 'queued'"
_PAUSED = "SELECT FROM redline.settings WHERE name = 'max_concurrent_diffs' AND value = 0"
_STATUSES = ("done", "running", "queued", "refused", "failed", "cancelled")


def status(
    document: Annotated[str | None, typer.Argument(help="Default: every document.")] = None,
    proceeding: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this proceeding's documents.")
    ] = None,
    output_format: Format = ListFormat.TEXT,
    tenant: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this tenant. Default: all of yours.")
    ] = None,
    dsn: Dsn = None,
) -> None:
    """Count the pairs, and list what was refused, failed or cancelled. Exits 2 if anything was.

    \b
    Examples:
      pgredline status
      pgredline status tariff
      pgredline status --proceeding ER31-100 --format json
    """
    scope = {"tenant": tenant, "document": document, "proceeding": proceeding}
    with connect(dsn) as connection:
        # A misspelt name must not read as all being well.
        named = ", ".join(f'{kind} "{name}"' for kind, name in scope.items() if name is not None)
        if named and not connection.execute(_DOCUMENTS, scope).fetchall()[0]["count"]:
            raise UserError(f"Nothing is stored under {named}.", "`pgredline log` lists documents.")
        pairs = {row["status"]: row for row in connection.execute(_PAIRS, scope)}
        unpaired = connection.execute(_UNPAIRED, scope).fetchall()[0]["count"]
        items = connection.execute(_ATTENTION, scope).fetchall()
        files = connection.execute(_QUEUED_FILES, scope).fetchall()[0]["count"]
        is_paused = bool(connection.execute(_PAUSED).rowcount)
    if output_format is ListFormat.JSON:
        print_json(items)
    else:
        _print_pairs(pairs, unpaired, is_paused)
        if files:
            print(f"Files waiting for `pgredline worker` to read them: {files:,}.")
        _print_items(items)
    if items:
        raise typer.Exit(2)


def _print_pairs(pairs: dict[str, DictRow], unpaired: int, is_paused: bool) -> None:
    counts = [f"{pairs[name]['count']:,} {name}" for name in _STATUSES if name in pairs]
    print(f"Pairs: {', '.join(counts) or 'none'}.")
    if unpaired:
        print(f"Versions never paired with the one before: {unpaired:,}. See redline.pair_up.")
    if "done" in pairs and (coarse := pairs["done"]["with_reason"]):
        print(f"Done, but coarsely marked: {coarse:,}.")
    if "queued" in pairs and (retried := pairs["queued"]["with_reason"]):
        print(f"Queued again after a failed attempt: {retried:,}.")
    if is_paused:
        print("Comparing is paused: max_concurrent_diffs is 0.")
    elif "queued" in pairs and "running" not in pairs:
        print("Queued pairs are not compared yet. `pgredline worker --drain` does that.")


def _print_items(items: list[DictRow]) -> None:
    if not items:
        print("Nothing needs attention.")
        return
    print(f"\nNeeding attention: {len(items):,}\n")
    has_tenants = any(item["tenant"] != "default" for item in items)
    rows: list[list[object]] = [["tenant", "proceeding", "document", "what", "status", "reason"]]
    for item in items:
        names = item["tenant"] if has_tenants else None, item["proceeding"], item["document"]
        kind = f"pair {item['pair_id']}," if item["kind"] == "pair" else f"{item['kind']} of"
        rows.append([*names, f"{kind} {item['subject']}", item["status"], item["reason"]])
    print_columns(rows)
    print()
    if any(item["kind"] == "pair" for item in items):
        print("To queue a pair again: SELECT redline.retry(PAIR);")
    if any(item["status"] == "held" for item in items):
        print("To store a held download: pgredline source accept DOCUMENT")
    if any(item["kind"] != "pair" for item in items):
        print("A file or URL leaves the list once it is stored, or with redline.dismiss.")
