from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import psycopg
import pytest
from psycopg.rows import dict_row

from engine_checks import document, prose

BEFORE = (
    "1. Deposits\n\nThe deposit is $40, paid to Acme.\n\n"
    "\f2. Appeals\n\nWrite to Acme.\n\nOld rule.\n"
)
AFTER = "1. Deposits\n\nThe deposit is $55, paid to Zenith.\n\n\f2. Appeals\n\nWrite to Zenith.\n"
RESULTS = ("pairs", "changes", "edits", "figure_changes")


def store(db, *bodies, name="tariff", tenant=None):
    query = "SELECT redline.ingest(%s, %s, tenant => %s) AS id"
    return [db.execute(query, [name, body, tenant]).fetchone()["id"] for body in bodies]


def diff(db, versions):
    return db.execute("SELECT * FROM redline.diff(%s, %s)", versions).fetchone()


def column(db, query):
    return [tuple(row.values()) for row in db.execute(query)]


def counts(db, *views):
    return [column(db, f"SELECT count(*) FROM redline.{view}")[0][0] for view in views]


def test_a_pair_commits_its_changes_with_an_audit_row_each(db):
    first, second = versions = store(db, BEFORE, AFTER)
    pair = diff(db, versions)
    assert (pair["status"], pair["change_count"], pair["degraded"]) == ("done", 3, False)
    ids = [f"CHG-{first}-{second}-00{n}" for n in (1, 2, 3)]
    query = "SELECT change_id, kind, section, before_page FROM redline.changes ORDER BY ordinal"
    assert column(db, query) == [
        (ids[0], "modified", "1. Deposits", 1),
        (ids[1], "modified", "2. Appeals", 2),
        (ids[2], "removed", "2. Appeals", 2),
    ]
    audited = "SELECT change_id FROM redline.audit_log WHERE event = 'change' ORDER BY sequence"
    assert column(db, audited) == [(change_id,) for change_id in ids]


def test_figures_and_recurring_edits_are_rows(db):
    diff(db, store(db, BEFORE, AFTER))
    figures = "SELECT old_value, new_value, difference FROM redline.figure_changes"
    assert column(db, figures) == [(Decimal(40), Decimal(55), Decimal(15))]
    recurring = "SELECT removed, inserted, occurrences FROM redline.recurring_edits"
    assert column(db, recurring) == [("Acme", "Zenith", 2)]


def test_fingerprints_are_the_same_within_a_document_across_two_and_for_strings(db):
    within = store(db, BEFORE, AFTER)
    across = store(db, BEFORE, name="one") + store(db, AFTER, name="two")
    query = "SELECT fingerprint FROM redline.changes WHERE pair_id = %s ORDER BY ordinal"
    prints = [db.execute(query, [diff(db, v)["pair_id"]]).fetchall() for v in (within, across)]
    loose = db.execute("SELECT fingerprint FROM redline.diff_text(%s, %s)", [BEFORE, AFTER])
    assert prints[0] == prints[1] == loose.fetchall()
    assert diff(db, across)["document"] == "two"


def test_equal_changes_have_different_fingerprints(db):
    before = document("Fee: $1", "Between.", "Fee: $1")
    rows = db.execute("SELECT * FROM redline.diff_text(%s, %s)", [before, before.replace("1", "2")])
    assert len({row["fingerprint"] for row in rows}) == 2


def test_diff_text_stores_nothing_and_gives_edits_as_json(db):
    with db.transaction():
        db.execute("SET TRANSACTION READ ONLY")
        (row,) = db.execute("SELECT * FROM redline.diff_text('Pay $4 now.', 'Pay $5 now.')")
    assert [(e["removed"], e["inserted"], e["after_start"]) for e in row["edits"]] == [
        ("$4", "$5", 4)
    ]


def test_ingest_and_diff_has_no_pair_for_a_first_version(db):
    query = "SELECT change_count FROM redline.ingest_and_diff('tariff', %s)"
    found = [
        db.execute(query, [body]).fetchone()["change_count"] for body in (BEFORE, AFTER, AFTER)
    ]
    assert found == [None, 3, 3]
    assert counts(db, "pairs") == [1]


def test_a_failure_after_the_changes_are_written_leaves_nothing(db):
    versions = store(db, BEFORE, AFTER)
    db.execute("ALTER TABLE redline_private.audit ADD CONSTRAINT injected CHECK (event <> 'done')")
    audit_rows = counts(db, "audit_log")
    with pytest.raises(psycopg.errors.CheckViolation):
        diff(db, versions)
    assert counts(db, *RESULTS, "audit_log") == [0, 0, 0, 0, *audit_rows]
    db.execute("ALTER TABLE redline_private.audit DROP CONSTRAINT injected")
    assert diff(db, versions)["change_count"] == 3


def test_two_connections_at_once_get_one_result(db, dsn):
    versions = store(db, BEFORE, AFTER)
    waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND pid = {}"
    with (
        psycopg.connect(dsn, autocommit=True, row_factory=dict_row) as other,
        ThreadPoolExecutor() as pool,
    ):
        with db.transaction():
            first = diff(db, versions)
            second = pool.submit(diff, other, versions)
            while not second.done() and column(db, waiting.format(other.info.backend_pid)) == [
                (0,)
            ]:
                pass
        assert second.result() == first
    assert counts(db, "pairs", "changes") == [1, 3]


@pytest.mark.parametrize(
    ("which", "sqlstate"), [("null", "RL001"), ("unknown", "RL006"), ("foreign", "RL006")]
)
def test_a_bad_id_is_refused(db, which, sqlstate):
    (own,), (foreign,) = store(db, BEFORE), store(db, AFTER, tenant="rival")
    with pytest.raises(psycopg.Error) as refusal:
        diff(db, [own, {"null": None, "unknown": 999, "foreign": foreign}[which]])
    assert refusal.value.sqlstate == sqlstate
    assert counts(db, "pairs") == [0]


def test_a_timeout_stops_the_engine_and_the_connection_goes_on(db):
    texts = [" ".join(prose(20_000, seed, words=3)).replace(". ", ".\n\n") for seed in (1, 2)]
    db.execute("SELECT * FROM redline.diff_text('a', 'b')")
    db.execute("SET statement_timeout = '100ms'")
    with pytest.raises(psycopg.errors.QueryCanceled):
        db.execute("SELECT count(*) FROM redline.diff_text(%s, %s)", texts)
    db.execute("RESET statement_timeout")
    assert diff(db, store(db, BEFORE, AFTER))["change_count"] == 3


def test_the_views_collapse_the_white_space_that_the_engine_does(db):
    spaces = [chr(code) for code in range(1, 0x3001) if chr(code).isspace()]
    text = "\u200b".join(f"a{space}b {space} c" for space in spaces)
    row = db.execute("SELECT redline_private.collapsed(%s)", [text]).fetchone()
    assert row == {"collapsed": " ".join(text.split())}
