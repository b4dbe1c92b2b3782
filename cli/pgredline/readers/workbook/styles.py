"""A workbook's fonts and number formats."""

from __future__ import annotations

from typing import NamedTuple

from lxml.etree import _Element

from pgredline.readers import runs
from pgredline.readers.colours import RED, WHITE, colour_named
from pgredline.readers.markers import integer
from pgredline.readers.safe_xml import local_name
from pgredline.readers.tagged import Inherited

X = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
# These follow the viewer's locale, so they have no one look; ISO is never ambiguous.
_LOCAL_DATE, _LOCAL_MOMENT = "yyyy-mm-dd", "yyyy-mm-dd hh:mm"
# As other programs spell them when they save a workbook again.
_LOCAL_SPELLINGS = {
    **dict.fromkeys(("mm-dd-yy", "m/d/yyyy"), _LOCAL_DATE),
    **dict.fromkeys(("m/d/yy h:mm", r"m/d/yyyy\ h:mm"), _LOCAL_MOMENT),
}
_BUILT_IN = {
    **dict(enumerate(("General", "0", "0.00", "#,##0", "#,##0.00"))),
    **dict.fromkeys((5, 6), '"$"#,##0_);("$"#,##0)'),
    **dict.fromkeys((7, 8), '"$"#,##0.00_);("$"#,##0.00)'),
    **dict(enumerate(("0%", "0.00%", "0.00E+00", "# ?/?", "# ??/??", _LOCAL_DATE), 9)),
    **dict(enumerate(("d-mmm-yy", "d-mmm", "mmm-yy", "h:mm AM/PM", "h:mm:ss AM/PM"), 15)),
    **dict(enumerate(("h:mm", "h:mm:ss", _LOCAL_MOMENT), 20)),
    # East Asian and Thai dates, times and numbers.
    **dict.fromkeys((*range(27, 32), *range(34, 37), *range(50, 59), *range(71, 75)), _LOCAL_DATE),
    **{32: "h:mm", 33: "h:mm:ss", 75: "h:mm", 76: "h:mm:ss", 77: _LOCAL_MOMENT, 81: _LOCAL_DATE},
    **{59: "0", 60: "0.00", 61: "#,##0", 62: "#,##0.00", 67: "0%", 68: "0.00%"},
    **{69: "# ?/?", 70: "# ??/??", 78: "mm:ss", 79: "[h]:mm:ss", 80: "mm:ss.0"},
    **dict.fromkeys((37, 38), "#,##0_);(#,##0)"),
    **dict.fromkeys((39, 40), "#,##0.00_);(#,##0.00)"),
    **{41: '#,##0;(#,##0);"-"', 42: '"$"#,##0;"$"(#,##0);"$"-'},
    **{43: '#,##0.00;(#,##0.00);"-"', 44: '"$"#,##0.00;"$"(#,##0.00);"$"-'},
    **dict(enumerate(("mm:ss", "[h]:mm:ss", "mm:ss.0", "##0.0E+0", "@"), 45)),
}
_SWITCHES = {"b": runs.BOLD, "i": runs.ITALIC, "u": runs.UNDERLINE}
_POSITIONS = {"superscript": runs.RAISED, "subscript": runs.LOWERED}
_INDEXED = {"1": WHITE, "9": WHITE, "2": RED, "10": RED, "16": RED, "37": RED}
_OFF = ("0", "false", "none")


class CellStyle(NamedTuple):
    font: Inherited = Inherited()
    number_format: str = "General"


class Styles:
    def __init__(self, part: _Element | None) -> None:
        self.cell_styles: dict[str | None, CellStyle] = {}
        self._usual_size = ""
        if part is None:
            return
        elements = part.findall(f"{X}fonts/{X}font")
        self._usual_size = _size(elements[0]) if elements else ""
        fonts = dict(enumerate(map(self.font, elements)))
        formats = _BUILT_IN | {
            integer(own.get("numFmtId"), -1): own.get("formatCode") or "General"
            for own in part.iterfind(f"{X}numFmts/{X}numFmt")
        }
        for index, style in enumerate(part.iterfind(f"{X}cellXfs/{X}xf")):
            code = formats.get(integer(style.get("numFmtId"), 0), "General")
            font = fonts.get(integer(style.get("fontId"), 0), Inherited())
            self.cell_styles[str(index)] = CellStyle(font, _LOCAL_SPELLINGS.get(code, code))
        self.cell_styles[None] = self.cell_styles.get("0", CellStyle())

    def font(self, element: _Element) -> Inherited:
        """A size is given only where it is not the workbook's usual one."""
        settings = {local_name(setting): setting.get("val", "1") for setting in element}
        on = {name for name, value in settings.items() if value not in _OFF}
        look = {attribute: runs.ON for name, attribute in _SWITCHES.items() if name in on}
        if (size := _size(element)) and size != self._usual_size:
            look[runs.SIZE] = size
        if position := _POSITIONS.get(settings.get("vertAlign", "")):
            look[runs.POSITION] = position
        if colour := _colour(element.find(f"{X}color")):
            look[runs.COLOUR] = colour
        return Inherited(look, is_struck="strike" in on, is_underlined="u" in on)


def _colour(colour: _Element | None) -> str | None:
    if colour is None or float(colour.get("tint", 0)):
        return None
    if colour.get("theme") == "0":
        return WHITE
    return _INDEXED.get(colour.get("indexed", "")) or colour_named(colour.get("rgb", ""))


def _size(font: _Element) -> str:
    size = font.find(f"{X}sz")
    return "" if size is None else f"{float(size.get('val', '0')):g}"
