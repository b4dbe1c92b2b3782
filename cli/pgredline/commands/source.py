"""`pgredline source`: the URLs that new versions are fetched from."""

import sys
from typing import Annotated

import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import (
    Format,
    ListFormat,
    one_line,
    print_columns,
    print_json,
)
from pgredline.commands.shared.lookup import require_documents
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.commands.shared.reading_options import Encoding
from pgredline.connection import connect
from pgredline.errors import UserError

source = typer.Typer(
    help="""Fetch new versions of documents from their URLs.

    \b
    Examples:
      pgredline source add tariff https://example.com/tariff.pdf
      pgredline source poll
    """
)

_SOURCES = """
SELECT * FROM redline.sources
WHERE tenant = (SELECT redline.current_tenant(%s)) AND document = coalesce(%s, document)
ORDER BY document
"""
_ADD = """
SELECT redline.add_source(document => %s, url => %s, proceeding => %s, encoding => %s, tenant => %s)
"""


@source.command()
def add(
    document: Annotated[str, typer.Argument(help="The document, new or already stored.")],
    url: Annotated[str, typer.Argument(help="Where its current version is published.")],
    proceeding: Annotated[
        str | None, typer.Option(metavar="NAME", help="The docket that the document belongs to.")
    ] = None,
    encoding: Encoding = None,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Set the URL that a document is polled from. Fetches nothing yet.

    \b
    Examples:
      pgredline source add tariff https://example.com/tariff.pdf
      pgredline source add rates https://example.com/rates.csv --proceeding ER31-100
    """
    from pgredline.sources.addresses import parse_url  # httpx would slow every other command.

    url = url.strip()
    parse_url(url)
    with connect(dsn) as connection:
        old = connection.execute(_SOURCES, [tenant, document]).fetchone()
        connection.execute(_ADD, [document, url, proceeding, encoding, tenant])
    instead = f", instead of {old['url']}" if old and old["url"] != url else ""
    print(one_line(f"`pgredline source poll` will fetch {document} from {url}{instead}"))


@source.command("list")
def list_sources(
    output_format: Format = ListFormat.TEXT, tenant: Tenant = None, dsn: Dsn = None
) -> None:
    """List the sources, and how the latest poll of each ended.

    \b
    Examples:
      pgredline source list
      pgredline source list --format json
    """
    with connect(dsn) as connection:
        require_documents(connection, tenant)
        rows = connection.execute(_SOURCES, [tenant, None]).fetchall()
    if output_format is ListFormat.JSON:
        print_json(rows)
    elif rows:
        heading = ["document", "url", "last checked", "last changed", "latest poll"]
        print_columns([heading, *map(_columns, rows)])
    else:
        print("No sources yet. Add one with `pgredline source add DOCUMENT URL`.")


def _columns(row: DictRow) -> list[object]:
    times = [row[at] and f"{row[at]:%Y-%m-%d %H:%M}" for at in ("checked_at", "changed_at")]
    outcome = (row["outcome"] or "not polled yet") + (f": {row['reason']}" if row["reason"] else "")
    return [row["document"], row["url"], *times, outcome]


@source.command()
def remove(
    document: Annotated[str, typer.Argument(help="The document to stop polling.")],
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Stop polling a document. Its versions stay.

    \b
    Example:
      pgredline source remove tariff
    """
    with connect(dsn) as connection:
        query = "SELECT redline.remove_source(%s, tenant => %s) AS url"
        url = connection.execute(query, [document, tenant]).fetchall()[0]["url"]
    print(one_line(f"{document} is no longer polled from {url}"))


@source.command()
def accept(
    document: Annotated[str, typer.Argument(help="The document whose download was held.")],
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Let a download that lost nearly all of the document's text become its next version.

    \b
    Example:
      pgredline source accept tariff; pgredline worker --drain
    """
    with connect(dsn) as connection:
        connection.execute("SELECT redline.accept(%s, tenant => %s)", [document, tenant])
    print(one_line(f"Accepted. `pgredline worker --drain` stores and compares {document}."))


def _fits_a_header(text: str | None) -> str | None:
    if text and not (text.isascii() and text.isprintable()):
        raise typer.BadParameter("a header takes only printable ASCII.")
    return text and text.strip()


@source.command()
def poll(
    documents: Annotated[
        list[str] | None,
        typer.Argument(metavar="DOCUMENT", help="Default: every document with a source."),
    ] = None,
    budget: Annotated[
        int | None,
        typer.Option(
            metavar="N",
            min=0,
            max=10**15,
            help="The most requests to make, with redirects and retries. Default: poll_budget.",
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(
            "--run",
            metavar="NAME",
            help="Share or resume this run, with what is left of its budget.",
        ),
    ] = None,
    jobs: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many hosts to fetch from at once.")
    ] = 16,
    public_only: Annotated[
        bool, typer.Option("--public-only", help="Refuse every URL at a private address.")
    ] = False,
    user_agent: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            envvar="PGREDLINE_USER_AGENT",
            callback=_fits_a_header,
            help="The User-Agent header. Some sites require a name and an email address.",
        ),
    ] = None,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Fetch each source once, store what has changed and queue it for a worker.

    Exits 2 if a source failed or was not reached, or its pair was refused.

    \b
    Examples:
      pgredline source poll; pgredline worker --drain
      pgredline source poll tariff rates
      pgredline source poll --run 2031-03-01 --budget 500
    """
    from pgredline.sources import poller, summary
    from pgredline.sources.run import Run

    with connect(dsn) as connection:
        if not documents and not connection.execute(_SOURCES, [tenant, None]).fetchone():
            raise UserError(
                "There are no sources to poll.", "Add one with `pgredline source add DOCUMENT URL`."
            )
        run = Run(connection, tenant, documents or None, budget, name)
        poller.poll(
            run,
            jobs,
            public_only,
            report=lambda row: print(summary.outcome_line(row), flush=True),
            notify=lambda message: print(one_line(message), file=sys.stderr),
            user_agent=user_agent,
        )
        totals = run.totals()
    print("\n".join(summary.summary_lines(totals)))
    if not summary.went_well(totals):
        raise typer.Exit(2)
