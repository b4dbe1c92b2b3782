"""PDF: every page's lines in reading order, ended by a form feed."""

from __future__ import annotations

import re
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pgredline.engine.model.structure import Structure
from pgredline.readers.model import Extract, Source
from pgredline.readers.pdf.drawing import read_drawing
from pgredline.readers.pdf.headings import LargeType
from pgredline.readers.pdf.page import page_text
from pgredline.readers.pdf.words import read_words

# A scan often carries a line of real text: a docket stamp or a Bates number.
_STAMP_CHARACTERS = 120
_SCAN_COVERAGE = 0.7
_LISTED_PAGES = 10
_WORD_CHARACTER = re.compile(r"[^\W_]")
_ANNOTATIONS_WITH_TEXT = (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP)


def read(source: Source) -> Extract:
    try:
        with closing(pdfium.PdfDocument(source.data)) as document:
            return _read_pages(source, document)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.refusal("is encrypted", "Save a copy without the password.") from None
        raise source.corrupt("a PDF", error) from None


def _read_pages(source: Source, document: pdfium.PdfDocument) -> Extract:
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        raise source.refusal(
            "is a dynamic XFA form, whose pages only Adobe Reader can draw",
            "Print it to PDF from Adobe Reader.",
        )
    pages: list[str] = []
    textless: list[int] = []
    size, pictured = 0, False
    large_type = LargeType()
    for index in range(len(document)):
        with closing(_load_page(document, index)) as page:
            words, frame = read_words(page)
            drawing = read_drawing(page, frame)
        text = page_text(words, drawing.rules, frame)
        scanned = drawing.picture_share > _SCAN_COVERAGE and len(text) < _STAMP_CHARACTERS
        if scanned or not _WORD_CHARACTER.search(text):
            textless.append(index + 1)
            pictured |= drawing.picture_share > 0
        large_type.add_page(size, text, words)
        pages.append(text + "\f")
        size += len(text) + 1
        source.check_length(size)
        source.report_progress(index + 1, len(document))
    if pictured and len(textless) == len(pages) and not source.options.allow_empty:
        raise source.refusal(
            "is scanned: its pages are pictures, with no words to compare",
            "Run OCR on it first, for example with ocrmypdf.",
        )
    body = "".join(pages)
    _warn(source, body, textless, len(pages))
    return Extract(body, Structure(large_type.headings()))


def _load_page(document: pdfium.PdfDocument, index: int) -> pdfium.PdfPage:
    """Filled-in fields and typed notes are not page content until they are flattened into it."""
    page = document[index]
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, number)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if kind in _ANNOTATIONS_WITH_TEXT:
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            page.close()
            return document[index]
    return page


def _warn(source: Source, body: str, textless: list[int], page_count: int) -> None:
    if textless:
        listed = ", ".join(map(str, textless[:_LISTED_PAGES]))
        more = ", …" if len(textless) > _LISTED_PAGES else ""
        source.warn(
            f"Pages without text (blank or scanned): {len(textless)} of {page_count} "
            f"(page {listed}{more}). Pictures are not compared."
        )
    if unmapped := body.count("\ufffd"):
        source.warn(
            f"{unmapped:,} character(s) have no Unicode value in their font and became U+FFFD; "
            "text in that font may be garbled."
        )
