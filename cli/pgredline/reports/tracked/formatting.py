"""Brings along the styles and lists that removed text uses, where the after file lacks them."""

from __future__ import annotations

from copy import deepcopy
from functools import cached_property

from lxml.etree import _Element

from pgredline.readers.word.tags import VAL, W, child, value
from pgredline.reports.tracked.elements import remove
from pgredline.reports.tracked.package import WordFile

_STYLE_NAMES = tuple(W + name for name in ("pStyle", "rStyle", "tblStyle", "basedOn"))
_LIST, _LIST_KIND = f"{W}num", f"{W}abstractNum"
# In a list's definition, these tie it to others of its own file.
_TIES = tuple(
    W + name for name in ("nsid", "pStyle", "styleLink", "numStyleLink", "lvlPicBulletId")
)


class Formatting:
    def __init__(self, before: WordFile, after: WordFile) -> None:
        self._before, self._after = before, after
        self.lists = {"0": "0"}  # The after file's id for each list of the before file.

    def bring(self, copy: _Element) -> None:
        for name in list(copy.iter(*_STYLE_NAMES)):
            if (style := self._missing_styles.pop(name.get(VAL), None)) is not None:
                self._after.part("styles").append(style := deepcopy(style))
                style.attrib.pop(f"{W}default", "")
                self.bring(style)
        for list_id in copy.iter(f"{W}numId"):
            old = list_id.get(VAL, "0")
            if old not in self.lists:
                self.lists[old] = self._bring_list(old)
            list_id.set(VAL, self.lists[old])

    @cached_property
    def _missing_styles(self) -> dict[str | None, _Element]:
        old, new = (
            {style.get(f"{W}styleId"): style for style in file.contents("styles", f"{W}style")}
            for file in (self._before, self._after)
        )
        return {key: style for key, style in old.items() if key not in new}

    def _bring_list(self, list_id: str) -> str:
        own = _with_id(self._before, _LIST, list_id)
        kind = _with_id(self._before, _LIST_KIND, value(own, "abstractNumId"))
        if own is None or kind is None:
            return "0"
        numbering, own, kind = self._after.part("numbering"), deepcopy(own), deepcopy(kind)
        for tie in list(kind.iter(*_TIES)):
            remove(tie)
        for element in (kind, own):
            tag = str(element.tag)
            used = [int(other.get(f"{tag}Id", 0)) for other in numbering.iterchildren(tag)]
            element.set(f"{tag}Id", str(max(used, default=0) + 1))
            earlier = [*numbering.iterchildren(f"{W}numPicBullet", _LIST_KIND, tag)]
            numbering.insert(numbering.index(earlier[-1]) + 1 if earlier else 0, element)
        if (reference := child(own, "abstractNumId")) is not None:
            reference.set(VAL, kind.attrib[f"{_LIST_KIND}Id"])
        return own.attrib[f"{_LIST}Id"]


def _with_id(file: WordFile, tag: str, key: str | None) -> _Element | None:
    return next((e for e in file.contents("numbering", tag) if e.get(f"{tag}Id") == key), None)
