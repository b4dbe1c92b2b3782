"""The properties that paragraphs and runs really have, from their styles and their own settings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element

from pgredline.readers import runs
from pgredline.readers.colours import colour_named
from pgredline.readers.markers import integer, is_symbol_font
from pgredline.readers.word.tags import OFF, VAL, W, child, value

_BODY_OUTLINE_LEVEL = 9
# Built-in styles keep their English name in the file, whatever the language of Word.
_HEADING_NAME = re.compile(r"heading ([1-9])", re.I)
_LIST_NAME = re.compile(r"list bullet ([2-9])", re.I)
_CONTENTS_NAME = re.compile(r"toc [1-9]|table of figures", re.I)
# A style that sets one of these reverses what the styles beneath it set.
_TOGGLES = ("b", "i", "caps", "strike", "vanish")
_SETTINGS = {
    W + name: name
    for name in (*_TOGGLES, "dstrike", "u", "sz", "color", "vertAlign", "position", "rStyle")
}
_FONTS, _FONT, _EARLIER = f"{W}rFonts", f"{W}ascii", f"{W}rPrChange"
_DEFAULT_HALF_POINTS = 20
_LEAST_SHIFT = 4  # Half-points. Less only trims the baseline.

Settings = tuple[tuple[str, str], ...]


class RunFormat(NamedTuple):
    look: runs.Look
    is_struck: bool
    is_underlined: bool  # by a mark on the run, not as its whole style of paragraph is
    is_hidden: bool
    in_capitals: bool
    symbol_font: str


class ParagraphStyle(NamedTuple):
    outline_level: int
    is_contents: bool
    is_caption: bool
    list_id: str | None
    list_level: int  # "List Bullet 2" is the second, though it has a list of its own.


class Styles:
    def __init__(self, part: _Element | None, *, rejecting: bool) -> None:
        styles = [] if part is None else list(part.iterchildren(f"{W}style"))
        self._by_id = {style.get(f"{W}styleId"): style for style in styles}
        self._rejecting = rejecting
        self._defaults = dict(self.settings(child(part, "docDefaults", "rPrDefault", "rPr")))
        usual = (
            style.get(f"{W}styleId")
            for style in styles
            if style.get(f"{W}type") == "paragraph" and style.get(f"{W}default", "0") not in OFF
        )
        self._usual = next(usual, None)
        self._paragraphs: dict[str | None, ParagraphStyle] = {}
        self._formats: dict[tuple[Settings, str | None, Settings], RunFormat] = {}

    def lineage(self, style_id: str | None) -> Iterator[str]:
        """The style and those it is based on, nearest first."""
        seen = set()
        while style_id is not None and style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield style_id
            style_id = value(self._by_id[style_id], "basedOn")

    def inherited(self, style_id: str | None, *path: str) -> str | None:
        values = (value(self._by_id[each], *path) for each in self.lineage(style_id))
        return next((found for found in values if found is not None), None)

    def paragraph(self, style_id: str | None) -> ParagraphStyle:
        if style_id not in self._paragraphs:
            name = self.inherited(style_id, "name") or ""
            outline = self.inherited(style_id, "pPr", "outlineLvl")
            listed = _LIST_NAME.fullmatch(name)
            has_depth = self.inherited(style_id, "pPr", "numPr", "ilvl") not in (None, "0")
            named = _HEADING_NAME.fullmatch(name)
            self._paragraphs[style_id] = ParagraphStyle(
                int(named[1]) if named and outline is None else heading_level(outline),
                _CONTENTS_NAME.fullmatch(name) is not None,
                name.lower() == "caption",
                self.inherited(style_id, "pPr", "numPr", "numId"),
                int(listed[1]) if listed and not has_depth else 1,
            )
        return self._paragraphs[style_id]

    def settings(self, properties: _Element | None) -> Settings:
        found = []
        for setting in () if properties is None else properties:
            if (tag := setting.tag) in _SETTINGS:
                found.append((_SETTINGS[tag], setting.get(VAL, "1")))
            elif tag == _FONTS and (font := setting.get(_FONT)):
                found.append(("font", font))
            elif tag == _EARLIER and self._rejecting:
                return self.settings(child(setting, "rPr"))
        return tuple(found)

    def of_style(self, style_id: str | None, condition: str | None = None) -> Settings:
        """A `condition` is a part of a table that its style sets apart, such as firstRow."""
        path = f"{W}tblStylePr[@{W}type='{condition}']/{W}rPr" if condition else f"{W}rPr"
        styles = [self._by_id[each] for each in self.lineage(style_id)]
        return sum((self.settings(style.find(path)) for style in reversed(styles)), ())

    def run_format(self, in_table: Settings, style_id: str | None, own: Settings) -> RunFormat:
        key = in_table, style_id, own
        if key not in self._formats:
            self._formats[key] = self._resolve(*key)
        return self._formats[key]

    def _resolve(self, in_table: Settings, style_id: str | None, own: Settings) -> RunFormat:
        direct = dict(own)
        of_paragraph = dict(self.of_style(style_id if style_id in self._by_id else self._usual))
        of_characters = dict(self.of_style(direct.get("rStyle")))
        found = {**self._defaults, **dict(in_table), **of_paragraph, **of_characters, **direct}
        for name in _TOGGLES:
            if name not in direct and name in of_characters:
                differ = _is_set(of_paragraph, name) != _is_set(of_characters, name)
                found[name] = str(int(differ))
        size = integer(found.get("sz"), _DEFAULT_HALF_POINTS) / 2
        switches = {runs.BOLD: "b", runs.ITALIC: "i", runs.UNDERLINE: "u"}
        look = {name: runs.ON for name, tag in switches.items() if _is_set(found, tag)}
        look[runs.SIZE] = f"{size:g}"
        shift = integer(found.get("position"), 0)
        if found.get("vertAlign") == "superscript" or shift >= _LEAST_SHIFT:
            look[runs.POSITION] = runs.RAISED
        elif found.get("vertAlign") == "subscript" or shift <= -_LEAST_SHIFT:
            look[runs.POSITION] = runs.LOWERED
        is_struck = _is_set(found, "strike") or _is_set(found, "dstrike")
        if not is_struck and (colour := colour_named(found.get("color", ""))):
            look[runs.COLOUR] = colour
        return RunFormat(
            look,
            is_struck=is_struck,
            is_underlined=_is_set({**of_characters, **direct}, "u"),
            is_hidden=_is_set(found, "vanish"),
            in_capitals=_is_set(found, "caps"),
            symbol_font=font if is_symbol_font(font := found.get("font", "")) else "",
        )


def heading_level(outline_level: str | None) -> int:
    level = integer(outline_level, _BODY_OUTLINE_LEVEL)
    return level + 1 if 0 <= level < _BODY_OUTLINE_LEVEL else 0


def _is_set(settings: dict[str, str], name: str) -> bool:
    return settings.get(name, "0") not in (*OFF, "none")
