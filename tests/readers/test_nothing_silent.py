"""Pairs that differ in one thing outside the plain words. Each must give that one difference."""

import pytest

from pdf_samples import at, pdf
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.work import Work
from pgredline.readers import read_bytes
from reader_samples import REJECT, docx, markup, p, run, xlsx

LINE = at(90, 700, "Fees are waived")
FONT = "<fonts><font/><font><color {}/></font></fonts><cellXfs><xf/><xf fontId='1'/></cellXfs>"
RAISED, LOWERED = (f'<w:vertAlign w:val="{way}script"/>' for way in ("super", "sub"))
TICKED = "a tick or cross is drawn beside it"


def html(template):
    return "a.html", lambda value: template.replace("~", value).encode()


def xml(template):
    return "a.xml", lambda value: f"<r><p>Terms.</p>{template.replace('~', value)}</r>".encode()


def word(template):
    return "a.docx", lambda value: docx(template.replace("~", value))


def drawn(template, entries=""):
    return "a.pdf", lambda v: pdf(template.replace("~", v), page_entries=entries.replace("~", v))


def annotation(entries):
    return drawn(LINE, f"/Annots [<< /Rect [72 600 200 620] {entries} >>]")


WORKBOOK = "a.xlsx", lambda v: xlsx("<row><c s='1'><v>500</v></c></row>", styles=FONT.format(v))


def compared(kind, old, new):
    name, build = kind
    before, after = (read_bytes(build(value), name) for value in (old, new))
    structures = before.structure, after.structure
    return compare_texts(before.text, after.text, Work(), structures, (before.reader,) * 2)


@pytest.mark.parametrize(
    ("kind", "old", "new", "expected"),
    [
        (html("Net <i style='color:~'>5</i>"), "#333", "rgb(192, 0, 0)", ("colour", None, "red")),
        (html("Pay <font color=~>not</font>"), "navy", "#FFF", ("colour", None, "white")),
        (html("Pay <i style='opacity:~'>not</i>"), "1", "0", ("hidden", None, "true")),
        (html("Pay <a href=~><img src=x></a>"), "a", "b", ("link", "a", "b")),
        (html("Pay <img srcset=~>"), "a", "b", ("picture", "a", "b")),
        (word(p(run("5", '<w:color w:val="~"/>'))), "auto", "FF0000", ("colour", None, "red")),
        (WORKBOOK, 'theme="1"', 'rgb="FFC00000"', ("colour", None, "red")),
        (WORKBOOK, 'indexed="10"', 'theme="0"', ("colour", "red", "white")),
        (xml("<~><v>5</v></~>"), "paid", "owed", ("element", "r/paid/v", "r/owed/v")),
        (xml("<p>Pay <~>5</~></p>"), "in", "out", ("element", "r/in", "r/out")),
        (xml("<item class='~'>Peak</item>"), "A", "B", ("value", "class: A", "class: B")),
        (xml("<v xmlns:x='u' x:sum='~'>Peak</v>"), "5", "9", ("value", "sum: 5", "sum: 9")),
        (xml("<v id='~'/>"), "5", "9", ("value", "id: 5", "id: 9")),
        (drawn(f"~{LINE}"), "", "1 0 0 rg ", ("colour", None, "red")),
        (drawn(f"{LINE}~"), "", "110 697 80 12 re f", ("hidden", None, "true")),
        (drawn(f"{LINE}~"), "", "73 704 m 76 700 l 81 708 l S", ("value", None, TICKED)),
        (annotation("/Subtype /Link /A << /S /Launch /F (~) >>"), "a", "b", ("link", "a", "b")),
    ],
)
def test_it_is_one_markup_change(kind, old, new, expected):
    result = compared(kind, old, new)
    assert (result.changes, [row[:3] for row in result.markup_changes]) == ([], [expected])


STRUCK = "{.b{text-decoration:line-through}}</style>Age <i class=~>18</i> 21"
SYMBOL = '<w:p><m:oMath><m:r><m:t>a </m:t><w:sym w:font="Symbol" w:char="~"/></m:r></m:oMath></w:p>'


@pytest.mark.parametrize(
    ("kind", "old", "new", "expected"),
    [
        (html("<style>.b:before{content:'-'}</style>Net <i class=~>5</i>"), "a", "b", ("5", "-5")),
        (html("<style>p:after{content:attr(v)}</style><p v=~>Fee "), "5", "9", ("5", "9")),
        (html(f"<style>@media only screen and (min-width:9em){STRUCK}"), "a", "b", ("18", "")),
        (html(f"<style>@supports (color:red){STRUCK}"), "a", "b", ("18", "")),
        (html("Pay <select><option label=~></select>"), "now", "later", ("now", "later")),
        (xml("<p>Age <~>18</~> 21</p>"), "span", "line-through", ("18", "")),
        (word(SYMBOL), "F0A3", "F0B3", ("≤", "≥")),
        (annotation("/Subtype /Stamp /Name /~"), "Draft", "Final", ("Draft", "Final")),
    ],
)
def test_it_is_one_edit(kind, old, new, expected):
    (change,) = compared(kind, old, new).changes
    assert [(edit.removed, edit.inserted) for edit in change.edits] == [expected]


@pytest.mark.parametrize("behind", ["0.9 g 80 690 200 30 re f 0 g ", "1 g 0 0 612 792 re f 0 g "])
def test_a_box_behind_text_hides_nothing(behind):
    assert compared(drawn(f"~{LINE}"), "", behind).markup_changes == []


def test_a_fraction_reads_alike_in_word_and_html():
    fraction = docx(p("5", run("1", RAISED), "/", run("2", LOWERED)))
    assert read_bytes(fraction, "a.docx").text == "5 1/2\n"
    assert read_bytes(b"5<sup>1</sup>/<sub>2</sub>", "a.html").text == "5 1/2\n"


def test_codes_edited_in_a_word_file_are_never_taken_for_recognition_noise():
    result = compared(word("".join(p(f"Textbox{n}~ is here") for n in "123")), "", "a")
    assert [change.category for change in result.changes] == ["wording"] * 3


def test_an_underlined_link_within_the_file_is_no_insertion():
    entry = run("Fees", '<w:u w:val="single"/>')
    link = f'<w:hyperlink w:anchor="_Toc1">{entry}</w:hyperlink>'
    reading = read_bytes(docx(p(link) + p(run("Old", "<w:strike/>"))), "a.docx", REJECT)
    assert (reading.text, markup(reading, "underline")) == ("Fees\n\nOld\n", [])


def test_a_date_reads_alike_once_libreoffice_has_saved_it():
    own = "<numFmts><numFmt numFmtId='170' formatCode='m/d/yyyy'/></numFmts>"
    styles = own + "<cellXfs><xf numFmtId='~'/></cellXfs>"
    dated = (
        "a.xlsx",
        lambda v: xlsx("<row><c><v>45720</v></c></row>", styles=styles.replace("~", v)),
    )
    assert compared(dated, "14", "170").changes == []
