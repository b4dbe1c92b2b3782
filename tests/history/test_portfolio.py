"""Clause usage, its time travel and its cost."""

from functools import partial
from hashlib import sha256

import psycopg
import pytest
from psycopg.rows import dict_row

from history.filings import (
    BILLS,
    METER,
    NOTICE,
    amended,
    body,
    file,
    ingest,
    rows,
    usage,
    value,
    withdraw,
)

ROWS_TOUCHED = """
SELECT sum(pg_stat_get_xact_tuples_returned(oid) + pg_stat_get_xact_tuples_inserted(oid)
           + pg_stat_get_xact_tuples_updated(oid) + pg_stat_get_xact_tuples_deleted(oid))
FROM pg_class WHERE relnamespace = 'redline_private'::regnamespace AND relname ~ %s
"""


@pytest.fixture
def other(dsn):
    with psycopg.connect(dsn, row_factory=dict_row) as connection:
        yield connection


def rows_touched(db, tables, action):
    with db.transaction():
        before = value(db, ROWS_TOUCHED, tables)
        action()
        return value(db, ROWS_TOUCHED, tables) - before


def test_a_clause_is_found_however_it_is_typeset_and_keeps_its_first_filing(db):
    file(db, "north", BILLS, NOTICE, on="2030-01-01")
    file(db, "south", BILLS.replace(" due ", "\ndue  "), METER, on="2030-02-01")
    file(db, "west", BILLS, on="2030-03-01")
    file(db, "north", amended(BILLS), NOTICE, on="2030-04-01")
    assert usage(db, BILLS) == [(name, 2, "north", "2030-01-01") for name in ("south", "west")]


@pytest.mark.parametrize(
    "label",
    ["(a)(1) ", "12. ", "4.2 ", "iv) ", "SEC. 7. (b) ", "§ 35.1 ", "Article IV ", "\u200b- "],
)
def test_a_clause_is_the_same_under_any_label_and_a_document_counts_once(db, label):
    file(db, "north", f"(z) {BILLS}", label + BILLS, on="2030-01-01")
    file(db, "south", label + BILLS, on="2030-02-01")
    file(db, "north", label + BILLS, on="2030-03-01")
    expected = [(name, 2, "north", "2030-01-01") for name in ("north", "south")]
    assert usage(db, BILLS) == usage(db, f"9. {BILLS}") == expected
    assert rows(db, "SELECT DISTINCT clause FROM redline.clause_usage") == [(BILLS,)]


def test_keys_are_frozen_and_a_figure_or_a_short_line_keeps_its_number(db):
    texts = "(a) [Reserved]", "2.5 percent is added to every bill that is not paid when due."
    for text in texts:
        digest = sha256(text.encode()).digest()[:8]
        assert value(db, "SELECT redline.clause_key(%s)", text) == int.from_bytes(
            digest, signed=True
        )


def test_tenants_share_nothing(db):
    ingest(db, "tariff", BILLS, tenant="one", filed_on="2030-01-01")
    ingest(db, "terms", BILLS, tenant="two", filed_on="2030-02-01")
    assert usage(db, BILLS) == [
        ("tariff", 1, "tariff", "2030-01-01"),
        ("terms", 1, "terms", "2030-02-01"),
    ]


def test_a_blank_version_carries_no_clause(db):
    ingest(db, "tariff", BILLS)
    ingest(db, "tariff", " \n", options='{"allow_empty": true}')
    assert rows(db, "SELECT * FROM redline.clause_usage") == []


def test_what_was_known_then_differs_from_what_is_known_now(db):
    file(db, "north", BILLS, NOTICE, on="2030-03-01")
    before_the_news = value(db, "SELECT clock_timestamp()")
    file(db, "south", BILLS, on="2030-01-01")
    query = "SELECT DISTINCT first_document FROM redline.clause_usage_as_of('2030-06-01', %s, %s)"
    assert rows(db, query, before_the_news, BILLS) == [("north",)]
    assert rows(db, query, "infinity", BILLS) == [("south",)]


def test_five_amendments_among_20000_keys_touch_a_few_dozen_records(db):
    clauses = [f"Meter {n} is read every ten days." for n in range(20_000)]
    file(db, "tariff", *clauses)
    for n in range(7, 20_000, 4_000):
        clauses[n] = amended(clauses[n])
    tables = "^(records|totals|batches|digests|watched_keys)"
    assert 10 <= rows_touched(db, tables, lambda: file(db, "tariff", *clauses)) <= 72
    assert value(db, "SELECT count(*) FROM redline_private.totals") == 0


