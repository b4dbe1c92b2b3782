"""The SQL of an installation, in order. `install` runs it and `install --sql` prints it."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from psycopg import sql

from pgredline.install.loader import loader_sql
from pgredline.install.release import PACKAGE, SQL, Release

# The folders of sql/. Security is last, because it sets the owner and grants of all the others.
TOPICS = (
    *("core", "queue", "sources", "review", "search"),
    *("history", "portfolio", "tracking", "security"),
)

# Up to a semicolon that is in no comment, string, quoted name or dollar-quoted body.
_STATEMENT = re.compile(r"""(?s)(?>--[^\n]*|'[^']*'|"[^"]*"|(\$\w*\$).*?\1|[^;])+;?""")


class Step(NamedTuple):
    name: str
    sql: str

    @classmethod
    def from_file(cls, path: Path) -> Step:
        return cls(f"{path.parent.name}/{path.name}", path.read_text("utf-8"))

    def statements(self) -> list[Step]:
        return [Step(self.name, found[0]) for found in _STATEMENT.finditer(self.sql.strip())]

    def as_script(self) -> str:
        text = self.sql.strip()
        return f"-- {self.name}\n\n{text}" + ("\n" if text.endswith(";") else "\n;\n")


def own_step(name: str) -> Step:
    return Step.from_file(PACKAGE / f"install/{name}.sql")


def folder_steps(folder: Path) -> list[Step]:
    return [Step.from_file(path) for path in sorted(folder.glob("*.sql"))]


def before_migrations(release: Release, revisions: list[str]) -> list[Step]:
    """The generated functions come first, so that sql/ can set their owner and grants."""
    return [
        Step("the check against a downgrade", _refuse_downgrade(release, revisions)),
        Step("the engine", loader_sql()),
        own_step("compile"),
        Step("the release", _record(release)),
        Step("the revision", f"SET LOCAL redline.revision = {sql.quote(revisions[-1])}"),
        own_step("lock"),
    ]


def after_migrations(citus: bool = False) -> list[Step]:
    steps = [step for topic in TOPICS for step in folder_steps(SQL / topic)]
    if citus:  # It sends workers only what depends on distributed tables, hence the second run.
        steps = [*steps, Step("Citus", "SELECT redline_private.distribute()"), *steps]
    # A backfill that needs today's functions runs before the tables are append-only again.
    return [*steps, *folder_steps(SQL / "backfill"), own_step("finish")]


def _refuse_downgrade(release: Release, revisions: list[str]) -> str:
    return f"""\
DO $$
DECLARE
    newer text;
BEGIN
    IF to_regprocedure('redline.release()') IS NOT NULL THEN
        SELECT version INTO newer FROM redline.release()
        WHERE regexp_match(version, '(\\d+)\\.(\\d+)\\.(\\d+)')::integer[] > ARRAY{list(release.numbers)};
    END IF;
    IF newer IS NULL AND to_regclass('redline_private.alembic_version') IS NOT NULL THEN
        SELECT 'revision ' || version_num INTO newer FROM redline_private.alembic_version
        WHERE version_num <> ALL (ARRAY[{", ".join(map(sql.quote, revisions))}]);
    END IF;
    IF newer IS NOT NULL THEN
        RAISE object_not_in_prerequisite_state USING
            MESSAGE = format('The schema in this database (%s) is newer than this pgredline (%s).',
                             newer, {sql.quote(release.version)}),
            HINT = 'Upgrade pgredline on this machine.';
    END IF;
END
$$;
"""  # noqa: E501


def _record(release: Release) -> str:
    return f"""\
CREATE OR REPLACE FUNCTION redline.release(OUT version text, OUT digest text)
LANGUAGE sql STABLE PARALLEL SAFE
AS $$ SELECT {sql.quote(release.version)}, {sql.quote(release.digest)} $$;

COMMENT ON FUNCTION redline.release() IS
    'The installed version of pgredline, and a digest of its engine, SQL and migrations.';
"""
