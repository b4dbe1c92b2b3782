"""`pgredline install`."""

import sys
from typing import Annotated

import typer

from pgredline.commands.shared.options import Dsn
from pgredline.connection import start_embedded
from pgredline.install.release import shipped_release


def install(
    dsn: Dsn = None,
    sql: Annotated[
        bool, typer.Option("--sql", help="Print the script for psql and touch no server.")
    ] = False,
    citus: Annotated[
        bool, typer.Option("--citus", help="Spread the tenants over this coordinator's workers.")
    ] = False,
) -> None:
    """Install or upgrade the schema, in one transaction. Needs a superuser.

    \b
    Examples:
      pgredline install --dsn postgresql://postgres@localhost/filings
      pgredline install --sql > install.sql
      pgredline install --citus --dsn postgresql://postgres@coordinator/filings
    """
    # Imported here because alembic would slow every other command.
    from pgredline.install import apply, script

    if sql:
        sys.stdout.buffer.write(script.install_script(citus).encode())
        return
    previous = apply.install(dsn or start_embedded(), citus=citus)
    release = shipped_release()
    if previous is None:
        print(f"Installed pgredline {release.version}.")
    elif previous == release:
        print(f"pgredline {release.version} is installed and up to date.")
    else:
        print(
            f"Upgraded pgredline from {previous.version} ({previous.digest})"
            f" to {release.version} ({release.digest})."
        )
    if citus:
        print("Its data is distributed by tenant.")
