"""Automatic numbers, which Word computes when it shows a paragraph and never stores."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass

from lxml.etree import _Element

from pgredline.readers.markers import BULLET, TICKS, in_symbol_font, integer
from pgredline.readers.numerals import numeral
from pgredline.readers.runs import one_line
from pgredline.readers.word.styles import Styles
from pgredline.readers.word.tags import W, is_on, value

_PLACEHOLDER = re.compile(r"%([1-9])")


@dataclass(frozen=True)
class _Level:
    start: int
    format: str
    template: str
    legal: bool  # show every level in digits
    restart_below: int  # a paragraph of a level under this number restarts the count
    style: str | None


@dataclass(frozen=True)
class _List:
    definition: str  # lists of one definition continue each other's count
    levels: dict[int, _Level]
    restarts: dict[int, int]  # level: number, each applied at the level's first paragraph


class Numbering:
    def __init__(self, part: _Element | None, styles: Styles) -> None:
        self._styles = styles
        self._instances = _index(part, "num", "numId")
        self._definitions = _index(part, "abstractNum", "abstractNumId")
        self._lists: dict[str, _List] = {}
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)

    def label(self, own: _Element | None, style_id: str | None) -> tuple[str, int]:
        """Count the paragraph and return its number, or "" if it is in no list, and its depth."""
        list_id = value(own, "numId") or self._styles.paragraph(style_id).list_id
        if list_id is None or list_id not in self._instances:
            return "", 0
        if list_id not in self._lists:
            self._lists[list_id] = self._load(self._instances[list_id])
        items = self._lists[list_id]
        depth = self._depth(own, style_id, items)
        if (level := items.levels.get(depth)) is None:
            return "", 0
        counts = self._count(items, depth)
        if level.format == "bullet":
            sign = in_symbol_font(level.template, "Wingdings" if level.template > "\xff" else "")
            return sign if sign in TICKS else BULLET if sign.strip() else "", depth

        def fill(placeholder: re.Match[str]) -> str:
            index = int(placeholder[1]) - 1
            shown = items.levels.get(index, level)
            as_digits = level.legal and shown.format != "decimalZero"
            return numeral(counts.get(index, shown.start), "decimal" if as_digits else shown.format)

        return one_line(_PLACEHOLDER.sub(fill, level.template)), depth

    def _depth(self, own: _Element | None, style_id: str | None, items: _List) -> int:
        if (own_depth := value(own, "ilvl")) is not None:
            return integer(own_depth, 0)
        for style in self._styles.lineage(style_id):
            for depth, level in items.levels.items():
                if level.style == style:
                    return depth
        return integer(self._styles.inherited(style_id, "pPr", "numPr", "ilvl"), 0)

    def _count(self, items: _List, depth: int) -> dict[int, int]:
        counts = self._counts[items.definition]
        following = counts[depth] + 1 if depth in counts else items.levels[depth].start
        counts[depth] = items.restarts.pop(depth, following)
        for other, level in items.levels.items():
            if other < depth:
                counts.setdefault(other, level.start)  # 1.1 with no 1 before it uses up the 1
            elif other > depth and depth < level.restart_below:
                counts.pop(other, None)
        return counts

    def _load(self, instance: _Element) -> _List:
        definition_id = value(instance, "abstractNumId") or ""
        if link := value(self._definitions.get(definition_id), "numStyleLink"):
            linked = self._styles.inherited(link, "pPr", "numPr", "numId") or ""
            definition_id = value(self._instances.get(linked), "abstractNumId") or definition_id
        definition = self._definitions.get(definition_id)
        elements = _index(definition, "lvl", "ilvl")
        if definition is not None and len(definition.findall(f"{W}lvl")) > len(elements):
            elements = {}  # a level defined twice has no one number; better none than a wrong one
        restarts = {}
        for depth, override in _index(instance, "lvlOverride", "ilvl").items():
            if (replacement := override.find(f"{W}lvl")) is not None:
                elements[depth] = replacement
            if (start := value(override, "startOverride")) is not None:
                restarts[integer(depth, 0)] = integer(start, 1)
        levels = {}
        for key, element in elements.items():
            index = integer(key, 0)
            levels[index] = _Level(
                start=restarts.get(index, integer(value(element, "start"), 0)),
                format=value(next(element.iter(f"{W}numFmt"), None)) or "decimal",
                template=value(element, "lvlText") or "",
                legal=is_on(element.find(f"{W}isLgl")),
                restart_below=integer(value(element, "lvlRestart"), index),
                style=value(element, "pStyle"),
            )
        return _List(definition_id, levels, restarts)


def _index(parent: _Element | None, name: str, key: str) -> dict[str, _Element]:
    children = () if parent is None else parent.iterchildren(W + name)
    return {child.get(W + key, ""): child for child in children}
