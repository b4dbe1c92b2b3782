import random

import pytest

from pgredline.readers import ReadOptions, read_bytes
from pgredline.readers.word import read_anchored
from reader_samples import REJECT, archive, blocks, docx, field, markup, members, p, run, table

ACCEPT = ReadOptions()
UNDERLINE = '<w:u w:val="single"/>'


def read(*body, options=ACCEPT, **parts):
    return read_bytes(docx("".join(body), **parts), "a.docx", options)


def math(content):
    return f"<m:oMath>{content}</m:oMath>"


def term(tag, text):
    return f"<m:{tag}><m:r><m:t>{text}</m:t></m:r></m:{tag}>"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (math(f"<m:f>{term('num', 'a+b')}{term('den', '2')}</m:f>"), "(a+b)/2"),
        (math(f"<m:rad>{term('deg', '3')}{term('e', 'x')}</m:rad>"), "√(3&x)"),
        (math(f"<m:d><m:dPr><m:begChr m:val='['/></m:dPr>{term('e', 'a')}</m:d>"), "[a)"),
        (math(f"<m:sSub>{term('e', 'P')}{term('sub', 't-1')}</m:sSub>"), "P_(t-1)"),
        (field('SYMBOL 179 \\f "Symbol"') + run("5"), "≥5"),
        (field('SYMBOL 163 \\f "Symbol"', "") + run("5"), "≤5"),
        (run("£", '<w:rFonts w:ascii="Symbol"/>') + run("5"), "≤5"),
        (field("MACROBUTTON NoMacro Sign here"), "Sign here"),
        (field("MERGEFIELD Fee") + field('XE "fees"'), "{MERGEFIELD Fee}"),
        (field("SEQ Table") + run(", ") + field("SEQ Table"), "1, 2"),
        (run("Straße", "<w:caps/>"), "STRAßE"),
        (run("10") + run("3", '<w:position w:val="6"/>'), "10³"),
    ],
    ids=lambda value: value[:12],
)
def test_what_word_shows_is_read(content, expected):
    assert read(p(content)).text == f"{expected}\n"


@pytest.mark.parametrize("strike", ["<w:strike/>", "<w:dstrike/>", '<w:rStyle w:val="Gone"/>'])
def test_struck_text_is_deleted_or_read_as_it_stood(strike):
    styles = '<w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>'
    body = p("Aged ", run("18", strike), run("21", UNDERLINE), " years")

    assert read(body, styles=styles).text == "Aged 21 years\n"
    assert "Struck" in read(body, styles=styles).warnings[0]
    assert read(body, styles=styles, options=REJECT).text == "Aged 18 years\n"


def test_tracked_changes_can_be_rejected():
    gone = "<w:del><w:r><w:delText>ten</w:delText></w:r></w:del>"
    was_plain = "<w:b/><w:rPrChange><w:rPr/></w:rPrChange>"
    reading = read(
        p("In ", gone, f"<w:ins>{run('five')}</w:ins>", properties="<w:rPr><w:ins/></w:rPr>"),
        p(run(" days", UNDERLINE), run(".", was_plain)),
        options=REJECT,
    )

    assert reading.text == "In ten days.\n"
    assert markup(reading, "bold") == []


def test_markup_is_what_styles_and_settings_come_to():
    styles = (
        '<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="22"/></w:rPr></w:rPrDefault>'
        '</w:docDefaults><w:style w:styleId="Loud"><w:rPr><w:b/></w:rPr></w:style>'
    )
    loud = '<w:pStyle w:val="Loud"/>'
    reading = read(
        p("Pay ", run("now ", '<w:rStyle w:val="Loud"/>'), properties=loud),
        p(field('HYPERLINK "https://example.org/a"', "here"), run("no", "<w:vanish/>")),
        p(run("Small", '<w:sz w:val="13"/>'), '<w:r><w:commentReference w:id="1"/></w:r>'),
        styles=styles,
        comments=f'<w:comment w:id="1">{p("Agreed?")}</w:comment>',
    )

    assert markup(reading) == [
        ("bold", "true", "Pay"),
        ("size", "11", "Pay now\n\nhere"),
        ("link", "https://example.org/a", "here"),
        ("hidden", "no", ""),
        ("size", "6.5", "Small"),
        ("comment", "Agreed?", ""),
    ]


def test_text_after_a_field_that_never_ends_is_not_lost():
    reading = read(p("Pay", '<w:r><w:fldChar w:fldCharType="begin"/></w:r>', "$5"))

    assert markup(reading, "hidden") == [("hidden", "$5", "")]