def test_a_popular_clause_and_a_long_history_cost_no_more(db):
    for n in range(100):
        ingest(db, f"tariff {n}", BILLS)
        ingest(db, "busy", body(NOTICE, BILLS if n % 2 else METER))
    db.execute("VACUUM")
    tables = "^(records|totals|batches|digests)"
    assert rows_touched(db, tables, lambda: ingest(db, "busy", body(NOTICE, METER))) <= 20


def test_a_popular_clause_is_not_counted_anew_for_each_of_its_documents(db):
    for n in range(100):
        ingest(db, f"tariff {n}", BILLS)
    db.execute("VACUUM ANALYZE")
    query = "SELECT DISTINCT document_count FROM redline.clause_usage WHERE clause_key = %s"
    key = value(db, "SELECT redline.clause_key(%s)", BILLS)
    assert rows(db, query, key) == [(100,)]
    assert rows_touched(db, "^records", lambda: rows(db, query, key)) <= 10 * 100


def start_total(db, clause):
    """As if the clause, which one document carries, had many records."""
    row = "'default', redline.clause_key(%s), 1"
    db.execute(f"INSERT INTO redline_private.totals VALUES ({row})", [clause])


def test_compaction_cancels_a_stored_plus_onto_a_new_minus_and_the_total_is_corrected(db, other):
    file(db, "north", BILLS, on="2030-01-01")
    start_total(db, BILLS)
    mistake = file(db, "south", BILLS, on="2030-02-01")
    ingest(other, "busy", METER)  # Its open transaction holds the totals, so the -1 stays owed.
    withdraw(db, mistake)
    assert value(db, "SELECT redline.compact(now())") == 2
    assert rows(db, "SELECT * FROM redline_private.records WHERE version_id = %s", mistake) == []
    total = "SELECT total FROM redline_private.totals WHERE key_hash = redline.clause_key(%s)"
    assert value(db, total, BILLS) == 2
    assert usage(db, BILLS) == [("north", 1, "north", "2030-01-01")]

    other.commit()
    file(db, "east", NOTICE)
    assert value(db, total, BILLS) == 1
    assert usage(db, BILLS) == [("north", 1, "north", "2030-01-01")]


def test_writers_of_the_same_clauses_in_opposite_orders_never_wait(db, other):
    for connection in (db, other):
        connection.execute("SET lock_timeout = '1ms'")
    with db.transaction():
        ingest(db, "a", BILLS)
        ingest(other, "b", NOTICE)
        ingest(db, "c", NOTICE)
        ingest(other, "d", BILLS)
    other.commit()
    assert [row[:2] for row in usage(db, BILLS)] == [("a", 2), ("d", 2)]


def test_a_pair_logs_its_edits_in_one_row(db):
    for n in range(7):
        clauses = [f"Meter {n}-{m} is read every ten days." for m in range(200)]
        first = file(db, f"tariff {n}", *clauses)
        sealed = [f"{amended(clause)} Seal{n}x{m}" for m, clause in enumerate(clauses)]
        second = ingest(db, f"tariff {n}", body(*sealed))
        diff = partial(db.execute, "SELECT redline.diff(%s, %s)", [first, second])
        assert rows_touched(db, "^(records|totals|batches|digests)", diff) <= 10
    columns = "removed, inserted, document_count, first_document"
    assert rows(db, f"SELECT DISTINCT {columns} FROM redline.common_edits") == [
        ("ten", "twenty", 7, "tariff 0")
    ]


def test_a_horizon_in_the_future_is_refused(db):
    with pytest.raises(psycopg.Error, match="in the future"):
        db.execute("SELECT redline.compact(now() + '1 day')")


def test_one_tenants_questions_and_upkeep_do_not_read_anothers_log(db):
    ingest(db, "large", body(*(f"Meter {n} is read." for n in range(20_000))), tenant="other")
    for name in ("north", "south"):
        ingest(db, name, BILLS, tenant="own")
    db.execute("ANALYZE")
    for call in (
        "clause_usage_as_of('infinity', tenant => 'own')",
        "compact(now(), 'own')",
        "purge('north', 'retention', 'own')",
    ):
        assert rows_touched(db, "^records", partial(db.execute, f"SELECT redline.{call}")) <= 50
