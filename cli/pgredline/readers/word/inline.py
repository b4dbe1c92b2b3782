"""What stands within a Word paragraph: runs, fields, links, equations and drawings."""

from __future__ import annotations

from abc import ABC, abstractmethod

from lxml.etree import _Element

from pgredline.engine.model.structure import NOTE
from pgredline.readers import runs
from pgredline.readers.blocks import Block, Region, text_of
from pgredline.readers.drawings import read_graphic
from pgredline.readers.equations import office_math
from pgredline.readers.flow import Flow
from pgredline.readers.markers import LEADER, capitals, in_symbol_font, symbol
from pgredline.readers.safe_xml import local_name
from pgredline.readers.word.document import Document
from pgredline.readers.word.fields import OpenFields
from pgredline.readers.word.styles import RunFormat, Settings
from pgredline.readers.word.tags import MATH, W, child

_RUN, _RUN_PROPERTIES, _TEXT = f"{W}r", f"{W}rPr", f"{W}t"
_CHARACTERS = {"tab": " ", "ptab": " ", "noBreakHyphen": "-"}
_WITHOUT_TEXT = frozenset(
    W + name
    for name in (
        *("pPr", "rPr", "tcPr", "sdtPr", "sdtEndPr", "sectPr", "rubyPr"),
        *("bookmarkStart", "bookmarkEnd", "proofErr", "lastRenderedPageBreak"),
    )
)
_IMPORTED = "An imported section was not read; open the file in Word and save it again."


