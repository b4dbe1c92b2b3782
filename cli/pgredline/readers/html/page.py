"""A walk through a page without recursion: unclosed tags nest old pages thousands deep."""

from __future__ import annotations

import re
from collections.abc import Callable

from selectolax.lexbor import LexborNode

from pgredline.readers import grid, runs
from pgredline.readers.amendments import Amendments
from pgredline.readers.blocks import Block, PageBreak, text_of
from pgredline.readers.flow import Flow
from pgredline.readers.html import objects
from pgredline.readers.html.lists import Items
from pgredline.readers.html.looks import Attributes, inherit, is_spaced
from pgredline.readers.html.style_sheets import Cascade, generated_text
from pgredline.readers.html.tables import OpenTable
from pgredline.readers.markers import BULLET, integer
from pgredline.readers.tagged import Inherited, Style

_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset"
    "|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|nav|[ou]l|p|pre|section"
    "|summary|textarea|text|foreignObject"
)
_TABLE_PARTS = ("table", "thead", "tbody", "tfoot", "tr", "td", "th")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
# A table within this many others is read as paragraphs, so that nesting costs no more than that.
_DEEPEST_TABLE = 32


class Page:
    def __init__(self, cascade: Cascade, amendments: Amendments) -> None:
        self._cascade = cascade
        self._amendments = amendments
        self._flow = Flow()
        self._state = Inherited()
        self._lists = [Items()]
        self._tables: list[OpenTable] = []
        # The nodes still to be read and what closing an element does, the next one last.
        self._waiting: list[LexborNode | Callable[[], object]] = []

    def blocks(self, body: LexborNode | None) -> list[Block]:
        self._waiting += [body] if body else []
        while self._waiting:
            step = self._waiting.pop()
            if callable(step):
                step()
            elif step.is_text_node:
                self._write(step.text_content or "")
            elif step.is_element_node and self._open(step):
                self._waiting += reversed(list(step.iter(include_text=True)))
        return self._flow.finish()

    def _write(self, text: str) -> None:
        self._state.write(text, self._flow, self._amendments)

    def _at_close(self, action: Callable[[], object]) -> None:
        self._waiting.append(action)

    def _set_until_close(self, owner: object, attribute: str, value: object) -> None:
        if (previous := getattr(owner, attribute)) is not value:
            setattr(owner, attribute, value)
            self._at_close(lambda: setattr(owner, attribute, previous))

    def _open(self, node: LexborNode) -> bool:
        """Whether its children are to be read."""
        tag, attributes, flow = node.tag or "", node.attributes, self._flow
        if tag in objects.UNSEEN or tag == "desc":
            return False
        style = self._cascade.style(node, attributes.get("style"))
        if style.get("display") == "none" or "hidden" in attributes:
            flow.hide(f" {objects.hidden_text(node)} ")
            return False
        self._set_until_close(self, "_state", inherit(self._state, tag, attributes, style))
        if style.get("page-break-before") == "always" or style.get("break-before") == "page":
            flow.add([PageBreak()])
        if style.get("page-break-after") == "always" or style.get("break-after") == "page":
            self._at_close(lambda: flow.add([PageBreak()]))
        display = style.get("display", "block" if _BLOCK.fullmatch(tag) else "inline")
        if tag in _TABLE_PARTS or not display.startswith(("inline", "contents")):
            flow.end_paragraph()
            self._open_block(node, tag, attributes, style)
            self._at_close(lambda: self._flow.end_paragraph())
        elif style:
            self._surround(" " * is_spaced(style, "left"), " " * is_spaced(style, "right"))
        if style:
            self._surround(*(generated_text(style, at, attributes) for at in ("before", "after")))
        return self._open_object(node, tag, attributes)

    def _surround(self, before: str, after: str) -> None:
        if before:
            self._write(before)
        if after:
            self._at_close(lambda: self._write(after))

    def _open_object(self, node: LexborNode, tag: str, attributes: Attributes) -> bool:
        file = objects.file_point(node, tag, attributes)
        if file and self._state.is_read("", self._amendments):
            self._flow.put(file)
            if address := self._state.look.get(runs.LINK):
                self._flow.put(runs.point(runs.LINK, address))
        match tag:
            case "br":
                self._flow.break_line()
            case "area" if address := attributes.get("href"):
                self._flow.put(runs.point(runs.LINK, address))
            case "q":
                self._surround("“", "”")
            case "button" | "tspan" if tag == "button" or "x" in attributes:
                self._surround(" " * (tag == "tspan"), " " * (tag == "button"))
            case "input" | "meter" | "progress":
                self._write(f" {objects.control_text(tag, attributes)} ")
            case "select":
                chosen, others = objects.options(node)
                self._write(f" {chosen} ")
                self._flow.hide(others)
            case "math" | "m:math" | "mml:math":
                self._write(runs.one_line(objects.equation(node)))
            case "rt":
                self._flow.put(runs.point(runs.COMMENT, runs.one_line(node.text())))
            case _:
                return tag != "iframe"
        return tag in ("q", "button", "tspan")

    def _open_block(self, node: LexborNode, tag: str, attributes: Attributes, style: Style) -> None:
        flow = self._flow
        if tag in _HEADINGS:
            self._set_until_close(flow, "level", _HEADINGS[tag])
        elif attributes.get("role") == "heading":
            self._set_until_close(flow, "level", max(1, integer(attributes.get("aria-level"), 2)))
        elif tag in ("ol", "ul"):
            length = sum(item.tag == "li" for item in node.iter())
            self._lists.append(Items.of_list(tag, attributes, style, length))
            self._at_close(self._lists.pop)
        elif tag == "li":
            marker = self._lists[-1].marker(attributes, style)
            marker = generated_text(style, "marker", attributes).strip() or marker
            flow.label(marker, runs.BULLET_MARK if marker == BULLET else runs.CLAUSE_NUMBER)
            self._set_until_close(
                flow, "list_level", len(self._lists) - 1 if marker == BULLET else 1
            )
            self._at_close(lambda: flow.end_paragraph(with_label=True))
        elif tag == "table":
            self._tables.append(OpenTable())
            self._at_close(lambda: flow.add(self._tables.pop().blocks()))
        elif 0 < len(self._tables) <= _DEEPEST_TABLE:
            self._open_table_part(self._tables[-1], tag, attributes)

    def _open_table_part(self, table: OpenTable, tag: str, attributes: Attributes) -> None:
        if tag == "tr":
            table.start_row()
        elif tag in ("td", "th"):
            content = Flow()
            spans = integer(attributes.get("colspan"), 1), integer(attributes.get("rowspan"), 1)
            self._set_until_close(self, "_flow", content)
            self._at_close(
                lambda: table.add(grid.Cell(content.finish(), *spans), is_header=tag == "th")
            )
        elif tag == "caption":
            blocks, first = self._flow.blocks, len(self._flow.blocks)
            self._at_close(lambda: setattr(table, "label", text_of(blocks[first:])))
        elif tag in _TABLE_PARTS:
            table.start_group(tag)
