"""Drives alembic, on a connection or into a script."""

from __future__ import annotations

import io
from pathlib import Path

from alembic import command, op
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from pgredline.errors import UserError
from pgredline.install.release import MIGRATIONS
from pgredline.install.steps import Step, folder_steps, own_step

# The SQLSTATEs with which prepare.sql and the downgrade check refuse, in words of their own.
REFUSALS = ("0A000", "42501", "42P06", "55000")


def revisions() -> list[str]:
    """Oldest first."""
    newest_first = ScriptDirectory.from_config(_config()).walk_revisions()
    return [script.revision for script in newest_first][::-1]


def upgrade(connection: Connection) -> None:
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def upgrade_script(previous: str | None, revision: str) -> str:
    config = _config()
    config.output_buffer = output = io.StringIO()
    command.upgrade(config, f"{previous or 'base'}:{revision}", sql=True)
    return output.getvalue()


def run_revision(folder: Path) -> None:
    """Runs a revision's SQL files, which may alter and update any table."""
    for step in (own_step("open_storage"), *folder_steps(folder)):
        _run_in_revision(step)


def run_sql_file(path: Path) -> None:
    _run_in_revision(Step.from_file(path))


def _run_in_revision(step: Step) -> None:
    """`op.execute` would take colons and percent signs for parameters."""
    context = op.get_context()
    if context.as_sql:
        context.impl.static_output(step.as_script())
    else:
        # To alter a distributed table, Citus sends its workers the query's whole text.
        for statement in step.statements():
            run_step(op.get_bind(), statement)


def run_step(connection: Connection, step: Step) -> None:
    try:
        connection.exec_driver_sql(step.sql, execution_options={"no_parameters": True})
    except DBAPIError as error:
        diagnostic = error.orig.diag  # type: ignore[union-attr]
        if diagnostic.sqlstate in REFUSALS and diagnostic.message_hint:
            message = diagnostic.message_primary.removeprefix("plpy.Error: ")
            raise UserError(message, diagnostic.message_hint) from error
        raise UserError(
            f"Installing {step.name} failed: {error.orig}", "The database is unchanged."
        ) from error


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
