"""Writes Word's revision marks, each where the schema wants it."""

from __future__ import annotations

from copy import deepcopy
from datetime import UTC, datetime
from itertools import count

from lxml.etree import _Element

from pgredline.readers.word.tags import TRACKED, W, child
from pgredline.reports.tracked.elements import (
    PARAGRAPH,
    ROW,
    RUN,
    equations,
    new,
    own,
    parent_of,
    properties_of,
    rename_text,
)
from pgredline.reports.tracked.fields import spell_out

# Clear of the ids of bookmarks and comments, which share their numbers with revisions.
_FIRST_ID = 10_000_000
_FIELD_PARTS = f"{W}fldChar", f"{W}instrText"
_MARK_ORDER = f"{W}ins", f"{W}del", f"{W}moveFrom", f"{W}moveTo"
_LAST_PROPERTIES = f"{W}rPr", f"{W}sectPr", f"{W}pPrChange"


class Revisions:
    def __init__(self, author: str, when: datetime) -> None:
        self.stamp = {"author": author, "date": f"{when.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"}
        self.ids = map(str, count(_FIRST_ID))

    def element(self, name: str, *children: _Element) -> _Element:
        return new(name, *children, id=next(self.ids), **self.stamp)

    def wrap(self, content: _Element, name: str) -> None:
        """Marks a run or an equation, unless it is marked already."""
        if parent_of(content).tag in TRACKED:
            return
        if name == "del":
            rename_text(content, is_deleted=True)
        previous = content.getprevious()
        if previous is None or previous.tag != W + name:
            content.addprevious(previous := self.element(name))
        previous.append(content)

    def wrap_content(self, paragraph: _Element, name: str) -> None:
        """All of it but the codes of a field that goes on in another paragraph."""
        for field in list(own(paragraph, f"{W}fldSimple")):
            spell_out(field)
        kinds = [mark.get(f"{W}fldCharType") for mark in own(paragraph, f"{W}fldChar")]
        is_balanced = kinds.count("begin") == kinds.count("end")
        for content in [*own(paragraph, RUN), *equations(paragraph)]:
            if is_balanced or next(content.iterchildren(*_FIELD_PARTS), None) is None:
                self.wrap(content, name)

    def mark_paragraph(self, paragraph: _Element, name: str) -> None:
        """Marks the break at its end."""
        properties = properties_of(paragraph)
        if (mark := child(properties, "rPr")) is None:
            properties.insert(_end_of_settings(properties), mark := new("rPr"))
        found = list(mark.iterchildren(*TRACKED))
        if all(TRACKED[str(other.tag)] != TRACKED[W + name] for other in found):
            at = sum(_MARK_ORDER.index(str(e.tag)) < _MARK_ORDER.index(W + name) for e in found)
            mark.insert(at, self.element(name))

    def mark_whole(self, block: _Element, name: str) -> None:
        """A table, a row or a note, with everything in it."""
        for row in block.iter(ROW):
            if (properties := child(row, "trPr")) is None:
                row.insert(int(child(row, "tblPrEx") is not None), properties := new("trPr"))
            properties.append(self.element(name))
        for paragraph in list(block.iter(PARAGRAPH)):
            self.wrap_content(paragraph, name)
            self.mark_paragraph(paragraph, name)

    def record_settings(self, paragraph: _Element, earlier: _Element) -> None:
        """Rejecting gives the paragraph the style and numbering of the earlier one."""
        now, was = properties_of(paragraph), _settings(earlier)
        if child(now, "pPrChange") is None:
            now.append(self.element("pPrChange", new("pPr", *was)))

    def take_settings(self, paragraph: _Element, other: _Element) -> None:
        """Gives it the other's style and numbering, as a tracked change."""
        self.record_settings(paragraph, paragraph)
        properties = properties_of(paragraph)
        properties[: _end_of_settings(properties)] = _settings(other)


def _end_of_settings(properties: _Element) -> int:
    return sum(setting.tag not in _LAST_PROPERTIES for setting in properties)


def _settings(paragraph: _Element) -> list[_Element]:
    properties = child(paragraph, "pPr")
    return [] if properties is None else deepcopy(properties)[: _end_of_settings(properties)]
