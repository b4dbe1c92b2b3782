"""The paragraphs and tables of one Word "story": the body, a note, a header, a cell, a text box."""

from __future__ import annotations

from collections.abc import Callable

from lxml.etree import _Element

from pgredline.engine.model.structure import CONTENTS
from pgredline.readers.blocks import Block, Region, text_of
from pgredline.readers.markers import BULLET, TICKS
from pgredline.readers.runs import BULLET_MARK, CLAUSE_NUMBER, NOTE_MARK, Run
from pgredline.readers.word.document import Document
from pgredline.readers.word.inline import InlineReader
from pgredline.readers.word.styles import Settings, heading_level
from pgredline.readers.word.tables import read_table
from pgredline.readers.word.tags import VAL, W, child, is_on

_PARAGRAPH, _TABLE, _PROPERTIES = f"{W}p", f"{W}tbl", f"{W}pPr"
_STYLE, _NUMBERING, _OUTLINE, _TABS = f"{W}pStyle", f"{W}numPr", f"{W}outlineLvl", f"{W}tabs"
_MARK, _SECTION, _EARLIER = f"{W}rPr", f"{W}sectPr", f"{W}pPrChange"
_INTERNAL_LINK = f"{W}hyperlink[@{W}anchor]"


class Story(InlineReader):
    def __init__(
        self, document: Document, part: str, in_table: Settings = (), in_margin: bool = False
    ) -> None:
        super().__init__(document, part, in_table, in_margin)
        self.on_section_end: Callable[[_Element], None] | None = None
        self._caption = ""  # The paragraph just read, if its style makes it one.

    def blocks_of(self, element: _Element) -> list[Block]:
        self.read_children(element)
        self.fields.finish()
        return self.flow.finish()

    def nested(self, element: _Element, part: str, label: str = "") -> list[Block]:
        story = Story(self.document, part, (), self.in_margin)
        story.flow.label(label, NOTE_MARK)
        return story.blocks_of(element)

    def read_block(self, element: _Element) -> bool:
        tag = element.tag
        if tag == _PARAGRAPH:
            self._paragraph(element)
        elif tag == _TABLE:
            self.flow.add(read_table(element, self.document, self._caption, self._cell))
            self._caption = ""
        return tag in (_PARAGRAPH, _TABLE)

    def _cell(self, cell: _Element, settings: Settings) -> list[Block]:
        story = Story(self.document, self.part, settings, self.in_margin)
        story.is_cell = True
        return story.blocks_of(cell)

    def _paragraph(self, paragraph: _Element) -> None:
        document, flow = self.document, self.flow
        properties = self._properties(paragraph)
        self.style_id = properties[_STYLE].get(VAL) if _STYLE in properties else None
        style = document.styles.paragraph(self.style_id)
        has_leader = style.is_contents or _has_leader(paragraph, properties.get(_TABS))
        tabs = paragraph.findall(f".//{W}r/{W}tab") if has_leader else ()
        self.leader, self.left_out_text = tabs[-1] if tabs else None, False
        self.tabs = 0
        if document.anchored:
            flow.put(Run("", None, origin=paragraph))
        self.read_children(paragraph)
        if document.anchored:
            flow.put(Run("", None, origin=paragraph))
        if not document.keeps_owner(properties.get(_MARK)):
            return  # Without its mark, the paragraph runs into the next.
        is_numbered = self._number(properties)
        outline = properties.get(_OUTLINE)
        flow.level = style.outline_level if outline is None else heading_level(outline.get(VAL))
        first = len(flow.blocks)
        flow.end_paragraph(with_label=is_numbered)
        flow.level, flow.list_level = 0, 1
        self.end_line()
        self._caption = text_of(flow.blocks[first:]) if style.is_caption else ""
        if style.is_contents or (tabs and self._leads_to_a_heading(paragraph)):
            flow.blocks[first:] = [Region(CONTENTS, {}, flow.blocks[first:])]
        if _SECTION in properties and self.on_section_end:
            self.on_section_end(properties[_SECTION])

    def _properties(self, paragraph: _Element) -> dict[object, _Element]:
        first = next(iter(paragraph), None)
        if first is None or first.tag != _PROPERTIES:
            return {}
        properties: dict[object, _Element] = {setting.tag: setting for setting in first}
        if _EARLIER in properties and self.document.amendments.rejecting:
            kept: dict[object, _Element] = {
                tag: found for tag, found in properties.items() if tag in (_MARK, _SECTION)
            }
            kept.update((setting.tag, setting) for setting in properties[_EARLIER].iterfind("*/*"))
            return kept
        return properties

    def _number(self, properties: dict[object, _Element]) -> bool:
        is_gone = self.left_out_text and not self.flow.has_text
        if is_gone and is_on(child(properties.get(_MARK), "vanish")):
            return False
        # A clause that is struck out still uses up its number.
        label, depth = self.document.numbering.label(properties.get(_NUMBERING), self.style_id)
        if is_gone or not label:
            return False
        role = BULLET_MARK if label == BULLET else "" if label in TICKS else CLAUSE_NUMBER
        self.flow.number(label, role)
        if role == BULLET_MARK:
            self.flow.list_level = depth + self.document.styles.paragraph(self.style_id).list_level
        return True

    def _leads_to_a_heading(self, paragraph: _Element) -> bool:
        """Dots alone make no contents entry: they lead to rates as well."""
        if paragraph.find(_INTERNAL_LINK) is None and not self.fields.is_within("TOC"):
            return False
        last_words = [text.text for text in paragraph.iter(f"{W}t") if text.text]
        return bool(last_words) and last_words[-1].strip().isalnum()


def _has_leader(paragraph: _Element, stops: _Element | None) -> bool:
    """By a tab stop with dots or, as some programs export a contents entry, with a link."""
    return stops is not None and any(
        stop.get(f"{W}leader") == "dot"
        or (stop.get(VAL) == "right" and paragraph.find(_INTERNAL_LINK) is not None)
        for stop in stops
    )
