import io
from datetime import datetime, time

import pytest
from openpyxl import Workbook

from pgredline.errors import UserError
from pgredline.readers import read_bytes
from pgredline.readers.workbook.dates import serial_number
from pgredline.readers.workbook.number_formats import display
from reader_samples import heading_levels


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
