"""An incremental load stays right, listeners hear of each pair, and metrics add up."""

import re
from pathlib import Path

from pgredline.install.apply import install
from queries import connect, rows, value
from trust.workload import TEXTS, call, populate, store_history
from waiting import until

MANUAL = Path(__file__).parents[2] / "docs/feeds.md"
KEYS = {"pairs": "pair_id", "changes": "change_id"}


class Warehouse:
    """Loads with the cursor that the manual gives."""

    def __init__(self, db):
        self.db, self.cursor, self.tables = db, "-infinity", {view: {} for view in KEYS}
        (self.safe_cursor,) = re.findall(r"```sql\n(SELECT least.*?)```", MANUAL.read_text(), re.S)

    def load(self):
        """How many rows it read."""
        since, self.cursor, count = self.cursor, value(self.db, self.safe_cursor), 0
        for view, key in KEYS.items():
            new = rows(self.db, f"SELECT * FROM redline.{view} WHERE updated_at >= %s", since)
            self.tables[view] |= {row[key]: row for row in new}
            count += len(new)
            whole = rows(self.db, f"TABLE redline.{view}")
            assert self.tables[view] == {row[key]: row for row in whole}
        return count


def test_whatever_alters_a_row_moves_its_cursor(db):
    first, second, third = store_history(db)
    store_history(db, document="bystander")
    warehouse = Warehouse(db)
    everything = warehouse.load()
    for function, *arguments in (
        ("review", f"CHG-{first}-{second}-001", "flagged"),
        ("ingest", "tariff", "A late one.", None, None, "2031-06-01"),
        ("rediff", "tariff"),
        ("ingest", "tariff", TEXTS[2].format(secret="public"), None, "another docket"),
        ("enqueue", first, third),
        ("claim_pair",),
        ("withdraw", first, "a slip"),
        ("withdraw", third, "a slip"),
    ):
        call(db, function, None, *arguments)
        assert warehouse.load() > 0, function
    call(db, "index_for_search", None)

    assert everything > warehouse.load() == 0


def test_the_cursor_waits_for_a_slow_transaction(db, dsn):
    warehouse = Warehouse(db)
    with connect(dsn) as slow, slow.transaction():
        store_history(slow, document="slow")
        store_history(db, "another tenant")
        warehouse.load()

    assert warehouse.load() > 0


def test_the_cursor_does_not_wait_for_a_vacuum(make_server):
    dsn = make_server(settings={"autovacuum_naptime": "1"}).dsn()
    install(dsn)
    with connect(dsn) as db:
        # Its vacuum sleeps at every page, and so outlasts the test.
        db.execute("""CREATE TABLE ballast WITH (
            fillfactor = 10, autovacuum_vacuum_cost_delay = 100, autovacuum_vacuum_cost_limit = 1
        ) AS SELECT generate_series(1, 100000)""")
        vacuums = "SELECT FROM pg_stat_progress_vacuum WHERE relid = 'ballast'::regclass"
        until(lambda: rows(db, vacuums))
        store_history(db)
        warehouse = Warehouse(db)

        assert warehouse.load() > warehouse.load() == 0
        assert rows(db, vacuums)


def test_each_ending_is_announced_once_it_commits(db):
    first, second, third = (call(db, "ingest", None, "a", text)[0]["ingest"] for text in TEXTS)
    db.execute("LISTEN redline_pair")
    with db.transaction(force_rollback=True):
        call(db, "diff", None, third, second)
    done = call(db, "diff", None, first, second)[0]
    worked, dropped = (call(db, "enqueue", None, n, third)[0] for n in (first, second))
    call(db, "cancel", None, dropped["pair_id"])
    db.execute("CALL redline.work()")
    heard = [int(note.payload) for note in db.notifies(timeout=0)]

    assert heard == [pair["pair_id"] for pair in (done, dropped, worked)]
    assert worked["started_at"] is None
    for pair in rows(db, "SELECT * FROM redline.pairs WHERE status = 'done'"):
        assert pair["started_at"] < pair["finished_at"] <= pair["updated_at"]


def test_metrics_agree_with_the_views(db):
    populate(db)
    (metrics,) = rows(db, "TABLE redline.metrics")

    assert metrics.pop("oldest_wait_seconds") > 0
    assert (
        metrics.items()
        >= {
            "queued_pairs": 1,
            "queued_files": 1,
            "running_pairs": 0,
            "failed_pairs": 1,
            "unindexed_pairs": 0,
            "attention_count": value(db, "SELECT count(*) FROM redline.attention"),
            "version_count": value(db, "SELECT count(*) FROM redline.versions"),
            "change_count": value(db, "SELECT count(*) FROM redline.changes"),
        }.items()
    )
    call(db, "claim_pair", None)
    assert rows(db, "SELECT queued_pairs, running_pairs FROM redline.metrics") == [
        {"queued_pairs": 0, "running_pairs": 1}
    ]
