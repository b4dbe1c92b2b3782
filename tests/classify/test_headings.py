"""Which passages are headings, and how they nest."""

import pytest

from pgredline.engine.structure.headings.nesting import parents
from pgredline.engine.structure.headings.recognition import heading_of, styled_heading
from pgredline.engine.structure.headings.screening import screened
from pgredline.engine.work import Work


def paths(*passages):
    """Each passage has text after it."""
    headings = list(screened({2 * n: heading_of(text) for n, text in enumerate(passages)}).values())
    found = []
    for heading, parent in zip(headings, parents(headings, Work()), strict=True):
        found.append(heading.title if parent < 0 else f"{found[parent]} > {heading.title}")
    return found


@pytest.mark.parametrize(
    ("passage", "title"),
    [
        ("## Late fees ##\n", "Late fees"),
        ("##\xa0Late fees", "Late fees"),
        ("Late fees\n=========\n", "Late fees"),
        ("4.2 Billing Disputes", "4.2 Billing Disputes"),
        ("4.2 Billing disputes. A customer may appeal.", "4.2 Billing disputes"),
        ("IV. RATE OF RETURN", "IV. RATE OF RETURN"),
        ("§ 1002.5 Rules concerning requests.", "§ 1002.5 Rules concerning requests"),
        ("SEC. 101. The Secretary shall report each year.", "SEC. 101"),
        ("Article 5 - Termination", "Article 5 - Termination"),
        ("**Article 5**", "Article 5"),
        ("EXHIBIT LK-1", "EXHIBIT LK-1"),
        ("C. Rates: Homes and Shops", "C. Rates: Homes and Shops"),
        ("IV. SERVICE IN ST. LOUIS (Cont'd.)", "IV. SERVICE IN ST. LOUIS"),
        ("Appendix B", "Appendix B"),
        ("TERMS OF SERVICE", "TERMS OF SERVICE"),
        ("Erster Abschnitt", "Erster Abschnitt"),
        ("第三章 公司登记", "第三章 公司登记"),
        ("第十二条 公司应当登记，并且公告。", "第十二条"),
    ],
)
def test_headings(passage, title):
    assert heading_of(passage).title == title


@pytest.mark.parametrize(
    "passage",
    [
        "Section 4 applies to every customer.",
        "1. The company shall keep records of each test.",
        "4.2 Billing Disputes ........ 12",
        "4.2 | Residential | 7",
        "2.5 MW",
        "30 June 2030",
        "12 Main Street, Suite 4",
        "A. Yes, I did.",
        "Q. PLEASE STATE YOUR NAME.",
        "TOTAL",
        "REDACTED",
        "THE SOFTWARE IS PROVIDED WITHOUT WARRANTY.",
        "Exhibit A.",
        "# of meters",
        "# | Question | Yes | No",
        "Q4 2026",
        "SEPTEMBER 9, 2025",
        "2d Session",
        "6.8.2.  Security and Transport  37",
    ],
)
def test_what_only_looks_like_one(passage):
    assert heading_of(passage) is None


def test_a_long_title_is_cut_at_a_word():
    title = styled_heading("Recovery of storm costs " * 10, 1).title

    assert title == ("Recovery of storm costs " * 3).strip() + "…"


def test_divisions_hold_sections_and_an_annex_closes_them():
    assert paths("TITLE I", "Part 1", "§ 1", "§ 2", "Part 2", "TITLE II", "§ 3", "Appendix A") == [
        "TITLE I",
        "TITLE I > Part 1",
        "TITLE I > Part 1 > § 1",
        "TITLE I > Part 1 > § 2",
        "TITLE I > Part 2",
        "TITLE II",
        "TITLE II > § 3",
        "Appendix A",
    ]


def test_decimal_numbers_nest_by_their_stems():
    assert paths("1. Rates", "1.1 Homes", "1.1.1 Heat", "1.2 Shops", "2. Bills")[2:] == [
        "1. Rates > 1.1 Homes > 1.1.1 Heat",
        "1. Rates > 1.2 Shops",
        "2. Bills",
    ]


def test_the_letter_i_is_not_a_roman_one():
    assert paths("II. RATES", "H. Homes", "I. Shops", "III. BILLS")[2:] == [
        "II. RATES > I. Shops",
        "III. BILLS",
    ]


def test_a_notice_in_capitals_does_not_swallow_the_sections_after_it():
    assert paths("## Rates", "IMPORTANT NOTICE", "§ 5", "## Bills") == [
        "Rates",
        "Rates > IMPORTANT NOTICE",
        "Rates > § 5",
        "Bills",
    ]


def test_an_initial_is_no_heading():
    assert paths("S. Smith", "1. Rates", "2. Bills") == ["1. Rates", "2. Bills"]


def test_a_list_that_restarts_is_inside_the_section_that_it_interrupts():
    sections = [f"{number}. Rates" for number in range(1, 7)]

    assert paths(*sections, "1. Warning", "2. Suspension", "7. Bills", "40. Stray")[6:] == [
        "6. Rates > 1. Warning",
        "6. Rates > 2. Suspension",
        "7. Bills",
    ]


def test_a_repeated_heading_does_not_interrupt_its_section():
    assert paths("II. RATES", "A. Homes", "II. RATES (Continued)", "B. Shops") == [
        "II. RATES",
        "II. RATES > A. Homes",
        "II. RATES > B. Shops",
    ]


def test_contents_and_reserved_sections_hold_nothing():
    assert paths("TABLE OF CONTENTS", "1. Rates", "1.1 [Reserved]", "1.1-70 Heat")[1:] == [
        "1. Rates",
        "1. Rates > 1.1 [Reserved]",
        "1. Rates > 1.1-70 Heat",
    ]


def test_column_heads_extracted_one_to_a_line_are_no_headings():
    lines = {0: "TERMS OF SERVICE", 5: "ANNUAL", 6: "ACCRUAL", 9: "APPLICABILITY"}

    assert list(screened({place: heading_of(text) for place, text in lines.items()})) == [0, 9]


def test_bold_lines_nest_by_their_labels():
    lines = ["Item 1. Accounts", "Notes", "Note 1 - Debt", "Bonds", "Note 2 - Tax", "Item 2. Risks"]

    assert parents([styled_heading(line, 9) for line in lines], Work()) == [-1, 0, 0, 2, 0, -1]
