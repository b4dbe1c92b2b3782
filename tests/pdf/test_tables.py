import itertools

import pytest

from pdf_samples import (
    BOLD,
    FIXED,
    ROMAN,
    at,
    blocks,
    lines,
    pdf,
    read,
    stroke,
    wrapped,
)
from pgredline.readers import read_bytes


@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_without_rules(by_column):
    rows = [("Class", "2024", "2025"), ("Home", "9.00", "9.50"), ("Shop", "", "7.25")]
    rows += [("Mill", "5.00", "6.00"), ("Farm", "1.00", "2.00")]
    cells = [
        (x, 700 - 14 * n, text)
        for n, row in enumerate(rows)
        for x, text in zip((72, 200, 300), row, strict=True)
    ]
    if by_column:
        cells.sort(key=lambda cell: cell[0])
    assert lines(*(at(*cell) for cell in cells if cell[2])) == [" | ".join(row) for row in rows]


CELLS = (
    at(75, 688, "Class") + at(205, 688, "Terms") + at(355, 688, "Fee"),
    at(75, 668, "Home") + at(205, 668, "Due within") + at(205, 656, "ten days"),
)
RULES = [stroke(72, y, 450, y) for y in (700, 680, 650)]
RULES += [stroke(x, 650, x, 700) for x in (72, 200, 350, 450)]
SHADES = [
    f"q 0.9 g {x} {y} {width} {height} re f Q\n"
    for y, height in ((680, 20), (650, 30))
    for x, width in ((72, 128), (200, 150), (350, 100))
]


@pytest.mark.parametrize("grid", [RULES, SHADES], ids=["ruled", "shaded"])
def test_a_row_of_wrapped_cells_is_one_line(grid):
    assert lines(*grid, *CELLS, at(72, 600, "After.")) == [
        "Class | Terms | Fee",
        "Home | Due within ten days | ",
        "",
        "After.",
    ]


def test_bullets_are_not_a_column():
    items = [at(72, y, "•") + at(100, y, "3PAOs keep records") for y in (700, 680, 660)]

    assert "|" not in read_bytes(pdf("".join(items)), "a.pdf").text


def test_contents_without_leaders_are_not_a_table():
    entries = {700: ("Rates", "1"), 685: ("Late fees", "4"), 670: ("Appeals", "9")}
    rows = "".join(at(72, y, name) + at(500, y, page) for y, (name, page) in entries.items())

    assert "Late fees | 4" in read_bytes(pdf(rows), "a.pdf").text
    assert "Late fees ..... 4" in read_bytes(pdf(at(72, 720, "Contents") + rows), "a.pdf").text


ROWS = [
    ("Service", "Conditions", "Fee"),
    ("Towage and standby service", "The master must file the schedule a day ahead.", "$768"),
    ("Salvage", "By arrangement.", "$1,250"),
    ("Pilotage within the outer harbour", "Each carrier must keep its meter readings.", "$465"),
]


@pytest.mark.parametrize("spacing", [0, 6])
@pytest.mark.parametrize("walls", [(), (195, 345), (68, 195, 345, 420)])
def test_wrapped_cells_without_a_grid(spacing, walls):
    drawn, y = [], 700
    for row in ROWS:
        cells = [wrapped(x, y, text, 20) for x, text in zip((72, 200, 350), row, strict=True)]
        drawn += itertools.chain(*cells)
        y -= 12 * max(map(len, cells)) + spacing
    drawn += [stroke(x, 712, x, y) for x in walls]
    assert lines(*drawn) == [" | ".join(row) for row in ROWS]


def gridded(*rows):
    drawn = [stroke(70, 700 - 20 * n, 450, 700 - 20 * n) for n in range(len(rows) + 1)]
    drawn += [stroke(x, 700, x, 700 - 20 * len(rows)) for x in (70, 195, 345, 450)]
    for n, row in enumerate(rows):
        cells = zip((72, 200, 350), row, strict=True)
        drawn += [at(x, 686 - 20 * n, text, font=ROMAN if n else BOLD) for x, text in cells]
    return "".join(drawn) + at(300, 40, "Foot")


@pytest.mark.parametrize(("name", "is_joined"), [("Towing outside of", True), ("Towing", False)])
def test_a_lone_name_ends_the_row_before_if_that_stops_in_mid_phrase(name, is_joined):
    first = gridded(ROWS[0], (name, "Daily", "$5"))
    reading = read(pdf(first, gridded(ROWS[0], ("Harbor Limits", "", ""), ROWS[2])))

    assert (f"{name} Harbor Limits | Daily | $5" in reading.text) == is_joined


def test_a_row_that_a_page_break_splits_is_joined():
    first = gridded(ROWS[0], ("Towage", "Due within", "$5"))
    second = gridded(ROWS[0], ("", "ten days.", ""), ROWS[2])
    reading = read(pdf(first, second))
    assert blocks(reading, "table") == [
        ("Service | Conditions | Fee\nTowage | Due within ten days. | $5", {}),
        ("Service | Conditions | Fee\nSalvage | By arrangement. | $1,250", {"continues": True}),
    ]
    assert len(blocks(reading, "header_row")) == 2


