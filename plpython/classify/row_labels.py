"""Recognizes table rows and names them."""

from functools import lru_cache

from ..text.raw import DIGITS, collapse, lazy

# A figure further than this into its line is not in a row that can be named.
LONGEST_ROW = 1500
LONGEST_LABEL = 120
# A first cell as short as "TX" is a code, and the next cell of text helps to name the row.
LONGEST_CODE = 3

_LETTER = lazy(r"[^\W\d_]")
_FIRST_COLUMN = lazy(r"(?:\s\s|\t|\.\. ?|\. \. )[$€£(−-]{0,2}+ {0,24}+\(?\d")
_PROSE_WORD = lazy(r"\b[a-zà-ÿ]{2}")
# Beside its figures a row has at most a unit, such as "per kWh".
MOST_WORDS_AMONG_FIGURES = 2


def row_label(text: str, position: int) -> str | None:
    """The label of the table row that holds the figure at `position`; None in prose."""
    floor = max(0, position - LONGEST_ROW)
    line_start = text.rfind("\n", floor, position) + 1
    if not line_start and floor:
        return None
    lead = text[line_start:position]
    tail = text[position : position + LONGEST_ROW].partition("\n")[0]
    if "|" in lead or " | " in tail:
        return _cell_label(lead, tail)
    return spaced_row_label(lead + tail, len(lead))


def spaced_row_label(line: str, position: int) -> str | None:
    """For a row whose columns are set off by spaces or leaders, from `position` or before."""
    first_column, label = _spaced_row(line)
    return label if first_column <= position else None


@lru_cache(maxsize=1)  # A row's figures come one after another.
def _spaced_row(line: str) -> tuple[int, str | None]:
    letter = _LETTER().search(line)
    column = letter and _FIRST_COLUMN().search(line, letter.start())
    if not column:
        return 0, None
    columns = line[column.end() :].rstrip()
    words = _PROSE_WORD().findall(collapse(columns))
    if columns.endswith((".", ",")) or len(words) > MOST_WORDS_AMONG_FIGURES:
        return 0, None
    return column.start(), collapse(line[: column.start()]).rstrip(" .:$")[:LONGEST_LABEL]


def _cell_label(lead: str, tail: str) -> str | None:
    cells = lead.split("|")[:-1]
    code = ""
    for cell in cells or tail.split("|")[1:]:
        if _LETTER().search(cell):
            label = collapse(cell)
            if len(label) > LONGEST_CODE or not label.isupper():
                return (f"{code} {label}" if code else label)[:LONGEST_LABEL]
            code = code or label
    key = next((cell for cell in cells if not DIGITS.isdisjoint(cell)), "")
    return (code or collapse(key))[:LONGEST_LABEL] or None
