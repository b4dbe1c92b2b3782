import pytest

from pgredline.errors import UserError
from pgredline.readers import read_bytes
from reader_samples import REJECT, blocks, headings, markup, paragraphs

BILL = """<!DOCTYPE bill SYSTEM "absent.dtd" [<!ENTITY act "this Act">]>
<bill><title><enum>I</enum><header>Fees</header>
<section><enum>101.</enum><header>Amounts</header>
<subsection><enum>(a)</enum><header>In general</header>
<text>Under &act; and &sect; 4, a <quote>fee</quote> is non<italic>refundable</italic>.</text>
</subsection><subsection><enum>(b)</enum><paragraph><enum>(1)</enum><text>Due.</text></paragraph>
</subsection></section></title></bill>"""


def test_a_bill_reads_as_printed():
    assert paragraphs(BILL, "a.xml") == [
        "TITLE I—Fees",
        "SEC. 101. Amounts",
        "(a) In general.—Under this Act and § 4, a “fee” is nonrefundable.",
        "(b) (1) Due.",
    ]
    assert headings(BILL, "a.xml") == [("TITLE I—Fees", 1), ("SEC. 101. Amounts", 2)]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (
            '<r><paragraph marker="(a)"><title>Scope.</title><content>All<footnote>Note.'
            "</footnote> loans.</content></paragraph></r>",
            ["(a) Scope. All loans.", "Note."],
        ),
        (
            "<SECTION><SECTNO>§ 1.1</SECTNO><SUBJECT>Fees.</SUBJECT><GPOTABLE><TTITLE>Rates"
            "</TTITLE><BOXHD><CHED>Kind</CHED><CHED>Fee</CHED></BOXHD><ROW><ENT/><ENT>5<SU>1</SU>"
            "</ENT></ROW></GPOTABLE></SECTION>",
            ["§ 1.1 Fees.", "Rates", "Kind | Fee\n | 5¹"],
        ),
        ("<r><from>1</from><to>2</to></r>", ["1", "2"]),
        ('<r><rate kind="A" amount="5"/></r>', ["rate (amount: 5; kind: A)"]),
        ('<html xmlns="http://www.w3.org/1999/xhtml"><ol><li>x</li></ol></html>', ["1. x"]),
    ],
    ids=range(5),
)
def test_xml(content, expected):
    assert paragraphs(content, "a.xml") == expected


def test_external_entities_are_not_loaded(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("outside")
    content = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>see &e;</a>'
    with pytest.raises(UserError, match="entity defined outside"):
        read_bytes(content.encode(), "a.xml")


def test_a_dtd_is_neither_read_nor_missed(tmp_path):
    (dtd := tmp_path / "a.dtd").write_text('<!ENTITY e "outside">')
    with pytest.raises(UserError, match="entity defined outside"):
        read(f'<!DOCTYPE a SYSTEM "{dtd}"><a>see &e;</a>')
    assert read('<!DOCTYPE a SYSTEM "http://127.0.0.1:9/a.dtd"><a>Due.</a>').text == "Due.\n"


def test_entities_cannot_expand_without_bound():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(UserError, match="corrupt"):
        read_bytes(f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'.encode(), "a.xml")


def read(content, *options):
    return read_bytes(content.encode(), "a.xml", *options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('<P>10<E T="51">3</E> g, 1<FR>1/2</FR> oz</P>', "10³ g, 1 1/2 oz"),
        ('<r><item name="Energy" type="A"/></r>', "item (name: Energy; type: A)"),
        ("<r><status><denied/></status></r>", "denied"),
        ('<table><row name="Energy" rate="9"/></table>', "row (name: Energy; rate: 9)"),
        ("<p><![CDATA[x < &sect;]]></p>", "x < &sect;"),
        ("<p>Use <math><mroot><mi>x</mi><mn>3</mn></mroot></math></p>", "Use √(3&x)"),
        (
            '<r><table><tgroup><colspec colname="a"/><colspec colname="b"/><colspec colname="c"/>'
            "<tbody><row><entry>A</entry><entry>B</entry><entry>C</entry></row>"
            '<row><entry colname="c">5</entry></row><row><entry namest="a" nameend="b">Sum</entry>'
            "<entry>6</entry></row></tbody></tgroup></table></r>",
            "A | B | C\n |  | 5\nSum |  | 6",
        ),
        (
            '<r><GPOTABLE><BOXHD><CHED H="1">Kind</CHED><CHED H="1">Fee</CHED><CHED H="2">Old'
            '</CHED><CHED H="2">New</CHED></BOXHD><ROW><ENT>A</ENT><ENT>1</ENT><ENT>2</ENT></ROW>'
            "</GPOTABLE></r>",
            "Kind | Fee | \n | Old | New\nA | 1 | 2",
        ),
        (
            "<r><quoted-block><text>One.</text><text>Two.</text>"
            "<after-quoted-block>; and</after-quoted-block></quoted-block></r>",
            "“One.\n\n“Two.”; and",
        ),
    ],
    ids=range(9),
)
def test_what_is_printed_is_read(content, expected):
    assert read(content).text == f"{expected}\n"


def test_names_and_attributes_of_data_are_markup():
    reading = read('<r from="2030"><maximum unit="kW" id="7">5</maximum><waived/></r>')

    assert markup(reading) == [
        ("value", "from: 2030", ""),
        ("value", "unit: kW", ""),
        ("element", "r/maximum", "5"),
        ("element", "waived", ""),
    ]


def test_metadata_and_notes_stand_apart_from_the_sentence():
    reading = read(
        '<pLaw xmlns="http://schemas.gpo.gov/xml/uslm"><meta><title>Law 67</title></meta><section>'
        "<num>1.</num><content>Pay $500<page>128 STAT. 3</page> or $6<sidenote><p>Fees.</p>"
        '</sidenote>00<ref class="footnoteRef">1</ref><note type="footnote"><num>1</num> Net.'
        "</note> now.</content></section></pLaw>"
    )

    assert "1. Pay $500 or $600¹ now.\n\n" in reading.text
    assert blocks(reading, "metadata", "note", "mark") == [
        ("Law 67", {"role": "file"}),
        ("1.", {"role": "clause_number"}),
        ("¹", {"role": "note_mark"}),
        ("128 STAT. 3", {"role": "page_marker"}),
        ("Fees.", {"role": "side_note"}),
        ("1 Net.", {"label": "1"}),
    ]


def test_meta_in_a_file_of_data_is_ordinary_text():
    reading = read("<tariff><meta><fee>$5</fee></meta></tariff>")

    assert (reading.text, blocks(reading, "metadata")) == ("$5\n", [])


def test_a_reported_bill_reads_as_amended_or_as_it_stood():
    bill = (
        '<bill><section changed="deleted"><enum>1.</enum><text>Old.</text></section><section>'
        "<enum>2.</enum><text>Pay <deleted-phrase>$5</deleted-phrase><added-phrase>$6"
        "</added-phrase></text></section></bill>"
    )

    assert read(bill).text == "SEC. 2. Pay $6\n"
    assert read(bill, REJECT).text == "SEC. 1. Old.\n\nSEC. 2. Pay $5\n"
