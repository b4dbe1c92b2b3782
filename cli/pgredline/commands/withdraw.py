"""`pgredline withdraw`."""

from typing import Annotated

import typer
from psycopg.types.json import Jsonb

from pgredline.commands.shared.listing import one_line
from pgredline.commands.shared.lookup import name_of, pick, versions_of
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.commands.shared.outcome import outcome
from pgredline.connection import connect

_WITHDRAW = "SELECT * FROM redline.withdraw(%s, %s, tenant => %s, options => %s)"


def withdraw(
    document: Annotated[str, typer.Argument(help="As `log` lists it.")],
    version: Annotated[str, typer.Argument(help="A label or id.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. It goes in the audit log.")],
    queue: Annotated[bool, typer.Option("--queue", help="Leave comparing to a worker.")] = False,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Take a version out of the history and compare its neighbours. Nothing is deleted.

    \b
    Example:
      pgredline withdraw tariff errata --reason "Filed in the wrong docket"
    """
    with connect(dsn) as connection:
        versions = versions_of(connection, document, tenant)
        chosen = pick(versions, version)
        arguments = chosen["version_id"], reason, chosen["tenant"], Jsonb({"queue": queue})
        pair = connection.execute(_WITHDRAW, arguments).fetchall()[0]
    name = one_line(name_of(chosen))
    print(
        f"Version {name} was withdrawn already."
        if chosen["withdrawn_at"]
        else f"Withdrew version {name}."
    )
    if pair["pair_id"] is None:
        return
    names = {row["version_id"]: name_of(row) for row in versions}
    before, after = (
        names.get(pair[side], pair[side]) for side in ("before_version", "after_version")
    )
    print(one_line(f"{before} to {after}: {outcome(pair)}"))
    if pair["status"] not in ("done", "queued", "running"):
        raise typer.Exit(2)
