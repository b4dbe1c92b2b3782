"""A new release alters no stored result; `rediff` does, on request."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import pytest

from install.conftest import OtherRelease
from pgredline.install.apply import install
from queries import column, connect, rows, value
from trust.workload import call, contents, populate, problems, refused, store_history

# It loses the first change of a pair, and puts the last in another category.
OTHER_ENGINE = """

_compare = compare


def compare(*arguments):
    found = _compare(*arguments)
    changes = [*found.changes[1:-1], found.changes[-1]._replace(category="furniture")]
    return found._replace(changes=changes, summary=summarize(changes, (), *arguments))
"""
CHANGES = "SELECT * FROM redline.changes WHERE pair_id = %s ORDER BY ordinal"


@pytest.fixture
def new_engine(tmp_path):
    release = OtherRelease(tmp_path / "other")
    release.append("engine/compare/pipeline.py", OTHER_ENGINE)
    release.append("engine/model/comparison.py", "ENGINE_VERSION += 1")
    return release


def test_a_new_engine_changes_results_only_on_request(db, dsn, login, new_engine, cli):
    first, second, _ = populate(db)["versions"]
    (old_pair,), reader = call(db, "diff", None, first, second), login(default="reader")
    old, stored = rows(reader, CHANGES, old_pair["pair_id"]), contents(db)
    assert call(db, "rediff", None, "tariff", outdated_only=True) == []

    new_engine.install(dsn)
    assert call(db, "diff", None, first, second) == [old_pair]
    assert contents(db) == stored

    result = cli("rediff", "tariff", "--outdated")
    (pair,) = call(db, "diff", None, first, second)
    new = rows(reader, CHANGES, pair["pair_id"])
    assert (pair["revision"], pair["engine_version"]) == (2, old_pair["engine_version"] + 1)
    assert [row["change_id"] for row in new] == [f"{row['change_id']}-r2" for row in old[:-1]]
    assert rows(reader, CHANGES, old_pair["pair_id"]) == [
        row | {"is_current": False, "updated_at": ANY} for row in old
    ]
    assert f"version {first} to {second}, revision 2: 1 disappeared, 1 altered" in result.stdout
    assert f"disappeared  {old[0]['fingerprint']}  {old[0]['change_id']}" in result.stdout
    assert f"altered      {old[-1]['fingerprint']}  {new[-1]['change_id']}" in result.stdout
    assert call(db, "rediff", None, "tariff", outdated_only=True) == []

    install(dsn)
    back = json.loads(cli("rediff", "tariff", "--format=json").stdout)[0]
    assert (back["revision"], back["appeared"]) == (3, [old[0]["fingerprint"]])
    assert problems(db) == set()


def test_a_document_is_compared_again_whole_or_not_at_all(db, cli):
    _, *large = store_history(db, document="large", texts=["One.", "Two.", "Large. " * 100_000])
    store_history(db, document="small")
    needed = value(db, "SELECT megabytes FROM redline_private.size_up('default', %s, %s)", *large)
    db.execute("SELECT redline.configure('max_pool_megabytes', %s)", [needed - 1])
    stored = contents(db)

    with refused("RL306") as caught:
        call(db, "rediff", None, "large")
    assert "max_pool_megabytes" in str(caught.value)
    assert contents(db) == stored

    result = cli("rediff")
    assert result.returncode == 2
    assert "large: error:" in result.stderr
    assert column(db, "SELECT document FROM redline.pairs WHERE revision = 2") == ["small"] * 2


def test_upgrading_fails_no_query_of_an_open_connection(db, dsn, login):
    store_history(db)
    db.execute("CREATE VIEW mine AS SELECT * FROM redline.changes NATURAL JOIN redline.documents")
    reader, writer = login(default="reader"), login(default="writer")
    finished, started = threading.Event(), threading.Barrier(4, timeout=60)

    def keep(connection, query):
        connection.execute(query.format(turn := 0))
        started.wait()
        while not finished.is_set():
            connection.execute(query.format(turn := turn + 1))
        return turn

    with connect(dsn) as admin, ThreadPoolExecutor(3) as pool:
        loads = [
            pool.submit(keep, admin, "SELECT count(*) FROM mine"),
            pool.submit(keep, reader, "SELECT count(*) FROM redline.figure_changes"),
            pool.submit(keep, writer, "SELECT redline.ingest_and_diff('busy', 'The fee is ${}.')"),
        ]
        try:
            started.wait()
            for _ in range(3):
                install(dsn)
        finally:
            finished.set()

    assert all(load.result() > 0 for load in loads)
    assert problems(db) == set()
