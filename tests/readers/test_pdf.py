import pytest

from pgredline.errors import UserError
from pgredline.readers import ReadOptions, read_bytes
from reader_samples import PICTURE, at, heading_levels, pdf, stream, stroke

UPWARD = "0 1 -1 0"


def lines(*content, **options):
    text = read_bytes(pdf("".join(content), **options), "a.pdf").text
    return text.removesuffix("\n\f").split("\n")


def test_every_page_ends_with_a_form_feed_and_blank_ones_are_counted():
    calls = []
    options = ReadOptions(progress=lambda *call: calls.append(call))
    reading = read_bytes(pdf(at(72, 700, "One"), "", at(72, 700, "Three")), "a.pdf", options)
    assert reading.text == "One\n\f\fThree\n\f"
    assert "1 of 3 (page 2)" in reading.warnings[0]
    assert calls == [(1, 3), (2, 3), (3, 3)]


def test_furniture_stands_where_it_is_printed_whenever_it_is_drawn():
    assert lines(
        at(20, 100, "Filed by the clerk", turn=UPWARD),
        at(300, 30, "Foot"),
        at(100, 680, "The company shall main-"),
        at(100, 656, "tain all of the records of"),
        at(100, 632, "each customer."),
        *(at(60, 704 - 24 * n, str(n)) for n in (1, 2, 3, 4)),
        at(400, 760, "Head"),
    ) == [
        "Head",
        "1 The company shall main-",
        "2 tain all of the records of",
        "3 each customer.",
        "4",
        "Foot",
        "Filed by the clerk",
    ]


def test_paragraphs():
    assert lines(
        at(72, 700, "A charge is due each month and"),
        at(72, 688, "it is payable by each customer."),
        at(72, 664, "No refund is made on a charge."),
    ) == [
        "A charge is due each month and",
        "it is payable by each customer.",
        "",
        "No refund is made on a charge.",
    ]


def test_small_capitals_and_footnote_marks():
    capitals = "BT /F1 14 Tf 72 700 Td (S) Tj /F1 10 Tf (EC) Tj /F1 14 Tf (. 4. $500) Tj "
    assert lines(capitals, "/F1 8 Tf 5 Ts (1) Tj ET") == ["SEC. 4. $500¹"]


def test_a_gap_after_an_overhanging_letter_is_a_space():
    assert lines("BT /F1 10 Tf 72 700 Td [(part) -250 (of) -230 (a)] TJ ET") == ["part of a"]


def test_leaders_have_one_length():
    assert lines(at(72, 700, "Rates" + "." * 40 + "3")) == ["Rates ..... 3"]


def test_columns_are_read_one_after_the_other():
    left = ["the first column has", "three lines of words", "and then it goes on"]
    right = ["into the second one,", "which has its own", "lines to be read"]
    drawn = [
        at(x, 700 - 12 * row, text)
        for x, column in ((72, left), (320, right))
        for row, text in enumerate(column)
    ]
    assert lines(*drawn) == left + right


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


def test_a_rotated_page():
    content = at(100, 72, "the first line", turn=UPWARD), at(112, 72, "and a second", turn=UPWARD)
    assert lines(*reversed(content), page_entries="/Rotate 90") == [
        "the first line",
        "and a second",
    ]


def test_a_filled_in_field_is_read():
    look = stream(
        at(0, 3, "$45"), "/Subtype /Form /BBox [0 0 50 14] /Resources << /Font << /F1 3 0 R >> >>"
    )
    widget = "/Annots [<< /Subtype /Widget /F 4 /Rect [110 697 160 711] /AP << /N 4 0 R >> >>]"
    assert lines(at(72, 700, "Fee:"), page_entries=widget, extra=look) == ["Fee: $45"]


@pytest.mark.parametrize("stamp", ["", at(72, 770, "Case 1:25 Document 4 Page 1")])
def test_a_scan_is_refused(stamp):
    with pytest.raises(UserError, match="scanned"):
        read_bytes(pdf(PICTURE + stamp), "a.pdf")


def test_an_encrypted_file_is_refused():
    lock = f"<< /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >>"
    data = pdf(at(72, 700, "x"), extra=lock, trailer="/Encrypt 4 0 R /ID [<01> <01>]")
    with pytest.raises(UserError, match="encrypted"):
        read_bytes(data, "a.pdf")


def test_large_type_is_a_heading_but_a_running_head_is_not():
    body = at(72, 660, "The company keeps a record of every test that it makes on a meter.")
    head = at(72, 760, "Sample Tariff", 14)
    pages = [head + body] * 4 + [head + at(72, 680, "Late fees", 14) + body]

    reading = read_bytes(pdf(*pages), "a.pdf")

    assert heading_levels(reading) == [(reading.text.index("Late fees"), 9)]


def test_bullets_are_not_a_column():
    items = [at(72, y, "•") + at(100, y, "3PAOs keep records") for y in (700, 680, 660)]

    assert "|" not in read_bytes(pdf("".join(items)), "a.pdf").text


def test_contents_without_leaders_are_not_a_table():
    entries = {700: ("Rates", "1"), 685: ("Late fees", "4"), 670: ("Appeals", "9")}
    rows = "".join(at(72, y, name) + at(500, y, page) for y, (name, page) in entries.items())

    assert "Late fees | 4" in read_bytes(pdf(rows), "a.pdf").text
    assert "Late fees ..... 4" in read_bytes(pdf(at(72, 720, "Contents") + rows), "a.pdf").text
