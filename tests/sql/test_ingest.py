import hashlib

import psycopg
import pytest

from engine_checks import document, prose
from queries import value

BODY = (
    "Rule 1. Bills\r\n\r\nBills are   monthly. 🟥 '); %s $$\n\n\fRule 2. Fees\n\nFees are $4.\n \n"
)


def ingest(db, body, **named):
    named = {"document": "tariff", "body": body} | named
    arguments = ", ".join(f"{name} => %({name})s" for name in named)
    return db.execute(f"SELECT redline.ingest({arguments}) AS id", named).fetchone()["id"]


def count(db, table):
    return db.execute(f"SELECT count(*) FROM {table}").fetchone()["count"]


def test_the_body_comes_back_exactly_and_its_passages_tile_it(db):
    version = ingest(db, BODY)
    assert db.execute("SELECT redline.body(%s)", [version]).fetchone()["body"] == BODY
    rows = db.execute("SELECT * FROM redline.passages ORDER BY ordinal").fetchall()
    assert "".join(row["text"] for row in rows) == BODY
    assert all(BODY[row["start_offset"] : row["end_offset"]] == row["text"] for row in rows)
    assert (rows[-1]["page"], rows[-1]["section"]) == (2, "Rule 2. Fees")
    stored = db.execute("SELECT characters, body_sha256 FROM redline.versions").fetchone()
    assert stored == {
        "characters": len(BODY),
        "body_sha256": hashlib.sha256(BODY.encode()).hexdigest(),
    }


def test_repeating_a_load_gives_the_same_ids_and_no_rows(db):
    def load():
        return [ingest(db, "One.", label="a"), ingest(db, "Two.", label="b"), ingest(db, "Two.")]

    ids = load()
    rows = count(db, "redline.audit_log")
    assert ids[1] == ids[2] != ids[0]
    assert load() == ids
    assert (count(db, "redline.versions"), count(db, "redline.audit_log")) == (2, rows)


def test_a_return_to_earlier_text_is_a_new_version(db):
    assert len({ingest(db, body) for body in ("One.", "Two.", "One.")}) == 3


def test_a_passage_is_stored_once_and_its_other_settings_share_its_hash(db):
    paragraphs = prose(50)
    ingest(db, document(*paragraphs, *paragraphs, "End."))
    ingest(db, document(paragraphs[0].replace(" ", "  "), *paragraphs[1:], "End."))
    assert value(db, "SELECT sum(length(raw_hash)) / 16 FROM redline_private.passages") == 52
    assert value(db, "SELECT count(DISTINCT norm_hash) FROM redline.passages") == 51


def test_a_dated_text_repeats_only_a_version_of_its_own_place(db):
    filings = [("B.", "2021-01-01"), ("A.", "2022-01-01"), ("A.", "2020-01-01")]
    ids = [ingest(db, body, filed_on=day) for body, day in filings]
    assert len(set(ids)) == 3
    assert [ingest(db, body, filed_on=day) for body, day in filings] == ids


def test_a_late_filing_is_kept_though_it_equals_the_one_before_it(db):
    filings = [("A.", "2020-01-01"), ("B.", "2023-01-01"), ("A.", "2022-01-01")]
    assert len({ingest(db, body, filed_on=day) for body, day in filings}) == 3
    assert ingest(db, "B.", filed_on="2024-01-01") == ingest(db, "B.", filed_on="2023-01-01")


def test_a_repeat_with_other_metadata_is_noted_once(db):
    warnings = []
    db.add_notice_handler(lambda notice: warnings.append(notice.message_primary))
    assert len({ingest(db, "One.", metadata=f'{{"n": {n}}}') for n in (1, 1, 2, 2)}) == 1
    noted = value(db, "SELECT detail FROM redline.audit_log WHERE event = 'metadata'")
    assert (noted, len(warnings)) == ({"metadata": {"n": 2}}, 2)


@pytest.mark.parametrize("body", ["'Words.'::bytea::text", "encode(repeat('z', 99)::bytea, 'hex')"])
def test_bytes_that_were_cast_to_text_get_a_warning(db, body):
    db.execute(f"SELECT redline.ingest('tariff', {body})")
    assert "hex-encoded" in value(db, "SELECT warnings FROM redline.versions")


@pytest.mark.parametrize(
    ("arguments", "sqlstate", "words"),
    [
        ({"body": None}, "RL001", '"body" is NULL'),
        ({"body": "x", "document": None}, "RL001", '"document" is NULL'),
        ({"body": "x", "document": " "}, "RL001", "blank"),
        ({"body": "x", "label": "v" * 501}, "RL001", "too long"),
        ({"body": "x", "options": '{"colour": 1}'}, "RL002", '"colour"'),
        ({"body": "x", "options": "[]"}, "RL002", "JSON object"),
        ({"body": "x", "options": '{"headings": [1]}'}, "RL002", "wrong type"),
        ({"body": " \f\n- \f"}, "RL003", "no words"),
        ({"body": "x" * 1001}, "RL004", "over the limit of 1000"),
        ({"body": "Other.", "label": "first"}, "RL005", 'labelled "first"'),
    ],
)
def test_bad_input_is_refused_by_name_and_stores_nothing(db, arguments, sqlstate, words):
    db.execute("UPDATE redline.settings SET value = 1000 WHERE name = 'max_version_characters'")
    ingest(db, "First.", label="first")
    with pytest.raises(psycopg.Error) as refusal:
        ingest(db, **arguments)
    assert refusal.value.sqlstate == sqlstate
    assert words in refusal.value.diag.message_primary
    assert refusal.value.diag.message_hint
    assert (count(db, "redline.documents"), count(db, "redline.versions")) == (1, 1)


def test_a_blank_version_is_taken_when_the_caller_says_so(db):
    versions = ingest(db, "All of it."), ingest(db, "", options='{"allow_empty": true}')
    db.execute("SELECT redline.diff(%s, %s)", versions)
    assert db.execute("SELECT kind FROM redline.changes").fetchall() == [{"kind": "removed"}]
