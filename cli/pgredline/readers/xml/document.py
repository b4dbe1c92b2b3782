"""The walk through an XML document."""

from __future__ import annotations

from functools import cached_property

from lxml.etree import _Element

from pgredline.engine.model.structure import CONTENTS, METADATA, NOTE
from pgredline.readers import runs
from pgredline.readers.amendments import Amendments
from pgredline.readers.blocks import Block, Paragraph, Region, flattened, is_aside
from pgredline.readers.equations import mathml
from pgredline.readers.flow import Flow
from pgredline.readers.runs import Run, one_line, plain
from pgredline.readers.safe_xml import local_name
from pgredline.readers.tagged import Inherited
from pgredline.readers.xml import attributes, vocabulary
from pgredline.readers.xml.provisions import Provisions
from pgredline.readers.xml.quotations import quoted
from pgredline.readers.xml.tables import read_table
from pgredline.readers.xml.vocabulary import has_own_text, name_of

_LONGEST_PATH = 8  # names


class Document:
    def __init__(self, root: _Element, amendments: Amendments) -> None:
        self._root = root
        self._amendments = amendments
        self._provisions = Provisions()
        self._in_law = vocabulary.is_law(root)

    def blocks(self) -> list[Block]:
        flow = Flow()
        self._block(self._root, name_of(self._root), flow, Inherited())
        return flow.finish()

    @cached_property
    def _shown_as(self) -> dict[str, str]:
        """Akoma Ntoso keeps a title or a date in its metadata, and an empty <ref> shows it."""
        concepts = self._root.iterfind(".//{*}references/*[@showAs]")
        return {f"#{concept.get('eId')}": concept.get("showAs", "") for concept in concepts}

    def _element(self, element: _Element, flow: Flow, outer: Inherited, *, running: bool) -> None:
        name = name_of(element)
        state = attributes.inherit(outer, element, name)
        if element.get("display") == "no":
            flow.hide(" " + " ".join(element.itertext()))
        elif region := vocabulary.region_of(element, name):
            self._region(element, *region, flow, state)
            if not running:
                flow.end_paragraph()
        elif vocabulary.TABLE.fullmatch(name) and not has_own_text(element):
            self._put_values(element, name, flow)
            flow.add(read_table(element, lambda part: self._in_table(part, element, state)))
        elif name == "math":
            state.write(one_line(_equation(element)), flow, self._amendments)
        elif vocabulary.QUOTED_BLOCK.fullmatch(name):
            flow.add(quoted(element, self._blocks_of(element, state)))
        elif vocabulary.INLINE.fullmatch(name) or (
            running and not vocabulary.ALWAYS_BLOCK.fullmatch(name) and name != "table"
        ):
            self._inline(element, name, flow, state)
        elif vocabulary.NUMBER.fullmatch(name):
            self._provisions.number(element, self._phrase(element, flow, state), flow)
        elif vocabulary.is_heading(element, name):
            self._provisions.heading(element, self._phrase(element, flow, state), flow)
        else:
            self._block(element, name, flow, state)

    def _content(self, element: _Element, name: str, flow: Flow, state: Inherited) -> None:
        running = has_own_text(element) or bool(vocabulary.INLINE.fullmatch(name))
        role = runs.NOTE_MARK if attributes.is_note_mark(element, name) else ""
        if vocabulary.PICTURE.fullmatch(name) and (address := attributes.address_of(element)):
            flow.put(runs.point(runs.PICTURE, address))
        elif not len(element) and not (element.text or "").strip():
            shown = self._shown_as.get(element.get("href", "")) if name == "ref" else None
            text = attributes.as_text(element, name)
            if text == local_name(element) and not _is_alone(element):
                flow.put(runs.point(runs.ELEMENT, text))  # mostly a field that is not filled in
            else:
                state.write(shown or (text and f" {text} "), flow, self._amendments)
            if not self._in_law and (text in ("", local_name(element)) or _has_prefixed(element)):
                self._put_values(element, name, flow)
        else:
            self._put_values(element, name, flow)
        if element.text:
            state.write(element.text, flow, self._amendments, role)
        for child in element:
            self._element(child, flow, state, running=running)
            if child.tail:
                state.write(child.tail, flow, self._amendments)

    def _put_values(self, element: _Element, name: str, flow: Flow) -> None:
        if values := attributes.values(element, name, in_law=self._in_law):
            flow.put(runs.point(runs.VALUE, values))

    def _named(self, element: _Element, name: str, state: Inherited) -> Inherited:
        """In a file of data, a value means what the elements around it are called."""
        if vocabulary.is_known(name) or (self._in_law and element is self._root):
            return state
        outer = [] if self._in_law else state.look.get(runs.ELEMENT, "").split("/")
        path = [*filter(None, outer), local_name(element)]
        return state.having(runs.ELEMENT, "/".join(path[-_LONGEST_PATH:]))

    def _inline(self, element: _Element, name: str, flow: Flow, state: Inherited) -> None:
        state = state if self._in_law else self._named(element, name, state)
        if name in ("br", "linebreak"):
            flow.break_line()
        usual = (
            "“”"
            if vocabulary.is_quoted(element, name)
            else (" ", "")
            if name in ("fr", "fraction")
            else ("", "")
        )
        if opening := element.get("startQuote", usual[0]):
            state.write(opening, flow, self._amendments)
        self._content(element, name, flow, state)
        if closing := element.get("endQuote", usual[1]):
            state.write(closing, flow, self._amendments)
        if element.get("name") == "tocNum":
            flow.write(" ")

    def _block(self, element: _Element, name: str, flow: Flow, state: Inherited) -> None:
        flow.end_paragraph()
        marker = one_line(element.get("marker", ""))
        if marker and state.is_read("", self._amendments):
            flow.label(marker, runs.CLAUSE_NUMBER)
        self._content(element, name, flow, self._named(element, name, state))
        numbered = marker or any(vocabulary.NUMBER.fullmatch(name_of(child)) for child in element)
        flow.end_paragraph(with_label=bool(numbered))
        self._provisions.close(element)

    def _blocks_of(self, element: _Element, state: Inherited) -> list[Block]:
        flow = Flow()
        self._block(element, name_of(element), flow, state)
        return flow.finish()

    def _in_table(self, part: _Element, table: _Element, state: Inherited) -> list[Block]:
        lineage = [part]
        while (parent := lineage[-1].getparent()) is not table and parent is not None:
            lineage.append(parent)
        for element in reversed(lineage):
            state = attributes.inherit(state, element, name_of(element))
        blocks, row = self._blocks_of(part, state), lineage[:2][-1]
        of_row = Flow()
        if row is not part and part is row[0]:
            self._put_values(row, name_of(row), of_row)
        return blocks + of_row.finish()

    def _phrase(self, element: _Element, flow: Flow, state: Inherited) -> list[Run]:
        """A number or a caption on one line, without the notes that stand in it."""
        blocks = self._blocks_of(element, state)
        flow.end_paragraph()
        flow.blocks += filter(is_aside, blocks)
        return flattened(block for block in blocks if not is_aside(block))

    def _region(
        self, element: _Element, kind: str, known: dict[str, object], flow: Flow, state: Inherited
    ) -> None:
        """It follows the paragraph that it stands in, so that it sticks to no word or figure."""
        if kind == CONTENTS:
            flow.add([Region(kind, known, self._blocks_of(element, state))])
            return
        outer, self._provisions = self._provisions, Provisions()
        blocks = self._blocks_of(element, state._replace(look=runs.PLAIN))
        self._provisions = outer
        if kind == NOTE:
            first = next(iter(element), None) if not (element.text or "").strip() else None
            printed = first.text if first is not None and name_of(first) in ("num", "su") else ""
            label = one_line(element.get("marker") or printed or "")
            flow.note([Region(kind, {"label": label} if label else {}, blocks)])
            return
        notes = [block for block in blocks if isinstance(block, Region) and block.kind == NOTE]
        lines = (flattened([block]) for block in blocks if not any(block is n for n in notes))
        texts = [Paragraph([Run(text)]) for line in lines if (text := plain(line))]
        flow.note([Region(METADATA, known, texts), *notes])


def _has_prefixed(element: _Element) -> bool:
    return any(key[0] == "{" for key in element.attrib)


def _is_alone(element: _Element) -> bool:
    return element.getprevious() is None and element.getnext() is None


def _equation(element: _Element) -> str:
    parts = [_equation(child) for child in element] or [(element.text or "").strip()]
    return mathml(name_of(element), element.get, parts)
