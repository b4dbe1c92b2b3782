"""Installs or upgrades, in one transaction."""

from __future__ import annotations

from typing import Any, cast

import psycopg
from sqlalchemy import NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from pgredline.install import migrate, steps
from pgredline.install.release import Release, installed_release, shipped_release


def install(dsn: str, *, skip_if_current: bool = False, citus: bool = False) -> Release | None:
    """Returns the release that the database had before."""
    release = shipped_release()
    engine = create_engine(
        "postgresql+psycopg://",
        creator=lambda: psycopg.connect(dsn, client_encoding="UTF8", prepare_threshold=None),
        poolclass=NullPool,
        # After waiting for the lock, it must see what the lock's holder installed.
        isolation_level="READ COMMITTED",
    )
    try:
        with engine.begin() as connection:
            migrate.run_step(connection, steps.own_step("prepare"))
            driver = cast(psycopg.Connection[Any], connection.connection.driver_connection)
            previous = installed_release(driver)
            if skip_if_current and previous == release:
                return previous
            for step in steps.before_migrations(release, migrate.revisions()):
                migrate.run_step(connection, step)
            migrate.upgrade(connection)
            for step in steps.after_migrations(citus):
                migrate.run_step(connection, step)
    except DBAPIError as error:
        raise cast(psycopg.Error, error.orig) from None
    return previous
