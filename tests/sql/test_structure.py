"""What a reader knows about a body is checked, stored, and reaches the comparison."""

import json

from queries import column, rows, value
from trust.workload import call, refused

BODY = "fees, in short.\n\nClass | Fee\nA | B | $4\n\nSee the rates.1\n\n1 They are posted.\n"


def span(words):
    return [BODY.index(words), BODY.index(words) + len(words)]


BLOCKS = [
    [*span("fees, in short."), "heading", {"level": 1}],
    [*span("Class | Fee\nA | B | $4"), "table", {"label": "Fees"}],
    [*span("Class | Fee"), "header_row"],
    [*span("A | B | $4"), "row", {"cells": [[0, 5], [8, 10]]}],
    [BODY.index("1\n"), BODY.index("1\n") + 1, "mark", {"role": "note_mark"}],
    [*span("1 They are posted."), "note", {"label": "1"}],
]


def ingest(db, label=None, more=None, **structure):
    options = json.dumps({"structure": {"format": 1} | structure} | (more or {}))
    return call(db, "ingest", None, "tariff", BODY, label, options=options)[0]["ingest"]


def link(target):
    return [[*span("rates"), "link", target]]


def test_blocks_gives_every_passage_its_kind(db):
    version = ingest(db, blocks=BLOCKS)
    found = call(db, "blocks", None, version)

    assert [
        (row["kind"], BODY[row["start_offset"] : row["end_offset"]].strip()) for row in found
    ] == [
        ("heading", "fees, in short."),
        ("table", "Class | Fee\nA | B | $4"),
        ("header_row", "Class | Fee"),
        ("row", "A | B | $4"),
        ("paragraph", "See the rates.1"),
        ("mark", "1"),
        ("note", "1 They are posted."),
    ]
    assert found[3]["attributes"]["cells"] == [[0, 5], [8, 10]]
    assert call(db, "blocks", None, version, kinds=["note"]) == found[-1:]


def test_text_without_structure_has_inferred_blocks(db):
    body = "Section 1. Fees\n\nHome | $4\nShop | $9\nFarm | $7\n\nFees are due monthly.\n"
    version = call(db, "ingest", None, "tariff", body)[0]["ingest"]
    kinds = [row["kind"] for row in call(db, "blocks", None, version)]
    assert kinds == ["heading", "table", "row", "row", "row", "paragraph"]


def test_headings_is_shorthand(db):
    version = ingest(db, more={"headings": [[0, 2], [3, 2], [9999, 1]]})
    (heading,) = call(db, "blocks", None, version, kinds=["heading"])
    assert (heading["section"], heading["attributes"]) == ("fees, in short.", {"level": 2})


def test_other_markup_on_the_same_text_is_a_new_version(db):
    first, again, second = (ingest(db, markup=link(to)) for to in ("/old", "/old", "/new"))
    assert first == again != second
    call(db, "diff", None, first, second)
    assert rows(db, "SELECT old_value, new_value FROM redline.markup_changes") == [
        {"old_value": "/old", "new_value": "/new"}
    ]

    ingest(db, "filed", markup=link("/old"))
    with refused("RL005") as caught:
        ingest(db, "filed", markup=link("/new"))
    assert "with other markup" in str(caught.value)


def test_a_version_says_whether_it_was_recognized(db):
    ingest(db, "typed")
    ingest(db, "scanned", blocks=[[0, 20, "recognized"]])
    assert column(db, "SELECT recognized FROM redline.versions ORDER BY position") == [False, True]


def test_a_bad_structure_is_refused_by_name(db):
    for structure, words in [
        ({"format": 2}, "has format 2"),
        ({"colour": 1}, 'unknown key "colour"'),
        ({"blocks": {}}, 'an array as "blocks"'),
        ({"blocks": [[0, 1.5, "note"]]}, "wrong form"),
        ({"blocks": [[0, 999, "note"]]}, "outside the body"),
        ({"blocks": [[5, 4, "note"]]}, "outside the body"),
        ({"blocks": [[0, 4, "sonnet"]]}, 'unknown kind "sonnet"'),
        ({"blocks": [[0, 4, "heading"]]}, '"level" must be'),
        ({"blocks": [[0, 4, "heading", {"level": True}]]}, '"level" must be'),
        ({"blocks": [[0, 4, "row", {"cells": [[0, 5]]}]]}, '"cells" must be'),
        ({"blocks": [[0, 4, "note", {"label": 1}]]}, '"label" must be'),
        ({"blocks": [[3, 9, "row"], [0, 4, "header_row"]]}, "overlap"),
        ({"markup": [[0, 4, "link", None]]}, "wrong form"),
        ({"markup": [[-1, 4, "link", "/"]]}, "outside the body"),
    ]:
        with refused("RL002") as caught:
            ingest(db, **structure)
        assert words in caught.value.diag.message_primary
    assert value(db, "SELECT count(*) FROM redline.documents") == 0
