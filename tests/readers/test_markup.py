import pytest

from pgredline.errors import UserError
from pgredline.readers import read_bytes
from reader_samples import heading_levels


def paragraphs(markup, name):
    return read_bytes(markup.encode(), name).text.removesuffix("\n").split("\n\n")


def headings(markup, name):
    reading = read_bytes(markup.encode(), name)
    return [
        (reading.text[start:].partition("\n")[0], level) for start, level in heading_levels(reading)
    ]


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<p>un<b>just</b> <i>and</i>\n void</p><div>next</div>", ["unjust and void", "next"]),
        ("<p>a<script>x</script><!-- x --><span style='display: none'>x</span>b", ["ab"]),
        ("<ix:header>x</ix:header><p>$<ix:nonFraction>5</ix:nonFraction>0", ["$50"]),
        ("<p>$500<sup>1</sup> on the 1<sup>st</sup>", ["$500¹ on the 1st"]),
        ("<p>•<span style='padding-left:9pt'>Item</span>", ["• Item"]),
        ("<p>within <del>ten</del><ins>five</ins> days", ["within five days"]),
        ("<html><body><p>one</p></body></html><p>two", ["one", "two"]),
        ("<pre>a\nb</pre><p>c<br>d", ["a\nb", "c\nd"]),
        ("<font>" * 1500 + "deep", ["deep"]),
        ("<p>one<hr style='page-break-after:always'><p>two", ["one", "\ftwo"]),
        (
            "<ol type=a start=2><li><p>x</p><ol type=I><li value=4>y</ol><li>z<ul><li>w</ul></ol>",
            ["b. x", "IV. y", "c. z", "• w"],
        ),
        ("<table><tr><td>(a)<td>Hanging text</table>", ["(a) Hanging text"]),
        ("<table><tr><td>Menu<td><h1>Rule</h1><p>Text</table>", ["Menu", "Rule", "Text"]),
        (
            "<table><tr><th>Class<th>Old<th>New"
            "<tr><td rowspan=2>Home<td><td>5<tr><td>6<td></table>",
            ["Class | Old | New\nHome |  | 5\n | 6 | "],
        ),
        (
            "<table><tr><td><td><td colspan=3>2025<td><td colspan=3>2024"
            "<tr><td>Sales<td><td>$<td>(5<td>)<td>&nbsp;<td>$<td>7<td>"
            "<tr><td>Margin<td><td colspan=3><td><td colspan=2>9<td>%</table>",
            [" | 2025 | 2024\nSales | $(5) | $7\nMargin |  | 9%"],
        ),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_html(markup, expected):
    assert paragraphs(markup, "a.html") == expected


def test_html_headings():
    markup = "<p>𝒜 lead</p><h2>Rates<br>due</h2><p>x</p><h3><a>Late</a></h3>"
    assert headings(markup, "a.html") == [("Rates due", 2), ("Late", 3)]


def test_html_declared_encoding():
    data = '<meta charset="shift_jis"><p>料金'.encode("shift_jis")
    assert read_bytes(data, "a.html").text == "料金\n"


def test_html_nested_to_any_depth_is_read_whole():
    assert paragraphs("start " + "<div><table><tr><td>" * 2000 + "end", "a.html") == [
        "start",
        "end",
    ]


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
    ("markup", "expected"),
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
def test_xml(markup, expected):
    assert paragraphs(markup, "a.xml") == expected


def test_external_entities_are_not_loaded(tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("outside")
    markup = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>see &e;</a>'
    with pytest.raises(UserError, match="entity defined outside"):
        read_bytes(markup.encode(), "a.xml")


def test_entities_cannot_expand_without_bound():
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    with pytest.raises(UserError, match="corrupt"):
        read_bytes(f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e9;</a>'.encode(), "a.xml")


def test_bold_lines_are_headings_only_where_there_are_no_others():
    markup = "<p><b>Late fees</b><p><b>Pay</b> now<p style='font-weight:700'>We mean it."

    assert headings(markup, "a.html") == [("Late fees", 9)]
    assert headings(f"<h2>Rates</h2>{markup}<h2>Tax</h2>", "a.html") == [("Rates", 2), ("Tax", 2)]
