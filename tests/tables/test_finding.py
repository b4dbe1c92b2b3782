"""Tables, their headers, labels and groups are found in plain text and in a reader's blocks."""

import pytest

from engine_checks import passages
from pgredline.engine.grammar.cells import cell_spans, style_of
from pgredline.engine.model.structure import HEADER_ROW, ROW, TABLE, Block
from table_checks import Compared, barred, sheet, tables


@pytest.mark.parametrize(
    ("line", "cells"),
    [
        ("a | b |  | c", ["a", "b", "", "c"]),
        (" | 2030 | 2031", ["", "2030", "2031"]),
        ("|a|b\\|c|", ["a", "b\\|c"]),
        ("either|or | 5", ["either|or", "5"]),
        ("a\t1\t\t2", ["a", "1", "", "2"]),
        (
            "Net sales   $   1,234   $ (  12)   5.5 %  —",
            ["Net sales", "$   1,234", "$ (  12)", "5.5 %", "—"],
        ),
        ("Energy charge ....... $0.12 per kWh", ["Energy charge", "$0.12 per kWh"]),
        ("Fee  2\xa0000  $ 5 $ 6", ["Fee", "2\xa0000", "$ 5", "$ 6"]),
    ],
)
def test_a_row_is_split_into_its_cells(line, cells):
    assert [line[start:end] for start, end in cell_spans(line, style_of(line))] == cells


@pytest.mark.parametrize(
    "line", ["a|b", "He left.  It cost 5.", "*   160,00", "Table  2  below  shows  the  year  2030"]
)
def test_prose_is_no_row(line):
    assert style_of(line) is None


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ([["Zone", "Day", "Night", "Peak", "Base"]], ["Zone", "Day", "Night", "Peak", "Base"]),
        ([["", "2030", "2031", "2032", "2033"]], [None, "2030", "2031", "2032", "2033"]),
        (
            [["Term", "30 days", "60 days", "90 days", "1 year"]],
            ["Term", "30 days", "60 days", "90 days", "1 year"],
        ),
        (
            [
                ["Rates", "", "", "", ""],
                ["", "Summer", "", "Winter", ""],
                ["Zone", "Day", "Night", "Day", "Night"],
            ],
            ["Zone", "Summer Day", "Summer Night", "Winter Day", "Winter Night"],
        ),
        (
            [["Zone", "Day", "Night", "Peak", "Base"], ["", "p/kWh", "p/kWh", "£/kW", "£/day"]],
            ["Zone", "Day p/kWh", "Night p/kWh", "Peak £/kW", "Base £/day"],
        ),
        ([], None),
    ],
)
def test_the_header_gives_each_column_a_label(header, columns):
    (table,) = tables(barred(*header, ["Ashby", 1, 2, 3, 4], ["Brill", 5, 6, 7, 8]))
    assert table.get("columns") == columns


def test_a_header_is_found_above_columns_of_blanks():
    text = (
        "Table 3. Monthly charges\n\n"
        "                 Customer     Energy\n"
        "Class              charge     charge\n"
        "------------------------------------\n"
        "Home                $9.00     0.1200\n"
        "Street lights                 0.0900\n"
        "Shop               $20.00     0.1100\n"
    )
    assert tables(text)[0]["label"] == "Table 3. Monthly charges"
    found = Compared(text, text.replace("0.0900", "0.0950").replace("20.00", "21.00"))
    assert found.differences == [
        ("Street lights", "Energy charge", "0.0900", "0.0950"),
        ("Shop", "Customer charge", "$20.00", "$21.00"),
    ]


def test_a_sheet_is_cut_into_its_tables():
    text = barred(
        ["Energy", "", ""],
        ["Zone", "Day", "Night"],
        ["Ashby", 1, 2],
        ["Brill", "Free", "Free"],
        ["Corley", 3, 4],
        ["Meters", "", ""],
        ["Size", "Rent", "Test"],
        ["Small", 5, 6],
    )
    assert [(t["label"], t["columns"]) for t in tables(text, sheet(text, "Rates"))] == [
        ("Rates: Energy", ["Zone", "Day", "Night"]),
        ("Rates: Meters", ["Size", "Rent", "Test"]),
    ]


def test_declared_spans_label_every_column_that_they_cover():
    text = "Zone | Summer | Fee\n | Day | Night | \nAshby | 1 | 2 | 3\n"
    blocks = [
        Block(0, len(text) - 1, TABLE),
        Block(0, 19, HEADER_ROW, {"spans": [1, 2, 1]}),
        Block(20, 36, HEADER_ROW),
    ]
    assert tables(text, blocks)[0]["columns"] == ["Zone", "Summer Day", "Summer Night", "Fee"]


