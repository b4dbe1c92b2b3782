"""Pages of plain text at the end of a marked PDF."""

from __future__ import annotations

import textwrap

from pypdf import PdfWriter
from pypdf.generic import NameObject, StreamObject

from pgredline.reports.annotated.document import add_annotation, dictionary

_WIDTH, _HEIGHT, _MARGIN = 612, 792, 54  # in points
_SIZE, _PITCH = 9, 12
_LETTERS_A_LINE = int((_WIDTH - 2 * _MARGIN) / (0.6 * _SIZE))
_LINES_A_PAGE = (_HEIGHT - 2 * _MARGIN) // _PITCH
_ENCODING = "cp1252"
_SPELLED = str.maketrans(
    {"→": "->", "−": "-", **{c: f"^{n}" for n, c in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹") if n not in (1, 2, 3)}}
)
_FONT = {
    "Type": "/Font",
    "Subtype": "/Type1",
    "BaseFont": "/Courier",
    "Encoding": "/WinAnsiEncoding",
}
_ONLY_LATIN = "Letters that this page cannot show are in the note at its top."


def add_summary(writer: PdfWriter, text: str) -> int:
    """Returns the index of its first page. Its font is one that every viewer has."""
    first = len(writer.pages)
    spelled = text.translate(_SPELLED)
    printable = spelled.encode(_ENCODING, "replace").decode(_ENCODING)
    is_lossy = printable != spelled
    lines = [
        line
        for paragraph in [_ONLY_LATIN, ""] * is_lossy + printable.split("\n")
        for line in _wrapped(paragraph)
    ]
    font = {key: NameObject(name) for key, name in _FONT.items()}
    for start in range(0, len(lines), _LINES_A_PAGE):
        shown = (f"<{line.encode(_ENCODING).hex()}> '" for line in lines[start:][:_LINES_A_PAGE])
        content = StreamObject()
        opening = f"BT /F {_SIZE} Tf {_PITCH} TL {_MARGIN} {_HEIGHT - _MARGIN} Td"
        content.set_data("\n".join([opening, *shown, "ET"]).encode())
        entries = {"Resources": {"Font": {"F": font}}, "Contents": writer._add_object(content)}
        writer.add_blank_page(_WIDTH, _HEIGHT).update(dictionary(entries))
    if is_lossy:
        corner = [_MARGIN, _HEIGHT - _MARGIN + 4, _MARGIN + 20, _HEIGHT - _MARGIN + 24]
        add_annotation(writer, first, "Text", {"Rect": corner, "Contents": text})
    return first


def _wrapped(paragraph: str) -> list[str]:
    indent = " " * min(len(paragraph) - len(paragraph.lstrip()), _LETTERS_A_LINE // 4)
    return textwrap.wrap(paragraph, _LETTERS_A_LINE, subsequent_indent=indent * 2) or [""]
