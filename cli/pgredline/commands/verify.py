"""`pgredline verify`."""

from typing import Annotated

import typer

from pgredline.commands.shared.listing import Format, ListFormat, print_columns, print_json
from pgredline.commands.shared.lookup import require_documents
from pgredline.commands.shared.options import Dsn, TenantOrAll
from pgredline.connection import connect
from pgredline.errors import UserError

_TENANTS = "SELECT tenant, count(*) AS documents FROM redline.documents GROUP BY 1 ORDER BY 1"
_VERIFY = "SELECT * FROM redline.verify(%s, chain_head => %s, tenant => %s)"


def verify(
    document: Annotated[
        str | None, typer.Argument(help="Leave it out to check every document you may read.")
    ] = None,
    chain_head: Annotated[
        str | None,
        typer.Option(metavar="HASH", help="A head of DOCUMENT's chain that you kept elsewhere."),
    ] = None,
    output_format: Format = ListFormat.TEXT,
    tenant: TenantOrAll = None,
    dsn: Dsn = None,
) -> None:
    """Check the stored text, citations and audit chain. Exits 2 if anything is wrong.

    \b
    Examples:
      pgredline verify
      pgredline verify tariff --chain-head "$(cat tariff.head)"
    """
    if chain_head is not None and document is None:
        raise UserError("Each document has its own chain.", "Name the DOCUMENT with --chain-head.")
    with connect(dsn) as connection:
        if document is None:
            require_documents(connection, tenant)
            counts = {row["tenant"]: row["documents"] for row in connection.execute(_TENANTS)}
            scope = {tenant: counts[tenant]} if tenant else counts or {None: 0}
        else:
            scope = {tenant: 1}
        problems = [
            problem
            for name in scope
            for problem in connection.execute(_VERIFY, (document, chain_head, name))
        ]
    if output_format is ListFormat.JSON:
        print_json(problems)
    elif problems:
        columns = ["tenant", "document", "problem", "message"]
        print_columns([columns, *([row[name] for name in columns] for row in problems)])
    else:
        count = sum(scope.values())
        print(f"Checked {count:,} document{'' if count == 1 else 's'}: no problems.")
    if problems:
        raise UserError(
            f"Problems found: {len(problems):,}.",
            "Stored rows were changed or lost. Compare them with a backup.",
        )
