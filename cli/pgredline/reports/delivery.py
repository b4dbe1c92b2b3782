"""Loads a pair, renders it as asked and hands it over."""

from __future__ import annotations

import sys
from typing import BinaryIO

from pgredline.errors import UserError
from pgredline.reports.loading import load_report
from pgredline.reports.model import Notice, Report, Version
from pgredline.reports.notices import notices
from pgredline.reports.output import replacing, standard_output
from pgredline.reports.queries import Connection
from pgredline.reports.request import Format, Request, Table
from pgredline.reports.selection import filtered, without_internal_notes
from pgredline.reports.summary import headline
from pgredline.reports.text import TextOptions, lines, render_text
from pgredline.reports.text_lines import safe

EXIT_DIFFERENT, EXIT_NOT_COMPARED = 1, 2


def deliver(connection: Connection, tenant: str, pair_id: int, request: Request) -> int:
    """Returns the command's exit status."""
    report = _as_requested(load_report(connection, tenant, pair_id, request.needs), request)
    if request.format == Format.TEXT and not request.output and sys.stdout.isatty():
        from pgredline.reports.terminal import Terminal

        terminal = Terminal()
        screen = terminal.draw(lines(report, _text_options(request)._replace(width=terminal.width)))
        connection.close()  # A pager may stay open for hours.
        terminal.show(screen, paged=not request.no_pager)
    else:
        with replacing(request.output) if request.output else standard_output() as stream:
            _write(report, request, stream)
    if request.output:
        _tell(f"Wrote {request.output}. {headline(report)}.")
    if request.output or request.format != Format.TEXT:
        for notice in notices(report):
            _tell(str(notice))
    if not report.compared:
        return EXIT_NOT_COMPARED
    return EXIT_DIFFERENT if request.exit_code and report.differs else 0


def _as_requested(report: Report, request: Request) -> Report:
    report = filtered(report, request.filter)
    report.author = request.author
    if request.unfold:
        report.unfolded = {change.fold for change in report.changes if change.fold}
    else:
        report.unfolded = request.filter.categories
    return without_internal_notes(report) if request.for_sending else report


def _text_options(request: Request) -> TextOptions:
    options = TextOptions(stat=request.stat, brief=request.brief)
    return options if request.context is None else options._replace(context=request.context)


def _write(report: Report, request: Request, stream: BinaryIO) -> None:
    """Each format's libraries are imported only when it is used."""
    match request.format:
        case Format.JSON:
            from pgredline.reports.json_format import write_json

            write_json(report, stream)
        case Format.HTML:
            stream.write(_web_page(report, request))
        case Format.DOCX:
            stream.write(_word_document(report, request))
        case Format.PDF:
            stream.write(_annotated_pdf(report))
        case Format.XLSX:
            from pgredline.reports.xlsx_format import write_xlsx

            write_xlsx(report, stream)
        case Format.CSV:
            from pgredline.reports.csv_format import write_csv

            write_csv(report, request.table or Table.CHANGES, stream, to_file=bool(request.output))
        case _:
            stream.write(render_text(report, _text_options(request)))


def _word_document(report: Report, request: Request) -> bytes:
    if request.brief:
        from pgredline.reports.docx_memo import render_memo

        return render_memo(report)
    if report.compared and _is_kept(report.after, "docx"):
        from pgredline.reports.tracked import render_tracked

        if tracked := render_tracked(report):
            return tracked
    from pgredline.reports.docx_format import render_docx

    return render_docx(report)


def _web_page(report: Report, request: Request) -> bytes:
    from pgredline.reports.html_format import render_html

    if not request.page_images:
        return render_html(report, brief=request.brief)
    from pgredline.reports.annotated.images import page_images

    if not (_is_kept(report.before, "pdf") or _is_kept(report.after, "pdf")):
        report.remarks.append(Notice("NO IMAGES", "neither version is a kept PDF."))
    return render_html(report, images=page_images(report))


def _annotated_pdf(report: Report) -> bytes:
    if not _is_kept(report.after, "pdf"):
        raise UserError(
            f"The pdf format marks the later PDF's pages, and {report.after.name} is no kept PDF.",
            "For a PDF of any other redline, print the html report.",
        )
    from pgredline.reports.annotated import render_annotated

    return render_annotated(report)


def _is_kept(version: Version, reader: str) -> bool:
    return version.reader == reader and version.file is not None


def _tell(message: str) -> None:
    print(safe(message), file=sys.stderr)
