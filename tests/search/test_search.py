"""A search gives the same hits before and after indexing."""

import json

import pytest

from queries import column, rows, value
from trust.workload import call, refused

OLD = "Section 1. Billing\n\nA late\nfee of $2 shall be added.\n\nThe fee is never late.\n"
NEW = "Section 1. Billing\n\nLate-fees of $3 shall not be added.\n\nThe fee is never late.\n"


def file(db, text, document="tariff", **particulars):
    return call(db, "ingest_and_diff", None, document, text, **particulars)[0]


def found(db, query):
    """(change or None, side, version) of each hit, which indexing must not alter."""
    unindexed = call(db, "search", None, query)
    with db.transaction(force_rollback=True):
        call(db, "index_for_search", None)
        assert call(db, "index_for_search", None) == [{"index_for_search": 0}]
        assert call(db, "search", None, query) == unindexed
    return {(hit["change_id"], hit["side"], hit["version_id"]) for hit in unindexed}


def test_the_syntax_of_a_query(db):
    file(db, OLD), file(db, NEW)
    change, passage = "CHG-1-2-001", (None, None, 2)

    for query in ('"late fee"', "“late fee”", "late-fee", '"LATE FEES"'):
        assert found(db, query) == {(change, "both", 2), passage}
    assert len(call(db, "search", None, "late fee")) == 3
    assert found(db, '"shall not"') == {(change, "after", 2), passage}
    assert found(db, "added -not") == {(change, "before", 1)}
    assert found(db, "billing or unicorn") == {passage}
    assert found(db, '"fee late"') == found(db, "'); DROP TABLE x; --") == set()
    for query in (None, " ", '""', "a " * 600):
        with refused("RL001"):
            call(db, "search", None, query)


def test_a_hit_cites_its_text_and_the_best_comes_first(db):
    text = "One deposit.\n\nA deposit, a deposit and a third deposit.\n"
    file(db, text)
    first, second = call(db, "search", None, "deposit")

    assert text[first["start_offset"] : first["end_offset"]].startswith("A deposit, a")
    assert second["snippet"] == "One «deposit»."
    assert call(db, "search", None, "deposit", 1) == [first]


@pytest.mark.parametrize(
    "text",
    [
        "The <late fee> applies.",
        "The penalty/late fee applies.",
        "The la\u00adte ｆｅｅ applies.",
        "The tenant pays the late\n\nPage 1 of 2\n\f\nfee and then the rent.\n\nPage 2 of 2\n",
    ],
)
def test_typography_does_not_hide_a_phrase(db, text):
    file(db, text)
    assert found(db, '"late fee"') == {(None, None, 1)}


def test_a_phrase_is_found_at_every_depth_of_a_long_text(db):
    query = """
    SELECT count(*) FROM generate_series(0, 40000, 997) AS n WHERE NOT EXISTS (
        SELECT FROM redline_private.lexemes(repeat('a ', n) || 'late fee ' || repeat('b ', n % 700))
        WHERE lexemes @@ redline_private.search_query('"late fee"'))"""
    assert value(db, query) == 0


def test_the_index_follows_versions_withdrawals_and_rediffs(db):
    file(db, OLD)
    call(db, "index_for_search", None)
    file(db, NEW)
    assert found(db, "never") == {(None, None, 2)}

    call(db, "index_for_search", None)
    call(db, "rediff", None, "tariff")
    assert found(db, "not") == {("CHG-1-2-001-r2", "after", 2), (None, None, 2)}

    call(db, "withdraw", None, 2, "a slip")
    assert found(db, '"late fee"') == {(None, None, 1)}
    call(db, "index_for_search", None)
    db.execute("SELECT redline.clear_search_index()")
    assert found(db, '"late fee"') == {(None, None, 1)}


def fill_index(db, tenant, count):
    query = """
        INSERT INTO redline_private.change_index
        SELECT %s, 0, n, 'after', 0, 'filler' FROM generate_series(1, %s::integer) AS n"""
    db.execute(query, (tenant, count))


def become_reader(db, tenant):
    db.execute("CREATE ROLE searcher")
    db.execute("SELECT redline.grant_access('searcher', 'reader', %s)", (tenant,))
    db.execute("SET LOCAL ROLE searcher")


def test_a_reader_is_served_by_the_index_and_sees_only_its_tenant(db):
    for tenant in ("acme", "zenith"):
        for text in (OLD, NEW):
            call(db, "ingest_and_diff", tenant, "tariff", text)
    db.execute("CALL redline.work()")
    scans = "SELECT pg_stat_get_xact_numscans('redline_private.changes_by_lexeme'::regclass)"
    with db.transaction(force_rollback=True):
        fill_index(db, "acme", 5000)
        db.execute("SELECT gin_clean_pending_list('redline_private.changes_by_lexeme')")
        db.execute("ANALYZE redline_private.change_index")
        become_reader(db, "acme")
        before = value(db, scans)

        assert column(db, "SELECT tenant FROM redline.search('not')") == ["acme"] * 2
        assert value(db, scans) > before


def test_a_search_without_statistics_reads_no_key_of_the_index(db):
    file(db, OLD), file(db, NEW)
    db.execute("CALL redline.work()")
    read = "SELECT pg_stat_get_xact_tuples_returned('redline_private.change_index_pkey'::regclass)"
    with db.transaction(force_rollback=True):
        fill_index(db, "default", 20000)
        become_reader(db, "default")
        before = value(db, read)

        assert len(column(db, "SELECT tenant FROM redline.search('not')")) == 2
        assert value(db, read) == before


def test_a_watch_takes_a_phrase(db):
    hits = "SELECT change_id, side FROM redline.watch_hits"
    for text in ('"late fee"', '"Fee" means a charge.', "late fee"):
        call(db, "watch", None, text)
    assert column(db, "SELECT clause FROM redline.watches WHERE is_phrase") == ['"late fee"']
    db.execute("LISTEN redline_watch")
    file(db, OLD), file(db, NEW)

    assert rows(db, hits) == [{"change_id": "CHG-1-2-001", "side": "both"}]
    call(db, "index_for_search", None)
    assert rows(db, hits) == [{"change_id": "CHG-1-2-001", "side": "both"}]
    assert [note.channel for note in db.notifies(timeout=0)] == ["redline_watch"]
    assert call(db, "unwatch", None, '"late fee"') == [{"unwatch": True}]
    assert rows(db, hits) == []


def test_the_command_indexes_and_says_when_it_stops_short(db, cli):
    file(db, OLD), file(db, NEW)
    shown = cli("search", '"late fee"')
    limited = cli("search", "fee", "--limit", 1, "--format", "json")

    assert "tariff, CHG-1-2-001 (old and new text), page 1, Section 1. Billing" in shown.stdout
    assert len(json.loads(limited.stdout)) == 1
    assert "more than 1 hits" in limited.stderr
    assert value(db, "SELECT unindexed_pairs FROM redline.metrics") == 0
