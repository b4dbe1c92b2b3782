"""Excel workbooks: each sheet is a heading and a table of the values as displayed."""

from __future__ import annotations

from collections.abc import Iterator

from lxml.etree import _Element

from pgredline.readers.amendments import Amendments, read_amended
from pgredline.readers.archive import open_archive
from pgredline.readers.blocks import Block, Paragraph, has_text
from pgredline.readers.model import Extract, Source
from pgredline.readers.office import Package
from pgredline.readers.render import render
from pgredline.readers.runs import HIDDEN, ON, PLAIN, Run, one_line
from pgredline.readers.workbook.cells import CellReader
from pgredline.readers.workbook.sheet import Sheet
from pgredline.readers.workbook.styles import X

_KIND = "an Excel workbook"


def read(source: Source) -> Extract:
    with open_archive(source, _KIND) as archive:
        package = Package(archive, source)
        main = package.main_part("xl/workbook.xml")
        root = package.root(main)
        if root is None or root.tag != f"{X}workbook":
            raise source.refusal(
                f"is not {_KIND}: it is another kind of ZIP archive",
                "Give it the suffix of its real format.",
            )

        def read_once(amendments: Amendments) -> list[Block]:
            return list(_sheets(source, package, main, root, amendments))

        return render(read_amended(source, read_once))


def _sheets(
    source: Source, package: Package, main: str, root: _Element, amendments: Amendments
) -> Iterator[Block]:
    cells = CellReader(source, package, main, root, amendments)
    listed = root.findall(f"{X}sheets/{X}sheet")
    for done, entry in enumerate(listed, 1):
        title, is_hidden = (
            one_line(entry.get("name", "")),
            entry.get("state", "visible") != "visible",
        )
        link = package.link(main, entry)
        if link is None or not package.has(link.target):
            raise source.corrupt(_KIND, f"the sheet {title!r} is missing")
        if is_hidden:
            source.warn(f"The hidden sheet {title!r} was read too.")
        blocks = Sheet(package, link.target, cells).blocks(title)
        # A name alone is no content: a blank workbook must be refused as having no words.
        if any(map(has_text, blocks)):
            yield Paragraph([Run(title, {HIDDEN: ON} if is_hidden else PLAIN)], 1)
        yield from blocks
        source.report_progress(done, len(listed))
