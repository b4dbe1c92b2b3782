"""A Word file in order: each section between its headers and footers, and endnotes last."""

from __future__ import annotations

from lxml.etree import _Element

from pgredline.engine.model.structure import FURNITURE
from pgredline.readers.blocks import Block, Paragraph, Region, SectionStart
from pgredline.readers.render import render
from pgredline.readers.runs import VALUE, point
from pgredline.readers.word.document import Document
from pgredline.readers.word.story import Story
from pgredline.readers.word.tags import W, child, is_on

_ROLES = {"header": "head", "footer": "foot"}
_PROGRESS_STEP = 200


def read_sections(document: Document, body: _Element) -> list[Block]:
    story, margins = Story(document, document.main), _Margins(document)
    blocks: list[Block] = []

    def end_section(properties: _Element | None) -> None:
        blocks.extend(margins.around(story.flow.finish(), properties))
        story.flow.blocks = []

    story.on_section_end = end_section
    total = len(body)
    for done, element in enumerate(body, 1):
        story.read(element)
        if done % _PROGRESS_STEP == 0 or done == total:
            document.source.report_progress(done, total)
    story.fields.finish()
    story.flow.add(document.endnotes)
    end_section(child(body, "sectPr"))
    return blocks


class _Margins:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._section = 0
        self._current: dict[tuple[str, str], str] = {}  # A section inherits those it does not name.
        self._read: dict[str, list[Block]] = {}

    def around(self, blocks: list[Block], properties: _Element | None) -> list[Block]:
        self._section += 1
        pages = ["default"]
        if is_on(child(properties, "titlePg")):
            pages.insert(0, "first")
        if is_on(child(self._document.settings, "evenAndOddHeaders")):
            pages.append("even")
        headers, footers = (self._regions(kind, pages, properties) for kind in _ROLES)
        return [*_first_page_number(properties), *headers, SectionStart(), *blocks, *footers]

    def _regions(self, kind: str, pages: list[str], properties: _Element | None) -> list[Block]:
        document = self._document
        for reference in () if properties is None else properties.iterfind(f"{W}{kind}Reference"):
            if link := document.package.link(document.main, reference):
                self._current[kind, reference.get(f"{W}type", "default")] = link.target
        distinct: list[list[Block]] = []
        for part in filter(None, (self._current.get((kind, page)) for page in pages)):
            if not any(_look_alike(self._blocks(part), other) for other in distinct):
                distinct.append(self._blocks(part))
        attributes = {"role": _ROLES[kind], "section": self._section}
        return [Region(FURNITURE, attributes, blocks) for blocks in distinct]

    def _blocks(self, part: str) -> list[Block]:
        if part not in self._read:
            root = self._document.package.root(part)
            story = Story(self._document, part, in_margin=True)
            self._read[part] = [] if root is None else story.blocks_of(root)
        return self._read[part]


def _look_alike(one: list[Block], other: list[Block]) -> bool:
    return render(one) == render(other)


def _first_page_number(properties: _Element | None) -> list[Block]:
    """Page numbers are not in the text, but where their run starts is chosen by the author."""
    numbering = child(properties, "pgNumType")
    start = "1" if numbering is None else numbering.get(f"{W}start", "1")
    return [] if start == "1" else [Paragraph([point(VALUE, f"pages are numbered from {start}")])]
