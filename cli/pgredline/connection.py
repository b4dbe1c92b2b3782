"""Connects to the user's server or the embedded one, with the schema ready for use."""

from __future__ import annotations

import os
import pwd
import re
from contextlib import suppress

import psycopg
from psycopg import generators
from psycopg.conninfo import make_conninfo
from psycopg.rows import DictRow, dict_row

from pgredline.embedded.locations import default_home
from pgredline.embedded.server import Server
from pgredline.errors import UserError
from pgredline.install.release import Release, installed_release, shipped_release

# What the driver needs to read dates and to quote text. A pooler carries these from one server
# connection to the next.
_SESSION_SETTINGS = {"DateStyle": "ISO", "standard_conforming_strings": "on"}
# Stores nothing, but makes a new backend load the engine, which takes it over 0.1 s.
_WARM_UP = """SELECT FROM redline.diff_text(
    '§ 1. Fees\n\nThe “fee” is $5, as sec-\ntion 2 says.', '§ 1. Fees\n\nA “charge” was $6.')"""
_ahead: list[psycopg.Connection[DictRow]] = []


def open_connection(dsn: str) -> psycopg.Connection[DictRow]:
    """An autocommit connection with dict rows, whatever the state of the schema."""
    connection = psycopg.connect(
        dsn,
        autocommit=True,
        row_factory=dict_row,
        prepare_threshold=None,  # Behind a pooler, the next statement may reach another backend.
        client_encoding="UTF8",
        fallback_application_name="pgredline",
    )
    connection.isolation_level = psycopg.IsolationLevel.READ_COMMITTED
    for name, value in _SESSION_SETTINGS.items():
        if not (connection.info.parameter_status(name) or "").startswith(value):
            connection.execute("SELECT set_config(%s, %s, false)", [name, value])
    return connection


def connect(dsn: str | None) -> psycopg.Connection[DictRow]:
    """A connection to a database that is ready for use. No DSN means the embedded server."""
    target = dsn or start_embedded()
    connection = (None if dsn else _take_ahead()) or open_connection(target)
    try:
        if dsn:
            _require_compatible(connection)
        elif _is_outdated(installed_release(connection)):
            from pgredline.install.apply import install  # alembic takes 0.4 s to import.

            install(target, skip_if_current=True)
    except BaseException:
        connection.close()
        raise
    return connection


def connect_ahead() -> None:
    """Lets a running embedded server load the engine while this process starts and reads files.

    The next `connect` takes the connection over, and reports whatever goes wrong.
    """
    with suppress(UserError, OSError, psycopg.Error):
        if (server := Server(default_home())).data.exists():
            connection = open_connection(_signed(server.dsn()))
            connection.pgconn.send_query(_WARM_UP.encode())
            _ahead.append(connection)


def _take_ahead() -> psycopg.Connection[DictRow] | None:
    with suppress(IndexError, psycopg.OperationalError):
        connection = _ahead.pop()
        connection.wait(generators.execute(connection.pgconn))
        connection.execute("SELECT")  # The server may have been stopped since.
        return connection
    return None


def resolve_dsn(dsn: str | None) -> str:
    """A DSN for other processes and tools, of a database that `connect` has found ready."""
    connect(dsn).close()
    return dsn or _signed(Server(default_home()).dsn())


def start_embedded() -> str:
    """The embedded server's DSN, whatever the state of its schema."""
    server = Server(default_home())
    server.start()
    return _signed(server.dsn())


def _signed(dsn: str) -> str:
    """The embedded server has one role, so the audit log is told which account is using it."""
    try:
        user = pwd.getpwuid(os.getuid()).pw_name
    except KeyError:  # A container may run as a bare number.
        user = str(os.getuid())
    escaped = re.sub(r"[\\\s]", r"\\\g<0>", user)
    return make_conninfo(
        dsn, options=f"{os.environ.get('PGOPTIONS', '')} -c redline.os_user={escaped}"
    )


def _is_outdated(installed: Release | None) -> bool:
    shipped = shipped_release()
    return installed is None or (installed != shipped and installed.numbers <= shipped.numbers)


def _require_compatible(connection: psycopg.Connection[DictRow]) -> None:
    """A client works with a schema of its own minor release, or of any later one."""
    try:
        installed = installed_release(connection)
    except psycopg.errors.InsufficientPrivilege as error:
        raise UserError(
            f"Role {connection.info.user} may not use pgredline in this database.",
            "An administrator can allow it: SELECT redline.grant_access('ROLE', 'writer');",
        ) from error
    if installed is None:
        raise UserError(
            f"pgredline is not installed in database {connection.info.dbname}.",
            "Run `pgredline install` with a superuser's DSN.",
        )
    shipped = shipped_release()
    if installed.numbers[:2] < shipped.numbers[:2]:
        raise UserError(
            f"The schema in this database ({installed.version}) is older than this pgredline"
            f" ({shipped.version}).",
            "Upgrade it: run `pgredline install` with a superuser's DSN.",
        )
