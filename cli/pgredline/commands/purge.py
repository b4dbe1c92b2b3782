"""`pgredline purge`."""

import sys
from typing import Annotated

import typer

from pgredline.commands.shared.listing import one_line
from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.connection import connect
from pgredline.errors import UserError

_PURGE = "SELECT detail, chain_hash FROM redline.purge(%s, %s, tenant => %s)"


def purge(
    document: Annotated[str, typer.Argument(help="The document to delete.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Kept in the audit log.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Delete a document's versions and results for good, leaving a record. For administrators.

    \b
    Example:
      pgredline purge tariff --reason "Seven years since the docket closed"
    """
    name = one_line(document)
    question = f'Delete every version of "{name}" for good?'
    if not (yes or (sys.stdin.isatty() and typer.confirm(question, err=True))):
        raise UserError("Nothing was purged.", "A purge cannot be undone. Confirm it with --yes.")
    with connect(dsn) as connection:
        entry = connection.execute(_PURGE, (document, reason, tenant)).fetchall()[0]
    detail = entry["detail"]
    print(f'Purged "{name}". Versions deleted: {detail["versions"]}; pairs: {detail["pairs"]}.')
    print(f"Its chain head is now {entry['chain_hash']}.")
