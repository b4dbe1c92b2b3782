"""A workbook's cells as they are displayed, a row at a time."""

from __future__ import annotations

import zipfile
from collections.abc import Iterator
from string import digits

from pgredline.readers.amendments import Amendments
from pgredline.readers.model import Source
from pgredline.readers.office import Package
from pgredline.readers.workbook.cells import CellReader
from pgredline.readers.workbook.references import column_index
from pgredline.readers.workbook.styles import X

Rows = Iterator[tuple[int, list[str]]]  # each with its number


def sheets_of(source: Source, archive: zipfile.ZipFile) -> Iterator[tuple[str, Rows]]:
    package = Package(archive)
    main = package.main_part("xl/workbook.xml")
    if (root := package.root(main)) is None:
        raise source.refusal("is not an Excel workbook", "Save it as .xlsx.")
    cells = CellReader(source, package, main, root, Amendments(source))
    for entry in root.iterfind(f"{X}sheets/{X}sheet"):
        if link := package.link(main, entry):
            yield entry.get("name", ""), _rows(package, link.target, cells)


def _rows(package: Package, part: str, cells: CellReader) -> Rows:
    number = 0
    for row in package.stream(part, f"{X}row"):
        number, texts = int(row.get("r") or number + 1), list[str]()
        for cell in row:
            reference = cell.get("r")
            column = column_index(reference.rstrip(digits)) if reference else len(texts)
            texts += [""] * (column - len(texts))
            texts.append(cells.read(cell, number, column).text)
        yield number, texts
