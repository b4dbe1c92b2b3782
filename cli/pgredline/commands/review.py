"""`pgredline review`."""

from enum import StrEnum
from typing import Annotated

import typer

from pgredline.commands.shared.options import Dsn, Tenant
from pgredline.connection import connect

_REVIEW = "SELECT change_id, review_status FROM redline.review(%s, %s, %s, tenant => %s)"


class Status(StrEnum):
    ACCEPTED = "accepted"
    FLAGGED = "flagged"
    UNREVIEWED = "unreviewed"


def review(
    change_ids: Annotated[
        list[str], typer.Argument(metavar="CHANGE_ID", help="As a report prints them.")
    ],
    status: Annotated[Status, typer.Option("--status", help="unreviewed takes a review back.")],
    note: Annotated[
        str | None, typer.Option("--note", metavar="TEXT", help="Shown beside the change.")
    ] = None,
    tenant: Tenant = None,
    dsn: Dsn = None,
) -> None:
    """Accept or flag changes, all of them or none. The audit log records who did.

    \b
    Examples:
      pgredline review CHG-1-2-001 CHG-1-2-003 --status accepted
      pgredline review CHG-1-2-002 --status flagged --note "The waiver is now optional."
    """
    with connect(dsn) as connection, connection.transaction():
        # In one order, so that two reviewers do not lock two documents crosswise.
        changes = [
            connection.execute(_REVIEW, (change_id, status.value, note, tenant)).fetchall()[0]
            for change_id in sorted(set(change_ids))
        ]
    for change in changes:
        print(change["change_id"], change["review_status"])
