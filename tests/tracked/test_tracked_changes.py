"""The kept Word file with tracked changes: accepting gives one version, rejecting the other."""

import io
import random
import shutil
import uuid
import zipfile

import docx as python_docx
import pytest
from lxml import etree

from pgredline.ingest.storing import store_reading
from pgredline.readers import read_bytes
from pgredline.reports.tracked import render_tracked
from pgredline.reports.tracked.package import WordFile
from pgredline.reports.tracked.settling import settle
from reader_samples import docx
from report_samples import W, loaded, resolved_in_libreoffice

TYPES = '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
STAYS = "The meter is sealed by the company and read at the start of every month."
MOVES = "A customer who disputes a bill may ask the commission for a hearing within a year."


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def p(*parts):
    return f"<w:p>{''.join(part if part[:1] == '<' else run(part) for part in parts)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{p(cell)}</w:tc>" for cell in row.split(",")) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def word(*blocks, **parts):
    data = io.BytesIO(docx("".join(blocks), **parts))
    with zipfile.ZipFile(data, "a") as archive:
        archive.writestr("[Content_Types].xml", TYPES)
    return data.getvalue()


def report_of(db, before, after):
    document = uuid.uuid4().hex
    versions = [
        store_reading(db, document, read_bytes(data, name), label=name)
        for data, name in (
            (before, "a.docx" if before.startswith(b"PK") else "a.txt"),
            (after, "b.docx"),
        )
    ]
    return loaded(db, db.execute("SELECT * FROM redline.diff(%s, %s)", versions).fetchone())


def text_of(data, accept=None):
    if accept is not None:
        file = WordFile(data)
        for root in file.stories():
            settle(root, accept=accept)
        data = file.save()
    return read_bytes(data, "x.docx").text


def redline(db, before, after):
    """Checks both ways, and gives the main part."""
    report = report_of(db, before, after)
    data = render_tracked(report)
    assert "NOT RESTORED" not in [remark.heading for remark in report.remarks]
    assert text_of(data, accept=True) == text_of(after)
    assert text_of(data, accept=False).split("\n") == text_of(before).split("\n")
    return part(data, "word/document.xml")


def part(data, name):
    return etree.fromstring(zipfile.ZipFile(io.BytesIO(data)).read(name))


def texts(root, revision):
    return ["".join(found.itertext()) for found in root.iter(W + revision) if len(found)]


def test_an_edit_keeps_the_formatting_of_both_sides_and_what_is_around_it(db):
    around = '<w:bookmarkStart w:id="1" w:name="fee"/><w:bookmarkEnd w:id="1"/>'
    before = word(p(around, "The fee is ", run("$40", "<w:b/>"), " a month."))
    after = word(p(around, "The fee is ", run("$55", "<w:i/>"), " a month."))

    body = redline(db, before, after)

    assert (texts(body, "del"), texts(body, "ins")) == (["$40"], ["$55"])
    assert body.find(f".//{W}del/{W}r/{W}rPr/{W}b") is not None
    assert body.find(f".//{W}ins/{W}r/{W}rPr/{W}i") is not None
    assert body.find(f".//{W}bookmarkStart").get(W + "name") == "fee"


def test_rows_come_and_go_as_rows(db):
    before = word(table("Town,Rate", "Ashby,4.10", "Eston,5.20", "Marlow,6.30"), p(STAYS))
    after = word(table("Town,Rate", "Ashby,4.15", "Marlow,6.30", "Yeovil,9.75"), p(STAYS))

    rows = redline(db, before, after).findall(f".//{W}tr")

    marks = [[mark.tag for mark in row.iterfind(f"{W}trPr/*")] for row in rows]
    assert marks == [[], [], [W + "del"], [], [W + "ins"]]


def test_a_move_is_a_move_with_its_own_edit(db):
    rest = [p(f"{STAYS} Rule {n} says so.") for n in range(4)]
    body = redline(
        db, word(p(MOVES), *rest), word(*rest[:3], p(MOVES.replace("year", "month")), rest[3])
    )

    names = [body.find(f".//{W}move{end}RangeStart").get(W + "name") for end in ("From", "To")]
    assert names[0] == names[1]
    assert (texts(body, "del"), texts(body, "ins")) == (["year"], ["month"])


