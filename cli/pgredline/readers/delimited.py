"""CSV and TSV, whatever the separator."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from itertools import islice

from pgredline.readers.blocks import CELL_SEPARATOR, Row, sheet_table
from pgredline.readers.decoding import decode
from pgredline.readers.model import Extract, Source
from pgredline.readers.render import render

# In order of preference at a tie: a comma is the likeliest to be part of a value.
_SEPARATORS = "\t;|,"
_SAMPLE_ROWS = 200
_SAMPLE_CHARACTERS = 1 << 20
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n])"?[,;\t]*(?:\r\n?|\n)', re.I)
# ="007" is how exports keep a spreadsheet from dropping zeros; it shows as 007.
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def read(source: Source) -> Extract:
    text = decode(source)
    source.check_length(len(text))
    source.check_count(max(text.count("\n"), text.count("\r")), "lines")
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    if hint := _EXCEL_HINT.match(text):
        separator, text = hint[1], "\n" + text[hint.end() :]
    else:
        sample = text[:_SAMPLE_CHARACTERS]
        separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
    source.check_length(len(text) + text.count(separator) * (len(CELL_SEPARATOR) - 1))
    rows = _rows(source, text, separator)
    if '="' in text:
        for row in rows:
            row[:] = [m[1] if (m := _TEXT_FORMULA.fullmatch(cell)) else cell for cell in row]
    text, structure = render([sheet_table([Row(row) for row in rows])])
    return Extract(text, structure._replace(markup=None))


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many rows the separator cuts into the same number of cells, and that number."""
    rows = csv.reader(io.StringIO(sample, newline=""), delimiter=separator, skipinitialspace=True)
    widths = [len(row) for row in islice(rows, _SAMPLE_ROWS) if "".join(row).strip()]
    cut = Counter(width for width in widths if width > 1)
    if separator != "," and 2 * cut.total() < len(widths):
        return -1, 0  # a stray semicolon in a list of one column
    return max(((count, width) for width, count in cut.items()), default=(0, 0))


def _rows(source: Source, text: str, separator: str) -> list[list[str]]:
    # Strict, or one unclosed quote would silently swallow the rows after it. Tab-separated
    # files are mostly written with no quoting at all, so there a stray quote is just text.
    line = 0
    for quoted in (True, False) if separator == "\t" else (True,):
        reader = csv.reader(
            io.StringIO(text, newline=""),
            delimiter=separator,
            quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        rows = []
        try:
            for row in reader:
                rows.append([" ".join(cell.split()) for cell in row])
                line = reader.line_num
        except csv.Error:
            continue
        return rows
    raise source.refusal(
        f"has a misplaced or unclosed quote in the row at line {line + 1}",
        'Put the whole value in quotes and double each quote inside it ("").',
    )
