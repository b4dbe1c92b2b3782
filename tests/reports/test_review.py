import uuid

import psycopg
import pytest

from report_samples import AFTER


def review(db, *arguments):
    marks = ", ".join(["%s"] * len(arguments))
    return db.execute(f"SELECT * FROM redline.review({marks})", arguments).fetchone()


def statuses(db):
    query = "SELECT * FROM redline.changes WHERE is_current AND review_status <> 'unreviewed'"
    return {row["change_id"]: row["review_status"] for row in db.execute(query)}


def audited(db):
    query = "SELECT change_id, actor, detail - 'reviewed_at' FROM redline.audit_log"
    rows = db.execute(f"{query} WHERE event = 'review' ORDER BY sequence")
    return [tuple(row.values()) for row in rows]


def test_the_latest_review_shows_and_each_is_audited_once(db, tariff):
    review(db, "CHG-1-2-002", "flagged", "Why?")
    returned = review(db, "CHG-1-2-002", "accepted")

    assert review(db, "CHG-1-2-002", "accepted") == returned
    assert (returned["reviewed_by"], returned["review_note"]) == ("postgres", None)
    assert statuses(db) == {"CHG-1-2-002": "accepted"}
    assert audited(db) == [
        ("CHG-1-2-002", "postgres", {"status": "flagged", "note": "Why?"}),
        ("CHG-1-2-002", "postgres", {"status": "accepted", "note": None}),
    ]
    review(db, "CHG-1-2-002", "unreviewed")
    assert statuses(db) == {}
    assert db.execute("SELECT * FROM redline.verify()").fetchall() == []


@pytest.mark.parametrize(
    ("arguments", "sqlstate"),
    [
        (("CHG-1-2-099", "accepted"), "RL006"),
        (("CHG-1-2-001", "accepted", None, "another tenant"), "RL006"),
        (("CHG-1-2-001", "approved"), "RL001"),
        (("CHG-1-2-001", None), "RL001"),
        (("CHG-1-2-001", "flagged", "x" * 10_001), "RL004"),
    ],
)
def test_a_bad_review_is_refused(db, tariff, arguments, sqlstate):
    with pytest.raises(psycopg.Error) as refusal:
        review(db, *arguments)

    assert refusal.value.sqlstate == sqlstate and refusal.value.diag.message_hint


def test_a_writer_reviews_in_its_own_name_and_a_reader_only_sees_it(db, tariff):
    writer, reader = (f"{level}_{uuid.uuid4().hex}" for level in ("writer", "reader"))
    for role in (writer, reader):
        db.execute(f"CREATE ROLE {role}")
        db.execute("SELECT redline.grant_access(%s, %s)", (role, role[:6]))

    db.execute(f"SET ROLE {writer}")
    assert review(db, "CHG-1-2-001", "accepted")["reviewed_by"] == writer
    db.execute(f"SET ROLE {reader}")
    assert statuses(db) == {"CHG-1-2-001": "accepted"}
    with pytest.raises(psycopg.Error, match="not a writer"):
        review(db, "CHG-1-2-001", "flagged")


def test_a_review_carries_over_a_rediff_only_to_the_same_change_in_the_same_place(db, tariff):
    with db.transaction():
        # As an older engine might have left them: one cited elsewhere, one with other text.
        db.execute("SET LOCAL session_replication_role = replica")
        db.execute("UPDATE redline_private.changes SET after_start = 0 WHERE ordinal = 2")
        db.execute("UPDATE redline_private.changes SET fingerprint = 'other' WHERE ordinal = 4")
    for ordinal in (1, 2, 3, 4):
        review(db, f"CHG-1-2-00{ordinal}", "accepted")
    db.execute("SELECT redline.rediff('tariff')")

    assert statuses(db) == {"CHG-1-2-001-r2": "accepted", "CHG-1-2-003-r2": "accepted"}
    with pytest.raises(psycopg.Error, match="no longer current"):
        review(db, "CHG-1-2-002", "flagged")


def test_a_review_does_not_reach_the_same_change_in_another_pair(db, tariff):
    db.execute("SELECT redline.diff(1, redline.ingest('tariff', %s, 'refiled'))", [AFTER])
    review(db, "CHG-1-2-001", "accepted")

    assert statuses(db) == {"CHG-1-2-001": "accepted"}


def test_the_command_reviews_all_or_none(cli, db, tariff):
    failed = cli("review", "CHG-1-2-001", "CHG-1-2-099", "--status", "accepted")
    assert (failed.returncode, failed.stdout, statuses(db)) == (2, "", {})

    done = cli("review", "CHG-1-2-001", "CHG-1-2-003", "--status", "flagged", "--note", "Check")
    assert done.stdout == "CHG-1-2-001 flagged\nCHG-1-2-003 flagged\n"
    assert [detail["note"] for _, _, detail in audited(db)] == ["Check", "Check"]