def test_a_note_comes_and_goes_with_its_reference(db):
    def noted(first, second, text):
        note = f'<w:footnote w:id="2">{p(text)}</w:footnote>'
        mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
        return word(p(STAYS, *[mark] * first), p(MOVES, *[mark] * second), footnotes=note)

    plain = word(p(STAYS), p(MOVES))
    redline(db, noted(1, 0, "See the order of 3 May."), noted(1, 0, "See the order of 9 May."))
    redline(db, plain, noted(0, 1, "See the order of 9 May."))
    redline(db, noted(1, 0, "See the order of 3 May."), plain)


def test_a_header_is_edited_in_its_own_part(db):
    section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>'
    before, after = (word(p(STAYS), section, header=p(f"Effective {m} 1")) for m in ("May", "July"))

    data = render_tracked(report_of(db, before, after))

    header = part(data, "word/header.xml")
    assert (texts(header, "del"), texts(header, "ins")) == (["May"], ["July"])


def test_a_text_box_is_edited_in_both_of_its_copies(db):
    def boxed(fee):
        box = f"<w:txbxContent>{p(f'The fee is {fee} a month.')}</w:txbxContent>"
        both = f"<mc:Choice Requires='wps'>{box}</mc:Choice><mc:Fallback>{box}</mc:Fallback>"
        return word(p(STAYS, f"<w:r><mc:AlternateContent>{both}</mc:AlternateContent></w:r>"))

    assert texts(redline(db, boxed("$4"), boxed("$5")), "del") == ["$4", "$4"]


def test_the_file_s_own_tracked_changes_are_accepted_first(db):
    own = f'<w:ins w:id="1" w:author="Other">{run("late ")}</w:ins>'
    report = report_of(db, word(p("Pay the fee.")), word(p("Pay the ", own, "fee.")))

    body = part(render_tracked(report), "word/document.xml")

    assert [mark.get(W + "author") for mark in body.iter(W + "ins")] == ["pgredline"]
    assert [remark.heading for remark in report.remarks] == ["TRACKED"]


def test_what_cannot_be_tracked_is_said_in_a_comment_even_when_sending(db):
    report = report_of(db, word(p(run(STAYS, "<w:b/>"))), word(p(STAYS)))
    report.for_sending, report.author = True, "A. Counsel"

    (comment,) = part(render_tracked(report), "word/comments-pgredline.xml")

    assert "bold" in "".join(comment.itertext())
    assert comment.get(W + "author") == "A. Counsel"
    assert [remark.heading for remark in report.remarks] == ["NOT PLACED"]


def test_a_removed_paragraph_stays_between_neighbours_that_are_in_a_cell_now(db):
    last = "Bills are due in ten days, and a late one bears interest."
    boxed = f"<w:tbl><w:tr><w:tc>{p(STAYS)}{p(last)}</w:tc></w:tr></w:tbl>"

    data = render_tracked(report_of(db, word(p(STAYS), p(MOVES), p(last)), word(boxed)))

    assert text_of(data, accept=False).split() == f"{STAYS} {MOVES} {last}".split()


@pytest.mark.parametrize("kept", [[], [p(STAYS)]], ids=["whole", "end"])
def test_a_replaced_ending_leaves_no_paragraph_or_style_behind(db, kept):
    heading = p('<w:pPr><w:jc w:val="center"/></w:pPr>', "Old closing words")
    report = report_of(db, word(*kept, p(MOVES), heading), word(*kept, p("Signed in Ashby")))

    file = WordFile(render_tracked(report))
    settle(body := file.stories()[0], accept=True)

    assert len(body.findall(f".//{W}p")) == len(kept) + 1
    assert body.find(f".//{W}jc") is None and not report.remarks


def test_removed_columns_are_struck_in_their_order(db):
    before = word(table("Town,Day,Night,Peak", "Ashby,4.10,2.00,9.90", "Eston,5.20,3.00,8.80"))

    data = render_tracked(
        report_of(db, before, word(table("Town,Day", "Ashby,4.10", "Eston,5.20")))
    )

    rejected, earlier = (text.replace("|", "") for text in (text_of(data, False), text_of(before)))
    assert rejected.split() == earlier.split()


