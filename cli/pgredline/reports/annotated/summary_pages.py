"""Sets lines of styled text on pages at the end of a marked PDF."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from ctypes import c_float
from functools import cache
from typing import NamedTuple
from unicodedata import normalize

import pypdfium2
from pypdf import PdfWriter
from pypdf.generic import NameObject, StreamObject
from pypdfium2 import raw as pdfium

from pgredline.reports.annotated.document import add_annotation, dictionary
from pgredline.reports.text_lines import Line, plain

_WIDTH, _HEIGHT, _MARGIN, _TAG_WIDTH = 612, 792, 54, 82  # in points
_PITCH = 12
_LINES_A_PAGE = (_HEIGHT - 2 * _MARGIN) // _PITCH
_ENCODING = "cp1252"
_SPELLED = str.maketrans({"→": "->", "−": "-"})
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_WORD = re.compile(r"\S{1,40} ?| ")  # A longer one may break, or it could leave the page.
_REGULAR, _BOLD = "Helvetica", "Helvetica-Bold"  # Every viewer has these.
_ONLY_LATIN = "Letters that this page cannot show are in the note at its top."


class _Style(NamedTuple):
    colour: str = "0 0 0"
    font: str = _REGULAR
    size: int = 9
    rule: float | None = None  # how far above the baseline it is struck or underlined


_STYLES = {
    "same": _Style(),
    "title": _Style(font=_BOLD, size=14),
    "heading": _Style(font=_BOLD),
    "notice": _Style(".64 .13 .1", _BOLD),
    "label": _Style(".11 .31 .57"),
    "quiet": _Style(".34 .38 .44"),
    "del": _Style(".64 .13 .1", rule=2.6),
    "ins": _Style(".04 .37 .17", rule=-1.6),
}


class _Word(NamedTuple):
    left: float
    text: str
    style: _Style


def add_summary(writer: PdfWriter, lines: Sequence[Line]) -> int:
    """Returns the index of its first page."""
    first, text = len(writer.pages), "\n".join(plain(line.spans) for line in lines)
    is_lossy = _printable(text) != _spelled(text)
    warning = [Line([("quiet", _ONLY_LATIN)]), Line()] * is_lossy
    rows = [row for line in (*warning, *lines) for row in _wrapped(line)]
    fonts = {name: _font(name) for name in (_REGULAR, _BOLD)}
    for start in range(0, len(rows), _LINES_A_PAGE):
        page = enumerate(rows[start : start + _LINES_A_PAGE], 1)
        drawn = (_drawn(word, _HEIGHT - _MARGIN - n * _PITCH) for n, row in page for word in row)
        content = StreamObject()
        content.set_data("\n".join(drawn).encode())
        entries = {"Resources": {"Font": fonts}, "Contents": writer._add_object(content)}
        writer.add_blank_page(_WIDTH, _HEIGHT).update(dictionary(entries))
    if is_lossy:
        corner = [_MARGIN, _HEIGHT - _MARGIN + 4, _MARGIN + 20, _HEIGHT - _MARGIN + 24]
        add_annotation(writer, first, "Text", {"Rect": corner, "Contents": text})
    return first


def _spelled(text: str) -> str:
    return _RAISED.sub(lambda digits: "^" + normalize("NFKC", digits[0]), text).translate(_SPELLED)


def _printable(text: str) -> str:
    return _spelled(text).encode(_ENCODING, "replace").decode(_ENCODING)


def _wrapped(line: Line) -> Iterator[list[_Word]]:
    """An item's tag hangs to the left of its text."""
    edge = _MARGIN + _TAG_WIDTH * bool(line.indent)
    left: float = edge
    row, previous = list[_Word](), ""
    for name, text in line.spans:
        style = _STYLES[name]
        if name == "label":
            left, text = _MARGIN, text.rstrip() + " "
        left += 3 * ((previous, name) == ("del", "ins"))  # Or two numbers would read as one.
        for word in _WORD.findall(_printable(text)):
            if row and left + _width(word.rstrip(), style) > _WIDTH - _MARGIN:
                yield row
                row, left = [], edge
            row.append(_Word(left, word, style))
            left += _width(word, style)
        left, previous = max(left, edge), name
    yield row


def _drawn(word: _Word, baseline: int) -> str:
    left, text, style = word
    letters = f"/{style.font} {style.size} Tf <{text.encode(_ENCODING).hex()}> Tj"
    drawn = f"{style.colour} rg BT {left:.2f} {baseline} Td {letters} ET"
    if style.rule is None:
        return drawn
    return f"{drawn} {left:.2f} {baseline + style.rule} {_width(text, style):.2f} .5 re f"


def _font(name: str) -> dict[str, NameObject]:
    entries = {"Type": "Font", "Subtype": "Type1", "BaseFont": name, "Encoding": "WinAnsiEncoding"}
    return {key: NameObject(f"/{value}") for key, value in entries.items()}


def _width(text: str, style: _Style) -> float:
    return style.size * sum(_letter_width(letter, style.font) for letter in text)


@cache
def _letter_width(letter: str, font_name: str) -> float:
    with pypdfium2.PdfDocument.new() as document:
        font, width = pdfium.FPDFText_LoadStandardFont(document, font_name.encode()), c_float()
        pdfium.FPDFFont_GetGlyphWidth(font, ord(letter), 1, width)
        pdfium.FPDFFont_Close(font)
    return width.value
