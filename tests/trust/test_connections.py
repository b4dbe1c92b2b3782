"""The commands work behind a pooler, and whatever the session's settings are."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from psycopg import pq
from psycopg.conninfo import make_conninfo

from queries import column, connect, value
from trust.workload import TEXTS, call, populate, problems, refused
from waiting import until

PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
CONFIGURATION = """
[databases]
pooled = host={db.host} port={db.port} dbname={db.dbname}
[pgbouncer]
unix_socket_dir = {folder}
auth_type = trust
auth_file = {folder}/users
pool_mode = transaction
default_pool_size = 2
min_pool_size = 2
server_round_robin = 1
"""
ODD_SETTINGS = {
    "DateStyle": "SQL, DMY",
    "IntervalStyle": "sql_standard",
    "TimeZone": "Asia/Kolkata",
    "standard_conforming_strings": "off",
    "array_nulls": "off",
    "bytea_output": "escape",
    "extra_float_digits": "-3",
    "search_path": "nowhere",
    "quote_all_identifiers": "on",
    "row_security": "off",
    "default_transaction_isolation": "serializable",
}


@pytest.fixture
def pooled_dsn(db, odd_defaults):
    """A pgbouncer in transaction mode, which hands its two backends out in turn."""
    if not PGBOUNCER:
        pytest.skip("pgbouncer is not installed")
    with tempfile.TemporaryDirectory() as name:
        folder, user = Path(name), "nobody" if os.geteuid() == 0 else None
        (folder / "users").write_text('"postgres" ""\n')
        (folder / "pgbouncer.ini").write_text(CONFIGURATION.format(db=db.info, folder=folder))
        if user:
            shutil.chown(folder, user)
        dsn = make_conninfo(host=name, port=6432, user="postgres", dbname="pooled")
        with subprocess.Popen([PGBOUNCER, "-q", folder / "pgbouncer.ini"], user=user) as pooler:
            try:
                until(lambda: pq.PGconn.ping(dsn.encode()) == pq.Ping.OK)
                yield dsn
            finally:
                pooler.kill()


@pytest.fixture
def odd_defaults(db):
    for name, setting in ODD_SETTINGS.items():
        db.execute(f"ALTER DATABASE {db.info.dbname} SET {name} = '{setting}'")


def test_a_days_work_behind_a_pooler_with_odd_settings(db, cli, pooled_dsn, tmp_path):
    files = [tmp_path / f"{n}.txt" for n in range(8)]
    for n, file in enumerate(files):
        file.write_text(f"{TEXTS[n % 3]}\nSee C:\\rates\\{n}.\n")
    call(db, "submit_file", None, "notice", "notice.txt", b"A notice.", filed_on="2030-01-02")
    for expected, *arguments in (
        ("up to date", "install"),
        ("8 stored", "ingest", "tariff", *files, "--queue", "--filed-on", "2030-01-02"),
        ("Pairs compared: 7.", "worker", "--drain", "--jobs=3"),
        ("2030-01-02", "log", "tariff"),
        ("C:\\\\rates", "show", "tariff", "--format", "json"),
        ("«waived»", "search", "waived"),
        ("no problems", "verify"),
    ):
        result = cli(*arguments, "--dsn", pooled_dsn)
        assert result.returncode == 0, result.stderr
        assert expected in result.stdout

    assert column(db, "SELECT DISTINCT filed_on::text FROM redline.versions") == ["2030-01-02"]
    with connect(pooled_dsn) as next_client:
        for _ in range(2):
            assert value(next_client, "SELECT count(*) FROM pg_listening_channels()") == 0


def test_sql_with_odd_settings_stores_the_same(db, dsn, odd_defaults):
    with connect(dsn) as odd:
        odd.execute("SET row_security = off")
        odd.adapters.register_loader("timestamptz", odd.adapters.get_loader(25, pq.Format.TEXT))
        populate(odd, "odd")
        assert problems(odd, "odd") == set()
        with refused("RL001"):
            call(odd, "purge", "odd", "tariff", " ")
        assert call(odd, "purge", "odd", "other", "x")
    populate(db, "usual")
    query = """SELECT concat_ws(' ', version_date, old_date, new_date, difference, row_label)
               FROM redline.figure_changes WHERE tenant = %s AND document = 'tariff' ORDER BY 1"""

    assert problems(db, "odd") == set()
    assert column(db, query, "odd") == column(db, query, "usual") != []
