import pytest

from pdf_samples import (
    BOLD,
    FIXED,
    PICTURE,
    RESOURCES,
    UPWARD,
    at,
    lines,
    markup,
    pdf,
    read,
    stream,
    stroke,
    wrapped,
)

# Six points a letter: "18" lies from 114 to 126, and "21" from there to 138.
AGE = at(72, 700, "Age is 1821 years", font=FIXED)
STRIKE, UNDERLINE = stroke(114, 703, 126, 703), stroke(126, 698.5, 138, 698.5)


def annotated(*annotations):
    return "/Annots [" + " ".join(f"<< {entries} >>" for entries in annotations) + "]"


def marking(kind, left, right):
    quad = f"{left} 708 {right} 708 {left} 697 {right} 697"
    return f"/Subtype /{kind} /Rect [{left} 697 {right} 708] /QuadPoints [{quad}]"


@pytest.mark.parametrize(
    "data",
    [
        pdf(AGE + STRIKE + UNDERLINE),
        pdf(AGE + "114 702.7 12 0.6 re f 126 698 12 0.6 re f"),
        pdf(
            f"q {UPWARD} 750 0 cm {AGE + STRIKE + UNDERLINE} Q".replace(
                "cm", "cm 1 0 0 1 0 -200 cm"
            ),
            page_entries="/Rotate 90",
        ),
        pdf(
            AGE,
            page_entries=annotated(marking("StrikeOut", 114, 126), marking("Underline", 126, 138)),
        ),
    ],
    ids=["strokes", "bars", "rotated", "annotations"],
)
def test_a_redline_is_read_as_amended_or_as_it_stood(data):
    amended, original = read(data), read(data, markup="reject")
    assert (amended.text, original.text) == ("Age is 21 years\n\f", "Age is 18 years\n\f")
    assert "Struck-through text was read as deleted" in amended.warnings[0]
    assert not markup(amended, "underline")


def test_underlining_inserts_only_in_a_file_that_strikes():
    plain = at(72, 700, "Age is 21 years", font=FIXED) + stroke(114, 698.5, 126, 698.5)
    alone = read(pdf(plain), markup="reject")
    assert (alone.text, alone.warnings) == ("Age is 21 years\n\f", [])
    assert markup(alone, "underline") == [("21", "true")]
    assert read(pdf(plain, AGE + STRIKE), markup="reject").text.startswith("Age is years")


def test_a_struck_line_does_not_part_its_paragraph():
    text = wrapped(
        72, 700, "the fee is due monthly and may be waived if the clerk agrees to it", 23
    )
    assert lines(*text, stroke(72, 691, 210, 691)) == [
        "the fee is due monthly",
        "the clerk agrees to it",
    ]


@pytest.mark.parametrize(
    "rules",
    [
        stroke(70, 703, 500, 703),
        stroke(70, 703, 176, 703) + stroke(70, 690, 70, 720) + stroke(176, 690, 176, 720),
        "1 G " + STRIKE,
    ],
    ids=["long", "between walls", "white"],
)
def test_a_tables_rule_is_no_strike(rules):
    reading = read(pdf(AGE + rules))
    assert "Age is 1821 years" in reading.text
    assert not reading.warnings


def test_a_filled_in_field_is_read():
    look = stream(at(0, 3, "$45"), f"/Subtype /Form /BBox [0 0 50 14] {RESOURCES}")
    widget = "/Annots [<< /Subtype /Widget /F 4 /Rect [110 697 160 711] /AP << /N 4 0 R >> >>]"
    assert lines(at(72, 700, "Fee:"), page_entries=widget, extra=look) == ["Fee: $45"]


@pytest.mark.parametrize("catalog", ["", "/AcroForm << /Fields [4 0 R] /NeedAppearances true >>"])
@pytest.mark.parametrize(
    ("field", "shown"),
    [
        ("/FT /Tx /V (9.00)", "9.00"),
        ("/FT /Btn /V /Yes /AS /Yes", "☑"),
        ("/FT /Btn /V /Off /AS /Off", "☐"),
    ],
)
def test_a_field_that_the_viewer_must_draw(catalog, field, shown):
    widget = f"<< /Subtype /Widget /T (fee) /F 4 /Rect [110 697 160 711] {field} >>"
    options = {"page_entries": "/Annots [4 0 R]", "extra": widget, "catalog": catalog}
    assert lines(at(72, 700, "Fee:"), **options) == [f"Fee: {shown}"]


def test_a_stored_value_that_the_field_does_not_show_is_markup():
    look = stream(at(0, 3, "$45"), f"/Subtype /Form /BBox [0 0 50 14] {RESOURCES}")
    field = annotated("/Subtype /Widget /F 4 /V ($90) /Rect [110 697 160 711] /AP << /N 4 0 R >>")
    assert markup(read(pdf(AGE, page_entries=field, extra=look)), "value") == [("", "$90")]


def test_typed_notes_are_text_and_comments_and_links_are_markup():
    annotations = annotated(
        "/Subtype /FreeText /Rect [72 650 200 664] /Contents (Void after May)",
        "/Subtype /Text /Rect [300 700 320 720] /Contents (Too young)",
        "/Subtype /Link /Rect [142 697 176 710] /A << /S /URI /URI (https://example.org/a) >>",
    )
    reading = read(pdf(AGE, page_entries=annotations))
    assert reading.text == "Age is 1821 years\n\nVoid after May\n\f"
    assert markup(reading, "comment") == [("", "Too young")]
    assert markup(reading, "link") == [("years", "https://example.org/a")]


def test_styles_run_across_lines():
    reading = read(pdf(at(72, 700, "the fee is", font=BOLD) + at(72, 688, "not due", font=BOLD)))
    assert markup(reading, "bold") == [("the fee is\nnot due", "true")]
    assert markup(reading, "size") == [("the fee is\nnot due", "10")]


def test_a_picture_is_known_by_its_digest_and_a_logo_counts_once():
    logo = PICTURE.replace("612 0 0 792", "20 0 0 20")
    one, three, other = (
        markup(read(pdf(*pages)), "picture")
        for pages in ([AGE + logo], [AGE + logo] * 3, [AGE + logo.replace("80>", "81>")])
    )
    assert len(one) == len(other) == 1
    assert one == three != other


def circle(x, y, radius, paint):
    corners = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)]
    points = [f"{x + a * radius} {y + b * radius}" for a, b in corners]
    arcs = (f"{points[n]} {points[n]} {points[n + 1]} c" for n in range(1, 9, 2))
    return f"{points[0]} m {' '.join(arcs)} {paint}\n"


def test_the_dot_of_a_radio_button_is_markup_and_a_bullet_is_not():
    page = circle(80, 703, 5, "S") + at(90, 700, "Ends")
    page += circle(80, 683, 5, "S") + circle(80, 683, 3, "f") + at(90, 680, "Renews")
    page += circle(80, 663, 3, "f") + at(90, 660, "Remark")

    reading = read(pdf(page))

    assert [
        reading.text[item.start : item.end]
        for item in reading.structure.markup
        if item.attribute == "value"
    ] == ["Renews"]
