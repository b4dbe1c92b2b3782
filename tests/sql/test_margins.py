"""Furniture is stored apart from the text, and no character is lost by that."""

import textwrap
from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st

from engine_checks import prose
from pgredline.engine.server.versions.margins import put_back, take_out
from pgredline.engine.text.normalize import norm_hash
from queries import value
from trust.workload import call, problems

PIECES = st.lists(st.sampled_from([*" \t\n\r\f\v-\u00ad", "re", "é", "12", "\u00a0"]), max_size=6)


@given(st.lists(PIECES.map("".join), min_size=3, max_size=9))
def test_a_passage_comes_back_exactly_and_hashes_the_same(pieces):
    raw, ends = "".join(pieces), list(accumulate(map(len, pieces)))
    spans = zip(ends[::2], ends[1::2], strict=False)
    ignored = [n for rule, (a, b) in enumerate(spans) if a < b for n in (a, b, rule)]

    text, margin = take_out(raw, ignored)

    assert put_back(text, margin) == (raw, ignored)
    assert norm_hash(text, ()) == norm_hash(raw, ignored)


def numbered(paragraphs):
    lines = [line for paragraph in paragraphs for line in (*textwrap.wrap(paragraph, 60), "")]
    return "".join(
        "".join(f"{n:2}  {line}\n" for n, line in enumerate(lines[first : first + 25], 1)) + "\f"
        for first in range(0, len(lines), 25)
    )


def test_renumbered_lines_are_not_stored_again(db):
    paragraphs, stored = prose(200, words=40), []
    for body in (numbered(paragraphs), numbered(["A new first paragraph.", *paragraphs])):
        version = call(db, "ingest", None, "testimony", body)[0]["ingest"]
        assert call(db, "body", None, version) == [{"body": body}]
        stored.append(value(db, "SELECT sum(length(raw)) FROM redline_private.passages"))

    assert stored[1] < 1.05 * stored[0]
    assert problems(db) == set()
    db.execute("SET session_replication_role = replica")
    db.execute("UPDATE redline_private.cuts SET margins = substr(margins, 9)")
    assert problems(db) == {"version_altered"}
