import pytest

from pgredline.readers import read_bytes
from pgredline.readers.numerals import numeral
from reader_samples import docx, field, heading_levels, markup, p, run, table


def read(*body, **parts):
    return read_bytes(docx("".join(body), **parts), "a.docx")


def paragraphs(*body, **parts):
    return read(*body, **parts).text.removesuffix("\n").split("\n\n")


def test_runs_controls_and_fields_make_one_paragraph():
    control = f"<w:sdt><w:sdtPr/><w:sdtContent>{run('able ')}</w:sdtContent></w:sdt>"
    note = '<w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>2</w:t></w:r>'
    body = p("Pay", control, "under", "<w:r><w:tab/></w:r>", field("REF x", "4.1"), note)
    assert paragraphs(body) == ["Payable under 4.1²"]


def test_tracked_changes_are_read_as_accepted():
    gone = "<w:del><w:r><w:delText>ten</w:delText></w:r></w:del>"
    reading = read(
        p("In ", gone, f"<w:ins>{run('five')}</w:ins>", properties="<w:rPr><w:del/></w:rPr>"),
        p(" days.", f"<w:moveFrom>{run('Moved.')}</w:moveFrom>"),
        table([p("a"), p("b")], [p("c"), p("d")]).replace(
            "<w:tr>", "<w:tr><w:trPr><w:del/></w:trPr>", 1
        ),
    )
    assert reading.text == "In five days.\n\nc | d\n"
    assert "accepted" in reading.warnings[0]


def test_tables_keep_their_columns():
    wide = '<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>'
    assert paragraphs(
        table(
            [p("A"), p("B"), p("C")],
            [p("one") + p("two"), p(), table([p("x"), p("y")])],
            [wide + p("Total"), p("5")],
        )
    ) == ["A | B | C\none two |  | x; y\nTotal |  | 5"]


def test_a_text_box_is_read_once_after_its_paragraph():
    box = f"<w:txbxContent>{p('Boxed')}</w:txbxContent>"
    both = f"<mc:Choice>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
    anchor = f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"
    assert paragraphs(p("An", anchor, "chor")) == ["Anchor", "Boxed"]


def test_notes_headers_and_footers():
    section = (
        '<w:sectPr><w:headerReference r:id="header"/><w:footerReference r:id="footer"/></w:sectPr>'
    )
    assert paragraphs(
        p("$5", '<w:r><w:footnoteReference w:id="7"/></w:r>', properties=section),
        p("End", '<w:r><w:endnoteReference w:id="2"/></w:r>'),
        section,
        footnotes=f'<w:footnote w:id="7">{p("Net.")}</w:footnote>',
        endnotes=f'<w:endnote w:id="2">{p("Last.")}</w:endnote>',
        header=p("Tariff"),
        footer=p("Page ", field(" PAGE ", "12")),
    ) == [
        *("Tariff", "$5[1]", "[1] Net.", "Page #"),
        *("Tariff", "End[i]", "[i] Last.", "Page #"),
    ]


def level(depth, style, template, extra=""):
    return (
        f'<w:lvl w:ilvl="{depth}"><w:start w:val="1"/><w:numFmt w:val="{style}"/>{extra}'
        f'<w:lvlText w:val="{template}"/></w:lvl>'
    )


NUMBERING = (
    '<w:abstractNum w:abstractNumId="0">'
    + level(0, "upperRoman", "Article %1")
    + level(1, "decimal", "%1.%2", "<w:isLgl/>")
    + level(2, "lowerLetter", "(%3)")
    + level(3, "bullet", "\uf0b7")
    + '</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>'
    '<w:num w:numId="2"><w:abstractNumId w:val="0"/>'
    '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="9"/></w:lvlOverride></w:num>'
)


def item(depth, list_id=1):
    numbered = f'<w:numPr><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
    return p("x", properties=numbered)


def test_the_level_of_a_bulleted_item_is_markup():
    named = (
        '<w:style w:styleId="b"><w:name w:val="List Bullet 2"/>'
        '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
    )
    body = item(0) + p("y", properties='<w:pStyle w:val="b"/>') + item(0) + item(2)
    bullets = NUMBERING.replace("upperRoman", "bullet").replace("lowerLetter", "bullet")

    reading = read_bytes(docx(body, numbering=bullets, styles=named), "a.docx")

    assert [value for _, value, _ in markup(reading, "list_level")] == ["2", "3"]


def test_automatic_numbers():
    body = [*map(item, (0, 1, 2, 2, 3, 0, 1, 2)), item(0, 2), item(0, 2), item(0, 0)]
    assert [text.removesuffix("x").strip() for text in paragraphs(*body, numbering=NUMBERING)] == [
        *("Article I", "1.1", "(a)", "(b)", "•", "Article II", "2.1", "(a)"),
        *("Article IX", "Article X", ""),
    ]


def test_a_ticked_bullet_keeps_its_tick():
    ticked = NUMBERING.replace("\uf0b7", "\uf0fe")

    assert paragraphs(item(3), numbering=ticked) == ["☑ x"]


def test_a_style_passes_on_its_heading_level_and_number():
    styles = (
        '<w:style w:styleId="Titre1"><w:name w:val="heading 1"/><w:pPr><w:outlineLvl w:val="0"/>'
        '<w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
        '<w:style w:styleId="Own"><w:basedOn w:val="Titre1"/></w:style>'
    )
    heading = p("Fees", properties='<w:pStyle w:val="Own"/>')
    reading = read(p("Lead"), heading, styles=styles, numbering=NUMBERING)
    assert (reading.text, heading_levels(reading)) == ("Lead\n\nArticle I Fees\n", [(6, 1)])


def test_what_is_not_read_is_announced():
    assert "not read" in read(p("Text"), "<w:altChunk/>").warnings[0]


@pytest.mark.parametrize(
    ("number", "style", "shown"),
    [
        (28, "lowerLetter", "bb"),
        (14, "lowerRoman", "xiv"),
        (22, "ordinal", "22nd"),
        (21, "ordinalText", "Twenty-first"),
        (12, "chineseCounting", "十二"),
        (3, "decimalZero", "03"),
        (105, "chineseCountingThousand", "一百零五"),
        (110, "japaneseCounting", "百十"),
        (3, "russianLower", "в"),
        (15, "hebrew1", "טו"),
        (21, "decimalEnclosedCircle", "21"),
        (12, "thaiNumbers", "๑๒"),
    ],
)
def test_number_formats(number, style, shown):
    assert numeral(number, style) == shown


def test_a_contents_entry_gets_its_leader():
    styles = '<w:style w:styleId="Own"><w:name w:val="toc 2"/></w:style>'
    parts = ("1.3", "<w:r><w:tab/></w:r>", "Fees", "<w:r><w:tab/></w:r>", "7")
    entry = p(*parts, properties='<w:pStyle w:val="Own"/>')

    assert read(entry, p(*parts), styles=styles).text == "1.3 Fees ..... 7\n\n1.3 Fees 7\n"


def test_a_line_made_bold_by_hand_is_a_heading():
    bold = "<w:r><w:rPr><w:b/></w:rPr><w:t>Late fees</w:t></w:r>"

    assert heading_levels(read(p(bold), p(bold, " apply"), p("Late fees"))) == [(0, 9)]
