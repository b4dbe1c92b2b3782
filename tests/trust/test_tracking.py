"""A user's table gets a history, and its application is none the wiser."""

import pytest
from psycopg import sql

from queries import column, connect, rows, value
from trust.workload import call, problems, refused

HISTORY = """
SELECT redline.body(version_id, tenant) FROM redline.versions WHERE document = %s ORDER BY position
"""
ATTENTION = "SELECT document, reason FROM redline.attention"


@pytest.fixture
def terms(db):
    db.execute("""
        CREATE TABLE terms (id integer PRIMARY KEY, note text, "The body" text);
        INSERT INTO terms VALUES (1, NULL, 'The fee is $5.'), (2, NULL, 'Pay monthly.')""")
    assert call(db, "track", "acme", "terms", "id", "The body") == [{"track": 2}]


def write(connection, key, body):
    connection.execute('UPDATE terms SET "The body" = %s WHERE id = %s', (body, key))


def attention(db):
    return {row["document"]: row["reason"] for row in rows(db, ATTENTION)}


def test_an_application_with_no_access_writes_the_history(db, terms, login):
    application = login()
    db.execute(sql.SQL("GRANT ALL ON terms TO {}").format(sql.Identifier(application.info.user)))
    for body in ("The fee is $6.", "The fee is $6.", "The fee is $5."):
        write(application, 1, body)
    application.execute("UPDATE terms SET note = 'seen'; DELETE FROM terms WHERE id = 2")
    with application.transaction(force_rollback=True):
        write(application, 1, "Never committed.")

    assert column(db, HISTORY, "terms/1") == ["The fee is $5.", "The fee is $6.", "The fee is $5."]
    assert column(db, HISTORY, "terms/2") == ["Pay monthly."]
    assert column(db, "SELECT status FROM redline.pairs") == ["queued"] * 2
    assert application.info.user in column(db, "SELECT actor FROM redline.audit_log")
    db.execute("CALL redline.work()")
    assert column(db, "SELECT change_count FROM redline.pairs") == [1, 1]
    assert problems(db, "acme") == set()


def test_a_bad_body_is_listed_until_it_is_mended(db, terms):
    db.execute("SELECT redline.configure('max_version_characters', 50)")
    db.execute(
        "INSERT INTO terms VALUES (3, NULL, NULL), (4, NULL, ' '), (5, NULL, repeat('a ', 30))"
    )
    write(db, 1, None)
    reasons = attention(db)

    assert value(db, "SELECT count(*) FROM terms") == 5
    assert reasons["terms/1"] == reasons["terms/3"] == "the body is NULL"
    assert reasons["terms/4"].endswith("has no words")
    assert "over the limit of 50" in reasons["terms/5"]
    db.execute("""UPDATE terms SET "The body" = 'The fee is $5.'""")
    assert attention(db) == {}


def test_a_passing_error_fails_the_write_and_leaves_no_gap(db, dsn, terms):
    db.execute("SET lock_timeout = 20")
    with connect(dsn) as other, other.transaction(), refused("55P03"):
        other.execute("SELECT FROM redline_private.documents FOR UPDATE")
        write(db, 1, "The fee is $6.")

    assert attention(db) == {}


def test_renames_and_other_triggers_are_followed(db, terms):
    db.execute("""
        CREATE FUNCTION sign() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN NEW.text := NEW.text || ' Signed.'; RETURN NEW; END $$;
        CREATE TRIGGER sign BEFORE UPDATE ON terms FOR EACH ROW EXECUTE FUNCTION sign();
        ALTER TABLE terms RENAME "The body" TO text; ALTER TABLE terms RENAME TO conditions;
        UPDATE conditions SET note = 'x' WHERE id = 2""")

    assert column(db, HISTORY, "terms/2") == ["Pay monthly.", "Pay monthly. Signed."]
    assert rows(db, "SELECT source, body_column FROM redline.tracked_tables") == [
        {"source": "conditions", "body_column": "text"}
    ]


def test_partitions_and_odd_keys(db):
    db.execute("""
        CREATE SCHEMA app; CREATE TABLE app.notes (day date, body varchar) PARTITION BY LIST (day);
        CREATE TABLE app.rest PARTITION OF app.notes DEFAULT; SET DateStyle = 'German';
        INSERT INTO app.notes VALUES ('2030-01-02', 'One.'), (NULL, 'Lost.');
        SELECT redline.track('app.notes', 'day', 'body');
        UPDATE app.notes SET body = 'Two.'""")

    assert column(db, HISTORY, "app.notes/2030-01-02") == ["One.", "Two."]
    assert attention(db) == {"app.notes/": "the key is NULL"}


def test_untracking_keeps_the_history_and_tracking_again_catches_up(db, terms):
    assert [value(db, "SELECT redline.untrack('terms')") for _ in range(2)] == [True, False]
    write(db, 1, "The fee is $7.")
    assert column(db, HISTORY, "terms/1") == ["The fee is $5."]

    for _ in range(2):
        call(db, "track", "acme", "terms", "id", "The body")
    assert column(db, HISTORY, "terms/1") == ["The fee is $5.", "The fee is $7."]


def test_what_cannot_be_tracked_is_refused(db, terms, login):
    db.execute("""
        CREATE TABLE twins AS VALUES (1, 'a', 'a'::bytea), (1, 'b', 'b');
        CREATE VIEW seen AS TABLE terms""")
    for message, *arguments in (
        ("several rows", "twins", "column1", "column2"),
        ("of text", "twins", "column2", "column3"),
        ("of text", "twins", "absent", "column2"),
        ("not a table", "seen", "id", "note"),
        ("tracked already", "terms", "id", "note"),
        ("is NULL", None, "id", "note"),
    ):
        with refused("RL001") as caught:
            call(db, "track", "acme", *arguments)
        assert message in str(caught.value)
    with refused("42501"):
        call(login(acme="writer"), "untrack", "acme", "terms")
    assert column(db, "SELECT source FROM redline.tracked_tables") == ["terms"]


def test_a_writer_tracks_its_own_table_and_an_unregistered_one_stores_nothing(db, login):
    writer = login(acme="writer")
    db.execute("GRANT CREATE ON SCHEMA public TO PUBLIC")
    writer.execute("""
        CREATE TABLE own AS VALUES (1, 'One.'); CREATE TABLE stray AS TABLE own;
        SELECT redline.track('own', 'column1', 'column2');
        CREATE TRIGGER t AFTER UPDATE ON stray FOR EACH ROW EXECUTE FUNCTION redline.track_row();
        UPDATE stray SET column2 = 'Two.'""")

    assert column(writer, "SELECT document FROM redline.versions") == ["own/1"]


def test_one_bad_row_need_not_abort_a_query_over_diff_text(db):
    db.execute("SELECT redline.configure('max_version_characters', 50)")
    query = """
    SELECT kind, section FROM unnest(ARRAY['It is $6.', NULL, ' ', repeat('a ', 30)]) AS body,
    LATERAL redline.diff_text('It is $5.', body, %s)"""
    changes = rows(db, query, '{"report_refusals": true}')

    assert [change["kind"] for change in changes] == ["modified", *["refused"] * 3]
    assert changes[2]["section"] == "the after text has no words"
    for sqlstate, options in (("RL001", None), ("RL002", '{"report_refusals": 1}')):
        with refused(sqlstate):
            rows(db, query, options)
