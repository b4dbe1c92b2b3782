"""Excel workbooks: each sheet is a heading and a table of the values as displayed."""

from __future__ import annotations

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from itertools import repeat
from typing import Any

from openpyxl import load_workbook

from pgredline.readers.archive import open_archive
from pgredline.readers.blocks import Block, Paragraph, Row, sheet_table
from pgredline.readers.cell_formats import display
from pgredline.readers.model import Extract, Source
from pgredline.readers.render import render
from pgredline.readers.runs import Run, one_line

_KIND = "an Excel workbook"
# A formula with no stored result, as libraries write them. An empty string result has t="str".
_UNCALCULATED = re.compile(
    rb'<c (?![^>]*t="str")[^>]*><f[^>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>'
)
_ESCAPED_CHARACTER = re.compile("_x00([01][0-9A-F])_")


def read(source: Source) -> Extract:
    with open_archive(source, _KIND) as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about features that openpyxl would lose in saving
        names = archive.namelist()
        if not any("workbook" in name and name.endswith(".xml") for name in names):
            raise source.refusal(
                f"is not {_KIND}: it is another kind of ZIP archive",
                "Give it the suffix of its real format.",
            )
        if any(name.startswith(("xl/comments", "xl/drawings/drawing")) for name in names):
            source.warn("Comments, charts and text boxes of the workbook were not read.")
        try:
            return render(_sheets(source, _has_uncalculated_formulas(archive)))
        except (OSError, TypeError, IndexError, AttributeError) as error:
            raise source.corrupt(_KIND, error) from None


def _has_uncalculated_formulas(archive: zipfile.ZipFile) -> bool:
    sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
    return any(_UNCALCULATED.search(archive.read(name)) for name in sheets)


def _sheets(source: Source, with_formulas: bool) -> Iterator[Block]:
    def load(*, data_only: bool) -> list[Any]:
        data = io.BytesIO(source.data)
        return load_workbook(data, read_only=True, data_only=data_only, keep_links=False).worksheets

    sheets = load(data_only=True)
    formula_sheets = load(data_only=False) if with_formulas else None
    if with_formulas:
        source.warn("Some formulas have no stored result and were read as formulas.")
    size = 0
    for index, sheet in enumerate(sheets):
        if sheet.sheet_state != "visible":
            source.warn(f"The hidden sheet {sheet.title!r} was read too.")
        formulas = _rows(formula_sheets[index]) if formula_sheets else repeat(())
        rows = []
        for values, written in zip(_rows(sheet), formulas, strict=False):
            if written:
                values = [shown or raw for shown, raw in zip(values, written, strict=True)]
            size += len(values) + sum(map(len, values))
            source.check_length(size)
            if any(cells := [one_line(value) for value in values]):
                rows.append(Row(cells))
        # A name alone is no content: a blank workbook must be refused as having no words.
        if rows:
            yield Paragraph([Run(sheet.title)], 1)
            yield sheet_table(rows, sheet.title)
        source.report_progress(index + 1, len(sheets))


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # some programs declare A1:A1 for any sheet
    for row in sheet.iter_rows():
        yield ["" if cell.value is None else _text(cell) for cell in row]


def _text(cell: Any) -> str:
    content = getattr(cell.value, "text", cell.value)  # an array formula is an object
    return _ESCAPED_CHARACTER.sub(" ", display(content, cell.number_format or "General"))