def test_a_row_with_its_own_figure_is_not_joined():
    first = gridded(ROWS[0], ("Towage", "By day", "$5"))
    assert "\n | by night | $9\n" in read(pdf(first, gridded(ROWS[0], ("", "by night", "$9")))).text


def test_a_bar_in_a_cell_is_not_a_boundary():
    reading = read(pdf(gridded(ROWS[0], ("A | B", "C", "$5"))))
    assert blocks(reading, "row") == [("A | B | C | $5", {"cells": [[0, 5], [8, 9], [12, 14]]})]


def test_a_cell_that_nearly_touches_the_next_column():
    rows = [(name, "a day", "$5") for name in ("Tug", "Pilot", "Crane", "Fresh water")]
    cells = [
        (x, 700 - 12 * n, t)
        for n, row in enumerate(rows)
        for x, t in zip((72, 144, 220), row, strict=True)
    ]
    assert lines(*(at(*cell, font=FIXED) for cell in cells)) == [" | ".join(row) for row in rows]


AREAS = [
    (["Ashby", "County"], ["North of the", "river and", "the old road"], ["$760"], ["0.47%"]),
    (["Brill"], ["The whole town"], ["$534"], ["0.59%"]),
    (["Corley"], ["All of the", "Upper Valley"], ["$854"], ["0.01%"]),
    (["Dorton", "County"], ["The harbour"], ["$490"], ["0.63%"]),
    (["Elmley", "County"], ["West Ward and", "East Ward"], ["$817"], ["0.39%"]),
]


def cell_by_cell(rows, top, lowered, padding):
    """`lowered` is the share of a cell's spare height that is above its text."""
    for row in rows:
        height = max(map(len, row))
        for x, cell in zip((72, 150, 300, 380), row, strict=True):
            start = top - 12 * lowered * (height - len(cell))
            yield from (at(x, start - 12 * n, text) for n, text in enumerate(cell))
        top -= 12 * height + padding


@pytest.mark.parametrize("padding", [0, 10])
@pytest.mark.parametrize("lowered", [0, 0.5, 1], ids=["top", "middle", "bottom"])
def test_wrapped_cells_make_one_row_however_they_are_aligned(lowered, padding):
    found = lines(*cell_by_cell(AREAS, 600, lowered, padding))
    assert found == [" | ".join(map(" ".join, row)) for row in AREAS]


def test_a_spaced_row_at_the_top_of_a_page_is_no_running_head():
    rows = [AREAS[1], *AREAS]
    assert lines(*cell_by_cell(rows, 760, 0, 10))[0] == "Brill | The whole town | $534 | 0.59%"


def test_the_rest_of_a_cell_on_the_next_page_joins_its_row():
    first = "".join(cell_by_cell(AREAS, 200, 0, 0))
    second = at(150, 730, "up to the bridge") + "".join(cell_by_cell(AREAS[:4], 718, 0, 0))
    text = read_bytes(pdf(first, second), "a.pdf").text
    assert "Elmley County | West Ward and East Ward up to the bridge | $817 | 0.39%" in text


@pytest.mark.parametrize("value", ["$900", "X"])
def test_rows_that_each_fill_another_column_keep_to_their_header(value):
    drawn = [at(x, 700, text) for x, text in ((72, "Cost"), (200, "Owner"), (320, "Tenant"))]
    for n, (name, x) in enumerate([("Roof", 200), ("Heat", 320), ("Tax", 200), ("Water", 320)], 1):
        drawn += at(72, 700 - 14 * n, name), at(x, 700 - 14 * n, value)

    assert lines(*drawn)[1:3] == [f"Roof | {value} | ", f"Heat |  | {value}"]


@pytest.mark.parametrize(
    ("wall", "row"), [(250, "Home | $10 | $90 | "), (350, "Home | $10 |  | $90")]
)
def test_a_value_after_a_merged_cell_stays_in_its_column(wall, row):
    drawn = [stroke(70, y, 450, y) for y in (700, 680, 660)]
    drawn += [stroke(x, 700, x, 660) for x in (70, 150, wall, 450)]
    drawn += [stroke(600 - wall, 700, 600 - wall, 680)]
    drawn += [at(x, 686, text) for x, text in ((75, "Class"), (155, "A"), (255, "B"), (355, "C"))]
    drawn += [at(x, 666, text) for x, text in ((75, "Home"), (155, "$10"), (wall + 5, "$90"))]

    assert lines(*drawn) == ["Class | A | B | C", row]


def test_an_accounting_sign_belongs_to_the_figure_after_it():
    drawn = []
    for n, name in enumerate(["Stop", "Wire", "Copy"]):
        cells = (72, name), (200, f"{n + 1} $"), (280, f"{n + 5}.00")
        drawn += [at(x, 700 - 14 * n, text) for x, text in cells]

    assert lines(*drawn)[0] == "Stop | 1 | $ 5.00"
