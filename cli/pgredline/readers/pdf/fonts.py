"""How a piece of text is set: its size, its direction and its style."""

from __future__ import annotations

import ctypes
import math
import re
from functools import lru_cache
from typing import NamedTuple

import pypdfium2.raw as raw

from pgredline.readers import runs
from pgredline.readers.colours import colour_of
from pgredline.readers.pdf.bulk import Colour
from pgredline.readers.pdf.geometry import DIRECTIONS, Style

BOLD, ITALIC, HIDDEN = (runs.BOLD, runs.ON), (runs.ITALIC, runs.ON), (runs.HIDDEN, runs.ON)

_SKEW_DEGREES = 10
# The weight that a font declares depends on the program that wrote the file; its name does not.
_BOLD_NAME = re.compile(r"bold|black|heavy|demi|-medi(?:ital)?$|cmbx|-bd", re.I)
_ITALIC_NAME = re.compile(r"ital|oblique|cmti|[-a-z]it$", re.I)


class Setting(NamedTuple):
    size: float
    turn: int | None  # None for diagonal text
    dx: int  # the direction of writing
    dy: int
    style: Style
    font: str


@lru_cache(1024)
def setting(
    a: float, b: float, c: float, d: float, scale: float, font: str, mode: int, fill: Colour
) -> Setting:
    """From a text object's matrix, font size, font name, rendering mode and colour."""
    size = abs(scale) * math.hypot(c, d)
    degrees = math.degrees(math.atan2(b * scale + 0, a * scale + 0))  # The cache takes -0 for 0.
    if not math.isfinite(size + degrees):
        size = degrees = 0
    diagonal = abs(degrees - 90 * round(degrees / 90)) > _SKEW_DEGREES
    turn = 0 if diagonal else round(degrees / 90) % 4
    style: list[tuple[str, object]] = [(runs.SIZE, f"{round(2 * size) / 2:g}")]
    if _BOLD_NAME.search(font) or mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE:
        style.append(BOLD)
    if _ITALIC_NAME.search(font):
        style.append(ITALIC)
    if colour := colour_of(*fill):
        style.append((runs.COLOUR, colour))
    if mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        style = [HIDDEN]
    return Setting(max(size, 1), None if diagonal else turn, *DIRECTIONS[turn], tuple(style), font)


def font_name(font: int | None) -> str:
    name = ctypes.create_string_buffer(128)
    raw.FPDFFont_GetBaseFontName(ctypes.cast(font or 0, raw.FPDF_FONT), name, len(name))
    return name.value.decode("latin-1")
