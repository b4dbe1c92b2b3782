"""HTML and inline XBRL, as a browser shows them without style sheets or scripts."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from string import ascii_lowercase

from lxml import etree
from lxml.etree import _Element

from pgredline.readers import grid
from pgredline.readers.blocks import Block, PageBreak, Paragraph, Table
from pgredline.readers.decoding import decode
from pgredline.readers.flow import Flow
from pgredline.readers.markers import BULLET, STRUCK_TEXT_WARNING, integer, roman, superscript
from pgredline.readers.model import Extract, Source
from pgredline.readers.render import render
from pgredline.readers.runs import BOLD, ON, PLAIN, Run

_UNSEEN = re.compile("title|script|style|template|svg|iframe|noembed|datalist|rp|rt|ix:header|xml")
_BLOCK = re.compile(
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|dialog|div|fieldset"
    "|figcaption|figure|footer|form|h[1-6r]|header|legend|li|main|nav|[ou]l|option|p|pre|section"
    "|summary|table|t[dhr]|textarea"
)
_BOLD = ("bold", "bolder", "600", "700", "800", "900")
_HEADING = re.compile("h[1-6]")
_DECLARATION = re.compile(r"([a-z-]+)\s*:\s*([^;!]*[^;!\s])")
_POSITIVE_LENGTH = re.compile(r"0*\.?0*[1-9]")
# A browser shows what follows these tags; the parser would drop it.
_END_OF_DOCUMENT = re.compile(r"</(?:body|html)\s*>", re.I)
_LIST_TYPES = {
    **{"decimal": "1", "lower-alpha": "a", "lower-latin": "a", "lower-roman": "i"},
    **{"upper-alpha": "A", "upper-latin": "A", "upper-roman": "I", "none": "none"},
}
# More paragraphs than this in one cell make the table a page layout rather than data.
_CELL_PARAGRAPHS = 12

_Style = dict[str, str]
_Cell = tuple[list[Block], int, int]  # content, colspan, rowspan


@dataclass
class _List:
    kind: str
    next_number: int
    step: int = 1


def read(source: Source) -> Extract:
    markup = _END_OF_DOCUMENT.sub("", decode(source, markup=True))
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True
    )
    root: _Element | None = etree.fromstring(markup.encode(errors="replace"), parser)
    for error in parser.error_log.filter_from_fatals():
        raise source.corrupt("HTML", error.message.strip())
    return render([] if root is None else _Page(source).blocks(root))


class _Page:
    """A walk without recursion: unclosed tags nest old pages a thousand deep."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._flow = Flow()
        self._lists: list[_List] = []
        self._tables: list[list[list[_Cell]]] = []
        self._preformatted = False
        self._raised = False
        self._look = PLAIN
        self._on_close: list[list[Callable[[], object]]] = []

    def blocks(self, root: _Element) -> list[Block]:
        walk = etree.iterwalk(root, events=("start", "end"))
        for event, element in walk:
            if event == "end":
                for action in reversed(self._on_close.pop()):
                    action()
                self._write(element.tail)
                continue
            self._on_close.append([])
            style = dict(_DECLARATION.findall(element.get("style", "").lower()))
            if self._is_shown(element, style):
                self._open(element, style)
                self._write(element.text)
            else:
                walk.skip_subtree()
        return self._flow.finish()

    def _is_shown(self, element: _Element, style: _Style) -> bool:
        if element.tag == "del":
            self._source.warn("Text marked as deleted was left out, as if accepted.")
            return False
        hidden = style.get("display") == "none" or element.get("hidden") is not None
        return not hidden and not _UNSEEN.fullmatch(str(element.tag))

    def _write(self, text: str | None) -> None:
        if not text:
            return
        if self._raised:
            text = superscript(text)
        first, *rest = text.split("\n") if self._preformatted else [text]
        self._flow.write(first, self._look)
        for line in rest:
            self._flow.break_line()
            self._flow.write(line, self._look)

    def _at_close(self, action: Callable[[], object]) -> None:
        self._on_close[-1].append(action)

    def _set_until_close(self, owner: object, attribute: str, value: object) -> None:
        previous = getattr(owner, attribute)
        setattr(owner, attribute, value)
        self._at_close(lambda: setattr(owner, attribute, previous))

    def _open(self, element: _Element, style: _Style) -> None:
        tag, flow = str(element.tag), self._flow
        if style.get("page-break-before") == "always" or style.get("break-before") == "page":
            flow.add([PageBreak()])
        if style.get("page-break-after") == "always" or style.get("break-after") == "page":
            self._at_close(lambda: flow.add([PageBreak()]))
        if tag in ("s", "strike") or "line-through" in style.get("text-decoration", ""):
            self._source.warn(STRUCK_TEXT_WARNING)
        if weight := style.get("font-weight", "bold" if tag in ("b", "strong") else ""):
            self._set_until_close(self, "_look", {BOLD: ON} if weight in _BOLD else PLAIN)
        if tag == "pre" or style.get("white-space") == "pre":
            self._set_until_close(self, "_preformatted", True)
        display = style.get("display", "block" if _BLOCK.fullmatch(tag) else "inline")
        if display.startswith("inline") and tag not in ("table", "tr", "td", "th"):
            self._open_inline(element, style)
        else:
            flow.end_paragraph()
            self._open_block(element, style)
            self._at_close(lambda: self._flow.end_paragraph())

    def _open_inline(self, element: _Element, style: _Style) -> None:
        flow, tag = self._flow, element.tag
        if tag == "br":
            flow.break_line()
        elif tag == "q":
            flow.write("“")
            self._at_close(lambda: flow.write("”"))
        elif tag == "input":
            flow.write(f" {_input_text(element)} ")
        elif tag == "sup" or _is_raised(style):
            self._set_until_close(self, "_raised", True)
        # Filings space a bullet or a number from its text with padding alone.
        if _is_spaced(style, "left"):
            flow.write(" ")
        if _is_spaced(style, "right") or tag == "button":
            self._at_close(lambda: flow.write(" "))

    def _open_block(self, element: _Element, style: _Style) -> None:
        tag, flow = str(element.tag), self._flow
        if _HEADING.fullmatch(tag):
            self._set_until_close(flow, "level", int(tag[1]))
        elif element.get("role") == "heading":
            self._set_until_close(flow, "level", max(1, integer(element.get("aria-level"), 2)))
        elif tag in ("ol", "ul"):
            self._lists.append(_new_list(element, style))
            self._at_close(self._lists.pop)
        elif tag == "li":
            flow.label(_marker(self._lists[-1], element, style) if self._lists else BULLET)
            self._at_close(lambda: flow.end_paragraph(with_label=True))
        elif tag == "table":
            self._tables.append([[]])
            self._at_close(lambda: flow.add(_table_blocks(self._tables.pop())))
        elif tag == "tr" and self._tables:
            self._tables[-1].append([])
        elif tag in ("td", "th") and self._tables:
            row, content = self._tables[-1][-1], Flow()
            spans = integer(element.get("colspan"), 1), integer(element.get("rowspan"), 1)
            self._set_until_close(self, "_flow", content)
            self._at_close(lambda: row.append((content.finish(), *spans)))


