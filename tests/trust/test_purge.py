"""A purge deletes a document for good, and leaves a record."""

import subprocess

from pgredline.ingest.storing import store_reading
from pgredline.readers import read_bytes
from queries import column, rows, value
from trust.workload import (
    TEXTS,
    call,
    contents,
    populate,
    problems,
    refused,
    store_files,
    store_history,
    tenant_tables,
)

PORTFOLIO = "SELECT clause, document_count FROM redline.clause_usage WHERE tenant = %s ORDER BY 1"
# Their rows belong to a tenant as a whole, or are sums from which a purge retracts.
NOT_OF_A_DOCUMENT = {
    "access",
    "access_log",
    "tracked_tables",
    "files",  # by forget_files, because documents share them
    "poll_runs",
    "totals",
    "batches",
    "watches",
    "watched_keys",
    "horizons",
}


def test_every_table_is_purged_or_is_known_not_to_need_it(db):
    purged = {text.split()[2] for text in column(db, "SELECT redline_private.purge_statements()")}
    others = {name.removeprefix("redline_private.") for name in set(tenant_tables(db)) - purged}

    assert others == NOT_OF_A_DOCUMENT | {"documents", "audit", "records"}


def test_nothing_of_the_text_is_left_and_nothing_else_is_lost(db, dsn, cluster):
    populate(db, "zenith")
    populate(db, "acme", "confidential")
    zenith = [f"(SELECT * FROM {name} WHERE tenant = 'zenith')" for name in tenant_tables(db)]
    before = contents(db, zenith)

    def dump():
        return subprocess.check_output([cluster.bin / "pg_dump", "--data-only", dsn], text=True)

    assert "confidential" in dump()
    call(db, "purge", "acme", "tariff", "seven years are up")

    assert "confidential" not in dump()
    assert contents(db, zenith) == before
    assert problems(db, "acme") == set()
    assert column(db, "SELECT document FROM redline.pairs WHERE tenant = 'acme'") == ["other"] * 2
    assert column(db, "SELECT tenant_name FROM redline_private.jobs") == ["zenith"]
    store_history(db, "fresh", "other", "other", TEXTS[:2])
    assert rows(db, PORTFOLIO, "acme") == rows(db, PORTFOLIO, "fresh")


def test_findings_go_and_a_file_goes_with_the_last_document_that_has_it(db):
    pair = store_files(db, "default")
    shared = call(db, "file", None, pair["after_version"])[0]["file"]
    copy = store_reading(db, "copy", read_bytes(shared, "copy.html"))
    call(db, "submit_file", None, "schedule", "next.txt", b"Next.")
    call(db, "index_for_search", None)
    call(db, "purge", None, "schedule", "retention")

    assert column(db, "SELECT content FROM redline_private.files") == [shared]
    assert call(db, "file", None, copy) == [{"file": shared}]
    call(db, "purge", None, "copy", "retention")
    left = {name.split(".")[1] for name, stored in contents(db).items() if stored}
    assert left - {"totals", "batches"} == {"documents", "audit", "settings", "alembic_version"}


def test_the_record_continues_the_chain(db):
    across = populate(db)["across"]
    head = value(db, "SELECT chain_head FROM redline.documents WHERE document = 'tariff'")
    (entry,) = call(db, "purge", None, "tariff", "seven years are up")

    assert rows(db, "SELECT * FROM redline.audit_log WHERE document = 'tariff'") == [entry]
    assert (entry["event"], entry["actor"]) == ("purge", "postgres")
    assert entry["detail"].items() >= {"reason": "seven years are up", "versions": 3}.items()
    assert call(db, "verify", None, "tariff", head) == []
    assert across in column(
        db,
        "SELECT pair_id FROM redline.audit_log WHERE event = 'purge_pair' AND document = 'other'",
    )


def test_the_name_can_be_used_again_but_no_id(db):
    seen = set()
    for _ in range(2):
        store_history(db)
        ids = set(column(db, "SELECT change_id FROM redline.changes"))
        assert ids
        assert not ids & seen
        assert problems(db) == set()
        seen |= ids
        call(db, "purge", None, "tariff", "retention")

    assert column(db, "SELECT event FROM redline.audit_log") == ["purge", "purge"]
    assert problems(db) == set()


def test_it_needs_a_document_and_a_reason(db):
    store_history(db)
    for sqlstate, *arguments in (
        ("RL006", "absent", "why"),
        ("RL001", "tariff", " "),
        ("RL001", None, "why"),
    ):
        with refused(sqlstate):
            call(db, "purge", None, *arguments)


def test_the_command_wants_confirmation(db, cli):
    store_history(db)
    unconfirmed = cli("purge", "tariff", "--reason", "retention", stdin=subprocess.DEVNULL)
    assert (unconfirmed.returncode, value(db, "SELECT count(*) FROM redline.versions")) == (2, 3)

    confirmed = cli("purge", "tariff", "--reason", "retention", "--yes")
    assert "Versions deleted: 3; pairs: 2." in confirmed.stdout, confirmed.stderr
    assert value(db, "SELECT count(*) FROM redline.versions") == 0
