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


RENT, REPAIRS, END = ["## 1. Rent", FEE], ["## 2. Repairs", METER, NOTICE], ["## 3. End", KEYS]


def outcomes(db, *sides):
    found = rows(db, QUERY, *pairs(db, *sides))
    return [(r["verdict"], r["ours_words"], r["theirs_words"]) for r in found]


def collisions(db, *sides):
    return [found[1:] for found in outcomes(db, *sides) if found[0] == "conflict"]


@pytest.mark.parametrize("at", [1, 2, 3])
def test_an_addition_to_a_section_collides_with_its_removal(db, at):
    repairs = [*REPAIRS[:at], PETS, *REPAIRS[at:]]
    base, shorter, longer = ([*RENT, *own, *END] for own in (REPAIRS, [], repairs))

    assert outcomes(db, base, shorter, longer) == [("conflict", "", " ".join(repairs))]
    assert outcomes(db, base, longer, shorter) == [("conflict", " ".join(repairs), "")]


def test_an_addition_beside_a_removal_is_no_conflict(db):
    base, shorter = [*RENT, *REPAIRS, *END], [*RENT, *END]

    assert not collisions(db, base, shorter, [*RENT, PETS, *REPAIRS, *END])
    assert not collisions(db, base, shorter, [*RENT, *REPAIRS, "## 2A. Pets", PETS, *END])
    assert not collisions(db, base, [*RENT, *REPAIRS[:2], *END], [*RENT, *REPAIRS, PETS, *END])


def test_a_subsection_or_a_move_into_a_removed_section_collides(db):
    base, shorter = [*RENT, SIGNS, *REPAIRS, *END], [*RENT, SIGNS, *END]

    assert collisions(db, base, shorter, [*RENT, SIGNS, *REPAIRS, "### Pets", PETS, *END])
    assert collisions(db, base, shorter, [*RENT, *REPAIRS[:2], SIGNS, NOTICE, *END])


def test_an_addition_to_a_section_collides_with_its_move(db):
    rest = [*END, "## 4. Signs", SIGNS]
    base, moved = [*RENT, *REPAIRS, *rest], [*RENT, *rest, *REPAIRS]

    assert collisions(db, base, moved, [*RENT, *REPAIRS, PETS, *rest])


def test_an_item_collides_with_the_removal_of_its_list(db):
    items = ["The tenant may keep:", "(a) a cat;", "(b) a bird;"]

    assert collisions(db, [FEE, *items, KEYS], [FEE, KEYS], [FEE, *items, "(c) a fish;", KEYS])


def fees(*lines):
    return [FEE, "\n".join(["Item | Fee | Unit", *lines]), KEYS]


PARKING, STORAGE = "Parking | $40 | month", "Storage | $25 | month"
BIKES, DEARER = "Bikes | $5 | month", "Bikes | $9 | month"


def test_a_row_collides_with_the_removal_of_its_table(db):
    assert collisions(db, fees(PARKING, STORAGE), [FEE, KEYS], fees(PARKING, STORAGE, BIKES))


def test_rows_of_one_name_collide_wherever_they_are_added(db):
    base, ours = fees(PARKING, STORAGE), fees(PARKING, STORAGE, BIKES)

    assert outcomes(db, base, ours, fees(DEARER, PARKING, STORAGE)) == [("conflict", BIKES, DEARER)]
    assert outcomes(db, base, ours, fees(PARKING, BIKES, STORAGE)) == [("both", BIKES, BIKES)]
    assert not collisions(db, base, ours, fees("Boats | $9 | month", PARKING, STORAGE))


def test_rows_of_one_name_in_two_tables_do_not_collide(db):
    def tables(first, second):
        return [*fees(PARKING, STORAGE, *first), METER, fees("Gas | $1 | day", *second)[1]]

    assert not collisions(db, tables([], []), tables([BIKES], []), tables([], [DEARER]))


def test_definitions_of_one_term_collide_wherever_they_are_added(db):
    one, other = "“Term” means one year.", "“Term” means five years."

    assert outcomes(db, BASE, [FEE, one, *BASE[1:]], [*BASE, other]) == [("conflict", one, other)]


def test_sections_of_one_caption_collide_wherever_they_are_added(db):
    base = [*RENT, *REPAIRS]
    ours, theirs = [*base, "## 3. Pets", "Cats only."], [*RENT, "## 1a. Pets", "None.", *REPAIRS]

    (place,) = rows(db, QUERY, *pairs(db, base, ours, theirs))

    assert (place["verdict"], place["section"]) == ("conflict", "3. Pets")
    assert (place["ours_words"], place["theirs_words"]) == (
        "## 3. Pets Cats only.",
        "## 1a. Pets None.",
    )


def test_one_heading_over_different_old_text_is_no_agreement(db):
    ours, theirs = [FEE, "## Excluded", METER, NOTICE], [FEE, METER, "## Excluded", NOTICE]

    found = outcomes(db, [FEE, METER, NOTICE], ours, theirs)

    assert [verdict for verdict, _, _ in found] == ["ours", "theirs"]


def test_clauses_of_one_run_in_caption_collide(db):
    base = ["1.1 Rent. It is due monthly.", "1.3 Keys. They are handed back."]
    one, other = "1.2 Pets. A pet costs $10 a month.", "1.4 Pets. No pets are allowed."

    assert collisions(db, base, [base[0], one, base[1]], [*base, other]) == [(one, other)]


def test_words_without_spaces_are_given_none(db):
    sides = ([f"应当在{days}日内退还。"] for days in ("三十", "六十", "三十个工作"))

    assert outcomes(db, *sides) == [("conflict", "六十", "三十个工作")]


def test_an_edit_keeps_its_space_beside_the_other_side_s_insertion(cli, tmp_path):
    paths = [tmp_path / f"{name}.txt" for name in ("base", "ours", "theirs")]
    for path, verb in zip(paths, ("shall", "may", "shall not"), strict=True):
        path.write_text(FEE.replace("shall", verb))

    text = cli("conflicts", *paths).stdout

    assert "tenant [-shall-]{+may+} pay a fee" in text
    assert "tenant shall {+not+} pay a fee" in text


def test_a_sentence_added_to_removed_text_is_marked_whole(cli, tmp_path):
    paths = [tmp_path / f"{name}.txt" for name in ("base", "ours", "theirs")]
    sides = [KEYS, FEE, METER], [KEYS], [KEYS, FEE, "The hall is shared.", METER]
    for path, side in zip(paths, sides, strict=True):
        path.write_text("\n\n".join(side))

    assert "each bill. {+The hall is shared.+} The meter" in cli("conflicts", *paths).stdout
