"""Storage is append-only, and `verify` finds what a superuser did to it all the same."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from queries import connect, rows, value
from trust.workload import call, populate, problems, refused, store_history

FIRST = "ctid = (SELECT min(ctid) FROM {table})"
TAMPERING = [
    ("change_missing", f"DELETE FROM changes WHERE {FIRST}"),
    ("change_altered", "UPDATE changes SET edits = edits[2:]"),
    ("change_altered", "UPDATE changes SET figures = NULL"),
    ("summary_altered", "UPDATE changes SET fold = 'repeated'"),
    ("pair_altered", "UPDATE pairs SET finished_at = finished_at - interval '1 day'"),
    ("pair_altered", "UPDATE pairs SET markup_change_count = 0"),
    ("passage_missing", f"DELETE FROM passages WHERE {FIRST}"),
    ("version_missing", f"DELETE FROM versions WHERE {FIRST}"),
    ("version_altered", f"DELETE FROM placements WHERE {FIRST}"),
    ("pair_missing", f"DELETE FROM pairs WHERE {FIRST}"),
    ("document_missing", "DELETE FROM documents"),
    ("audit_missing", "DELETE FROM audit WHERE sequence = 1"),
    ("audit_missing", "DELETE FROM audit WHERE event = 'change'"),
    ("audit_missing", "DELETE FROM audit WHERE sequence = (SELECT max(sequence) FROM audit)"),
    ("audit_missing", "TRUNCATE audit"),
    ("audit_altered", "UPDATE audit SET event = 'purge', detail = '[]' WHERE sequence = 1"),
    ("audit_altered", "UPDATE documents SET audit_count = audit_count - 1"),
    ("document_altered", "UPDATE documents SET name = 'another'"),
    ("document_altered", "UPDATE documents SET proceeding = NULL"),
    ("pair_altered", "UPDATE pairs SET status = 'failed', change_count = NULL"),
    ("pair_altered", "UPDATE pairs SET change_count = 0"),
    ("pair_altered", "UPDATE pairs SET superseded = true"),
    ("version_altered", "UPDATE placements SET withdrawn_at = now()"),
    ("version_altered", "UPDATE placements SET sort_date = sort_date + 1"),
    ("version_altered", "UPDATE placements SET previous_version = NULL"),
    ("review_altered", "UPDATE reviews SET status = 'accepted'"),
    ("review_altered", "DELETE FROM reviews"),
    ("citation_wrong", "UPDATE changes SET after_text = 'x' WHERE kind = 'removed'"),
    ("citation_wrong", "UPDATE changes SET before_text = NULL"),
    ("change_altered", "INSERT INTO changes VALUES ('default', 1, 99, 'CHG', '', 'added', '')"),
    ("passage_altered", "UPDATE passages SET ignored = '{0, 3, 0}' WHERE passage_id = 1"),
]
ALTERATIONS = {
    "text": "coalesce({}, '') || 'x'",
    "bytea": "coalesce({}, '') || 'xxxx'",  # Some hold 32-bit integers.
    "jsonb": "'[]'",
    "text[]": "'{{x}}'",
    "integer[]": "'{{0, 1, 0}}'",
    "bytea[]": "'{{x}}'",
    "boolean": "NOT {}",
    "redline_private.edit[]": "array_append({}, NULL)",
    "redline_private.figure[]": "array_append({}, NULL)",
    "date": "coalesce({}, '2000-01-01') + 1",
    "timestamp with time zone": "{} + interval '1 microsecond'",
    **dict.fromkeys(("smallint", "integer", "bigint"), "coalesce({}, 0) + 1000"),
    **dict.fromkeys(("numeric", "double precision"), "coalesce({}, 0) + 1000"),
}
COLUMNS = """
SELECT attname, format_type(atttypid, NULL) AS type FROM pg_attribute
WHERE attrelid = %s::regclass AND attnum > 0 AND attgenerated = ''
    AND NOT attisdropped