def test_rejecting_a_new_caption_leaves_no_field_behind(db):
    number = f'<w:fldSimple w:instr="SEQ Table">{run("1")}</w:fldSimple>'

    redline(db, word(p(STAYS), p(MOVES)), word(p(STAYS), p("Table ", number, ". Rates"), p(MOVES)))


def test_an_entry_of_the_contents_keeps_its_page_after_the_dots(db):
    def contents(title, page):
        stop = '<w:pPr><w:tabs><w:tab w:val="right" w:leader="dot" w:pos="900"/></w:tabs></w:pPr>'
        return word(p(stop, f"Rules for the {title}", "<w:r><w:tab/></w:r>", page), p(STAYS))

    redline(db, contents("meter", "4"), contents("bill", "7"))


def test_the_sender_is_told_what_rejecting_does_not_give_back(db):
    section = '<w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>'
    report = report_of(db, word(p(STAYS), section, header=p("Effective May 1")), word(p(STAYS)))

    render_tracked(report)

    assert [remark.heading for remark in report.remarks] == ["NOT PLACED", "NOT RESTORED"]
    assert report.remarks[1].text.endswith("all the earlier running heads and feet.")


def test_an_earlier_version_of_another_format_is_tracked_too(db):
    town = STAYS.replace("company and", "town\nand")
    wrapped = f"{MOVES}\n\n{town}\n"

    data = render_tracked(report_of(db, wrapped.encode(), word(p(STAYS))))

    assert text_of(data, accept=False).split() == wrapped.split()
    assert text_of(data, accept=True).strip() == STAYS


def random_pair(rng):
    def sentence():
        return " ".join(f"w{rng.randrange(900)}" for _ in range(rng.randint(8, 16))) + "."

    def row():
        return [f"Town{rng.randrange(10**6)}", *(f"{rng.randrange(999)}.5" for _ in range(2))]

    old = [sentence() for _ in range(8)]
    old.insert(rng.randrange(8), [["Name", "Day", "Night"], *(row() for _ in range(4))])
    new = [block if isinstance(block, str) else [list(cells) for cells in block] for block in old]
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(new))
        block, kind = new[at], rng.randrange(6)
        if isinstance(block, list):
            rows = rng.choice([[], [row()], [block[2], row()], [[*block[2][:2], "7.25"]]])
            block[2:3] = rows
            continue
        words, cut = block.split(), rng.randrange(1, len(block.split()) + 1)
        new[at : at + 1] = [
            [],
            [block, sentence()],
            [" ".join([*words[:cut], "newly", "put", *words[cut + 1 :]])],
            [" ".join(part) for part in (words[:cut], words[cut:]) if part],
            [" ".join(words[1:] or words)],
            [],
        ][kind]
        if kind == 5:
            new.insert(rng.randrange(len(new) + 1), block)
    return (old, new) if rng.random() < 0.5 else (new, old)


def saved(blocks):
    document = python_docx.Document()
    for block in (*blocks, *["The end."] * isinstance(blocks[-1], list)):
        if isinstance(block, str):
            paragraph = document.add_paragraph(block[:11])
            paragraph.add_run(block[11:])
            continue
        grid = document.add_table(len(block), 3)
        for cells, row in zip(block, grid.rows, strict=True):
            for text, cell in zip(cells, row.cells, strict=True):
                cell.text = text
    document.save(data := io.BytesIO())
    return data.getvalue()


def test_random_amendments_accept_and_reject_exactly(db):
    for seed in range(12):
        print("seed", seed)
        redline(db, *map(saved, random_pair(random.Random(seed))))


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice Writer")
def test_libreoffice_accepts_and_rejects_to_the_two_versions(db, tmp_path):
    rates = [["Name", "Day", "Night"], ["Ashby", "4.10", "2.00"], ["Eston", "5.20", "3.00"]]
    old = [MOVES, STAYS, "Bills are due in ten days.", rates, "Old closing words.", "Last."]
    new = [STAYS, "Bills are due in sixty days.", rates[:2], MOVES, "Last.", "A postscript."]

    data = render_tracked(report_of(db, saved(old), saved(new)))

    for text, blocks in zip(resolved_in_libreoffice(data, tmp_path), (new, old), strict=True):
        assert text.split() == text_of(saved(blocks)).replace("|", " ").split()
