"""`pgredline blame`."""

import shutil
import sys
import textwrap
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
from pgredline.commands.shared.lookup import name_of, pick, versions_of
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.connection import connect

_BLAME = """
SELECT * FROM redline.blame(%(version_id)s, tenant => %(tenant)s)
WHERE strpos(lower(coalesce(section, '')), lower(%(section)s)) > 0 ORDER BY ordinal
"""
_NARROWEST_TEXT = 40
_MARGINS = 36  # Roughly what the other columns take.


def blame(
    document: Annotated[str, typer.Argument(help="As `log` lists it.")],
    version: Annotated[
        str | None, typer.Argument(help="A label or id. Default: the latest.")
    ] = None,
    section: Annotated[
        str, typer.Option(metavar="TEXT", help="Only sections whose heading path has this text.")
    ] = "",
    output_format: Format = ListFormat.TEXT,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Show which version introduced each passage, and which last changed it.

    \b
    Examples:
      pgredline blame tariff
      pgredline blame tariff 2031 --section billing
      pgredline blame tariff --format json
    """
    with connect(dsn) as connection:
        versions = versions_of(connection, document, tenant)
        arguments = pick(versions, version) | {"section": section}
        passages = connection.execute(_BLAME, arguments).fetchall()
    if output_format is ListFormat.JSON:
        print_json(passages)
    elif passages:
        _print_passages(passages, {row["version_id"]: name_of(row) for row in versions})
    else:
        print("No passage is in such a section." if section else "This version is blank.")
    if gap := next((row["reason"] for row in passages if not row["complete"]), None):
        print(
            one_line(f"NOT COMPARED: what is marked ? is unknown, because {gap}."), file=sys.stderr
        )
        print("hint: `pgredline show DOCUMENT --to V --compare` compares them.", file=sys.stderr)
        raise typer.Exit(2)


def _print_passages(passages: list[DictRow], names: dict[int, str]) -> None:
    width = max(shutil.get_terminal_size((120, 0)).columns - _MARGINS, _NARROWEST_TEXT)
    has_pages = passages[-1]["page"] > 1
    rows: list[list[object]] = [["introduced", "changed", "page", "offset", "text"]]
    for row in passages:
        introduced, changed = (
            names.get(row[f"{e}_in"], "?") for e in ("introduced", "last_changed")
        )
        if row["complete"] and row["last_changed_in"] == row["introduced_in"]:
            changed = "-"
        first, *rest = textwrap.wrap(one_line(row["wording"]), width, break_on_hyphens=False) or [
            ""
        ]
        rows.append(
            [introduced, changed, row["page"] if has_pages else None, row["start_offset"], first]
        )
        rows += [[None, None, None, None, line] for line in rest]
    print_columns(rows)
