"""A Word document, rebuilt from the text, with each change as a tracked change.

The status is in the page header and the summary in a comment, so that accepting or rejecting
every change leaves nothing in the body but one version.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from docx.document import Document
from docx.shared import Pt

from pgredline.reports.columns import columns_of
from pgredline.reports.docx_setup import AUTHOR, NOTICE_COLOUR, new_document, saved, written_at
from pgredline.reports.flow import Block, Changed, Unchanged, flow
from pgredline.reports.grid_model import Row
from pgredline.reports.grids import Grids
from pgredline.reports.marking import Marker, accepted
from pgredline.reports.model import Change, Report
from pgredline.reports.opening import comment_text
from pgredline.reports.summary import Summary
from pgredline.reports.tracked_body import TrackedBody
from pgredline.reports.tracked_table import MOST_COLUMNS, TrackedTable
from pgredline.reports.typesetting import one_line, shorten
from pgredline.reports.wording import review_of

_NOTICES_IN_HEADER, _LONGEST_NOTICE = 3, 250


def render_docx(report: Report) -> bytes:
    document, summary = new_document(report), Summary(report)
    _write_header(document, report, summary)
    if report.compared:
        _Writer(document, report).write(summary)
    else:
        for notice in summary.notices:
            document.add_paragraph().add_run(str(notice)).bold = True
    return saved(document)


def _write_header(document: Document, report: Report, summary: Summary) -> None:
    header = document.sections[0].header.paragraphs[0]
    header.paragraph_format.space_after = Pt(12)
    header.add_run(one_line(f"{report.before.name} → {report.after.name}. {summary.headline}."))
    notices = [shorten(str(notice), _LONGEST_NOTICE) for notice in summary.notices]
    if len(notices) > _NOTICES_IN_HEADER:
        notices[_NOTICES_IN_HEADER:] = ["There are more notices in the first comment."]
    for notice in notices:
        run = header.add_run(f"\n{notice}")
        run.bold, run.font.color.rgb = True, NOTICE_COLOUR


class _Writer:
    """A change that a filter leaves out is written as if it had been accepted."""

    def __init__(self, document: Document, report: Report) -> None:
        self._report, self._grids = report, Grids(report)
        self._body = TrackedBody(document, written_at(report))
        self._marked = {change.change_id for change in report.changes}

    def write(self, summary: Summary) -> None:
        blocks, notes, margins = flow(self._report)
        margins = [change for change in margins if change.change_id in self._marked]
        if text := comment_text(self._report, summary, margins):
            self._body.comment(self._report.author or AUTHOR, text)
        for grid, group in groupby(
            self._with_rows(blocks + notes), lambda b: b[1] and b[1][0].grid
        ):
            entries = list(group)
            columns = columns_of([row for _, rows in entries for row in rows]) if grid else []
            if 0 < len(columns) <= MOST_COLUMNS:
                table = TrackedTable(self._body, columns, [row for _, r in entries for row in r])
                for block, rows in entries:
                    self._write_rows(table, block, rows)
            else:
                for block, _ in entries:
                    self._write_paragraph(block)
        self._body.finish()

    def _with_rows(self, blocks: list[Block]) -> Iterator[tuple[Block, list[Row]]]:
        grids = self._grids
        for block in blocks:
            if isinstance(block, Unchanged):
                if not grids.is_rule(block):
                    yield block, grids.unchanged(block)
            elif block.role == "origin" or block.change.kind == "removed":
                if block.change.change_id in self._marked:
                    yield block, grids.departed(block.change)
            elif block.change.change_id not in self._marked:
                yield block, grids.whole(block.change, "same")
            elif block.change.kind == "modified":
                yield block, grids.changed(block.change)
            else:
                yield block, grids.whole(block.change, "ins")

    def _write_paragraph(self, block: Block) -> None:
        body = self._body
        if isinstance(block, Unchanged):
            body.unchanged(block.text, block.heading_level)
            return
        change, pieces = block.change, Marker(self._report, block.change).pieces()
        if change.change_id not in self._marked:
            body.unchanged(accepted(pieces), 0)
            return
        if comment := self._comment(block):
            body.comment(*comment)
        if change.kind == "moved":
            name = f"move{change.ordinal}" if self._report.for_sending else change.change_id
            body.moved(self._author(change), pieces, name, leaving=block.role == "origin")
        else:
            body.changed(self._author(change), pieces, change.kind)

    def _write_rows(self, table: TrackedTable, block: Block, rows: list[Row]) -> None:
        """Word has no moved row, so one is removed where it was and added where it is."""
        author, kind, comment = "", "modified", None
        if isinstance(block, Changed) and block.change.change_id in self._marked:
            author, kind, comment = (
                self._author(block.change),
                block.change.kind,
                self._comment(block),
            )
            if kind == "moved":
                kind = "removed" if block.role == "origin" else "added"
        for index, row in enumerate(rows):
            table.add(row, author, kind, None if index else comment)

    def _author(self, change: Change) -> str:
        """Word colours and filters tracked changes by author, which makes it do so by category."""
        default = AUTHOR if self._report.for_sending else f"{AUTHOR}: {change.category}"
        return one_line(self._report.author) or default

    def _comment(self, block: Changed) -> tuple[str, str] | None:
        change, review = block.change, block.role == "change" and review_of(block.change)
        return (one_line(change.reviewed_by), f"{change.change_id} {review}") if review else None
