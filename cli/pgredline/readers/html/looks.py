"""How an element's tag and style make its text look."""

from __future__ import annotations

import re
from collections.abc import Mapping

from pgredline.readers import runs
from pgredline.readers.colours import colour_named
from pgredline.readers.html.style_sheets import CONCEALED
from pgredline.readers.tagged import Inherited, Style

Attributes = Mapping[str, str | None]

_DEFAULTS: dict[str, Style] = {
    **{tag: {"font-weight": "bold"} for tag in ("b", "strong")},
    **{f"h{level}": {"font-weight": "bold"} for level in range(1, 7)},
    **{tag: {"font-style": "italic"} for tag in ("i", "em", "cite", "dfn", "var")},
    **{tag: {"text-decoration": "line-through"} for tag in ("s", "strike")},
    **{tag: {"white-space": "pre"} for tag in ("pre", "textarea", "listing", "xmp")},
    "u": {"text-decoration": "underline"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    "small": {"font-size": "smaller"},
    "big": {"font-size": "larger"},
}
_BOLD = ("bold", "bolder", "600", "700", "800", "900")
_USUAL_POINTS = 12.0
_POINTS = {"pt": 1, "px": 0.75, "pc": 12, "in": 72, "cm": 28.35, "mm": 2.835, "rem": _USUAL_POINTS}
_SHARES = {"em": 1, "%": 0.01}
_NAMED_SIZES = {
    **{"xx-small": "9px", "x-small": "10px", "small": "13px", "medium": "16px", "large": "18px"},
    **{"x-large": "24px", "xx-large": "32px", "xxx-large": "48px"},
    **{"smaller": "83%", "larger": "120%"},
}
_FONT_SIZES = dict(zip("1234567", list(_NAMED_SIZES)[1:8], strict=True)) | dict(
    zip(("-2", "-1", "+0", "+1", "+2", "+3", "+4"), list(_NAMED_SIZES)[1:8], strict=True)
)
_LENGTH = re.compile(r"(?<![\d.])(\d{1,4}(?:\.\d{1,9})?|\.\d{1,9})(pt|px|pc|in|cm|mm|r?em|%)")
_POSITIVE_LENGTH = re.compile(r"[0.]*+[1-9]")


def inherit(outer: Inherited, tag: str, attributes: Attributes, style: Style) -> Inherited:
    if tag in ("ins", "del"):
        return outer._replace(is_inserted=tag == "ins" and outer.is_inserted is not False)
    if tag == "a" and (address := attributes.get("href")):
        address, _, fragment = address.strip().partition("#")
        outer = outer.having(runs.LINK, runs.link_target(address, fragment) or None)
    elif tag == "font":
        size = _FONT_SIZES.get(attributes.get("size") or "", "")
        style = {"font-size": size, "color": attributes.get("color") or "", **style}
    elif tag in ("text", "tspan"):  # SVG has attributes for them.
        style = {**{name: value for name, value in attributes.items() if value}, **style}
    elif tag in _DEFAULTS:
        style = {**_DEFAULTS[tag], **style}
    return _decorated(_in_font(outer, style), tag, style) if style else outer


def is_spaced(style: Style, side: str) -> bool:
    """Filings space a bullet or a number from its text with padding alone."""
    lengths = (style.get(f"padding-{side}", ""), style.get(f"margin-{side}", ""))
    return style.get("display") == "inline-block" or any(map(_POSITIVE_LENGTH.match, lengths))


def _in_font(state: Inherited, style: Style) -> Inherited:
    font = style.get("font", "")
    if (weight := style.get("font-weight", font)) and weight != "inherit":
        is_bold = any(word in _BOLD for word in weight.split())
        state = state.having(runs.BOLD, runs.ON if is_bold else None)
    if (slant := style.get("font-style", font)) and slant != "inherit":
        is_italic = "italic" in slant or "oblique" in slant
        state = state.having(runs.ITALIC, runs.ON if is_italic else None)
    if (colour := style.get("color")) and colour != "inherit":
        state = state.having(runs.COLOUR, colour_named(colour))
    size = style.get("font-size", font)
    if length := _LENGTH.search(_NAMED_SIZES.get(size, size)):
        outer = float(state.look.get(runs.SIZE, _USUAL_POINTS))
        points = round(float(length[1]) * (_POINTS.get(length[2]) or _SHARES[length[2]] * outer), 1)
        state = state.having(runs.SIZE, None if points == _USUAL_POINTS else f"{points:g}")
    return state


def _decorated(state: Inherited, tag: str, style: Style) -> Inherited:
    lines = style.get("text-decoration-line") or style.get("text-decoration", "")
    if "line-through" in lines:
        state = state._replace(is_struck=True)
    if "underline" in lines and tag != "a":
        state = state.having(runs.UNDERLINE, runs.ON)._replace(is_underlined=True)
    shifted = style.get("position") == "relative" and style.get("top", "").startswith("-")
    if (shifted or style.get("vertical-align") == "super") and tag not in ("td", "th", "div", "p"):
        state = state.having(runs.POSITION, runs.RAISED)
    elif style.get("vertical-align") == "sub":
        state = state.having(runs.POSITION, runs.LOWERED)
    if style.get(CONCEALED) or _is_invisible(style):
        state = state.having(runs.HIDDEN, runs.ON)
    if transform := style.get("text-transform"):
        state = state._replace(in_capitals=transform == "uppercase")
    return state._replace(keeps_lines=True) if style.get("white-space") == "pre" else state


def _is_invisible(style: Style) -> bool:
    return style.get("visibility") in ("hidden", "collapse") or style.get("opacity") == "0"