def test_a_cell_that_holds_a_bar_is_one_cell():
    def version(fee):
        text = f"Service | Fee | Deposit\nGas | water | {fee} | $70\nPower | $6 | $80\n"
        row = Block(24, 46, ROW, {"cells": [[0, 11], [14, 16], [19, 22]]})
        return text, [Block(0, len(text) - 1, TABLE), row]

    (before, old), (after, new) = version("$5"), version("$9")
    assert Compared(before, after, (old, new)).differences == [("Gas | water", "Fee", "$5", "$9")]


def test_a_row_is_named_with_its_group():
    def statement(cost):
        return barred(
            ["", "2031", "2030"],
            ["Net sales:", "", ""],
            ["Products", 90, 80],
            ["Services", 20, 10],
            ["Total net sales", 110, 90],
            ["Cost of sales:", "", ""],
            ["Products", cost, 40],
            ["Total cost of sales", cost, 40],
            ["Margin", 110 - cost, 50],
        )

    labels = [figure.row_label for figure in Compared(statement(50), statement(55)).figures]
    assert labels == ["Cost of sales > Products", "Total cost of sales", "Margin"]


def test_a_first_column_that_spans_rows_is_their_group():
    text = barred(
        ["Class", "Block", "Rate"],
        ["Home", "First", 1.5],
        ["", "Rest", 2.5],
        ["Shop", "First", 3.5],
        ["", "Rest", 4.5],
    )
    assert Compared(text, text.replace("4.5", "4.75")).figures[0].row_label == "Shop > Rest"


def test_a_table_goes_on_after_a_page_break_with_or_without_its_header():
    def paged(at, fee, header):
        rows = [[f"Berth {chr(65 + n)}", fee if n == 7 else 100 + n, 7 * n] for n in range(9)]
        top = ["Berth", "Fee", "Deposit"]
        return barred(top, *rows[:at]) + "\f" + barred(*[top] * header, *rows[at:])

    for header in (0, 1):
        found = Compared(paged(3, 107, header), paged(5, 999, header))
        assert found.differences == [("Berth H", "Fee", "107", "999")]
        assert (len(found.shown), found.events) == (1, [])


def test_rows_are_rebuilt_from_one_cell_to_a_line():
    def study(years):
        rows = [f"{year}\n{year * 3:,}.50\n{year * 2:,}\n0.{year % 97:02}\n" for year in years]
        return "The accruals follow.\n\n" + "".join(rows)

    before = study([1994, 1996, 1997, 2004])
    assert passages(before)[1] == "1994\n5,982.50\n3,988\n0.54\n"
    found = Compared(before, study([1994, 1997, 2004, 2011]).replace("3,994", "3,999"))
    assert [(c.kind, c.figures[0].row_label) for c in found.changes] == [
        ("removed", "1996"),
        ("modified", "1997"),
        ("added", "2011"),
    ]


def test_stacked_rows_with_names_take_their_header():
    text = "Class\nCharge\nRate\nHome\n$9.00\n0.12\nShop\n$20.00\n0.11\nMill\n$75.00\n0.09\n"
    found = Compared(text, text.replace("0.11", "0.13"))
    assert found.differences == [("Shop", "Rate", "0.11", "0.13")]


def test_a_markdown_list_of_lists_is_a_table():
    rows = [("Streitwert", "Gebühr"), ("500", "38,00"), ("1 000", "58,00"), ("1 500", "78,00")]
    text = "".join(f"*    *   {value}\n\n    *   {fee}\n\n\n" for value, fee in rows)
    (figure,) = Compared(text, text.replace("58,00", "61,50")).figures
    assert (figure.row_label, figure.column_label, str(figure.difference)) == (
        "1 000",
        "Gebühr",
        "3.50",
    )


def test_rows_that_are_each_a_paragraph_are_one_table():
    rows = ["Zone | Day | Night", "Ashby | 1 | 2", "Brill | 3 | 4", "Ashby | 1 | 2"]
    (table,) = tables("\n\n".join(rows))
    assert table["columns"] == ["Zone", "Day", "Night"]


def test_a_blank_line_parts_two_tables_of_several_rows():
    first, second = barred(["Zone", "Day"], ["Ashby", 1]), barred(["Fee", "Sum"], ["Test", 2])
    assert [table["columns"][0] for table in tables(f"{first}\n\n{second}")] == ["Zone", "Fee"]
