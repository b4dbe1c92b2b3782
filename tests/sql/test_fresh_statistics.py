"""Work stays linear before the statistics have heard of the rows that it touches."""

import pytest

from engine_checks import document

SIZE = 1500


def versions(size):
    """Every passage is renumbered, has a new amount and cites another."""
    return [
        document(
            *(
                f"Section {n + shift}. Fee w{n} is ${n + shift}.50 under section 2."
                for n in range(size)
            )
        )
        for shift in (1, 2)
    ]


def rows_examined(plan):
    own = sum(
        count for name, count in plan.items() if name.startswith(("Rows Removed", "Actual Rows"))
    )
    return own * plan["Actual Loops"] + sum(map(rows_examined, plan.get("Plans", ())))


@pytest.mark.parametrize("is_analyzed", [False, True])
def test_no_view_is_quadratic_in_a_new_pair(db, is_analyzed):
    def load(name, size):
        for body in versions(size):
            pair = db.execute("SELECT * FROM redline.ingest_and_diff(%s, %s)", [name, body])
        return pair.fetchone()["pair_id"]

    for name in "abc":
        load(name, 300)
    if is_analyzed:
        db.execute("ANALYZE")
    filters = {"document": "new", "pair_id": load("new", SIZE)}
    columns = db.execute(
        "SELECT table_name, column_name FROM information_schema.columns"
        " WHERE table_schema = 'redline' AND column_name = ANY (%s)",
        [list(filters)],
    )
    examined = {}
    for view, column in (row.values() for row in columns.fetchall()):
        query = f"SELECT * FROM redline.{view} WHERE {column} = '{filters[column]}'"
        (explained,) = db.execute(f"EXPLAIN (ANALYZE, TIMING OFF, FORMAT JSON) {query}").fetchone()[
            "QUERY PLAN"
        ]
        examined[view, column] = rows_examined(explained["Plan"])
    assert examined["edits", "pair_id"] > SIZE
    assert {key: count for key, count in examined.items() if count > 150 * SIZE} == {}


# Batches are folded in bulk. Before PostgreSQL 17, deleting totals by a list needs statistics.
ROWS_READ = """
SELECT sum(pg_stat_get_xact_tuples_returned(oid)) AS rows FROM pg_class
WHERE relnamespace = 'redline_private'::regnamespace AND relname !~ '^batches'
    AND (relname !~ '^totals' OR current_setting('server_version_num')::integer >= 170000)
"""
LOAD = """
SELECT redline.ingest(name, name || 'a'), redline.ingest_and_diff(name, name || 'b'),
       (SELECT count(*) FROM redline.pair_up(redline.ingest(name, name || 'c'), queue => true))
FROM generate_series(%s::integer, %s::integer) AS n, concat('d', n) AS name
"""


@pytest.mark.parametrize("analyzed_documents", [None, 0, 2])
def test_a_bulk_load_reads_no_more_for_its_last_documents(db, analyzed_documents):
    def rows_read(first, last):
        start = db.execute(ROWS_READ).fetchone()["rows"]
        db.execute(LOAD, [first, last])
        return db.execute(ROWS_READ).fetchone()["rows"] - start

    if analyzed_documents is not None:
        rows_read(-analyzed_documents, -1)
        db.execute("VACUUM ANALYZE")
    with db.transaction():  # Which autovacuum cannot see into.
        early, _, late = rows_read(1, 10), rows_read(11, 60), rows_read(61, 70)
    assert 0 < 5 * late < 6 * early
