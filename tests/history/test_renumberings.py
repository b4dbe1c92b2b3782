"""Renumbered provisions and the references that they leave behind."""

import pytest

from history.filings import BILLS, DEPOSITS, DISPUTES, METER, NOTICE, file, rows, value
from pgredline.engine.grammar.references import references_in

LABELS = "SELECT old_citation, new_citation FROM redline.renumberings ORDER BY after_start"
STALE = """
SELECT reference, problem, new_citation FROM redline.stale_references ORDER BY start_offset
"""
SECTIONS = {"Billing": BILLS, "Notice": NOTICE, "Meters": METER, "Deposits": DEPOSITS}


def sections(*titles):
    return [
        passage
        for number, title in enumerate(titles, 1)
        for passage in (f"Section {number}. {title}", SECTIONS[title])
    ]


def test_a_reference_is_stale_only_if_it_was_left_behind(db):
    text = "Over section 1, Section {} governs. Sections 2 and 3 apply, and section 2 of the Act."
    file(db, "t", text.format(2), *sections("Billing", "Notice", "Meters"))
    after = file(db, "t", text.format(3), *sections("Billing", "Deposits", "Notice", "Meters"))
    assert rows(db, LABELS) == [("Section 2", "Section 3"), ("Section 3", "Section 4")]
    assert rows(db, STALE) == [
        ("Sections 2", "renumbered", "Section 3"),
        ("3", "renumbered", "Section 4"),
    ]
    details = """
    SELECT substr(redline.body(%s), start_offset + 1, end_offset - start_offset), provision,
           now_names, after_text
    FROM redline.stale_references JOIN redline.changes USING (change_id) ORDER BY start_offset
    """
    assert rows(db, details, after)[0] == ("Sections 2", "Notice", "Deposits", "Section 3. Notice")


@pytest.mark.parametrize("rest", [[], ["Section 2. [Reserved]"]])
def test_a_reference_to_a_removed_or_reserved_section(db, rest):
    file(db, "t", "See Section 2.", *sections("Billing", "Notice"))
    file(db, "t", "See Section 2.", *sections("Billing"), *rest)
    assert rows(db, STALE) == [("Section 2", "removed", None)]


def test_items_are_resolved_within_their_own_section(db):
    def version(*items):
        listed = [f"({letter}) {item}" for letter, item in zip("abcd", items, strict=False)]
        other = f"(a) {METER}", f"(b) {DEPOSITS}", "(c) Subsection (b) and section 1(b) apply."
        return "§ 1. Billing", *listed, "§ 2. Meters", *other

    tail = "Paragraph (b) of this section has priority over all the others."
    file(db, "t", *version(BILLS, NOTICE, tail))
    file(db, "t", *version(BILLS, DISPUTES, NOTICE, tail))
    assert rows(db, LABELS) == [("§ 1(b)", "§ 1(c)"), ("§ 1(c)", "§ 1(d)")]
    assert rows(db, STALE) == [
        ("Paragraph (b)", "renumbered", "§ 1(c)"),
        ("section 1(b)", "renumbered", "§ 1(c)"),
    ]


def test_an_item_moves_with_its_renumbered_section(db):
    def version(number):
        items = f"(a) {BILLS}", f"(b) {NOTICE}", "(c) Subsection (a) is not waived."
        return "See section 4.1(b).", f"4.{number} Billing", *items

    file(db, "t", *version(1))
    file(db, "t", *version(2))
    assert rows(db, LABELS) == [("4.1", "4.2")]
    assert rows(db, STALE) == [("section 4.1(b)", "renumbered", "4.2(b)")]


def test_a_bare_label_is_followed_by_the_text_under_it(db):
    def version(*texts):
        numbered = ((f"Article {n}", text) for n, text in enumerate(texts, 1))
        return "See Article 2 and Article 3.", *(p for pair in numbered for p in pair)

    file(db, "t", *version(BILLS, NOTICE, METER))
    file(db, "t", *version(BILLS, METER))
    assert rows(db, LABELS) == [("Article 3", "Article 2")]
    assert rows(db, STALE) == [
        ("Article 2", "removed", None),
        ("Article 3", "renumbered", "Article 2"),
    ]


def test_a_filter_by_document_reads_no_other_document(db):
    for name in "abc":
        file(db, name, *sections("Billing", "Notice"))
        file(db, name, *sections("Notice"))
    plan = "EXPLAIN (ANALYZE, FORMAT JSON) SELECT * FROM redline.renumberings WHERE document = 'b'"
    nodes = [value(db, plan)[0]["Plan"]]
    for node in nodes:
        nodes += node.get("Plans", [])
    assert [node["Actual Loops"] for node in nodes if "Function Name" in node] == [1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("under §§ 4.2, 4.3 and 5(a)(1).", ["4.2", "4.3", "5 a 1"]),
        ("in paragraph (b) of section\n7, but", ["7 b"]),
        ("See Appendix B and Table 3-1.", ["B", "3-1"]),
        ("under section 5, 30 customers may", ["5"]),
        ("nach § 14 Absatz 3 Satz 1 gilt", ["14 3"]),
        ("nach § 14 Absatz 3 Satz 1 der Insolvenzordnung", []),
        ("under this section 30 days remain", []),
        ("18 CFR § 35.1 and Section 3 of [RFC1234]", []),
        ("Section 4.e of the Trust Provisions", []),
        ("paid in part 30% and in part a credit", []),
    ],
)
def test_references_to_this_document_are_told_from_other_numbers(text, expected):
    found = [" ".join([r.number or "", *r.items]).strip() for r in references_in(text, 0)]
    assert found == expected
