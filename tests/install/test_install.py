"""Installing and upgrading, directly and through the printed script."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from fixtures.command_line import run_pgredline
from pgredline.install.apply import install
from pgredline.install.migrate import revisions
from pgredline.install.release import installed_release
from pgredline.install.steps import Step
from queries import column

NEXT_REVISION = f"""
from alembic import op
revision, down_revision = "9999", "{revisions()[-1]}"
def upgrade():
    op.execute("CREATE TABLE redline_private.later (id integer)")
"""
REVISION_FROM_FILES = f"""
from pathlib import Path
from pgredline.install.migrate import run_revision
revision, down_revision = "9999", "{revisions()[-1]}"
def upgrade():
    run_revision(Path(__file__).with_suffix(""))
"""


@pytest.fixture
def psql(cluster):
    def run(dsn, script):
        command = [cluster.bin / "psql", "--no-psqlrc", "--quiet", dsn]
        return subprocess.run(command, input=script, capture_output=True, text=True)

    return run


def test_installing_again_changes_nothing(blank_dsn, schema_of):
    first = run_pgredline("install", "--dsn", blank_dsn, env={})
    schema = schema_of(blank_dsn)
    second = run_pgredline("install", "--dsn", blank_dsn, env={})

    assert first.stdout.startswith("Installed pgredline"), first.stderr
    assert "up to date" in second.stdout
    assert schema_of(blank_dsn) == schema


def test_installations_at_once_take_turns(blank_dsn):
    def run(_):
        return run_pgredline("install", "--dsn", blank_dsn, env={})

    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(run, range(3)))

    assert [result.stderr for result in results] == ["", "", ""]
    assert sum(result.stdout.startswith("Installed") for result in results) == 1


def test_the_script_needs_no_server_and_installs_the_same(
    tmp_path, blank_dsn, dsn, psql, schema_of
):
    script = run_pgredline("install", "--sql", env={"PGREDLINE_HOME": tmp_path / "home"}).stdout

    assert not (tmp_path / "home").exists()
    for _ in range(2):
        result = psql(blank_dsn, script)
        assert (result.returncode, result.stderr) == (0, "")
        assert schema_of(blank_dsn) == schema_of(dsn)


@pytest.mark.parametrize("by_script", [False, True])
def test_an_upgraded_schema_equals_a_fresh_one(
    other_release, dsn, blank_dsn, psql, schema_of, by_script
):
    other_release.write("migrations/versions/9999_later.py", NEXT_REVISION)
    other_release.install(blank_dsn)

    if by_script:
        assert psql(dsn, other_release.run("install", "--sql").stdout).stderr == ""
    else:
        other_release.install(dsn)

    assert "redline_private.later" in schema_of(dsn)
    assert schema_of(dsn) == schema_of(blank_dsn)


def test_a_failed_upgrade_leaves_nothing(other_release, db, dsn, psql, schema_of):
    before, release = schema_of(dsn), installed_release(db)
    other_release.write("migrations/versions/9999_later.py", NEXT_REVISION)
    other_release.write("sql/security/zz_broken.sql", "SELECT 1 / 0;")

    result = other_release.run("install", "--dsn", dsn)
    by_script = psql(dsn, other_release.run("install", "--sql").stdout)

    assert result.returncode == 2
    assert "security/zz_broken.sql failed: division by zero" in result.stderr
    assert "division by zero" in by_script.stderr
    assert schema_of(dsn) == before
    assert installed_release(db) == release


def test_sql_files_run_as_written(other_release, db, dsn):
    text = "100% of :name, %s and %(this)s\t{that} é"
    other_release.write(
        "sql/security/zz_odd.sql", f"CREATE VIEW public.odd AS SELECT '{text}' AS text"
    )
    other_release.install(dsn)

    assert db.execute("TABLE odd").fetchone() == {"text": text}


def test_a_revisions_file_is_cut_into_statements():
    parts = ["-- It's one;\nSELECT ';', \"a;\";", "\nDO $x$ a; $$; b $x$;", " SELECT $1"]
    assert [step.sql for step in Step("a", "".join(parts)).statements()] == parts


def test_a_changed_policy_or_trigger_is_applied(other_release, db, dsn):
    for name, old, new in (
        ("70_row_security.sql", "TO redline_admin USING (true)", "TO redline_admin USING (2 > 1)"),
        ("75_append_only.sql", "'DELETE', 'pairs'", "'UPDATE', 'pairs'"),
    ):
        path = other_release.package / "sql/security" / name
        path.write_text(path.read_text().replace(old, new))
    other_release.install(dsn)

    policies = "SELECT DISTINCT qual FROM pg_policies WHERE policyname = 'administrators'"
    assert column(db, policies) == ["(2 > 1)"]
    db.execute("DELETE FROM redline_private.pairs")


def test_a_revision_can_backfill_and_alter_a_table_under_a_view(other_release, db, dsn):
    db.execute("SELECT redline.ingest('tariff', 'Words.')")
    db.execute("CREATE VIEW public.mine AS TABLE redline.versions")
    other_release.write("migrations/versions/9999_later.py", REVISION_FROM_FILES)
    (other_release.package / "migrations/versions/9999_later").mkdir()
    other_release.write(
        "migrations/versions/9999_later/10_files.sql",
        "ALTER TABLE redline_private.versions ALTER file_name TYPE text USING trim(file_name);"
        "UPDATE redline_private.versions SET file_name = 'unknown';",
    )
    other_release.install(dsn)

    assert column(db, "SELECT file_name FROM mine") == ["unknown"]
    with pytest.raises(psycopg.Error, match="append-only"):
        db.execute("UPDATE redline_private.versions SET file_name = NULL")


def test_a_users_view_survives_installing_again(db, dsn):
    db.execute("CREATE VIEW public.mine AS SELECT * FROM redline.changes")
    install(dsn)

    assert db.execute("SELECT count(*) FROM public.mine").fetchone() == {"count": 0}


def test_connection_errors_are_psycopgs(cluster):
    with pytest.raises(psycopg.OperationalError, match='"absent" does not exist'):
        install(cluster.dsn("absent"))
