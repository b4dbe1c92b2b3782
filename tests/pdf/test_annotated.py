import io

import pypdfium2 as pdfium
import pytest
from PIL import Image
from pypdf import PdfReader

from pdf_samples import UPWARD, at, pdf, read, scanned
from pgredline.ingest.storing import store_reading
from pgredline.reports.annotated import images, render_annotated
from report_samples import loaded

KEPT = "Bills are rendered monthly and are due on receipt."
OLD = ["The filing fee is $120 for each vessel.", KEPT, "Paper statements go out in spring."]
NEW = ["The filing fee is $150 for each vessel.", "Night pilots carry two lamps.", KEPT]


def page(paragraphs):
    return "".join(at(72, 500 - 30 * n, text, 12) for n, text in enumerate(paragraphs))


def compared(db, before, after, **options):
    versions = [store_reading(db, "tariff", read(data, **options)) for data in (before, after)]
    return loaded(db, db.execute("SELECT * FROM redline.diff(%s, %s)", versions).fetchone())


def annotations(output, kind):
    found = (
        a.get_object() for p in PdfReader(io.BytesIO(output)).pages for a in p.annotations or ()
    )
    return [annotation for annotation in found if annotation["/Subtype"] == f"/{kind}"]


def text_under(data, annotation, index=0):
    text = pdfium.PdfDocument(data)[index].get_textpage()
    return text.get_text_bounded(*map(float, annotation["/Rect"])).strip()


def last_page(output):
    return " ".join(PdfReader(io.BytesIO(output)).pages[-1].extract_text().split())


@pytest.mark.parametrize("form", ["upright", "rotated", "scanned"])
def test_insertions_are_highlighted_and_carets_hold_what_was_removed(db, form):
    typed = pdf(page(NEW))
    if form == "rotated":
        typed = pdf(f"{UPWARD} 612 0 cm {page(NEW)}", page_entries="/Rotate 90")
    report = compared(db, pdf(page(OLD)), scanned(page(NEW)) if form == "scanned" else typed)
    output = render_annotated(report)
    highlights = [text_under(typed, mark) for mark in annotations(output, "Highlight")]
    assert highlights == ["$150", NEW[1]]
    assert [caret["/Contents"] for caret in annotations(output, "Caret")] == ["$120", OLD[2]]
    assert not report.remarks


def test_each_change_has_a_bookmark_and_the_summary_comes_last(db):
    output = render_annotated(compared(db, pdf("", page(OLD)), pdf("", page(NEW)), pages="2"))
    reader = PdfReader(io.BytesIO(output))
    summary, _, changes = reader.outline
    assert reader.get_destination_page_number(summary) == 2
    assert list(map(reader.get_destination_page_number, changes)) == [1, 1, 1]
    assert "[-$120-]{+$150+}" in changes[0].title
    assert "3 changes" in last_page(output)


def test_what_cannot_be_placed_is_listed(db):
    report = compared(db, pdf(page(OLD)), pdf(page(NEW)))
    report.after.file = pdf(page(OLD))  # as if today's reader gave another text
    output = render_annotated(report)
    assert not annotations(output, "Highlight")
    assert "3 changes could not be marked" in report.remarks[0].text
    assert all(text in last_page(output) for text in ("$120", NEW[1], OLD[2]))


def test_a_copy_for_sending_has_no_ids(db):
    report = compared(db, pdf(page(OLD)), pdf(page(NEW)))
    report.for_sending, report.author = True, "Legal"
    output = render_annotated(report)
    said = str(annotations(output, "Highlight") + annotations(output, "Caret")) + last_page(output)
    assert not any(change.change_id in said for change in report.changes)
    assert annotations(output, "Caret")[0]["/T"] == "Legal"


def test_page_images_are_marked_and_limited_in_size(db, monkeypatch):
    report = compared(db, pdf(page(OLD)), pdf(page(NEW)))
    found = images.page_images(report)
    for side, strongest in (("before", 0), ("after", 1)):  # red, and green
        dots = Image.open(io.BytesIO(found[side, 1])).convert("RGB").getcolors(1 << 24)
        assert sum(count for count, dot in dots if dot[strongest] > dot[2] + 50) > 1000
    monkeypatch.setattr(images, "MOST_BYTES", max(map(len, found.values())))
    assert len(images.page_images(report)) == 1
    assert "first 1 of 2 pages" in report.remarks[0].text
