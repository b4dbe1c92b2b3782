"""`pgredline uninstall`."""

import sys
from typing import Annotated

import psycopg
import typer
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import one_line
from pgredline.commands.shared.options import Dsn
from pgredline.connection import open_connection, start_embedded
from pgredline.errors import UserError
from pgredline.install.release import installed_release
from pgredline.install.uninstall import dependents, drop_schemas, tracked_tables

_STORED = """
SELECT (SELECT count(*) FROM redline_private.documents) AS documents,
       (SELECT count(*) FROM redline_private.versions) AS versions
"""
_NOTHING = "Nothing was removed."


def uninstall(
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    cascade: Annotated[
        bool, typer.Option("--cascade", help="With --yes: drop your objects that depend on it too.")
    ] = False,
    dsn: Dsn = None,
) -> None:
    """Remove the schema and everything stored in it, for good. Needs a superuser.

    It first lists your views, columns and other objects that would be dropped with it.

    \b
    Examples:
      pgredline uninstall --dsn postgresql://postgres@localhost/filings
      pgredline uninstall --yes --cascade
    """
    with open_connection(dsn or start_embedded()) as connection:
        database = one_line(connection.info.dbname)
        if connection.info.parameter_status("is_superuser") != "on":
            raise UserError("Only a superuser may uninstall pgredline.", "Connect as one.")
        if installed_release(connection) is None:
            print(f"pgredline is not installed in database {database}.")
            return
        listed = _describe(connection, database)
        if yes and listed and not cascade:
            raise UserError(_NOTHING, "Drop or change the listed objects, or add --cascade.")
        if not (yes or (sys.stdin.isatty() and typer.confirm("Remove it all for good?", err=True))):
            raise UserError(_NOTHING, "This cannot be undone. Confirm it with --yes.")
        with connection.transaction():
            if set(dependents(connection)) - set(listed):
                raise UserError(_NOTHING, "More objects depend on it now. Run the command again.")
            drop_schemas(connection)
    print(f"Removed pgredline from database {database}.")
    print("Its roles stay, because other databases may use them. If none does, run:")
    print("  DROP ROLE redline_owner, redline_admin, redline_user;")


def _describe(connection: psycopg.Connection[DictRow], database: str) -> list[str]:
    """Prints what would go, and returns the user's own objects among it."""
    stored = connection.execute(_STORED).fetchall()[0]
    print(
        f"This deletes from database {database}: {stored['documents']:,} document(s) and"
        f" {stored['versions']:,} version(s), with their changes, reviews and audit log."
    )
    own = dependents(connection)
    for heading, names in (
        ("These tables keep their rows, and are no longer tracked:", tracked_tables(connection)),
        ("These objects depend on the schema, and are dropped with it:", own),
    ):
        if names:
            print(heading, *map(one_line, names), sep="\n  ")
    sys.stdout.flush()
    return own
