import io
from datetime import datetime, time

import pytest
from openpyxl import Workbook

from pgredline.errors import UserError
from pgredline.readers import read_bytes
from pgredline.readers.workbook.dates import serial_number
from pgredline.readers.workbook.number_formats import display
from reader_samples import REJECT, archive, blocks, heading_levels, markup, members, xlsx


@pytest.mark.parametrize(
    "content",
    [
        'Class,Rate,Note\nHome,,"a, b"\nShop,"9,5",\n',
        "Class;Rate;Note\r\nHome;;a, b\r\nShop;9,5\r\n;;\r\n",
        "Class\tRate\tNote\rHome\t\ta, b\rShop\t9,5\t\r",
        'sep=|\nClass|Rate|Note||\nHome||"a,\nb"\n\nShop|9,5\n',
    ],
)
def test_any_separator_gives_the_same_rows(content):
    text = read_bytes(content.encode(), "rates.csv").text
    assert text == "Class | Rate | Note\nHome |  | a, b\nShop | 9,5 | \n"


def test_a_bar_in_a_cell_is_not_a_column():
    reading = read_bytes(b"a | b,c\nd,e\n", "a.csv")

    assert reading.text == "a | b | c\nd | e\n"
    assert (0, 9, "row", {"cells": [[0, 5], [8, 9]]}) in reading.structure.blocks


def test_an_unclosed_quote_is_refused_with_its_line():
    with pytest.raises(UserError, match="line 2"):
        read_bytes(b'a,b\nc,"d\ne,f\n', "a.csv")


def test_tab_separated_values_may_hold_bare_quotes():
    assert read_bytes(b'pipe\t"6 wide\nrod\t2\n', "a.tsv").text == 'pipe | "6 wide\nrod | 2\n'


def saved(workbook):
    data = io.BytesIO()
    workbook.save(data)
    return data.getvalue()


def test_workbook():
    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "Rates"
    sheet.append(["Class", "Old", "New"])
    sheet.append(["Home\nuse", None, 1234.5])
    sheet["C2"].number_format = '"$"#,##0.00'
    hidden = workbook.create_sheet("Work")
    hidden.append(["Total", "=Rates!C2*2"])
    hidden.sheet_state = "hidden"
    reading = read_bytes(saved(workbook), "a.xlsx")
    assert reading.text == (
        "Rates\n\nClass | Old | New\nHome use |  | $1,234.50\n\nWork\n\nTotal | =Rates!C2*2\n"
    )
    assert heading_levels(reading) == [(0, 1), (reading.text.index("Work"), 1)]
    assert ["hidden" in reading.warnings[0], "formulas" in reading.warnings[1]] == [True, True]


def test_a_blank_workbook_has_no_words():
    with pytest.raises(UserError, match="no words"):
        read_bytes(saved(Workbook()), "a.xlsx")


ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (-1200, "General", "-1200"),
        (2.675, "0.00", "2.68"),
        (0.0525, "0.0%", "5.3%"),
        (-1234.5, ACCOUNTING, "$(1,234.50)"),
        (0, ACCOUNTING, "$-"),
        (-5, "$0.00", "-$5.00"),
        (2500000, '0.0,," m"', "2.5 m"),
        (9.5, "#,##0.00\\ [$€-407]", "9.50 €"),
        (2013, "00000", "02013"),
        (5551234, "[<=9999999]###-####;(###) ###-####", "555-1234"),
        (12345, "0.00E+00", "1.23E+04"),
        (1.25, "# ?/?", "1 1/4"),
        (1.25, "# ?/8", "1 2/8"),
        (-500, "0;[Red]0", "-500"),
        (-500, '0;0" CR"', "500 CR"),
        (1.5, "[h]:mm", "36:00"),
        (45720, '[$-411]yyyy"年"m"月"d"日"', "2025年3月4日"),
        (datetime(2025, 3, 4), "mmmm d, yyyy", "March 4, 2025"),
        (datetime(2025, 3, 4), "yyyy-mm-dd", "2025-03-04"),
        (datetime(2025, 3, 4, 5, 6), "dd/mm/yy hh:mm", "04/03/25 05:06"),
        (time(14, 5), "h:mm AM/PM", "2:05 PM"),
    ],
)
def test_values_as_displayed(value, number_format, shown):
    number = serial_number(value.isoformat()) if isinstance(value, datetime | time) else value
    assert display(number, number_format)[0] == shown


