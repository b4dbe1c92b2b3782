"""Damaged files are read with a sound structure or refused by name; nothing else may happen."""

import os
import random
import re
from itertools import pairwise

import pytest

from pgredline.errors import UserError
from pgredline.readers import ReadOptions, read_bytes
from reader_samples import archive, docx, field, members, p, run, table, xlsx

TRIALS = int(os.environ.get("PGREDLINE_FUZZ_TRIALS", 150))
TOKEN = re.compile(r"<[^<>]*>|[^<,\n]+|.", re.S)
VALUE = re.compile(r'(?<==")[^"]*(?=")|(?<=>)[^<>]+(?=<)')
ODD_VALUES = [
    "",
    "0",
    "-1",
    "1",
    "99999999999",
    "1e999",
    "nan",
    "|",
    "a | b",
    " ",
    "D800",
    "é",
    "A1:XFD9",
]
ODD_VALUES += ["9" * 5000, "²", "0.0;;", "[h]", "_x0000_", "\n", "55296", "SYMBOL 55296"]

WORD = docx(
    p("Pay ", run("2", '<w:vertAlign w:val="superscript"/><w:sz w:val="9"/>'), field("SYMBOL 163"))
    + p(run("x", "<w:strike/>"), run("y", '<w:u w:val="single"/>'), f"<w:ins>{run('z')}</w:ins>")
    + p('<w:r><w:footnoteReference w:id="1"/><w:sym w:char="F0A3"/><w:br/></w:r>', "end")
    + p("Item", properties='<w:pStyle w:val="toc"/><w:numPr><w:numId w:val="1"/></w:numPr>')
    + p("<m:oMath><m:f><m:num><m:r><m:t>a</m:t></m:r></m:num></m:f></m:oMath>")
    + p(f"<w:r><w:txbxContent>{p('Box')}</w:txbxContent></w:r>")
    + table(
        ['<w:tcPr><w:gridSpan w:val="2"/></w:tcPr>' + p("A"), p("B")],
        [p("1"), table([p("2"), p("3")]), '<w:tcPr><w:vMerge w:val="continue"/></w:tcPr>' + p("4")],
    )
    + '<w:sectPr><w:footerReference r:id="footer"/></w:sectPr>',
    footer=p("Page ", field("PAGE", "1")),
    footnotes=f'<w:footnote w:id="1">{p("Net.")}</w:footnote>',
    styles='<w:style w:styleId="toc"><w:name w:val="toc 1"/><w:basedOn w:val="toc"/></w:style>',
    numbering='<w:abstractNum w:abstractNumId="0"><w:lvl w:ilvl="0"><w:start w:val="1"/>'
    '<w:numFmt w:val="lowerRoman"/><w:lvlText w:val="%1."/></w:lvl></w:abstractNum>'
    '<w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>',
)
WORKBOOK = xlsx(
    '<row r="1"><c r="B1" t="inlineStr"><is><r><rPr><b/><sz val="9"/></rPr><t>Fee</t></r></is></c>'
    '</row><row r="2" hidden="1"><c r="B2" s="1"><f>A1*2</f><v>-1.25</v></c><c s="2"><v>45720.5</v>'
    '</c><c t="d" s="2"><v>2025-03-04</v></c></row>',
    after='<mergeCells><mergeCell ref="B1:C2"/></mergeCells><hyperlink ref="A5" location="x"/>',
    styles='<numFmts><numFmt numFmtId="170" formatCode="0.0;[Red]0.0"/></numFmts>'
    '<cellXfs><xf/><xf numFmtId="170"/><xf numFmtId="22"/></cellXfs>',
    comments='<comment ref="C2"><t>Check</t></comment>',
)
PAGE = (
    '<style>p > .a, b::after{text-decoration:line-through;content:"x"}</style><h1>Fees</h1>'
    '<ol start="2" type="a"><li value="3">One<sup>1</sup> <s>x</s><u>y</u></li></ol>'
    '<table><caption>T</caption><thead><tr><th colspan="2">A</th><th rowspan="2">B</th></tr>'
    '<tr><td>$</td><td style="font-size:9pt">5</td><td><img src="a"></td></tr></table>'
    "<pre>a\nb</pre><select><option>A</option></select><math><msup><mi>x</mi></msup></math>"
    '<p style="page-break-after:always"><a href="#x">End</a><br><span hidden>h</span></p>'
)
BILL = (
    '<bill><meta><title>T</title><note>N</note></meta><toc><p>C</p></toc><section marker="1">'
    '<enum>1.</enum><header>Fees<sidenote>S</sidenote></header><text changed="added">Pay '
    '<E T="51">3</E><footnote><num>1</num> Net</footnote></text><quoted-block><text>Q</text>'
    "<after-quoted-block>.</after-quoted-block></quoted-block><table><title>Rates</title><tgroup>"
    '<colspec colname="a" colnum="2"/><BOXHD><CHED H="1">A</CHED><CHED H="2">B</CHED></BOXHD><row>'
    '<entry colname="a" morerows="1">1</entry><entry colspan="2">2</entry></row></tgroup></table>'
    '<rate amount="5"/></section></bill>'
)
SAMPLES = {
    "a.docx": members(WORD),
    "a.xlsx": members(WORKBOOK),
    "a.html": {"": PAGE},
    "a.xml": {"": BILL},
    "a.csv": {"": 'sep=,\nClass,"a | b",="007"\n,"x\ny",5\n'},
}


def element_end(tokens, start):
    depth = 0
    for index in range(start, len(tokens)):
        token = tokens[index]
        depth += -1 if token.startswith("</") else token[0] == "<" and not token.endswith("/>")
        if depth <= 0:
            return index + 1
    return len(tokens)


def damaged(text, rng):
    """Whole elements move, so that most results are still well-formed and reach the reader."""
    if rng.random() < 0.5 and (values := list(VALUE.finditer(text))):
        found = rng.choice(values)
        return text[: found.start()] + rng.choice(ODD_VALUES) + text[found.end() :]
    tokens = TOKEN.findall(text)
    start = rng.choice([i for i, token in enumerate(tokens) if not token.startswith("</")][-200:])
    end = element_end(tokens, start)
    piece = tokens[start:end]
    if start and rng.random() < 0.5:
        del tokens[start:end]
    if start and rng.random() < 0.7:
        place = rng.randrange(1, max(len(tokens), 2))
        tokens[place:place] = piece
    return "".join(tokens)


def assert_sound(reading):
    text, by_kind = reading.text, {}
    for start, end, kind, attributes in reading.structure.blocks:
        assert 0 <= start < end <= len(text)
        by_kind.setdefault(kind.removeprefix("header_"), []).append((start, end))
        assert all(0 <= a <= b <= end - start for a, b in attributes.get("cells", ()))
    for spans in by_kind.values():
        assert all(one[1] <= other[0] for one, other in pairwise(spans))
    for start, end, _, value in reading.structure.markup or ():
        assert 0 <= start <= end <= len(text)
        assert text[start:end] == text[start:end].strip()
        assert "\0" not in value


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file_is_read_or_refused(name):
    read = 0
    for seed in range(TRIALS):
        rng, parts = random.Random(seed), dict(SAMPLES[name])
        for part in rng.choices(list(parts), [len(text) for text in parts.values()], k=3):
            parts[part] = damaged(parts[part], rng)
        data = parts[""].encode() if "" in parts else archive(parts)
        try:
            assert_sound(
                read_bytes(data, name, ReadOptions(markup=rng.choice(["accept", "reject"])))
            )
            read += 1
        except UserError as error:
            assert error.message.startswith(name)
    assert read > TRIALS / 3
