import pytest

from pdf_samples import OWN, PICTURE, at, blocks, font_of, pdf, read, scanned, stroke
from pgredline.errors import UserError

TEXT = [
    "The filing fee is $150 for each vessel that enters",
    "the harbour during the winter closure.",
]
PAGE = "".join(at(72, 700 - 15 * row, line, 12) for row, line in enumerate(TEXT))
STAMP = at(72, 770, "Case 1:25 Document 4 Page 1")


@pytest.mark.parametrize(
    "placing", ["612 0 0 792 0 0", "-612 0 0 -792 612 792"], ids=["upright", "on its head"]
)
def test_a_scan_is_recognized(placing):
    reading = read(scanned(PAGE, placing=placing))
    assert blocks(reading, "recognized") == [("\n".join(TEXT), {})]
    assert not reading.structure.markup


def test_a_stamp_on_a_scan_is_read_once():
    assert read(scanned(PAGE, STAMP)).text.split("\n")[:-1] == [
        "Case 1:25 Document 4 Page 1",
        *TEXT,
    ]


def test_a_ruled_table_that_lies_askew():
    rows = [("Class", "Terms", "Charge"), ("Home", "Monthly", "19.50"), ("Shop", "Weekly", "27.25")]
    drawn = [stroke(72, y, 450, y) for y in (700, 680, 660, 640)]
    drawn += [stroke(x, 640, x, 700) for x in (72, 200, 350, 450)]
    for row, cells in enumerate(rows):
        drawn += [at(x, 686 - 20 * row, c, 12) for x, c in zip((76, 204, 354), cells, strict=True)]
    page = "1 0.01 -0.01 1 0 0 cm " + "".join(drawn) + at(72, 600, TEXT[0], 12)
    assert blocks(read(scanned(page)), "table") == [("\n".join(map(" | ".join, rows)), {})]


def test_only_the_words_of_a_garbled_font_are_replaced():
    garbled = font_of([chr(0xE000 + number) for number in range(26)])
    data = pdf(at(72, 730, "FERRY CHARGES", 14, font=OWN) + PAGE, **garbled)
    assert "FERRY" not in read(data, ocr="never").text
    assert read(data).text.split() == ["FERRY", "CHARGES", *" ".join(TEXT).split()]


def test_a_files_own_recognized_text_is_used_unless_ocr_is_always():
    data = scanned(PAGE, "3 Tr " + PAGE.replace("$150", "$l5O"))
    assert "$l5O" in blocks(read(data), "recognized")[0][0]
    assert "$150" in blocks(read(data, ocr="always"), "recognized")[0][0]


@pytest.mark.parametrize("stamp", ["", STAMP])
def test_a_scan_is_refused_if_it_may_not_be_recognized(stamp):
    with pytest.raises(UserError, match="scanned"):
        read(pdf(PICTURE + stamp), ocr="never")


def test_an_unknown_language_is_named(monkeypatch):
    monkeypatch.setenv("PGREDLINE_OCR_LANGUAGE", "nonesuch")
    with pytest.raises(UserError, match="nonesuch"):
        read(pdf(PICTURE))