class InlineReader(ABC):
    def __init__(self, document: Document, part: str, in_table: Settings, in_margin: bool) -> None:
        self.document = document
        self.part = part
        self.in_table = in_table
        self.in_margin = in_margin
        self.flow = Flow()
        self.style_id: str | None = None  # of the current paragraph
        self.leader: _Element | None = None  # the tab that is drawn as dots
        self.left_out_text = False  # of the current paragraph
        self.tabs = 0  # in the last gap that followed the paragraph's text
        self._is_in_gap = False
        self.is_cell = False
        self._blank_lines, self._is_line_blank = 0, True
        self.fields = OpenFields(self._write, self.flow, document.field_counts, in_margin)
        self._link: str | None = None  # empty in a link whose target says nothing
        self._format = self._format_of(None)

    @abstractmethod
    def read_block(self, element: _Element) -> bool:
        """Read the element if it is a paragraph or a table, and say whether it was."""

    @abstractmethod
    def nested(self, element: _Element, part: str, label: str = "") -> list[Block]:
        """The blocks of a story within this one."""

    def read_children(self, element: _Element) -> None:
        for inner in element:
            self.read(inner)

    def read(self, element: _Element) -> None:
        tag = element.tag
        if tag == _RUN:
            self._run(element)
        elif tag not in _WITHOUT_TEXT and not self.read_block(element):
            self._other(element)

    def _format_of(self, properties: _Element | None) -> RunFormat:
        styles = self.document.styles
        return styles.run_format(self.in_table, self.style_id, styles.settings(properties))

    def _run(self, run: _Element) -> None:
        content = list(run)
        has_properties = content and content[0].tag == _RUN_PROPERTIES
        self._format = self._format_of(content.pop(0) if has_properties else None)
        for element in content:
            if element.tag == _TEXT:
                self._text(element)
            else:
                self.read(element)

    def _text(self, element: _Element) -> None:
        text = element.text or ""
        if self._format.symbol_font:
            text = in_symbol_font(text, self._format.symbol_font)
        elif self._format.in_capitals:
            text = capitals(text)
        self._write(text, element)

    def _other(self, element: _Element) -> None:
        """Anything unknown is a wrapper, such as a content control."""
        document, flow = self.document, self.flow
        match name := local_name(element):
            case "t" | "delText":
                self._text(element)
            case "br" | "cr":
                if self._is_shown("\n"):
                    flow.break_line(element if document.anchored else None)
                    self.end_line()
            case "tab" if element is self.leader:
                self._write(LEADER)
            case "tab" if flow.has_text:
                self.tabs, self._is_in_gap = 1 + self.tabs * self._is_in_gap, True
                self._write(" ", element)
            case "tab" | "ptab" | "noBreakHyphen":
                self._write(_CHARACTERS[name], element)
            case "sym":
                code = int(element.get(f"{W}char", "20")[:4], 16)
                self._write(symbol(code, element.get(f"{W}font", "")), element)
            case "hyperlink":
                link = document.package.link(self.part, element)
                outer = self._link
                self._link = runs.link_target(
                    link.target if link else "", element.get(f"{W}anchor", "")
                )
                self.read_children(element)
                self._link = outer
            case "fldChar":
                self.fields.boundary(element)
            case "instrText" | "delInstrText":
                self.fields.instruct(element.text or "")
            case "fldSimple":
                self._format = self._format_of(None)
                self.fields.begin(element.get(f"{W}instr", ""))
                if len(element):
                    self.fields.separate()
                self.read_children(element)
                self.fields.end()
            case "footnoteReference" | "endnoteReference":
                self._note(element, name.removesuffix("Reference"))
            case "commentReference":
                self._remark(
                    document.take_entry("comment", element), document.part_name("comments")
                )
            case "rt":  # a reading aid above its word
                self._remark(element, self.part)
            case "oMath":
                self._format = self._format_of(None)
                self._write(office_math(element, self._keeps_in_equation))
            case "oMathPara":
                for equation in element.iter(f"{MATH}oMath"):
                    self._other(equation)
                    flow.break_line()
            case "AlternateContent":
                # The alternatives hold the same thing, once for each generation of Word.
                choices = [c for c in element if next(c.iter("{*}t", "{*}sym"), None) is not None]
                for choice in (choices or [c for c in element if len(c)])[:1]:
                    self.read_children(choice)
            case "txbxContent":
                flow.note(self.nested(element, self.part))
            case "drawing" | "pict" | "object":
                if self._is_shown(""):
                    self.read_children(element)
            case _ if read_graphic(element, document.package, self.part, flow):
                if name in ("altChunk", "subDoc"):
                    document.source.warn(_IMPORTED)
            case _ if document.keeps(element):
                self.read_children(element)

    def end_line(self) -> None:
        self._blank_lines = self._blank_lines + 1 if self._is_line_blank else 0
        self._is_line_blank = True

    def _is_shown(self, text: str) -> bool:
        shown = self._format
        underlined = shown.is_underlined and not self._is_in_link()
        if shown.is_hidden:
            self.flow.hide(text)
        elif self.document.amendments.keeps(text, struck=shown.is_struck, underlined=underlined):
            return True
        self.left_out_text = True
        return False

    def _is_in_link(self) -> bool:
        """Its underline is no mark of insertion, and programs differ on whether to save it."""
        return self._link is not None or self.fields.is_within("HYPERLINK")

    def _write(self, text: str, origin: _Element | None = None, role: str = "") -> None:
        if self.fields.lets_through(text) and self._is_shown(text):
            link = self._link or self.fields.link
            look = {**self._format.look, runs.LINK: link} if link else self._format.look
            if runs.UNDERLINE in look and self._is_in_link():
                look = runs.switched(look, runs.UNDERLINE, None)
            if text.strip():
                self._is_in_gap = self._is_line_blank = False
                # A cell reads as one line, but a blank one sets a value beside another name.
                if self._blank_lines and self.is_cell:
                    look = runs.switched(look, runs.BLANK_LINES, str(self._blank_lines))
                # Tabs read as one space, but a second one can pass over a column.
                if self.tabs > 1:
                    look = runs.switched(look, runs.TABS, str(self.tabs))
            if role:
                look = runs.switched(look, runs.POSITION, None)
            self.flow.write(text, look, origin if self.document.anchored else None, role)

    def _keeps_in_equation(self, element: _Element) -> bool:
        if element.tag == f"{MATH}r":
            self._format = self._format_of(child(element, "rPr"))
            is_shown = self._is_shown("".join(element.itertext()))
            self._format = self._format_of(None)
            return is_shown
        control = element.find(f"*/{MATH}ctrlPr")
        return self.document.keeps(element) and self.document.keeps_owner(control)

    def _note(self, reference: _Element, kind: str) -> None:
        """A footnote follows its paragraph. That of a deleted reference goes with it."""
        document = self.document
        if not self._is_shown(""):
            return
        label = document.count_note(reference, kind)
        mark = label and f"[{label}]"
        self._write(mark, role=runs.NOTE_MARK)
        if (entry := document.take_entry(kind, reference)) is not None:
            blocks = self.nested(entry, document.part_name(f"{kind}s"), mark)
            note = Region(NOTE, {"label": label} if label else {}, blocks)
            if kind == "footnote":
                self.flow.note([note])
            else:
                document.endnotes.append(note)

    def _remark(self, content: _Element | None, part: str) -> None:
        if content is not None:
            self.flow.put(runs.point(runs.COMMENT, text_of(self.nested(content, part))))
