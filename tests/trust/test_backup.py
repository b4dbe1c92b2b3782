"""Dumps restore into a new cluster, and a replica can be read."""

import subprocess

import pytest

from pgredline.install.apply import install
from queries import column, connect, value
from trust.workload import TEXTS, call, contents, populate, problems
from waiting import until

NEWEST, OLDEST = 18, 15
READS = "SELECT DISTINCT tenant FROM redline.changes"


def run(program, *arguments, **options):
    return subprocess.run(
        [program, *arguments], check=True, stdout=subprocess.PIPE, **options
    ).stdout


def fill(dsn):
    """Everything that is stored, once there are two tenants and a writer of one."""
    with connect(dsn) as db:
        populate(db, "acme")
        populate(db, "zenith")
        if not column(db, "SELECT 1 FROM pg_roles WHERE rolname = 'clerk'"):
            db.execute("CREATE ROLE clerk LOGIN")
        call(db, "grant_access", "acme", "clerk", "writer")
        return contents(db)


def assert_goes_on_working(server):
    with connect(server.dsn(user="clerk")) as clerk:
        known = column(clerk, "SELECT change_id FROM redline.changes")
        (pair,) = call(clerk, "ingest_and_diff", None, "tariff", TEXTS[0], filed_on="2040-01-01")
        new = column(
            clerk, "SELECT change_id FROM redline.changes WHERE pair_id = %s", pair["pair_id"]
        )
        clerk.execute("CALL redline.work()")

        assert new
        assert not set(new) & set(known)
        assert column(clerk, READS) == ["acme"]
        assert column(clerk, "SELECT 1 FROM redline.pairs WHERE status = 'queued'") == []
        assert problems(clerk, "acme") == set()


@pytest.mark.parametrize("how", ["plain", "parallel, from 15 to 18"])
def test_a_restored_database_is_the_same_and_works(how, dsn, make_server, tmp_path):
    target = make_server(None if how == "plain" else NEWEST)
    if how != "plain":
        dsn = make_server(OLDEST).dsn()
        install(dsn)
    stored, tools = fill(dsn), target.bin

    # Without ON_ERROR_STOP, because the new cluster has a postgres role already.
    roles = run(tools / "pg_dumpall", "--roles-only", "--dbname", dsn)
    run(tools / "psql", "-X", target.dsn(), input=roles)
    if how == "plain":
        dump = run(tools / "pg_dump", dsn)
        run(tools / "psql", "-X", "--set=ON_ERROR_STOP=on", target.dsn(), input=dump)
    else:
        run(tools / "pg_dump", "-Fd", "-j3", "-f", tmp_path / "dump", dsn)
        run(tools / "pg_restore", "-j3", "--exit-on-error", "-d", target.dsn(), tmp_path / "dump")

    with connect(target.dsn()) as db:
        assert contents(db) == stored
        assert problems(db, "acme") == problems(db, "zenith") == set()
    assert_goes_on_working(target)


def test_installing_mends_a_restore_that_lacked_the_roles(dsn, make_server):
    stored, target = fill(dsn), make_server()
    dump = run(target.bin / "pg_dump", dsn)
    run(target.bin / "psql", "-X", target.dsn(), input=dump, stderr=subprocess.DEVNULL)
    install(target.dsn())

    with connect(target.dsn()) as db:
        assert contents(db) == stored | {"redline_private.access": []}  # Its role is not there.
        db.execute("CREATE ROLE clerk LOGIN")
        call(db, "grant_access", "acme", "clerk", "writer")
    assert_goes_on_working(target)


def test_a_streaming_replica_serves_readers(make_server):
    primary, replica = make_server(), make_server(start=False)
    install(primary.dsn())
    backup = ["-d", primary.dsn(), "-D", replica.data, "-R", "--checkpoint=fast", "--no-sync"]
    run(primary.bin / "pg_basebackup", *backup)
    replica.start()
    fill(primary.dsn())

    with connect(primary.dsn(user="clerk")) as there, connect(replica.dsn()) as standby:
        written = value(there, "SELECT pg_current_wal_lsn()")
        until(lambda: value(standby, "SELECT pg_last_wal_replay_lsn() >= %s::pg_lsn", written))
        standby.execute("SET ROLE clerk")
        views = column(
            standby, "SELECT 'redline.' || viewname FROM pg_views WHERE schemaname = 'redline'"
        )
        views.remove("redline.metrics")  # It reads the clock.

        assert contents(standby, views) == contents(there, views)
        assert column(standby, READS) == ["acme"]
        assert problems(standby, "acme") == set()
        for query in (
            "SELECT redline.body(1)",
            "SELECT count(*) FROM redline.blame(3)",
            "SELECT edits FROM redline.diff_text('It costs $4.', 'It costs $5.')",
        ):
            assert value(standby, query) == value(there, query)
