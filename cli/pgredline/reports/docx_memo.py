"""The memo as a Word document. Its marks are formatting, since there is nothing to accept."""

from __future__ import annotations

from docx.shared import Pt, RGBColor

from pgredline.reports.docx_setup import NOTICE_COLOUR, new_document, saved
from pgredline.reports.model import Report
from pgredline.reports.opening import opening
from pgredline.reports.summary import Summary
from pgredline.reports.typesetting import one_line

_COLOURS = {
    "del": NOTICE_COLOUR,
    "notice": NOTICE_COLOUR,
    "ins": RGBColor(0x0B, 0x6B, 0x2F),
    "label": RGBColor(0x1D, 0x4F, 0x91),
    "quiet": RGBColor(0x56, 0x61, 0x70),
}
_MARGIN, _TAG_WIDTH = Pt(50), Pt(76)


def render_memo(report: Report) -> bytes:
    document = new_document(report)
    normal = document.styles["Normal"]
    normal.font.size, normal.paragraph_format.space_after = Pt(8.5), Pt(0)
    normal.paragraph_format.line_spacing = 1
    page = document.sections[0]
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    document.add_heading(one_line(report.title), 1)
    for line in opening(report, Summary(report), as_memo=True):
        paragraph = document.add_paragraph()
        layout, previous = paragraph.paragraph_format, ""
        layout.left_indent = _TAG_WIDTH if line.indent else None
        for style, text in line.spans:
            if style == "label":
                layout.first_line_indent, layout.space_before = -_TAG_WIDTH, Pt(3)
                text = text.rstrip() + "\t"
            if (previous, style) == ("del", "ins"):
                paragraph.add_run(" ")  # Or two numbers would read as one.
            font, previous = paragraph.add_run(text).font, style
            font.bold, font.color.rgb = style in ("heading", "notice"), _COLOURS.get(style)
            font.strike, font.underline = style == "del", style == "ins"
    return saved(document)
