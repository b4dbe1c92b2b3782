"""The two colours that change what text says: red can be a sign, and white can conceal."""

from __future__ import annotations

import re

RED, WHITE = "red", "white"

_HEX = re.compile(r"#?(?:[0-9a-f]{2})??([0-9a-f]{2})([0-9a-f]{2})([0-9a-f]{2})")
_SHORT_HEX = re.compile(r"#[0-9a-f]{3}")
_FUNCTION = re.compile(r"rgba?\(\s*(\d{1,3})[,\s]+(\d{1,3})[,\s]+(\d{1,3})\b.*")
_NAMES = {
    **dict.fromkeys(("red", "darkred", "crimson", "firebrick", "maroon", "orangered"), RED),
    **dict.fromkeys(("white", "snow", "transparent"), WHITE),
}


def colour_of(red: int, green: int, blue: int) -> str | None:
    """So coarse that a program which rounds a colour, or converts it, leaves it the same."""
    if min(red, green, blue) >= 245:
        return WHITE
    return RED if red >= 120 and 3 * max(green, blue) < red + 30 else None


def colour_named(text: str) -> str | None:
    """As CSS writes it, or in the hexadecimal digits of Office."""
    text = text.lower()
    if _SHORT_HEX.fullmatch(text):
        text = "".join(2 * digit for digit in text[1:])
    if digits := _HEX.fullmatch(text[:7] if text.startswith("#") else text):
        return colour_of(*(int(part, 16) for part in digits.groups()))
    if numbers := _FUNCTION.fullmatch(text):
        return colour_of(*map(int, numbers.groups()))
    return _NAMES.get(text)
