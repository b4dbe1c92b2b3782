"""The installation as a psql script, for an administrator to review and run."""

from __future__ import annotations

from itertools import pairwise

from psycopg import sql

from pgredline.install import migrate, steps
from pgredline.install.release import shipped_release


def install_script(citus: bool = False) -> str:
    release = shipped_release()
    revisions = migrate.revisions()
    return "\n".join(
        [
            f"-- Installs pgredline {release.version}, or upgrades to it. Run it with psql.",
            "\\set ON_ERROR_STOP on",
            "\\encoding UTF8",
            "BEGIN ISOLATION LEVEL READ COMMITTED;\n",
            steps.own_step("prepare").as_script(),
            *(step.as_script() for step in steps.before_migrations(release, revisions)),
            *(
                _if_pending(previous, str(revision))
                for previous, revision in pairwise([None, *revisions])
            ),
            *(step.as_script() for step in steps.after_migrations(citus)),
            "COMMIT;\n",
        ]
    )


def _if_pending(previous: str | None, revision: str) -> str:
    """The script is made without a server, so psql decides which revisions a database lacks."""
    table = "redline_private.alembic_version"
    question = (
        f"SELECT version_num = {sql.quote(previous)} AS pending FROM {table}"
        if previous
        else f"SELECT to_regclass('{table}') IS NULL AS pending"
    )
    body = migrate.upgrade_script(previous, revision)
    return f"{question} \\gset\n\\if :pending\n\n{body}\\endif\n"