def _is_raised(style: _Style) -> bool:
    shifted = style.get("position") == "relative" and style.get("top", "").startswith("-")
    return shifted or style.get("vertical-align") == "super"


def _is_spaced(style: _Style, side: str) -> bool:
    lengths = (style.get(f"padding-{side}", ""), style.get(f"margin-{side}", ""))
    return style.get("display") == "inline-block" or any(map(_POSITIVE_LENGTH.match, lengths))


def _input_text(element: _Element) -> str:
    kind = element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return "☐" if element.get("checked") is None else "☒"
    return "" if kind in ("hidden", "password") else element.get("value", "")


def _list_kind(element: _Element, style: _Style, default: str) -> str:
    declared = style.get("list-style-type") or style.get("list-style", "").partition(" ")[0]
    return _LIST_TYPES.get(declared) or element.get("type", default)


def _new_list(element: _Element, style: _Style) -> _List:
    kind = _list_kind(element, style, "1" if element.tag == "ol" else "disc")
    if element.get("reversed") is not None:
        return _List(kind, integer(element.get("start"), len(element.findall("li"))), -1)
    return _List(kind, integer(element.get("start"), 1))


def _marker(items: _List, item: _Element, style: _Style) -> str:
    number = integer(item.get("value"), items.next_number)
    items.next_number = number + items.step
    kind = _list_kind(item, style, items.kind)
    numerals: dict[str, Callable[[int], str]] = {"1": str, "a": _letters, "i": roman}
    numeral = numerals.get(kind.lower())
    if numeral is None:
        return "" if kind == "none" else BULLET
    return f"{numeral(number).upper() if kind.isupper() else numeral(number)}."


def _letters(number: int) -> str:
    letters = ""
    while number > 0:
        number, index = divmod(number - 1, len(ascii_lowercase))
        letters = ascii_lowercase[index] + letters
    return letters or str(number)


def _table_blocks(rows: list[list[_Cell]]) -> list[Block]:
    contents = [content for row in rows for content, _, _ in row if content]
    boxed = len(contents) < 2 or all(len(row) < 2 for row in rows)
    if boxed or any(map(_is_page_region, contents)):
        return [block for content in contents for block in content]
    cells = [grid.GridRow([grid.Cell(*cell) for cell in row]) for row in rows]
    table = grid.to_table(cells)[0]
    assert isinstance(table, Table)
    filled = [row.cells for row in table.rows if row.cells]
    if filled and all(len(row) == 2 and _is_list_marker(row[0]) for row in filled):
        return [Paragraph([Run(" ".join(row))]) for row in filled]  # a hanging indent
    return [table]


def _is_list_marker(text: str) -> bool:
    return bool(re.fullmatch(r"[•●◦▪·■]|\(\w{1,4}\)|(?:\d{1,2}|[a-z])[.)]", text))


def _is_page_region(content: list[Block]) -> bool:
    """A cell with a heading above text, a table of rows or a page of prose."""
    return len(content) > _CELL_PARAGRAPHS or any(
        (isinstance(block, Table) and len(block.rows) > 2)
        or (isinstance(block, Paragraph) and block.level and len(content) > 1)
        for block in content
    )
