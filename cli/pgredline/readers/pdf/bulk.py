"""Asks pdfium one question about many characters or objects.

A call through pypdfium2 checks and converts every argument, and takes several times as long as
pdfium's answer. These calls skip that, and run without a Python loop.
"""

from __future__ import annotations

import ctypes
import re
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw

Colour = tuple[int, ...]  # red, green and blue

_ADDRESS = ctypes.c_void_p
_BATCH = 512
_SLOT = 6  # floats; a matrix is the largest answer
_STAND_IN = "\ufffe"


def _unchecked(function: Any, result: Any, *arguments: Any) -> Any:
    return ctypes.PYFUNCTYPE(result, *arguments)(ctypes.cast(function, _ADDRESS).value or 0)


# Of a text page and a character's index:
_UNICODE = _unchecked(raw.FPDFText_GetUnicode, ctypes.c_uint)
IS_GENERATED = _unchecked(raw.FPDFText_IsGenerated, ctypes.c_int)
FONT_SIZE = _unchecked(raw.FPDFText_GetFontSize, ctypes.c_double)
TEXT_OBJECT = _unchecked(raw.FPDFText_GetTextObject, _ADDRESS)
_RECTANGLES = _unchecked(raw.FPDFText_CountRects, ctypes.c_int)
_MATRIX = _unchecked(raw.FPDFText_GetMatrix, ctypes.c_int)
_LOOSE_BOX = _unchecked(raw.FPDFText_GetLooseCharBox, ctypes.c_int)
_ORIGIN = _unchecked(raw.FPDFText_GetCharOrigin, ctypes.c_int)
# Of a page or a form, and an object's index:
PAGE_OBJECT = _unchecked(raw.FPDFPage_GetObject, _ADDRESS)
FORM_OBJECT = _unchecked(raw.FPDFFormObj_GetObject, _ADDRESS)
# Of an object's address:
segment_count = _unchecked(raw.FPDFPath_CountSegments, ctypes.c_int, _ADDRESS)
has_transparency = _unchecked(raw.FPDFPageObj_HasTransparency, ctypes.c_int, _ADDRESS)
_OBJECT_MATRIX = _unchecked(raw.FPDFPageObj_GetMatrix, ctypes.c_int, _ADDRESS)
_DRAW_MODE = _unchecked(raw.FPDFPath_GetDrawMode, ctypes.c_int, _ADDRESS)
_FILL = _unchecked(raw.FPDFPageObj_GetFillColor, ctypes.c_int, _ADDRESS)
_STROKE = _unchecked(raw.FPDFPageObj_GetStrokeColor, ctypes.c_int, _ADDRESS)
_SEGMENT = _unchecked(raw.FPDFPath_GetPathSegment, _ADDRESS, _ADDRESS, ctypes.c_int)
_SEGMENT_TYPE = _unchecked(raw.FPDFPathSegment_GetType, ctypes.c_int, _ADDRESS)
_SEGMENT_POINT = _unchecked(raw.FPDFPathSegment_GetPoint, ctypes.c_int, _ADDRESS)
object_type = _unchecked(raw.FPDFPageObj_GetType, ctypes.c_int, _ADDRESS)
object_font = _unchecked(raw.FPDFTextObj_GetFont, _ADDRESS, _ADDRESS)
render_mode = _unchecked(raw.FPDFTextObj_GetTextRenderMode, ctypes.c_int, _ADDRESS)

# Where pdfium writes its answers. Like pdfium itself, they serve one thread at a time.
_floats = (ctypes.c_float * (_SLOT * _BATCH))()
_xs, _ys = (ctypes.c_double * _BATCH)(), (ctypes.c_double * _BATCH)()
_numbers = (ctypes.c_uint * (4 * _BATCH))()  # red, green, blue and alpha
_part_slots = [
    [ctypes.byref(_numbers, 4 * (4 * i + part)) for i in range(_BATCH)] for part in range(4)
]
_number_slots = [slots[0] for slots in _part_slots]
_float_slots = [ctypes.byref(_floats, 4 * _SLOT * index) for index in range(_BATCH)]
_x_slots, _y_slots = ([ctypes.byref(axis, 8 * i) for i in range(_BATCH)] for axis in (_xs, _ys))


