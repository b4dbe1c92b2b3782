"""Pictures of the pages that changes are on, with their marks."""

from __future__ import annotations

import io
from collections.abc import Sequence
from contextlib import ExitStack, closing

import pypdfium2 as pdfium

from pgredline.readers.pdf import opened
from pgredline.reports.annotated.document import add_mark, as_bytes, copy_of
from pgredline.reports.annotated.marks import after_marks, before_marks
from pgredline.reports.annotated.places import Places
from pgredline.reports.model import Change, Edit, Notice, Report
from pgredline.reports.summary import Summary

MOST_BYTES = 10_000_000
_LONGEST_SIDE = 1200  # in dots
_QUALITY = 60

_Page = tuple[str, int]  # before or after, and its number


def page_images(report: Report) -> dict[_Page, bytes]:
    """WebP pictures for the changes that are shown, from the first, until they are too many."""
    images: dict[_Page, bytes] = {}
    wanted: list[tuple[int, _Page]] = []
    folded = Summary(report).folds
    with ExitStack() as stack:
        files = {}
        for side, version, marks_of in (
            ("before", report.before, before_marks),
            ("after", report.after, after_marks),
        ):
            if version.reader != "pdf" or version.file is None:
                continue
            writer, places = copy_of(version.file), Places(version)
            if places.is_stale:
                stale = f"{version.name} now reads differently, so its pages have no marks."
                report.remarks.append(Notice("NOT PLACED", f"{stale} Run `pgredline reread`."))
            for change, marks in marks_of(report, places):
                is_folded = change.change_id in folded
                for mark in marks:
                    add_mark(writer, mark, is_folded=is_folded)
                cited: Sequence[Edit | Change] = change.edits or [change]
                for place in () if is_folded else cited:
                    if page := getattr(place, f"{side}_page"):
                        wanted.append((change.ordinal, (side, page)))
            files[side] = as_bytes(writer)
        documents = {side: stack.enter_context(opened(file)) for side, file in files.items()}
        pages, size = list(dict.fromkeys(page for _, page in sorted(wanted))), 0
        for side, number in pages:
            image = _picture(documents[side], number)
            if (size := size + len(image)) > MOST_BYTES:
                shown = f"Only the first {len(images):,} of {len(pages):,} pages are pictured"
                report.remarks.append(Notice("PAGE IMAGES", f"{shown}, to keep the report small."))
                break
            images[side, number] = image
    return images


def _picture(document: pdfium.PdfDocument, number: int) -> bytes:
    output = io.BytesIO()
    with closing(document[number - 1]) as page:
        bitmap = page.render(_LONGEST_SIDE / max(*page.get_size(), 1))
        bitmap.to_pil().save(output, "WEBP", quality=_QUALITY, method=1)
    return output.getvalue()
