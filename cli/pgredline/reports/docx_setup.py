"""A blank Word document for a report."""

from __future__ import annotations

import io
from datetime import UTC, datetime

import docx
from docx.document import Document
from docx.shared import Inches, Pt, RGBColor

from pgredline.reports.model import Report
from pgredline.reports.typesetting import one_line, shorten

AUTHOR = "pgredline"
NOTICE_COLOUR = RGBColor(0xB3, 0x26, 0x1E)
_LONGEST_PROPERTY = 250


def written_at(report: Report) -> datetime:
    return (report.pair.finished_at or datetime.now(UTC)).astimezone(UTC)


def new_document(report: Report) -> Document:
    document = docx.Document()
    properties = document.core_properties
    properties.title = shorten(one_line(report.title), _LONGEST_PROPERTY)
    properties.author = shorten(one_line(report.author), _LONGEST_PROPERTY) or AUTHOR
    properties.comments = ""
    properties.created = properties.modified = written_at(report)
    page = document.sections[0]
    page.left_margin = page.right_margin = Inches(1)
    paragraphs = document.styles["Normal"].paragraph_format
    paragraphs.space_after, paragraphs.line_spacing = Pt(6), 1.1
    document.styles["Header"].font.size = Pt(8.5)
    return document


def saved(document: Document) -> bytes:
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()
