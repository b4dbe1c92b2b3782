"""Word documents."""

from __future__ import annotations

from lxml.etree import _Element

from pgredline.readers.amendments import Amendments, read_amended
from pgredline.readers.archive import open_archive
from pgredline.readers.blocks import Block
from pgredline.readers.model import Extract, ReadOptions, Source
from pgredline.readers.office import Package
from pgredline.readers.render import render
from pgredline.readers.spans import Placed
from pgredline.readers.word.anchors import Anchored, anchor
from pgredline.readers.word.document import Document
from pgredline.readers.word.sections import read_sections
from pgredline.readers.word.tags import W, child

Parts = dict[str, _Element]  # They are parsed already, and stand in for those of the file.


def read(source: Source, parts: Parts | None = None) -> Extract:
    return render(_read(source, parts, anchored=False)[0])


def read_anchored(data: bytes, options: ReadOptions, parts: Parts | None = None) -> Anchored:
    """The same text as `read` gives, with the element that each part of it came from."""
    blocks, package = _read(Source(data, "The Word file", options), parts, anchored=True)
    placed: Placed = []
    return anchor(render(blocks, placed), package, placed)


def _read(source: Source, parts: Parts | None, *, anchored: bool) -> tuple[list[Block], Package]:
    with open_archive(source, "a Word document") as archive:
        package = Package(archive, source)
        package.parts.update(parts or {})
        main = package.main_part("word/document.xml")
        root = package.root(main)
        if root is None or root.tag != f"{W}document":
            raise source.refusal(
                "is not a Word document: it is another kind of ZIP archive",
                "Give it the suffix of its real format.",
            )
        body = child(root, "body")

        def read_once(amendments: Amendments) -> list[Block]:
            document = Document(source, package, main, amendments, anchored=anchored)
            return [] if body is None else read_sections(document, body)

        return read_amended(source, read_once), package
