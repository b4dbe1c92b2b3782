"""XML of bills, codes and regulations, read as the printed provision is.

No schema is required. An element inside running text is inline and any other is a paragraph;
the names below, shared by the common legal vocabularies, refine that.
"""

from __future__ import annotations

import re
from html.entities import html5

from lxml import etree
from lxml.etree import _Element

from pgredline.readers import grid, html, safe_xml
from pgredline.readers.blocks import Block, text_of
from pgredline.readers.decoding import decode
from pgredline.readers.flow import Flow
from pgredline.readers.markers import STRUCK_TEXT_WARNING, integer, superscript
from pgredline.readers.model import Extract, Source
from pgredline.readers.render import render
from pgredline.readers.runs import one_line

_INLINE = re.compile(
    "a|b|i|u|e|em|strong|span|bold|italic|emphasis|su[pb]?|(?:sub|super)script|inline|quote"
    "|quotedtext|term|def|ref|(?:external-|internal-)?xref|proviso|short-?title|ins"
    "|(?:added|deleted)-phrase|br|linebreak|pagebreak|prtpage|ftref"
)
_ALWAYS_BLOCK = re.compile(
    "p|fp|para|(?:sub)?(?:paragraph|section|clause|item)|li|list|line|quoted-block|quotedcontent"
    "|graphic|callout"
)
_NUMBER = re.compile("enum|num|sectno|pnumber|enbez|sectionnum|appendixletter")
_SORT_KEYS = ("sectionnum", "appendixletter")  # which the caption beside them repeats
_HEADING = re.compile("head|header|heading|he?d|subject|title|titel|appendixtitle")
# The caption of a provision this small runs into its text.
_RUN_IN_PARENT = re.compile("subsection|(?:sub)?(?:paragraph|clause|item)")
_NOTE = re.compile("footnote|ftnt|authorialnote")
_TABLE = re.compile("table|gpotable|informaltable")
_ROW = re.compile("tr|row|boxhd|columnheaderrow")
_TYPESETTING = re.compile("colspec|col|graphic|img|image|endorsement|gph|toc|.*break")
_BOOKKEEPING = re.compile("id|idref|class|style|label|marker|target|display.*|.*-?style|{.*")
# Bill XML leaves these words to the style sheet.
_DIVISION = re.compile("(?:sub)?(?:title|division|chapter|part)")
# Appropriations are siblings whose names give their ranks.
_LESSER = {"intermediate": 1, "small": 2}
_NAMED_ENTITY = re.compile(r"<!\[CDATA\[.*?\]\]>|&(\w+;)", re.S)
_DECLARED_ENTITY = re.compile(r"<!ENTITY\s+(\w+)")


def read(source: Source) -> Extract:
    markup = _spell_entities(decode(source, markup=True).lstrip())
    try:
        root = safe_xml.parse(markup.encode(errors="replace"), "utf-8")
    except etree.XMLSyntaxError as error:
        if "Entity" in error.msg and "not defined" in error.msg:
            raise source.refusal(
                f"uses an entity defined outside it, which is never loaded: {error.msg}",
                "Expand the entities first, as with `xmllint --noent --loaddtd`.",
            ) from None
        raise source.corrupt("XML", error.msg) from None
    if _name(root) == "html":
        return html.read(source)
    return render(_Document(source).blocks_of(root))


def _spell_entities(markup: str) -> str:
    """Stand in for the unloaded DTD, which defines &sect; and its kin as HTML does."""
    declared = {f"{name};" for name in _DECLARED_ENTITY.findall(markup)}

    def spell(match: re.Match[str]) -> str:
        if match[1] in declared or match[1] not in html5:
            return match[0]
        return "".join(f"&#{ord(character)};" for character in html5[match[1]])

    return _NAMED_ENTITY.sub(spell, markup)


def _name(element: _Element | None) -> str:
    return "" if element is None else safe_xml.local_name(element).lower()


def _has_own_text(element: _Element) -> bool:
    return any(text and text.strip() for text in (element.text, *(c.tail for c in element)))


def _is_phrase(element: _Element) -> bool:
    """Text, not a container: <title> is a caption in one vocabulary and a division in another."""
    return _has_own_text(element) or all(_INLINE.fullmatch(_name(child)) for child in element)


