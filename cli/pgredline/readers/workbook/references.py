"""Cell references, and formulas in a form that stays the same wherever their cell moves."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

_LAST_COLUMN = 16_383
_CELL = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})")
_IN_FORMULA = re.compile(
    r""""[^"]*"|'[^']*'|\[[^\[\]]*\]|(?<![\w.$])(\$?)([A-Z]{1,3})(\$?)(\d{1,7})(?![\w(!])"""
    # Programs differ in blanks, in the case of functions, and in writing TRUE as a function.
    r"|\s+|(?:TRUE|FALSE)\(\)|(?<![\w.])[a-z][\w.]*+(?=\()"
)
_FUNCTION_PREFIX = re.compile(r"_xl(?:fn|ws|pm)\.")


class Area(NamedTuple):
    rows: range  # from 1
    columns: range  # from 0


@cache
def column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    if not 0 < index <= _LAST_COLUMN + 1:
        raise ValueError(f"there is no column {letters[:9]!r}")
    return index - 1


def area(reference: str) -> Area:
    corners = _CELL.findall(reference) or [("A", "1")]
    (left, top), (right, bottom) = corners[0], corners[-1]
    columns = sorted((column_index(left), column_index(right)))
    return Area(range(int(top), int(bottom) + 1), range(columns[0], columns[1] + 1))


def relative(formula: str, row: int, column: int) -> str:
    """In Excel's R1C1 notation, where R[-1]C is the cell above."""

    def convert(found: re.Match[str]) -> str:
        if not found[2]:
            return (
                found[0] if found[0][0] in "\"'[" else found[0].upper().strip().removesuffix("()")
            )
        if len(found[2]) == 3 and found[2] > "XFD":
            return found[0]  # a name
        down = _axis("R", int(found[4]), row, is_fixed=bool(found[3]))
        return down + _axis("C", column_index(found[2]) + 1, column + 1, is_fixed=bool(found[1]))

    return "=" + _IN_FORMULA.sub(convert, _FUNCTION_PREFIX.sub("", formula))


def _axis(letter: str, number: int, own: int, *, is_fixed: bool) -> str:
    if is_fixed:
        return f"{letter}{number}"
    return letter if number == own else f"{letter}[{number - own}]"
