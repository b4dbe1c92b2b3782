"""The redline as annotations on the pages of the later PDF."""

from __future__ import annotations

from collections.abc import Container

from pypdf import PdfWriter
from pypdf.generic import Fit, IndirectObject

from pgredline.reports.annotated.document import add_mark, as_bytes, copy_of
from pgredline.reports.annotated.marks import Mark, after_marks
from pgredline.reports.annotated.places import Places
from pgredline.reports.annotated.summary_pages import add_summary
from pgredline.reports.marking import Marker, Piece, trimmed
from pgredline.reports.model import Change, Notice, Report
from pgredline.reports.opening import comment
from pgredline.reports.summary import Summary
from pgredline.reports.text_lines import Line
from pgredline.reports.typesetting import one_line, shorten
from pgredline.reports.wording import place_of, plural, review_of

_AUTHOR, _SUMMARY = "pgredline", "Summary of changes"
_LONGEST_TITLE = 100
_CONTEXT = 25  # characters on each side of an edit
_HEADROOM = 40  # points above a mark, when a bookmark goes to it
_BRACKETS = {"same": "{}", "del": "[-{}-]", "ins": "{{+{}+}}"}
_KEY = (
    "Green text is new. A red caret holds the words that were removed there. "
    "Blue text has moved, and grey marks are changes that the summary folds."
)


def render_annotated(report: Report) -> bytes:
    writer, places = copy_of(report.after.file or b""), Places(report.after)
    marked = list(after_marks(report, places)) if report.compared else []
    folded = Summary(report).folds
    for change, marks in marked:
        for index, mark in enumerate(marks):
            review = "" if index else review_of(change)
            add_mark(
                writer,
                mark._replace(text="\n\n".join(filter(None, (mark.text, review)))),
                is_folded=change.change_id in folded,
                T=report.author or _AUTHOR,
                Subj=f"{mark.meaning.capitalize()}{_identity(report, change)}",
            )
    unplaced = [c for c, marks in marked if not (marks and all(mark.places for mark in marks))]
    if unplaced:
        report.remarks.append(_not_placed(len(unplaced), places))
    lines = [Line([("title", _SUMMARY)]), Line([("quiet", _KEY)]), Line()]
    lines += comment(report, Summary(report))
    if unplaced:
        lines += Line(), Line([("heading", "Not marked on the pages")])
        lines += [Line([("same", _title(report, c, Marker(report, c).pieces()))]) for c in unplaced]
    summary = add_summary(writer, lines)  # last, so that pages keep their numbers
    _add_bookmarks(writer, report, marked, folded, summary)
    return as_bytes(writer)


def _identity(report: Report, change: Change) -> str:
    return "" if report.for_sending else f" ({change.category}, {change.change_id})"


def _not_placed(count: int, places: Places) -> Notice:
    cause = " The kept file now reads differently: run `pgredline reread`." * places.is_stale
    listed = f"{plural(count, 'change')} could not be marked on the pages; the summary lists them."
    return Notice("NOT PLACED", listed + cause)


def _title(report: Report, change: Change, pieces: list[Piece]) -> str:
    words = "".join(_BRACKETS[mark].format(text) for mark, text in trimmed(pieces, _CONTEXT))
    place = ", ".join(filter(None, (place_of(report, change), change.kind)))
    return one_line(f"{place}: {words}")


def _add_bookmarks(
    writer: PdfWriter,
    report: Report,
    marked: list[tuple[Change, list[Mark]]],
    folded: Container[str],
    summary: int,
) -> None:
    """They follow the file's own bookmarks."""
    writer.add_outline_item(title=_SUMMARY, page_number=summary, bold=True)
    groups: dict[bool, IndirectObject] = {}
    for change, marks in sorted(marked, key=lambda pair: pair[0].change_id in folded):
        page, fit = summary, Fit.fit()
        if place := next((place for mark in marks for place in mark.places), None):
            _, _, _, top = place.area.in_pdf_space(place.turn)
            page, fit = place.page - 1, fit if place.turn else Fit.xyz(top=top + _HEADROOM)
        is_folded = change.change_id in folded
        if is_folded not in groups:
            name = "Folded changes" if is_folded else "Changes"
            groups[is_folded] = writer.add_outline_item(
                title=name, page_number=page, bold=True, is_open=not is_folded
            )
        title = shorten(_title(report, change, Marker(report, change).pieces()), _LONGEST_TITLE)
        writer.add_outline_item(title=title, page_number=page, parent=groups[is_folded], fit=fit)
    writer.page_mode = "/UseOutlines"