"""


def found_after(db, statement):
    with db.transaction(force_rollback=True):
        db.execute("SET LOCAL session_replication_role = replica")  # It switches off triggers.
        db.execute("SET LOCAL search_path = redline_private")
        db.execute(statement)
        return problems(db)


def test_sound_storage_has_no_problems_in_any_session(db):
    versions = populate(db)["versions"]
    call(db, "withdraw", None, versions[1], "filed by mistake")
    paged = [
        f"Head\n\n{word} one.\n\n1\n\fHead\n\nTwo.\n\n2\n\fHead\n\nEnd.\n\n3\n" for word in "AB"
    ]
    store_history(db, document="paged", texts=paged)
    db.execute("SET DateStyle = 'SQL, DMY'; SET TimeZone = 'Asia/Kolkata'")
    db.execute("SET extra_float_digits = -5; SET bytea_output = escape")

    assert call(db, "verify", None) == []


def test_a_superusers_slip_is_refused(db):
    store_history(db)
    for table in ("versions", "passages", "changes", "audit"):
        for statement in ("UPDATE {} SET tenant = 'x'", "DELETE FROM {}", "TRUNCATE {} CASCADE"):
            with refused("RL305"):
                db.execute(statement.format(f"redline_private.{table}"))
    for statement in ("UPDATE {} SET change_count = 0", "DELETE FROM {}"):
        with refused("RL305"):
            db.execute(statement.format("redline_private.pairs"))


def test_tampering_is_named(db):
    first, second, _ = store_history(db)
    call(db, "review", None, f"CHG-{first}-{second}-001", "flagged")
    for problem, statement in TAMPERING:
        table = statement.removeprefix("DELETE FROM ").split()[0]
        assert problem in found_after(db, statement.replace("{table}", table)), statement


@pytest.mark.parametrize("table", ["versions", "passages", "changes", "audit"])
def test_no_column_can_be_altered_unseen(db, table):
    store_history(db)
    unseen = []
    for row in rows(db, COLUMNS, f"redline_private.{table}"):
        name = row["attname"]
        altered = ALTERATIONS[row["type"]].format(name)
        where = FIRST.format(table=table)
        if not found_after(db, f"UPDATE {table} SET {name} = {altered} WHERE {where}"):
            unseen.append(name)

    assert unseen == []


@pytest.mark.parametrize("part", ["edit", "figure"])
def test_no_field_of_an_edit_or_figure_can_be_altered_unseen(db, part):
    store_history(db)
    unseen = []
    for row in rows(db, COLUMNS, f"redline_private.{part}"):
        name = row["attname"]
        altered = ALTERATIONS[row["type"]].format(f"({part}s[1]).{name}")
        update = f"UPDATE changes SET {part}s[1].{name} = {altered} WHERE figures IS NOT NULL"
        if not found_after(db, update):
            unseen.append(name)

    assert unseen == []


def test_a_kept_head_shows_a_chain_that_was_cut_back(db):
    first, second, _ = store_history(db)
    count, old_head = rows(db, "SELECT audit_count, chain_head FROM redline.documents")[0].values()
    call(db, "review", None, f"CHG-{first}-{second}-001", "flagged")
    kept = value(db, "SELECT chain_head FROM redline.documents")
    assert call(db, "verify", None, "tariff", old_head) == []

    db.execute("SET session_replication_role = replica")
    db.execute("DELETE FROM redline_private.reviews")
    db.execute("DELETE FROM redline_private.audit WHERE sequence > %s", [count])
    db.execute(
        "UPDATE redline_private.documents SET audit_count = %s, chain_head = decode(%s, 'hex')",
        (count, old_head),
    )

    assert problems(db) == set()
    assert [row["problem"] for row in call(db, "verify", None, "tariff", kept)] == ["head_missing"]


def test_writers_at_once_keep_one_chain_and_verify_sees_it_whole(db, dsn):
    def write(number):
        with connect(dsn) as connection:
            for step in range(5):
                call(connection, "ingest_and_diff", None, "a", f"The fee is ${number}{step}.")

    with ThreadPoolExecutor(3) as pool:
        writers = [pool.submit(write, number) for number in (1, 2, 3)]
        while not all(writer.done() for writer in writers):
            assert problems(db) == set()
    for writer in writers:
        writer.result()

    assert problems(db) == set()
    assert value(db, "SELECT version_count FROM redline.documents") == 15


def test_bad_arguments(db):
    store_history(db)
    for sqlstate, *arguments in (
        ("RL006", "absent"),
        ("RL001", "tariff", "abc"),
        ("RL001", None, "a" * 64),
    ):
        with refused(sqlstate):
            call(db, "verify", None, *arguments)


def test_the_command_checks_every_tenant(db, cli):
    for tenant in ("default", "acme"):
        first, second, _ = store_history(db, tenant)
    sound = cli("verify")
    db.execute("SET session_replication_role = replica")
    db.execute(
        "DELETE FROM redline_private.changes WHERE change_id = %s",
        [change_id := f"CHG-{first}-{second}-002"],
    )
    damaged, as_json = cli("verify"), cli("verify", "tariff", "--tenant=acme", "--format=json")

    assert (sound.returncode, sound.stdout) == (0, "Checked 2 documents: no problems.\n")
    assert (damaged.returncode, as_json.returncode) == (2, 2)
    assert f"change_missing  {change_id} is missing" in damaged.stdout
    assert [row["change_id"] for row in json.loads(as_json.stdout)] == [change_id]
