"""Recognizes an edit that replaces the one figure in a table's cell.

A rate table has thousands of these, which need none of the care that prose does.
"""

from ..model.regions import Region
from ..text.raw import LONGEST_GAP, lazy, look_back
from ..text.tokens import is_grouped_number

_CELL_FIGURE = lazy(r"\$?\d++(?>(?:,\d{3})*(?:\.\d++)?)(?= \||[ \r]*+(?:\n|\Z))(?! \| [%)])")
# OCR smudges a number with stray blanks, dashes and letters.
_SMUDGED_FIGURE = lazy(r"(?:\d|I ?\d)(?:\d| ?[-.,~•] ?\d|[IlOo]\d?){0,24}")
_CLEAN_FIGURE = lazy(r"\d++(?:,\d{3})*(?:\.\d++)?")
_COLUMN_END = lazy(r" *+(?:[\r\n]|\Z)|  ++[^%)a-z]")


def replaces_cell(before: str, after: str, edit: Region) -> bool:
    """True of an unsigned number or dollar amount that is alone in a later cell of its row."""
    a, b, c, d = edit
    lead = after[c - 2 : c]
    if lead == "| ":
        return _fills_cell(after, c, d) and _fills_cell(before, a, b)
    return (
        lead == "  "
        and _are_one_figure(before[a:b], after[c:d])
        and _fills_column(after, c, d)
        and _fills_column(before, a, b)
    )


def _are_one_figure(old: str, new: str) -> bool:
    """Each by the other's witness: "10-15" may be a range, but not in the place of "1015"."""
    if is_grouped_number(old) and is_grouped_number(new):
        return True
    is_clean, is_smudged = _CLEAN_FIGURE().fullmatch, _SMUDGED_FIGURE().fullmatch
    return bool(is_smudged(new) if is_clean(old) else is_clean(new) and is_smudged(old))


def _fills_cell(text: str, start: int, end: int) -> bool:
    if text[start - 2 : start] != "| " or text[start - 4 : start - 3] in "$€£(":
        return False
    cell = _CELL_FIGURE().match(text, start)
    return cell is not None and cell.end() == end


def _fills_column(text: str, start: int, end: int) -> bool:
    if text[start - 2 : start] != "  ":
        return False
    lead = look_back(text, start, LONGEST_GAP).rstrip(" ")
    return lead[-1:] not in "$€£¥§(-−\n\f" and _COLUMN_END().match(text, end) is not None
