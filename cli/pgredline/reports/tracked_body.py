"""Writes paragraphs with Word's revision marks, which python-docx has no interface for."""

from __future__ import annotations

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import count
from typing import NamedTuple

from docx.document import Document
from docx.oxml.ns import qn
from lxml.etree import SubElement, _Element

from pgredline.reports.marking import Piece
from pgredline.reports.typesetting import runs_right_to_left

# The revision that marks each kind of piece; "" is none, and a piece not named is left out.
_IN_PLACE = {"same": "", "del": "del", "ins": "ins"}
# Word nests a deletion in the moved text, but LibreOffice drops such a deletion. So the words
# that a move lost are struck where it left, and those that it gained are marked where it arrives.
_LEAVING = {"same": "moveFrom", "del": "del"}
_ARRIVING = {"same": "moveTo", "ins": "ins"}
_PARAGRAPH_ENDS = {"added": "ins", "removed": "del", "modified": ""}
_RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_RTL_RUN = re.compile(f"([{_RTL}](?:[\\W{_RTL}]*[{_RTL}])?)")
_DEEPEST_HEADING = 9
_FIRST_ID = 10_000_000  # Clear of the comments, which count from 0 in the same space of ids.


def add(parent: _Element, tag: str, **attributes: str) -> _Element:
    qualified = {qn(f"w:{name}"): value for name, value in attributes.items()}
    return SubElement(parent, qn(f"w:{tag}"), qualified)


class CellStyle(NamedTuple):
    half_points: int
    is_right: bool
    row_mark: str  # the revision of a row that is added or removed whole


class TrackedBody:
    _paragraph: _Element  # the open one
    _properties: _Element

    def __init__(self, document: Document, when: datetime) -> None:
        self._document, self._body = document, document.element.body
        self._page_setup = self._body[-1]
        self._date = f"{when:%Y-%m-%dT%H:%M:%SZ}"
        self._ids = map(str, count(_FIRST_ID))
        self.author = ""
        self._half_points = 0  # of the type in a cell
        self._open_paragraph(self._body)

    def unchanged(self, text: str, heading_level: int) -> None:
        if heading_level:
            add(self._properties, "pStyle", val=f"Heading{min(heading_level, _DEEPEST_HEADING)}")
        self._write(text, "")
        self._end_paragraph("")

    def changed(self, author: str, pieces: Sequence[Piece], kind: str) -> None:
        self.author = author
        for mark, text in pieces:
            self._write(text, _IN_PLACE[mark])
        self._end_paragraph(_PARAGRAPH_ENDS[kind])

    def moved(self, author: str, pieces: Sequence[Piece], name: str, *, leaving: bool) -> None:
        self.author = author
        tags = _LEAVING if leaving else _ARRIVING
        tag = tags["same"]
        start = self.revision(self._paragraph, f"{tag}RangeStart")
        start.set(qn("w:name"), name.replace("-", "_"))  # The name links the two ends.
        for mark, text in pieces:
            if mark in tags:
                self._write(text, tags[mark])
        self._end_paragraph(tag)
        self._paragraph.addprevious(add(self._body, f"{tag}RangeEnd", id=start.attrib[qn("w:id")]))

    def comment(self, author: str, text: str) -> None:
        """At the start of the next paragraph, outside any revision."""
        key = str(self._document.comments.add_comment(text, author).comment_id)
        add(self._paragraph, "commentRangeStart", id=key)
        add(self._paragraph, "commentRangeEnd", id=key)
        add(add(self._paragraph, "r"), "commentReference", id=key)

    def add_table(self) -> _Element:
        """Word would join it to a table right before it."""
        previous = self._paragraph.getprevious()
        if previous is not None and previous.tag == qn("w:tbl"):
            self._end_paragraph("")
        table = add(self._body, "tbl")
        self._paragraph.addprevious(table)
        return table

    def write_cell(
        self,
        cell: _Element,
        pieces: Sequence[Piece],
        style: CellStyle,
        comment: tuple[str, str] | None,
    ) -> None:
        outside = self._paragraph, self._properties
        self._open_paragraph(cell)
        self._half_points = style.half_points
        if comment:
            self.comment(*comment)
        for mark, text in pieces:
            self._write(text.replace("\n", " "), _IN_PLACE[mark])
        self._mark_paragraph(style.row_mark, is_right=style.is_right)
        (self._paragraph, self._properties), self._half_points, self._text = outside, 0, ""

    def finish(self) -> None:
        """The last, empty paragraph stays: Word cannot remove a document's final mark."""
        self._body.append(self._page_setup)

    def _write(self, text: str, tag: str) -> None:
        for index, line in enumerate(text.split("\n")):
            if index:
                self._end_paragraph(tag)
            if line:
                self._text += line
                parent = self.revision(self._paragraph, tag) if tag else self._paragraph
                self._runs(parent, line, "delText" if tag == "del" else "t")

    def _runs(self, parent: _Element, text: str, tag: str) -> None:
        for index, part in enumerate(_RTL_RUN.split(text)):
            if part:
                run = add(parent, "r")
                if index % 2 or self._half_points:
                    properties = add(run, "rPr")
                    if self._half_points:
                        add(properties, "sz", val=str(self._half_points))
                    if index % 2:
                        add(properties, "rtl")
                element = add(run, tag)
                element.text = part
                element.set(qn("xml:space"), "preserve")

    def revision(self, parent: _Element, tag: str) -> _Element:
        return add(parent, tag, id=next(self._ids), author=self.author, date=self._date)

    def _end_paragraph(self, tag: str) -> None:
        self._mark_paragraph(tag)
        self._open_paragraph(self._body)

    def _mark_paragraph(self, tag: str, *, is_right: bool = False) -> None:
        if runs_right_to_left(self._text):
            add(self._properties, "bidi")
        elif is_right:
            add(self._properties, "jc", val="right")
        if tag:
            self.revision(add(self._properties, "rPr"), tag)

    def _open_paragraph(self, parent: _Element) -> None:
        self._paragraph = add(parent, "p")
        self._properties = add(self._paragraph, "pPr")
        self._text = ""