def test_tabs_that_pass_over_a_column_are_markup():
    tab = "<w:r><w:tab/></w:r>"

    reading = read(p("Roof", tab, tab, "X", tab, "yearly"), p(tab, tab, "Heat", tab, "X"))

    assert reading.text == "Roof X yearly\n\nHeat X\n"
    assert markup(reading, "tabs") == [("tabs", "2", "X")]


@pytest.mark.parametrize(
    "fees", [p("$50") + p() + p("$70"), p("$50", "<w:r><w:br/><w:br/></w:r>", "$70")]
)
def test_a_blank_line_in_a_cell_is_markup(fees):
    reading = read(p(), p("Fees"), table([p("Test") + p("Visit") + p("Repair"), fees]))

    assert markup(reading, "blank_lines") == [("blank_lines", "1", "$70")]


def test_a_picture_is_known_by_its_bytes():
    body = p("Map", '<w:r><w:drawing><blip r:embed="image"/></w:drawing></w:r>')
    first, same, other = (markup(read(body, image=pixels), "picture") for pixels in "aab")

    assert first == same != other


@pytest.mark.parametrize("seed", range(20))
def test_splitting_runs_changes_nothing(seed):
    rng = random.Random(seed)
    looks = ["", "<w:b/>", "<w:vanish/>", '<w:vertAlign w:val="superscript"/>', "<w:strike/>"]
    texts = ["Pay  $5 ", "1, 2", " (3) net", "th", "  "]
    runs = [("Start", ""), *((rng.choice(texts), rng.choice(looks)) for _ in range(12))]
    whole = read(p(*(run(*each) for each in runs)))
    split = read(p(*(run(letter, look) for text, look in runs for letter in text)))

    assert (split.text, split.structure) == (whole.text, whole.structure)


def test_each_section_has_its_own_furniture():
    first = (
        '<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/></w:sectPr>'
    )
    second = '<w:sectPr><w:headerReference r:id="other"/></w:sectPr>'
    reading = read(
        p("A", properties=first), p("B"), second, header=p("May"), other=p("June"), footer=p("F")
    )

    assert blocks(reading, "furniture") == [
        ("May", {"role": "head", "section": 1}),
        ("F", {"role": "foot", "section": 1, "section_start": reading.text.index("A")}),
        ("June", {"role": "head", "section": 2}),
        ("F", {"role": "foot", "section": 2, "section_start": reading.text.index("B")}),
    ]


def test_a_merged_cell_does_not_show_its_own_text():
    merged = "<w:tcPr><w:vMerge/></w:tcPr>" + p("$9")
    grid = table([p("A"), p("$5")], [p("B"), merged])
    reading = read(grid.replace("<w:tr>", "<w:tr><w:trPr><w:tblHeader/></w:trPr>", 1))

    assert reading.text == "A | $5\nB | \n"
    assert blocks(reading, "header_row") == [("A | $5", {})]
    assert [item[:2] for item in markup(reading, "hidden", "merged")] == [
        ("hidden", "$9"),
        ("merged", "with the cell above"),
    ]


def test_dots_that_lead_to_a_rate_make_no_contents():
    dots = '<w:tabs><w:tab w:leader="dot"/></w:tabs>'
    entry = (
        f'<w:hyperlink w:anchor="_Toc1">{run("Fees")}<w:r><w:tab/></w:r>{run("7")}</w:hyperlink>'
    )
    rate = p("Charge", "<w:r><w:tab/></w:r>", "5", properties=dots)

    reading = read(p(entry, properties=dots), p(entry, properties=dots), rate)

    assert blocks(reading, "contents") == [("Fees ..... 7\n\nFees ..... 7", {})]


def test_a_strict_file_reads_the_same():
    usual = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    strict = "http://purl.oclc.org/ooxml/wordprocessingml/main"
    parts = {name: xml.replace(usual, strict) for name, xml in members(docx(p("Fee"))).items()}

    assert read_bytes(archive(parts), "a.docx").text == "Fee\n"


def test_anchors_lead_from_the_text_to_its_elements():
    data = docx(
        p(" Pay   now", '<w:r><w:footnoteReference w:id="1"/></w:r>')
        + table([p("a"), p("b") + p("c")], [p("d"), p()]),
        footnotes=f'<w:footnote w:id="1">{p("Net")}</w:footnote>',
    )
    anchored = read_anchored(data, ReadOptions())
    text = anchored.extract.text

    assert text == read_bytes(data, "a.docx").text
    assert "".join(text[s.start : s.end] for s in anchored.stretches) == text
    assert [
        (s.part, s.element.text[s.offset :][: s.end - s.start], text[s.start : s.end])
        for s in anchored.stretches
        if s.element is not None
    ][:4] == [
        *(("word/document.xml", piece, piece) for piece in ("Pay", " ", "now")),
        ("word/footnotes.xml", "Net", "Net"),
    ]
