"""PDF: every page's lines in reading order, ended by a form feed."""

from __future__ import annotations

import threading
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pgredline.readers.amendments import Amendments, read_amended
from pgredline.readers.model import Extract, Source
from pgredline.readers.page_ranges import listed, parse_pages
from pgredline.readers.pdf.annotations import attachment
from pgredline.readers.pdf.assembly import Assembly
from pgredline.readers.pdf.layout import Layout
from pgredline.readers.pdf.ocr.recognition import find_engine
from pgredline.readers.pdf.page import Page, Settings, read_page
from pgredline.readers.processes import ProcessDied, in_processes

_PAGES_PER_PROCESS = 12  # Fewer are read before another process has started.
_PDFIUM = threading.RLock()  # It may be used by one thread at a time.


def read(source: Source) -> Extract:
    assembly = assemble(source)
    return Extract(assembly.text, assembly.structure)


def assemble(source: Source, *, locate_words: bool = False) -> Assembly:
    try:
        with opened(source.data) as document:
            if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
                raise source.refusal(
                    "is a dynamic XFA form, whose pages only Adobe Reader can draw",
                    "Print it to PDF from Adobe Reader.",
                )
            count, attached = len(document), range(document.count_attachments())
            files = [attachment(raw.FPDFDoc_GetAttachment(document, index)) for index in attached]
        numbers = _chosen_pages(source, count)
        pages = read_amended(source, partial(_read_pages, source, numbers, locate_words))
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise source.refusal("is encrypted", "Save a copy without the password.") from None
        raise source.corrupt("a PDF", error) from None
    except ProcessDied as error:
        raise source.corrupt("a PDF", error) from None
    # A page that is left out is empty, so that the others keep their numbers.
    assembly = Assembly([pages.get(n) or Page(n, Layout(), []) for n in range(1, count + 1)], files)
    _warn(source, [pages[number] for number in numbers], assembly.text)
    return assembly


@contextmanager
def opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    with _PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        yield document


def _chosen_pages(source: Source, count: int) -> list[int]:
    numbers = list(range(1, count + 1))
    if source.options.pages is None:
        return numbers
    ranges = parse_pages(source.options.pages)
    numbers = [number for number in numbers if any(number in chosen for chosen in ranges)]
    if not numbers:
        raise source.refusal(f"has {count} page(s), and --pages names none", "Check the range.")
    if len(numbers) < count:
        source.warn(f"Only page(s) {listed(numbers)} of {count} were read and compared (--pages).")
    return numbers


def _read_pages(
    source: Source, numbers: list[int], locate_words: bool, amendments: Amendments
) -> dict[int, Page]:
    """Reads the text first, and then recognizes the pages that need it."""
    ocr = source.options.ocr
    settings = Settings(
        drops_struck=not amendments.rejecting,
        drops_underlined=amendments.underlining_inserts,
        trusts_text=ocr != "always",
        locates_words=locate_words,
    )
    pages: dict[int, Page] = {}
    length = 0

    def take(found: Generator[Page]) -> None:
        nonlocal length
        with closing(found):
            for page in found:
                if page.unread in ("scanned", "garbled") and ocr == "auto":
                    continue
                pages[page.number] = page
                source.check_length(length := length + page.layout.length)
                source.report_progress(len(pages), len(numbers))

    if settings.trusts_text:
        take(in_processes(partial(_each_page, source.data, settings), numbers, _PAGES_PER_PROCESS))
    if unread := [number for number in numbers if number not in pages]:
        settings = replace(settings, engine=find_engine())
        take(in_processes(partial(_each_page, source.data, settings), unread, 1))
    if any(page.has_struck_text for page in pages.values()):
        amendments.note_struck_text()
    return pages


def _each_page(data: bytes, settings: Settings, numbers: list[int]) -> Iterator[Page]:
    with opened(data) as document:
        if document.get_formtype() == raw.FORMTYPE_ACRO_FORM:
            document.init_forms()
        for number in numbers:
            yield read_page(document, number, settings)


def _warn(source: Source, pages: list[Page], text: str) -> None:
    unread = [page for page in pages if page.unread in ("blank", "scanned")]
    is_scan = len(unread) == len(pages) and any(page.unread == "scanned" for page in pages)
    if is_scan and not source.options.allow_empty:
        raise source.refusal(
            "is scanned: its pages are pictures, with no words to compare",
            "Leave out --ocr never, so that its text is recognized.",
        )
    if unread:
        source.warn(
            f"Pages without text (blank or scanned): {len(unread)} of {len(pages)} "
            f"(page {listed(page.number for page in unread)})."
        )
    if unmapped := text.count("\ufffd"):
        source.warn(
            f"{unmapped:,} character(s) have no Unicode value in their font and became U+FFFD; "
            "text in that font may be garbled."
        )
