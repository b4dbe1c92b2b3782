"""Names what this client ships and what a database has. Every command imports it: keep it light."""

from __future__ import annotations

import hashlib
import os
import re
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

import psycopg
from psycopg.rows import class_row

PACKAGE = Path(__file__).parent.parent
ENGINE = PACKAGE / "engine"
SQL = PACKAGE / "sql"
MIGRATIONS = PACKAGE / "migrations"


class Release(NamedTuple):
    version: str
    digest: str

    @property
    def numbers(self) -> tuple[int, ...]:
        """Major, minor and patch."""
        return tuple(int(number) for number in re.findall(r"\d+", self.version)[:3])


def shipped_release() -> Release:
    digest = digest_of(ENGINE, SQL, MIGRATIONS, PACKAGE / "install")
    return Release(metadata.version("pgredline"), digest)


def installed_release(connection: psycopg.Connection[Any]) -> Release | None:
    with connection.cursor(row_factory=class_row(Release)) as cursor:
        if not connection.execute(
            "SELECT WHERE to_regprocedure('redline.release()') IS NOT NULL"
        ).rowcount:
            return None
        return cursor.execute("SELECT version, digest FROM redline.release()").fetchone()


def digest_of(*folders: Path) -> str:
    """Of their sources. Path objects would take three times as long."""
    paths = (f"{at}/{name}" for top in folders for at, _, names in os.walk(top) for name in names)
    digest = hashlib.sha256()
    for path in sorted(path for path in paths if path.endswith((".py", ".sql"))):
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            digest.update(f"{path.removeprefix(str(PACKAGE))}\0".encode() + file.read() + b"\0")
    return digest.hexdigest()[:16]
