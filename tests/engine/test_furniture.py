import textwrap

import pytest

from engine_checks import changes, document, edits, furniture, prose

TEXT = prose(30)


def paginated(paragraphs, width=60, foot="Issued 2 March 2030", separator="\f", numbered=True):
    lines = [line for text in paragraphs for line in (*textwrap.wrap(text, width), "")]
    pages = [lines[first : first + 20] for first in range(0, len(lines), 20)]
    return "".join(
        "Northfield Water Tariff\n\n"
        + "".join(f"{n:2}  {line}\n" if numbered else f"{line}\n" for n, line in enumerate(page, 1))
        + f"\n{foot}\nPage {number} of {len(pages)}\n{separator}"
        for number, page in enumerate(pages, 1)
    )


def set_aside(body):
    return {(rule, body[start:end]) for start, end, rule in furniture(body)}


def test_each_piece_is_set_aside_by_a_named_rule():
    found = set_aside(paginated(TEXT))
    assert {text for rule, text in found if rule == "line_number"} == set(map(str, range(1, 21)))
    assert {text for rule, text in found if rule == "running_head"} == {"Northfield Water Tariff"}
    assert {text for rule, text in found if rule == "running_foot"} == {"Issued 2 March 2030"}
    assert all(text.startswith("Page ") for rule, text in found if rule == "page_number")


@pytest.mark.parametrize("separator", ["\f", ""])
@pytest.mark.parametrize("numbered", [True, False])
def test_setting_the_text_again_changes_nothing(separator, numbered):
    before, after = (paginated(TEXT, w, separator=separator, numbered=numbered) for w in (60, 47))
    assert changes(before, after) == []


def test_an_edit_is_cited_by_page_and_printed_line():
    after = paginated(TEXT).split("\f")
    lines = after[2].split("\n")
    index = next(i for i, line in enumerate(lines) if line.startswith(" 8  ") and len(line) > 20)
    lines[index] = lines[index].replace(" 8  ", " 8  forthwith ")
    after[2] = "\n".join(lines)
    (change,) = changes(paginated(TEXT), "\f".join(after))
    assert [(e.inserted, e.after_page, e.after_line) for e in change.edits] == [("forthwith", 3, 8)]


def test_a_running_line_that_changes_is_reported_once_where_it_first_stands():
    (change,) = changes(paginated(TEXT), paginated(TEXT, foot="Issued 2 June 2030"))
    assert (change.kind, change.category, change.after_page) == ("modified", "furniture", 1)
    assert [(edit.removed, edit.inserted) for edit in change.edits] == [("March", "June")]


def test_furniture_on_one_side_only_is_one_change_for_each_line():
    found = changes(document(*TEXT), paginated(TEXT))
    assert [(c.kind, c.category, c.after_text) for c in found] == [
        ("added", "furniture", "Northfield Water Tariff"),
        ("added", "furniture", "Issued 2 March 2030"),
    ]


def test_a_word_hyphenated_over_a_page_break_is_one_word():
    frame = "Tariff\n\nFirst page.\n\n1\n\fTariff\n\n{}\n\n2\n\fTariff\n\n{}\n\n3\n\f"
    before = frame.format("Service is inter-", "ruptible in winter. Bills follow.")
    after = frame.format("Service is interruptible in winter.", "Bills follow.")
    assert changes(before, after) == []


def test_a_first_column_that_counts_is_no_margin():
    table = "".join(f"{n}   Meter size class {n}   ${n * 7}.00\n" for n in range(1, 15))
    assert furniture(f"{table}\f{table}") == []


@pytest.mark.parametrize("cell", ["{}", "Q4 202{}"])
def test_a_cell_at_the_edge_of_a_page_is_no_page_number(cell):
    columns = [(5, 9, 2, 0), (6, 3, 3, 8), (1, 9, 9, 4), (7, 7, 0, 2)]
    body = "\f".join("".join(cell.format(n) + "\n" for n in column * 4) for column in columns)
    assert furniture(body) == []


def test_a_page_label_in_mid_page_is_set_aside():
    pages = [f"{TEXT[n]}\n\nPage {n} of 4\n\n{TEXT[-n]}\n" for n in range(1, 5)]
    assert set_aside("\f".join(pages)) == {("page_number", f"Page {n} of 4") for n in range(1, 5)}


def test_a_list_of_pages_is_text():
    before = "Terms\nPage 1\nRates\nPage 2\nFees\nPage 3\nIndex\nPage 4\n"
    assert edits(before, before.replace("Page 4", "Page 5")) == [("4", "5")]


def test_a_head_that_names_the_current_section_is_one_running_line():
    head = "RULES OF THE NORTHFIELD WATER BOARD"
    body = "\f".join(f"12.{n * 7 % 50} {head}\n\n{TEXT[n]}\n" for n in range(8))
    assert [rule for _, _, rule in furniture(body)] == ["running_head"] * 8


def test_a_margin_that_is_recognised_on_one_side_only_is_still_furniture():
    lines = ["the fee for inter-", "ruptible service is paid", *textwrap.wrap(TEXT[0].lower(), 40)]
    numbered = [f"{n} {line}" for n, line in enumerate(lines, 1)]
    (change,) = changes("\n".join(numbered), " ".join(numbered)[2:])
    assert change.category == "layout"
    assert [edit.inserted for edit in change.edits] == [str(n + 1) for n in range(1, len(lines))]
