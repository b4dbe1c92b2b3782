"""What lies over a page: form fields, comments, links, and marks made in a viewer."""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from pgredline.readers.pdf.geometry import Box
from pgredline.readers.runs import COMMENT, EMBEDDED_FILE, HIDDEN, VALUE, digest, one_line

_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_TICKED = (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON)
_CHOSEN = (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX)
_WITHOUT_WORDS = {
    raw.FPDF_ANNOT_HIGHLIGHT: "(highlight)",
    raw.FPDF_ANNOT_SQUIGGLY: "(wavy underline)",
    raw.FPDF_ANNOT_INK: "(drawn by hand)",
    raw.FPDF_ANNOT_LINE: "(line)",
    raw.FPDF_ANNOT_SQUARE: "(rectangle)",
    raw.FPDF_ANNOT_CIRCLE: "(oval)",
    raw.FPDF_ANNOT_POLYGON: "(polygon)",
    raw.FPDF_ANNOT_POLYLINE: "(line)",
    raw.FPDF_ANNOT_REDACT: "(marked for redaction)",
}


class Placed(NamedTuple):
    box: Box
    text: str
    attribute: str = ""  # of markup


@dataclass
class Annotations:
    struck: list[Box] = field(default_factory=list)
    underlined: list[Box] = field(default_factory=list)
    links: list[Placed] = field(default_factory=list)  # One within the file has no text.
    typed: list[Placed] = field(default_factory=list)  # text that the file leaves a viewer to draw
    values: list[Placed] = field(default_factory=list)  # of the fields that it draws itself
    markup: list[Placed] = field(default_factory=list)
    draws_text: bool = False


def load_page(document: pdfium.PdfDocument, index: int) -> tuple[pdfium.PdfPage, Annotations]:
    """Filled-in fields and typed notes are not page content until they are flattened into it."""
    page, found = document[index], Annotations()
    for number in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, number):
            if _read(document, annotation, found):
                found.draws_text = True
            else:
                raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)  # not flattened
            raw.FPDFPage_CloseAnnot(annotation)
    if found.draws_text:
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        page.close()
        page = document[index]
    return page, found


def _read(document: pdfium.PdfDocument, annotation: Any, found: Annotations) -> bool:
    """Says whether what the annotation draws is part of the page's text."""
    kind, rectangle = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rectangle)
    box = rectangle.left, rectangle.bottom, rectangle.right, rectangle.top
    if kind == raw.FPDF_ANNOT_LINK:
        target = _target(document, annotation)
        found.links += [Placed(part, target) for part in _quads(annotation) or [box]]
        return False
    if kind == raw.FPDF_ANNOT_POPUP:
        return False
    if kind == raw.FPDF_ANNOT_WIDGET:
        contents, is_tick = _field(document.formenv, annotation)
    else:
        contents, is_tick = _string(raw.FPDFAnnot_GetStringValue, annotation, b"Contents"), False
    if kind == raw.FPDF_ANNOT_STAMP and not raw.FPDFAnnot_HasKey(annotation, b"AP"):
        contents = contents or _string(raw.FPDFAnnot_GetStringValue, annotation, b"Name")
    if raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN:
        found.markup += [Placed(box, contents, HIDDEN)] if contents else []
        return False
    if kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP):
        is_drawn = not is_tick and bool(raw.FPDFAnnot_HasKey(annotation, b"AP"))
        (found.values if is_drawn else found.typed).append(Placed(box, contents, VALUE))
        return is_drawn
    if kind in (raw.FPDF_ANNOT_STRIKEOUT, raw.FPDF_ANNOT_UNDERLINE):
        marked = found.struck if kind == raw.FPDF_ANNOT_STRIKEOUT else found.underlined
        marked += _quads(annotation) or [box]
    elif kind == raw.FPDF_ANNOT_FILEATTACHMENT:
        attached = attachment(raw.FPDFAnnot_GetFileAttachment(annotation))
        found.markup.append(Placed(box, attached, EMBEDDED_FILE))
    if comment := contents or _WITHOUT_WORDS.get(kind):
        found.markup.append(Placed(box, comment, COMMENT))
    return False


def attachment(handle: Any) -> str:
    """The digest of an attached file."""
    length = ctypes.c_ulong()
    raw.FPDFAttachment_GetFile(handle, None, 0, length)
    data = ctypes.create_string_buffer(length.value)
    raw.FPDFAttachment_GetFile(handle, data, len(data), length)
    return digest(data.raw)


def _field(form: Any, widget: Any) -> tuple[str, bool]:
    """Its value, and whether it is a box to tick."""
    kind = raw.FPDFAnnot_GetFormFieldType(form, widget) if form else -1
    state = _string(raw.FPDFAnnot_GetStringValue, widget, b"AS")
    if kind in _TICKED or (kind < 0 and state):
        is_on = state != "Off" if state else raw.FPDFAnnot_IsChecked(form, widget)
        return "☑" if is_on else "☐", True
    if kind < 0:
        return _string(raw.FPDFAnnot_GetStringValue, widget, b"V"), False
    options = range(raw.FPDFAnnot_GetOptionCount(form, widget) if kind in _CHOSEN else 0)
    chosen = [
        _string(raw.FPDFAnnot_GetOptionLabel, form, widget, option)
        for option in options
        if raw.FPDFAnnot_IsOptionSelected(form, widget, option)
    ]
    return "; ".join(chosen) or _string(raw.FPDFAnnot_GetFormFieldValue, form, widget), False


def _target(document: pdfium.PdfDocument, link: Any) -> str:
    action = raw.FPDFLink_GetAction(raw.FPDFAnnot_GetLink(link))
    get_path = partial(raw.FPDFAction_GetURIPath, document, action)
    if raw.FPDFAction_GetType(action) in (raw.PDFACTION_REMOTEGOTO, raw.PDFACTION_LAUNCH):
        get_path = partial(raw.FPDFAction_GetFilePath, action)
    address = ctypes.create_string_buffer(get_path(None, 0))
    get_path(address, len(address))
    return address.value.decode(errors="replace")


def _quads(annotation: Any) -> list[Box]:
    boxes, quad = [], raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
        raw.FPDFAnnot_GetAttachmentPoints(annotation, index, quad)
        xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
        boxes.append((min(xs), min(ys), max(xs), max(ys)))
    return boxes


def _string(getter: Callable[..., int], *arguments: object) -> str:
    size = getter(*arguments, None, 0)
    units = (raw.FPDF_WCHAR * (size // 2))()
    getter(*arguments, units, size)
    return one_line(bytes(units).decode("utf-16-le", "replace").replace("\0", " "))
