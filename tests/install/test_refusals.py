"""Servers that pgredline cannot use, each with a message that says what to do."""

import tempfile
from pathlib import Path

import psycopg
import pytest
from psycopg.conninfo import make_conninfo

from fixtures.command_line import run_pgredline
from pgredline.connection import connect
from pgredline.embedded.download import ensure_programs
from pgredline.errors import UserError


def refusal(dsn):
    result = run_pgredline("install", "--dsn", dsn, env={})
    assert (result.returncode, result.stdout) == (2, "")
    assert len(result.stderr.splitlines()) == 2, result.stderr
    return result.stderr


def execute(dsn, statement):
    with psycopg.connect(dsn, autocommit=True) as connection:
        connection.execute(statement)


@pytest.fixture
def plain_role(cluster):
    execute(cluster.dsn(), "CREATE ROLE plain LOGIN")
    yield "plain"
    execute(cluster.dsn(), "DROP ROLE plain")


@pytest.fixture
def own_programs(cluster, monkeypatch):
    """Programs for the servers made after it. A test may add and remove files, not edit them."""
    prefix = cluster.bin.parent
    with tempfile.TemporaryDirectory(prefix="pgredline-test-") as cache:
        Path(cache).chmod(0o755)
        for downloads in ("packages", "repodata"):
            Path(cache, downloads).symlink_to(prefix.parent / downloads)
        monkeypatch.setenv("PGREDLINE_CACHE", cache)
        yield ensure_programs(cluster.major)


def test_no_plpython(own_programs, make_server):
    next(own_programs.rglob("plpython3u.control")).unlink()

    assert "apt install postgresql-plpython3-" in refusal(make_server().dsn())


def test_old_python(own_programs, make_server):
    # conda-forge pairs no supported PostgreSQL with an old Python, so this one claims to be old.
    library = next(own_programs.glob("lib/python3.*/os.py")).parent
    (library / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 2)")

    message = refusal(make_server().dsn())
    assert message.startswith("error: This server's PL/Python runs Python 3.9;")


def test_old_server(make_server):
    assert "needs 15 or later" in refusal(make_server(major=14).dsn())


def test_a_role_without_the_right(blank_dsn, plain_role):
    message = refusal(make_conninfo(blank_dsn, user=plain_role))

    assert "Role plain may not install" in message
    assert "install --sql" in message


@pytest.mark.parametrize("encoding", ["LATIN1", "SQL_ASCII"])
def test_a_database_that_is_not_utf8(cluster, encoding):
    execute(cluster.dsn(), f"CREATE DATABASE old ENCODING {encoding} LOCALE 'C' TEMPLATE template0")
    try:
        assert f"encoded in {encoding}; pgredline needs UTF8" in refusal(cluster.dsn("old"))
    finally:
        execute(cluster.dsn(), "DROP DATABASE old WITH (FORCE)")


def test_somebody_elses_schema_of_the_same_name(blank_dsn):
    execute(blank_dsn, "CREATE SCHEMA redline CREATE TABLE theirs ()")

    assert "not pgredline's" in refusal(blank_dsn)


def test_a_newer_schema_can_be_used_but_not_overwritten(other_release, dsn):
    other_release.set_version("10.0.0")
    other_release.install(dsn)

    assert "(10.0.0) is newer than this pgredline" in refusal(dsn)
    connect(dsn).close()


def test_an_unknown_revision(dsn):
    execute(dsn, "UPDATE redline_private.alembic_version SET version_num = '9999'")

    assert "(revision 9999) is newer" in refusal(dsn)


def test_an_older_schema_is_not_upgraded_unasked(other_release, blank_dsn):
    other_release.set_version("0.0.1")
    other_release.install(blank_dsn)

    with pytest.raises(UserError, match=r"\(0.0.1\) is older") as caught:
        connect(blank_dsn)
    assert "pgredline install" in caught.value.hint


def test_connecting_where_nothing_is_installed(blank_dsn):
    with pytest.raises(UserError, match="not installed in database blank"):
        connect(blank_dsn)


def test_connecting_without_access(dsn, plain_role):
    with pytest.raises(UserError, match="Role plain may not use") as caught:
        connect(make_conninfo(dsn, user=plain_role))
    assert "grant_access" in caught.value.hint
