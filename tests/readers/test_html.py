import pytest

from pgredline.readers import read_bytes
from reader_samples import REJECT, blocks, headings, markup, paragraphs


@pytest.mark.parametrize(
    ("page", "expected"),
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
def test_html(page, expected):
    assert paragraphs(page, "a.html") == expected


def test_html_headings():
    page = "<p>𝒜 lead</p><h2>Rates<br>due</h2><p>x</p><h3><a>Late</a></h3>"
    assert headings(page, "a.html") == [("Rates due", 2), ("Late", 3)]


def test_html_declared_encoding():
    data = '<meta charset="shift_jis"><p>料金'.encode("shift_jis")
    assert read_bytes(data, "a.html").text == "料金\n"


def test_html_nested_to_any_depth_is_read_whole():
    assert paragraphs("start " + "<div><table><tr><td>" * 2000 + "end", "a.html") == [
        "start",
        "end",
    ]


def test_a_bold_line_or_sentence_is_a_heading_of_the_lowest_rank():
    page = "<h2>Tax</h2><p><b>Late fees</b><p><b>Pay</b> now<p style='font-weight:700'>We may fail."

    assert headings(page, "a.html") == [("Tax", 2), ("Late fees", 9), ("We may fail.", 9)]


def test_the_level_of_a_bulleted_item_is_markup():
    reading = read("<ul><li>Not covered<ul><li>Flood</ul><li>Fire</ul><p>Notes")

    assert markup(reading, "list_level") == [("list_level", "2", "• Flood")]


def test_italic_sentences_are_captions_only_in_a_series():
    risks = [f"The price of {fuel} could rise." for fuel in ("gas", "oil", "coal")]

    def found(*sentences, text="<p>It has before."):
        page = "<h2>Risks</h2>" + "".join(f"<p><i>{own}</i></p>{text}" for own in sentences)
        return headings(page, "a.html")[1:]

    assert found(*risks) == [(risk, 9) for risk in risks]
    assert found(*risks[:2]) == found(*risks, text="") == []
    assert found(*(f"Note: {risk}" for risk in risks)) == []
    beside = "<h2>More</h2>" + f"<p><i>{risks[0]}</i></p><p>It has before." * 2
    page = "<h2>Risks</h2>" + "".join(f"<p><i>{own}</i></p><p>So it may." for own in risks)
    assert headings(page + beside, "a.html")[-1] == (risks[0], 9)


def read(page, *options):
    return read_bytes(page.encode(), "a.html", *options)


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>a <![CDATA[x < 5]]> b", "a x < 5 b"),
        ("<?xml version='1.0'?><html><head><title/></head><p>Seen</p></html>", "Seen"),
        ("<svg><title>x</title><text>Rate <tspan>$5</tspan></text></svg>", "Rate $5"),
        ("Plan <select><option>A<option selected>B</select>", "Plan B"),
        (
            "<math><mfrac><mi>a</mi><mrow><mi>b</mi><mo>+</mo><mn>1</mn></mrow></mfrac></math>",
            "a/(b+1)",
        ),
        ("<math><msqrt><msup><mi>x</mi><mn>2</mn></msup></msqrt></math>", "√(x^2)"),
        ("<p style='text-transform:uppercase'>No warranty", "NO WARRANTY"),
        ("<style>.fee::before{content:'$'}</style><p class=fee>5", "$5"),
        ("<style>ol{list-style:lower-greek}</style><ol start=2><li>x</ol>", "β. x"),
        ("<ol style='list-style-type:cjk-ideographic' start=12><li>x</ol>", "十二. x"),
        ("<table><tfoot><tr><td>Sum<td>3<tbody><tr><td>A<td>3</table>", "A | 3\nSum | 3"),
        ("<table><thead><tr><td rowspan=9>A<td>B<tbody><tr><td>1<td>2</table>", "A | B\n1 | 2"),
        ("<table><tr><td rowspan=0>A<td>1<tr><td>2<tr><td>3</table>", "A | 1\n | 2\n | 3"),
    ],
    ids=lambda value: value[:30],
)
def test_what_a_browser_shows_is_read(page, expected):
    assert read(page).text == f"{expected}\n"


@pytest.mark.parametrize(
    "struck",
    [
        "<s>18</s>",
        "<span style='TEXT-DECORATION: line-through'><b>18</b></span>",
        "<span class=old>18</span>",
        "<i>18</i>",
    ],
)
def test_struck_text_is_deleted_or_read_as_it_stood(struck):
    sheet = "<style>@media screen{p .old, i{text-decoration:line-through}} .x{color:red}</style>"
    page = f"{sheet}<p>Aged {struck}<u>21</u> or <a href=x><u>more</u></a>"

    assert read(page).text == "Aged 21 or more\n"
    assert "Struck" in read(page).warnings[0]
    assert read(page, REJECT).text == "Aged 18 or more\n"


def test_underlining_is_no_insertion_where_nothing_is_struck():
    assert read("<p>Pay <u>now</u> <ins>please</ins>", REJECT).text == "Pay now\n"


def test_the_more_specific_rule_decides_and_print_rules_do_not_count():
    sheet = "#a{text-decoration:none} p{text-decoration:line-through} "
    sheet += "@media print{#a{text-decoration:line-through}}"

    assert read(f"<style>{sheet}</style><p id=a>Kept<p>Gone").text == "Kept\n"


def test_a_struck_item_takes_its_number_with_it():
    assert paragraphs("<ol><li><s>Old</s><li>New</ol>", "a.html") == ["2. New"]


def test_markup_of_a_page():
    reading = read(
        "<style>.tab{display:none}</style><p><b>Pay </b><strong>now</strong> <a href=/t>here</a>"
        "<img src=m.png><span hidden>$1</span><p class=tab>Rate<p style='font-size:8px'>Small"
    )

    assert markup(reading) == [
        ("bold", "true", "Pay now"),
        ("link", "/t", "here"),
        ("hidden", "$1", ""),
        ("picture", "m.png", ""),
        ("hidden", "true", "Rate"),
        ("size", "6", "Small"),
    ]


def test_a_table_sends_its_caption_header_and_spans():
    reading = read(
        "<table><caption>Fees</caption><tr><th>Class<th colspan=2>Year<tr><td>A<td>1<td>2</table>"
    )

    assert blocks(reading, "table") == [("Class | Year | \nA | 1 | 2", {"label": "Fees"})]
    assert blocks(reading, "header_row") == [("Class | Year | ", {"spans": [1, 2, 0]})]
