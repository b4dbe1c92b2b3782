"""One cell: the text that it shows, and what lies behind that text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from lxml.etree import _Element

from pgredline.readers import runs
from pgredline.readers.amendments import Amendments
from pgredline.readers.blocks import flattened
from pgredline.readers.flow import Flow
from pgredline.readers.model import Source
from pgredline.readers.office import Package
from pgredline.readers.runs import Look, Run, one_line, plain
from pgredline.readers.tagged import Inherited
from pgredline.readers.workbook.dates import serial_number
from pgredline.readers.workbook.number_formats import display, display_text
from pgredline.readers.workbook.references import relative
from pgredline.readers.workbook.styles import CellStyle, Styles, X

_VALUE, _FORMULA, _INLINE, _TEXT, _RUN = (X + name for name in ("v", "f", "is", "t", "r"))
_ESCAPED = re.compile("_x([0-9A-Fa-f]{4})_")
_DAYS_FROM_1900_TO_1904 = 1462
_UNCALCULATED = "Some formulas have no stored result and were read as formulas."

_Piece = tuple[str, Inherited | None]  # A font of None is the cell's own.


class Content(NamedTuple):
    text: str
    runs: Sequence[Run] = ()  # none if it is plain

    def having(self, look: Look) -> Content:
        if not self.text:
            return Content("", [*self.runs, Run("", look)])
        own = self.runs or [Run(self.text)]
        marked = [
            run if run.look is None or not run.text else Run(run.text, {**run.look, **look})
            for run in own
        ]
        return Content(self.text, marked)


EMPTY = Content("")


class CellReader:
    def __init__(
        self, source: Source, package: Package, main: str, root: _Element, amendments: Amendments
    ) -> None:
        self._source = source
        self._amendments = amendments
        self._styles = Styles(package.root(next(package.related(main, "styles"), "xl/styles.xml")))
        strings = next(package.related(main, "sharedStrings"), "xl/sharedStrings.xml")
        self._strings = [self._pieces(item) for item in package.stream(strings, f"{X}si")]
        settings = root.find(f"{X}workbookPr")
        from_1904 = settings is not None and settings.get("date1904") in ("1", "true")
        self._epoch = _DAYS_FROM_1900_TO_1904 if from_1904 else 0
        self._contents: dict[tuple[str, str | None, str | None], Content] = {}
        self._characters = 0
        self.shared_formulas: dict[str | None, str] = {}  # of the current sheet

    def count(self, characters: int) -> None:
        self._characters += characters
        self._source.check_length(self._characters)

    def read(self, cell: _Element, row: int, column: int) -> Content:
        content, formula, has_result = EMPTY, None, False
        kind, style = cell.get("t"), cell.get("s")
        for part in cell:
            if (tag := part.tag) == _FORMULA:
                formula = part
            elif tag == _INLINE:
                content, has_result = self._written(self._pieces(part), self._style(style)), True
            elif tag == _VALUE and (value := part.text):
                if (key := (value, kind, style)) not in self._contents:
                    self._contents[key] = self._shown(value, kind, self._style(style))
                content, has_result = self._contents[key], True
        if formula is None:
            return content
        if formula.text:
            self.shared_formulas[formula.get("si")] = relative(formula.text, row, column)
        code = self.shared_formulas.get(formula.get("si"), "=")
        if not has_result and kind != "str":  # An empty string is a result.
            self._source.warn(_UNCALCULATED)
            return Content(one_line(f"={formula.text}") if formula.text else code)
        return content.having({runs.FORMULA: code})

    def _style(self, index: str | None) -> CellStyle:
        return self._styles.cell_styles.get(index) or CellStyle()

    def _shown(self, value: str, kind: str | None, style: CellStyle) -> Content:
        if kind == "s":
            return self._written(self._strings[int(value)], style)
        if kind in ("str", "e", "inlineStr"):
            return self._written([(_unescaped(value), None)], style)
        if kind == "b":
            return self._in_font([("FALSE" if value in ("0", "false") else "TRUE", None)], style)
        number = serial_number(value) - self._epoch if kind == "d" else float(value)
        text, exact_value = display(number, style.number_format, self._epoch)
        content = self._in_font([(text, None)], style)
        is_struck = text and not content.text
        return (
            content.having({runs.VALUE: exact_value}) if exact_value and not is_struck else content
        )

    def _written(self, pieces: list[_Piece], style: CellStyle) -> Content:
        before, after = display_text(style.number_format)
        return self._in_font([(before, None), *pieces, (after, None)], style)

    def _in_font(self, pieces: list[_Piece], style: CellStyle) -> Content:
        if style.font == Inherited() and not any(font for _, font in pieces):
            return Content(one_line("".join(text for text, _ in pieces)))
        flow = Flow()
        for text, font in pieces:
            (font or style.font).write(text, flow, self._amendments)
        written = flattened(flow.finish())
        return Content(plain(written), written if any(run.look for run in written) else ())

    def _pieces(self, item: _Element) -> list[_Piece]:
        pieces: list[_Piece] = []
        for part in item:
            if part.tag == _TEXT:
                pieces.append((_unescaped(part.text or ""), None))
            elif part.tag == _RUN:
                font = part.find(f"{X}rPr")
                text = _unescaped(part.findtext(_TEXT, ""))
                pieces.append((text, None if font is None else self._styles.font(font)))
        return pieces


def _unescaped(text: str) -> str:
    def character(code: re.Match[str]) -> str:
        return letter if (letter := chr(int(code[1], 16))).isprintable() else " "

    return _ESCAPED.sub(character, text) if "_x" in text else text