def test_a_table_is_the_same_wherever_it_starts():
    shifted = read_bytes(b",,\n,Class,Charge\n,Home,5\n,,6\n", "a.csv")

    assert shifted.text == "Class | Charge\nHome | 5\n | 6\n"


def row(*cells, attributes=""):
    return f"<row {attributes}>{''.join(cells)}</row>"


def number(value, style=0, formula=""):
    return f'<c s="{style}">{formula}<v>{value}</v></c>'


def words(*runs):
    parts = (part if part.startswith("<") else f"<r><t>{part}</t></r>" for part in runs)
    return f'<c t="inlineStr"><is>{"".join(parts)}</is></c>'


def formats(*ids):
    return "<cellXfs>" + "".join(f'<xf numFmtId="{each}"/>' for each in (0, *ids)) + "</cellXfs>"


def test_built_in_formats():
    data = xlsx(row(number(-5, 1), number(45720, 2), number(45720, 3)), styles=formats(44, 31, 14))

    assert read_bytes(data, "a.xlsx").text == "Rates\n\n$(5.00) | 2025-03-04 | 2025-03-04\n"


def test_a_strict_workbook_reads_the_same():
    data = xlsx(row('<c t="d" s="1"><v>2025-03-04</v></c>', number(5)), styles=formats(14))
    strict = {
        name: xml.replace("schemas.openxmlformats.org", "purl.oclc.org/ooxml").replace("/2006", "")
        for name, xml in members(data).items()
    }

    assert read_bytes(archive(strict), "a.xlsx").text == "Rates\n\n2025-03-04 | 5\n"


def test_raised_and_struck_text_within_a_cell():
    raised = '<r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>'
    old, new = "<r><rPr><strike/></rPr><t>18</t></r>", "<r><rPr><u/></rPr><t>21</t></r>"
    data = xlsx(row(words("$500", raised), words(old, new)))

    assert read_bytes(data, "a.xlsx").text == "Rates\n\n$500¹ | 21\n"
    assert read_bytes(data, "a.xlsx", REJECT).text == "Rates\n\n$500¹ | 18\n"


def test_what_lies_behind_a_cell_is_markup():
    data = xlsx(
        row(number(0.0851, 1), number(2, formula='<f t="shared" si="0">A1 * $C$9</f>'))
        + row(number(3, 1), number(4, formula='<f t="shared" si="0"/>'))
        + row(words("Old"), attributes='hidden="1"'),
        styles=formats(2),
        comments='<comment ref="A2"><t>Check</t></comment>',
    )

    assert markup(read_bytes(data, "a.xlsx")) == [
        ("value", "0.0851", "0.09"),
        ("formula", "=RC[-1]*R9C3", "2"),
        ("comment", "Check", "3.00"),
        ("formula", "=RC[-1]*R9C3", "4"),
        ("hidden", "true", "Old"),
    ]


def test_a_sheet_sends_its_name_header_and_merges():
    data = xlsx(
        row(words("Fees")) + row(words("Class"), words("Rate")) + row(words("A"), number(5)),
        after='<mergeCells><mergeCell ref="A1:B1"/></mergeCells>',
        table='<table ref="A2:B3"/>',
        drawing="<p><r><t>Rates exclude tax.</t></r></p>",
    )
    reading = read_bytes(data, "a.xlsx")

    assert blocks(reading, "table", "row", "header_row") == [
        ("Fees | ", {"spans": [2, 0]}),
        ("Fees | \nClass | Rate\nA | 5", {"label": "Rates", "sheet": True}),
        ("Class | Rate", {}),
    ]
    assert reading.text.endswith("Rates exclude tax.\n")
