"""`pgredline search`."""

from typing import Annotated

import psycopg
import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import Format, ListFormat, one_line, print_json
from pgredline.commands.shared.lookup import require_documents
from pgredline.commands.shared.options import Dsn
from pgredline.connection import connect

_SEARCH = "SELECT * FROM redline.search(%s, %s::integer, %s)"
_INDEX = "SELECT redline.index_for_search(document_limit => 10, tenant => %s) AS documents"
_MAY_NOT_WRITE = ("RL301", "RL303", "25006")  # a reader, or a replica
_SIDES = {"before": "old text", "after": "new text", "both": "old and new text"}


def search(
    query: Annotated[str, typer.Argument(help='Words, "a phrase", or, and -word to leave out.')],
    limit: Annotated[
        int, typer.Option(min=1, max=10**9, metavar="N", help="The most hits to show.")
    ] = 50,
    output_format: Format = ListFormat.TEXT,
    tenant: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this tenant. Default: all of yours.")
    ] = None,
    dsn: Dsn = None,
) -> None:
    """Find words in the changes and in the latest version of each document, best first.

    \b
    Examples:
      pgredline search '"late fee"'
      pgredline search 'deposit -waived' --limit 10 --format json
    """
    with connect(dsn) as connection:
        require_documents(connection, tenant)
        _update_index(connection, tenant)
        hits = connection.execute(_SEARCH, [query, limit + 1, tenant]).fetchall()
    if output_format is ListFormat.JSON:
        print_json(hits[:limit])
    elif not hits:
        print("Nothing was found.")
    else:
        has_tenants = len({hit["tenant"] for hit in hits}) > 1
        for hit in hits[:limit]:
            print(f"{_citation(hit, has_tenants)}\n  {one_line(hit['snippet'])}")
    if len(hits) > limit:
        typer.echo(f"There are more than {limit:,} hits. Raise --limit to see them.", err=True)


def _update_index(connection: psycopg.Connection[DictRow], tenant: str | None) -> None:
    """Where no worker runs, each search would otherwise read all the text again."""
    try:
        while connection.execute(_INDEX, [tenant]).fetchall()[0]["documents"]:
            pass
    except psycopg.Error as error:
        if error.sqlstate not in _MAY_NOT_WRITE:
            raise


def _citation(hit: DictRow, has_tenants: bool) -> str:
    what = f"{hit['change_id']} ({_SIDES[hit['side']]})" if hit["change_id"] else "latest version"
    parts = (
        hit["tenant"] if has_tenants else None,
        hit["document"],
        what,
        f"page {hit['page']}",
        hit["section"],
    )
    return one_line(", ".join(filter(None, parts)))
