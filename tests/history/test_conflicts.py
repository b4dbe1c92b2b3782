"""Three-way review: what each side changed in one base version, and where they collide."""

import json
import uuid

import psycopg
import pytest

from queries import rows, value

FEE = "The tenant shall pay a fee of $40 within ten days of each bill."
METER = "The meter is sealed by the landlord and is read every month."
NOTICE = "Either party may end this lease on sixty days of written notice."
KEYS = "Keys go back to the office on the last day of the term."
PETS, SIGNS = "No pets are allowed in the building.", "Signs need a written permit."
BASE = [FEE, METER, NOTICE, KEYS]
QUERY = "SELECT * FROM redline.conflicts(%s, %s)"


def pairs(db, *sides, verb="diff"):
    document = uuid.uuid4().hex
    ingest = "SELECT redline.ingest(%s, %s, %s)"
    base, *others = (
        value(db, ingest, document, "\n\n".join(side), str(n)) for n, side in enumerate(sides)
    )
    return [value(db, f"SELECT pair_id FROM redline.{verb}(%s, %s)", base, v) for v in others]


def verdicts(db, ours, theirs):
    found = rows(db, QUERY, *pairs(db, BASE, ours, theirs))
    return [(r["verdict"], r["base_words"], r["ours_words"], r["theirs_words"]) for r in found]


def edited(*replacements):
    text = "\0".join(BASE)
    for old, new in zip(replacements[::2], replacements[1::2], strict=True):
        text = text.replace(old, new)
    return text.split("\0")


def test_each_place_has_its_verdict(db):
    ours = edited("$40", "$45", "ten days", "twenty days", "sixty", "ninety")
    theirs = edited("$40", "$60", "every month", "every year", "sixty", "ninety")

    assert verdicts(db, ours, theirs) == [
        ("conflict", "$40", "$45", "$60"),
        ("ours", "ten", "twenty", None),
        ("theirs", "month", None, "year"),
        ("both", "sixty", "ninety", "ninety"),
    ]


def test_edits_of_neighbouring_words_collide(db):
    found = verdicts(db, edited("shall pay", "shall not pay"), edited("shall pay", "may pay"))

    assert found == [("conflict", "shall", "shall not", "may")]


@pytest.mark.parametrize(
    ("base", "ours", "theirs"),
    [
        ("March 1, 2031", "April 15, 2031", "March 1, 2032"),
        ("legal@example.com", "counsel@example.com", "legal@example.org"),
    ],
)
def test_edits_of_different_parts_of_one_value_collide(db, base, ours, theirs):
    sides = (edited("each bill", f"each bill, see {value} here") for value in (base, ours, theirs))

    (found,) = rows(db, QUERY, *pairs(db, *sides))

    assert (found["verdict"], found["base_words"]) == ("conflict", base)
    assert (found["ours_words"], found["theirs_words"]) == (ours, theirs)


def test_the_words_around_a_place_keep_their_spacing(cli, tmp_path):
    base = 'Write to "legal@example.com" and pay the fee.'
    sides = base, base.replace("legal", "counsel"), base.replace("and pay", "and then pay")
    paths = [tmp_path / f"{name}.txt" for name in ("base", "ours", "theirs")]
    for path, side in zip(paths, sides, strict=True):
        path.write_text(side)

    text = cli("conflicts", *paths).stdout

    assert 'Write to "[-legal-]{+counsel+}@example.com" and' in text
    assert "and {+then+} pay the fee." in text


def test_an_edit_collides_with_the_removal_or_the_move_of_its_passage(db):
    theirs = edited("$40", "$60")
    higher = FEE.replace("$40", "$60")

    assert verdicts(db, BASE[1:], theirs) == [("conflict", FEE, "", higher)]
    assert verdicts(db, [*BASE[1:], FEE], theirs) == [("conflict", FEE, FEE, higher)]


def test_new_passages_collide_only_in_the_same_place(db):
    ours = [FEE.replace("bill", "invoice"), PETS, METER, NOTICE, KEYS]

    assert verdicts(db, ours, [FEE, SIGNS, *BASE[1:]])[1:] == [("conflict", "", PETS, SIGNS)]
    assert verdicts(db, ours, [FEE, PETS, *BASE[1:]])[1:] == [("both", "", PETS, PETS)]
    assert [row[0] for row in verdicts(db, ours, [*BASE, SIGNS])] == ["ours", "ours", "theirs"]


def test_pairs_that_cannot_be_set_side_by_side_are_refused(db):
    (one,), (other,) = pairs(db, BASE, BASE[1:]), pairs(db, BASE, BASE[2:])
    queued = pairs(db, BASE, BASE[1:], BASE[2:], verb="enqueue")
    for arguments, sqlstate in (((one, other), "RL001"), (queued, "RL403"), ((one, 999), "RL006")):
        with pytest.raises(psycopg.Error) as refusal:
            db.execute(QUERY, arguments)
        assert refusal.value.sqlstate == sqlstate


def test_the_command_leads_with_the_conflicts(cli, tmp_path):
    sides = BASE, edited("$40", "$45", "Keys", "<b>Keys"), edited("$40", "$60")
    paths = [tmp_path / f"{name}.txt" for name in ("base", "ours", "theirs")]
    for path, side in zip(paths, sides, strict=True):
        path.write_text("\n\n".join(side))

    text = cli("conflicts", *paths, "--exit-code")
    page = cli("conflicts", *paths, "--format=html").stdout
    places = json.loads(cli("conflicts", *paths, "--format=json").stdout)["places"]

    assert text.returncode == 1
    assert "1 conflict, 1 only ours" in text.stdout
    assert "theirs: The tenant shall pay a fee of [-$40-]{+$60+} within" in text.stdout
    assert "<del>$40</del><ins>$45</ins>" in page
    assert "&lt;b&gt;" in page
    assert [place["verdict"] for place in places] == ["conflict", "ours"]