def ask(question: Any, handle: Any, indexes: Sequence[int]) -> list[Any]:
    return list(map(question, repeat(ctypes.byref(handle.contents)), indexes))


def text(handle: Any) -> str:
    """One character for each index of a text page."""

    def singly(found: re.Match[str]) -> str:
        codes = ask(_UNICODE, handle, range(*found.span()))
        return "".join([chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes])

    count = max(raw.FPDFText_CountChars(handle), 0)
    units = (ctypes.c_ushort * (2 * count + 1))()
    written = raw.FPDFText_GetText(handle, 0, count, units) - 1
    whole = bytes(units)[: 2 * written].decode("utf-16-le", "surrogatepass")
    # The text as a whole has a stand-in for some characters, and leaves others out.
    is_aligned = count == written == len(whole)
    return re.sub(f"{_STAND_IN}+", singly, whole if is_aligned else _STAND_IN * count)


def object_counts(handle: Any, starts: Sequence[int], lengths: Sequence[int]) -> list[int]:
    """How many text objects draw each stretch of characters."""
    return list(map(_RECTANGLES, repeat(ctypes.byref(handle.contents)), starts, lengths))


def origins(handle: Any, indexes: Sequence[int]) -> tuple[list[float], list[float]]:
    xs: list[float] = []
    ys: list[float] = []
    page = repeat(ctypes.byref(handle.contents))
    for start in range(0, len(indexes), _BATCH):
        count = len(list(map(_ORIGIN, page, indexes[start : start + _BATCH], _x_slots, _y_slots)))
        xs += _xs[:count]
        ys += _ys[:count]
    return xs, ys


def boxes(handle: Any, indexes: Sequence[int]) -> list[list[float]]:
    """Four lists: left, top, right and bottom."""
    return _four_floats(_LOOSE_BOX, handle, indexes)


def matrices(handle: Any, indexes: Sequence[int]) -> list[list[float]]:
    """Four lists: a, b, c and d."""
    return _four_floats(_MATRIX, handle, indexes)


def fill_colours(objects: Sequence[int]) -> list[Colour]:
    colours: list[Colour] = []
    for start in range(0, len(objects), _BATCH):
        ctypes.memset(_numbers, 0, ctypes.sizeof(_numbers))  # A pattern has no colour.
        count = len(list(map(_FILL, objects[start : start + _BATCH], *_part_slots)))
        colours += zip(*(_numbers[part : 4 * count : 4] for part in range(3)), strict=True)
    return colours


def object_matrix(address: int) -> list[float] | None:
    """Its a, b, c, d, e and f."""
    return _floats[:_SLOT] if _OBJECT_MATRIX(address, _float_slots[0]) else None


def paint(path: int) -> tuple[bool, bool, Colour]:
    """Whether it is filled, whether it is stroked, and the colour of its stroke or its fill."""
    _DRAW_MODE(path, *_number_slots[:2])
    is_filled, is_stroked = map(bool, _numbers[:2])
    has_colour = (_STROKE if is_stroked else _FILL)(path, *_number_slots)
    return is_filled, is_stroked, tuple(_numbers[:3]) if has_colour else (0, 0, 0)


def segments(path: int) -> Iterator[tuple[int, float, float]]:
    """Each one's type, and the point where it ends."""
    x, y = _float_slots[:2]
    for segment in map(_SEGMENT, repeat(path), range(segment_count(path))):
        _SEGMENT_POINT(segment, x, y)
        yield _SEGMENT_TYPE(segment), _floats[0], _floats[_SLOT]


def _four_floats(question: Any, handle: Any, indexes: Sequence[int]) -> list[list[float]]:
    columns: list[list[float]] = [[], [], [], []]
    page = repeat(ctypes.byref(handle.contents))
    for start in range(0, len(indexes), _BATCH):
        count = len(list(map(question, page, indexes[start : start + _BATCH], _float_slots)))
        for field, column in enumerate(columns):
            column += _floats[field : count * _SLOT : _SLOT]
    return columns