class _Document:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._headed: list[_Element] = []  # open elements that have a heading, outermost first

    def blocks_of(self, element: _Element) -> list[Block]:
        flow = Flow()
        self._content(element, flow)
        return flow.finish()

    def _text_of(self, element: _Element) -> str:
        return text_of(self.blocks_of(element))

    def _content(self, element: _Element, flow: Flow) -> None:
        running = _has_own_text(element) or bool(_INLINE.fullmatch(_name(element)))
        flow.write(element.text)
        for child in element:
            name = _name(child)
            if name == "del":
                self._source.warn("Text marked as deleted was left out, as if accepted.")
            elif _TABLE.fullmatch(name):
                self._table(child, flow)
            elif running and _NOTE.fullmatch(name):
                flow.note(self.blocks_of(child))
            elif _INLINE.fullmatch(name) or (running and not _ALWAYS_BLOCK.fullmatch(name)):
                self._inline(child, name, flow)
            elif _NUMBER.fullmatch(name):
                self._number(child, flow)
            elif _HEADING.fullmatch(name) and _is_phrase(child) and not _is_field(child):
                self._heading(child, element, flow)
            else:
                self._block(child, flow)
            flow.write(child.tail)

    def _inline(self, element: _Element, name: str, flow: Flow) -> None:
        if name == "deleted-phrase":
            self._source.warn(STRUCK_TEXT_WARNING)
        if name in ("br", "linebreak"):
            flow.break_line()
        elif name in ("su", "sup", "superscript"):
            flow.write(superscript("".join(element.itertext())))
        elif name == "quote":
            flow.write("“")
            self._content(element, flow)
            flow.write("”")
        else:
            self._content(element, flow)

    def _block(self, element: _Element, flow: Flow) -> None:
        flow.end_paragraph()
        if element.get("changed") == "deleted":
            self._source.warn(STRUCK_TEXT_WARNING)
        if marker := one_line(element.get("marker", "")):
            flow.label(marker)
        if not len(element) and not _has_own_text(element):
            flow.write(_attribute_text(element))
        self._content(element, flow)
        numbered = marker or any(_NUMBER.fullmatch(_name(child)) for child in element)
        flow.end_paragraph(with_label=bool(numbered))
        if self._headed and self._headed[-1] is element:
            self._headed.pop()

    def _number(self, element: _Element, flow: Flow) -> None:
        text, parent = self._text_of(element), _name(element.getparent())
        captioned = bool(_HEADING.fullmatch(_name(element.getnext())))
        if not text:
            return
        if _name(element) in _SORT_KEYS and text in element.xpath(
            "string(following-sibling::*[1])"
        ):
            return
        if _name(element) != "enum":
            flow.label(text)
        elif _DIVISION.fullmatch(parent) and not text.lower().startswith(parent):
            flow.label(f"{parent.upper()} {text}{'—' if captioned else ''}", "", "")
            if not captioned:
                self._write_heading("", element.getparent(), flow)
        else:
            flow.label(f"SEC. {text}" if parent == "section" and text[0].isdigit() else text)

    def _heading(self, element: _Element, parent: _Element, flow: Flow) -> None:
        text = self._text_of(element)
        if not text:
            return
        if element.get("type") == "keyterm" or _RUN_IN_PARENT.fullmatch(_name(parent)):
            printed_dash = _name(element) == "header" and text[-1] not in ".—:"
            flow.label(f"{text}.—" if printed_dash else text, "", "" if printed_dash else " ")
        else:
            self._write_heading(text, parent, flow)

    def _write_heading(self, text: str, parent: _Element | None, flow: Flow) -> None:
        if parent is not None and parent not in self._headed:
            self._headed.append(parent)
        flow.end_paragraph()
        if not text.startswith("("):  # "(including transfers)" qualifies the heading above it.
            flow.level = len(self._headed) + _LESSER.get(_name(parent).rpartition("-")[2], 0)
        flow.write(text)
        flow.end_paragraph(with_label=True)
        flow.level = 0

    def _table(self, table: _Element, flow: Flow) -> None:
        rows: list[grid.GridRow] = []

        def collect(element: _Element) -> None:
            for child in element:
                if _ROW.fullmatch(_name(child)) and not _has_own_text(child):
                    rows.append(grid.GridRow([self._cell(cell) for cell in child]))
                elif len(child) and not _has_own_text(child):
                    collect(child)
                elif text := self._text_of(child):  # a title or a note
                    flow.add(grid.to_table(rows))
                    flow.write(text)
                    rows.clear()

        if _has_own_text(table):
            self._block(table, flow)
        else:
            collect(table)
            flow.add(grid.to_table(rows))

    def _cell(self, cell: _Element) -> grid.Cell:
        rows = integer(cell.get("rowspan"), integer(cell.get("morerows"), 0) + 1)
        return grid.Cell(self.blocks_of(cell), integer(cell.get("colspan"), 1), rows)


def _is_field(element: _Element) -> bool:
    """A <title> in a block of metadata heads nothing."""
    return any(
        _name(ancestor) in ("meta", "metadata", "fdsys", "cfr")
        for ancestor in element.iterancestors()
    )


def _attribute_text(element: _Element) -> str:
    """An empty element such as <rate class="A" amount="5"/> says everything in attributes."""
    if _TYPESETTING.fullmatch(_name(element)):
        return ""
    attributes = sorted(element.items())
    if all(_BOOKKEEPING.fullmatch(key) for key, _ in attributes):
        return ""
    values = (f"{key}: {value}" for key, value in attributes if key != "id" and key[0] != "{")
    return f"{safe_xml.local_name(element)} ({'; '.join(values)})"
