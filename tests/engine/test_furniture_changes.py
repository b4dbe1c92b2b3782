"""Furniture is compared sheet by sheet, and only what pagination explains is silent."""

from decimal import Decimal

import pytest

from engine_checks import changes, furniture, named, prose
from pgredline.engine.model.structure import FURNITURE

TEXT = prose(24)
JANUARY, JULY = "Effective January 1, 2030", "Effective July 1, 2030"


def sheets(head=lambda n: f"Original Sheet No. {n + 10}", foot=lambda n: JANUARY, texts=TEXT[:12]):
    return "".join(f"{head(n)}\n\n{text}\n\n{foot(n)}\n\f" for n, text in enumerate(texts))


def summary(before, after):
    return [
        (c.kind, c.category, c.after_page, c.pages, [(e.removed, e.inserted) for e in c.edits])
        for c in changes(before, after)
    ]


def test_a_sheet_that_takes_the_date_of_its_neighbours_is_a_change_on_that_page():
    before, after = (sheets(foot=lambda n, k=k: JULY if n < k else JANUARY) for k in (5, 6))
    assert summary(before, after) == [("modified", "furniture", 6, None, [("January", "July")])]
    (figure,) = changes(before, after)[0].figures
    assert (figure.kind, figure.difference) == ("date", Decimal(181))


@pytest.mark.parametrize("count", [2, 3, 4])
def test_so_it_is_where_the_sheets_are_few(count):
    before = sheets(texts=TEXT[:count])
    after = sheets(foot=lambda n: JULY if n >= count // 2 else JANUARY, texts=TEXT[:count])
    assert [(found[1], found[4]) for found in summary(before, after)] == [
        ("furniture", [("January", "July")])
    ]


def test_it_is_found_when_the_sheet_is_rewritten_too():
    texts = [*TEXT[:5], TEXT[20], *TEXT[6:12]]
    before = sheets(foot=lambda n: JULY if n < 5 else JANUARY)
    found = summary(before, sheets(foot=lambda n: JULY if n < 6 else JANUARY, texts=texts))
    assert ("modified", "furniture", 6, None, [("January", "July")]) in found


def test_the_same_edit_on_many_pages_is_one_change_with_its_pages():
    revised = (2, 3, 9)
    after = sheets(lambda n: f"{'Revised' if n in revised else 'Original'} Sheet No. {n + 10}")
    edits = [("Original", "Revised")]
    assert summary(sheets(), after) == [("modified", "furniture", 3, [3, 4, 10], edits)]


def test_a_line_that_one_sheet_loses_is_removed_there():
    (change,) = changes(sheets(), sheets(foot=lambda n: "" if n == 7 else JANUARY))
    assert (change.kind, change.before_page, change.before_text) == ("removed", 8, JANUARY)


@pytest.mark.parametrize("line", ["Original Sheet No. {}", "Page {}", "{}", "Lease, Article {}"])
def test_a_count_that_starts_elsewhere_is_one_change(line):
    before, after = (sheets(lambda n, k=k: line.format(n + k)) for k in (10, 40))
    assert summary(before, after) == [("modified", "furniture", 1, [*range(1, 13)], [("10", "40")])]


def test_a_count_from_two_in_place_of_one_is_a_change():
    before, after = (sheets(lambda n, k=k: f"Prices for Contract Year {n + k}") for k in (1, 2))
    assert [(found[1], found[4]) for found in summary(before, after)] == [
        ("furniture", [("1", "2")])
    ]


def test_a_page_that_is_put_in_explains_the_numbers_after_it():
    def head(n):
        return f"{n + 1}  WATER BOARD" if n % 2 else f"TERMS OF SERVICE  {n + 1}"

    after = sheets(head, texts=[*TEXT[:4], TEXT[20], *TEXT[4:12]])
    assert [(c.kind, c.after_text) for c in changes(sheets(head), after)] == [("added", TEXT[20])]


def test_a_total_that_the_pages_do_not_explain_is_a_change():
    before, after = (sheets(lambda n, k=k: f"Page {n + 1} of {k}") for k in (30, 20))
    assert [edits for *_, edits in summary(before, after)] == [[("30", "20")]]


def test_a_head_that_names_its_chapter_follows_the_text():
    def printed(per_page):
        texts = [f"# Billing\n\n{TEXT[0]}", *TEXT[1:13], f"# Meters\n\n{TEXT[13]}", *TEXT[14:]]
        firsts = range(0, 24, per_page)
        pages = ["\n\n".join(texts[first : first + per_page]) for first in firsts]
        chapters = ["Meters" if first >= 13 else "Billing" for first in firsts]
        return sheets(lambda n: f"Water Rules: {chapters[n]}", texts=pages)

    assert changes(printed(2), printed(3)) == []


@pytest.mark.parametrize(
    "line", ["4 of 9", "(ii)", "[x]", "Page 7", "keep $50,000 on deposit with Seller"]
)
def test_a_line_that_no_other_page_has_the_like_of_is_text(line):
    assert furniture(f"{TEXT[0]}\n\f{TEXT[1]}\n\n{line}\n\f{TEXT[2]}\n") == []


def test_a_printers_stamp_is_layout():
    stamp = "VerDate Sep 11 2014 {} Jkt 049200 PO 00000 Frm {:05} Fmt 6652"
    before, after = (sheets(foot=lambda n, t=t: stamp.format(t, n + 1)) for t in ("22:14", "09:30"))
    assert [change.category for change in changes(before, after)] == ["layout"]


def word_file(*heads):
    pieces = []
    for n, head in enumerate(heads):
        pieces.append((f"{head}\n\n", FURNITURE, {"role": "head", "section": n + 1}))
        pieces.append("\n\n".join(TEXT[6 * n : 6 * n + 6]) + "\n\n")
    return named(*pieces)


def test_a_section_that_takes_the_header_of_another_is_a_change():
    (old, old_blocks), (new, new_blocks) = word_file(JULY, JANUARY), word_file(JULY, JULY)
    (change,) = changes(old, new, (old_blocks, new_blocks))
    assert (change.category, change.before_text, change.after_text) == ("furniture", JANUARY, JULY)


@pytest.mark.parametrize("title", ["Water Tariff", "Sewer Tariff"])
def test_a_word_file_against_its_print_differs_only_where_its_header_does(title):
    body, blocks = word_file(*["Northfield Water Tariff | Page # of #"] * 2)
    printed = sheets(lambda n: f"Northfield {title}    Page {n + 1} of 12", lambda n: "")
    found = changes(body, printed, (blocks, ()))
    expected = [[("Water", "Sewer")]] if "Sewer" in title else []
    assert [[(e.removed, e.inserted) for e in c.edits] for c in found] == expected


def test_a_header_that_one_page_cannot_show_to_be_one_is_layout():
    body, blocks = word_file("Northfield Water Tariff")
    found = changes(body, body, (blocks, ()))
    assert [(change.kind, change.category) for change in found] == [("added", "layout")]
