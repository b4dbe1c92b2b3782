"""Options that several commands share. Give each the default None."""

from typing import Annotated

import typer


def _not_blank(dsn: str | None) -> str | None:
    """`--dsn "$UNSET"` must not quietly mean the embedded server."""
    if dsn is not None and not dsn.strip():
        raise typer.BadParameter("it is blank.")
    return dsn


Dsn = Annotated[
    str | None,
    typer.Option(
        "--dsn",
        envvar="PGREDLINE_DSN",
        metavar="DSN",
        callback=_not_blank,
        help="The PostgreSQL server to use. Default: the embedded one.",
    ),
]

Tenant = Annotated[
    str | None,
    typer.Option(
        "--tenant",
        metavar="NAME",
        help="The tenant to act for. Default: your only one, else `default`.",
    ),
]

TenantOrAll = Annotated[
    str | None,
    typer.Option(
        "--tenant",
        metavar="NAME",
        help="Only this tenant. Default: all of yours; with DOCUMENT, your only one or `default`.",
    ),
]
