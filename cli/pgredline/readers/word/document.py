"""What all the stories of one Word file share: its parts, styles, counters and notes."""

from __future__ import annotations

from collections import Counter

from lxml.etree import _Element

from pgredline.readers.amendments import Amendments
from pgredline.readers.blocks import Block
from pgredline.readers.markers import integer
from pgredline.readers.model import Source
from pgredline.readers.numerals import numeral
from pgredline.readers.office import Package
from pgredline.readers.word.numbering import Numbering
from pgredline.readers.word.styles import Styles
from pgredline.readers.word.tags import OFF, TRACKED, W, value

_NOTE_FORMATS = {"footnote": "decimal", "endnote": "lowerRoman"}


class Document:
    def __init__(
        self, source: Source, package: Package, main: str, amendments: Amendments, *, anchored: bool
    ) -> None:
        self.source = source
        self.package = package
        self.main = main
        self.amendments = amendments
        self.anchored = anchored
        self.styles = Styles(self._root("styles"), rejecting=amendments.rejecting)
        self.numbering = Numbering(self._root("numbering"), self.styles)
        self.settings = self._root("settings")
        self.field_counts: Counter[str] = Counter()
        self.endnotes: list[Block] = []
        self._numbered_notes: Counter[str] = Counter()
        self._by_id: dict[str, dict[str | None, _Element]] = {}

    def part_name(self, kind: str) -> str:
        """Of the document's one part of a kind, such as "styles"."""
        return next(self.package.related(self.main, kind), f"word/{kind}.xml")

    def _root(self, kind: str) -> _Element | None:
        return self.package.root(self.part_name(kind))

    def take_entry(self, kind: str, reference: _Element) -> _Element | None:
        """A footnote, an endnote or a comment, the first time that something refers to it."""
        if kind not in self._by_id:
            root = self._root(f"{kind}s")
            self._by_id[kind] = {e.get(f"{W}id"): e for e in (() if root is None else root)}
        return self._by_id[kind].pop(reference.get(f"{W}id"), None)

    def count_note(self, reference: _Element, kind: str) -> str:
        """The note's label, or "" if its mark is typed."""
        label = ""
        if reference.get(f"{W}customMarkFollows", "0") in OFF:
            style = value(self.settings, f"{kind}Pr", "numFmt") or _NOTE_FORMATS[kind]
            start = integer(value(self.settings, f"{kind}Pr", "numStart"), 1)
            label = numeral(start + self._numbered_notes[kind], style)
            self._numbered_notes[kind] += 1
        return label

    def keeps(self, element: _Element) -> bool:
        """False for a tracked change that this reading leaves out."""
        inserted = TRACKED.get(str(element.tag))
        return inserted is None or self.amendments.keeps_tracked(inserted=inserted)

    def keeps_owner(self, properties: _Element | None) -> bool:
        """Whether the paragraph mark, row or cell with these properties is read."""
        return properties is None or all(map(self.keeps, properties))
