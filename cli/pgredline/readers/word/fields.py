"""Fields: what those with no stored result show, and where a link leads."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import unquote

from lxml.etree import _Element

from pgredline.readers.flow import Flow
from pgredline.readers.markers import integer, is_symbol_font, symbol
from pgredline.readers.runs import FORMULA, link_target, point
from pgredline.readers.word.tags import W, child, is_on, value

# These hold whichever page Word last drew.
_PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES")
_ANY_PAGE = "#"
# Word itself saves these with no result, when what they refer to is empty.
_REFERENCES = ("REF", "NOTEREF", "STYLEREF")
_UNSEEN = (
    *("", "ADDIN", "ADVANCE", "ASK", "FORMCHECKBOX", "FORMDROPDOWN", "FORMTEXT", "HYPERLINK"),
    *("INCLUDEPICTURE", "INDEX", "NEXT", "NEXTIF", "PAGEREF", "PRINT", "PRIVATE", "RD", "SET"),
    *("SHAPE", "EMBED", "SKIPIF", "TA", "TC", "TOA", "TOC", "XE", *_PAGE_FIELDS),
)
_COUNTERS = ("AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM")
_DRAWN_AFRESH = ("SYMBOL", "EQ", "MACROBUTTON", "GOTOBUTTON", *_COUNTERS)
_ARGUMENT = re.compile(r'"([^"]*)"|(\\.|[^\s"\\]+)')
_CODE = re.compile(r"0x[0-9a-f]{1,4}|[1-9][0-9]{0,4}", re.I)


@dataclass
class Field:
    instruction: str = ""
    in_result: bool = False
    has_result: bool = False

    @property
    def words(self) -> list[str]:
        return [quoted or bare for quoted, bare in _ARGUMENT.findall(self.instruction)]

    @property
    def name(self) -> str:
        return next(iter(self.words), "").upper()

    def switch(self, letter: str) -> str:
        return dict(pairwise(self.words)).get(f"\\{letter}", "")

    def link(self) -> str:
        if self.name != "HYPERLINK":
            return ""
        address = "".join(word for word in self.words[1:2] if not word.startswith("\\"))
        return link_target(unquote(address), self.switch("l"))

    def shown(self, counts: Counter[str]) -> str:
        """What stands in for a missing result: Word's own, or else the field's code."""
        name, arguments = self.name, self.words[1:]
        if name in _UNSEEN or (name == "SEQ" and "\\h" in arguments):
            return ""
        if name == "SYMBOL" and arguments and _CODE.fullmatch(arguments[0]):
            code, font = int(arguments[0], 0), self.switch("f")
            if is_symbol_font(font):
                return symbol(code, font)
            return bytes([code]).decode("cp1252", "replace") if code < 0x100 else chr(code)
        if name in ("MACROBUTTON", "GOTOBUTTON"):
            return " ".join(arguments[1:])
        if name == "QUOTE" and len(arguments) == 1:
            return arguments[0]
        if name in _COUNTERS or name == "SEQ":
            counter = " ".join(self.words[:2])
            counts[counter] = integer(self.switch("r"), counts[counter] + 1)
            return f"{counts[counter]}{'.' if name in _COUNTERS else ''}"
        return f"{{{self.instruction.strip()}}}"


class OpenFields:
    """The fields that the reader is within, outermost first."""

    def __init__(
        self, write: Callable[[str], None], flow: Flow, counts: Counter[str], in_margin: bool
    ) -> None:
        self.link = ""
        self._open: list[Field] = []
        self._write = write
        self._flow = flow
        self._counts = counts
        self._in_margin = in_margin

    def lets_through(self, text: str) -> bool:
        """False for text that is part of a field's code, or a page number."""
        for field in reversed(self._open):
            if not field.in_result:
                field.instruction += text
                return False
            field.has_result |= bool(text)
            if self._is_page_number(field):
                return False
        return True

    def is_within(self, name: str) -> bool:
        return any(field.name == name for field in self._open)

    def boundary(self, element: _Element) -> None:
        kind = element.get(f"{W}fldCharType")
        if kind == "begin":
            self._write(_form_value(element))
            self.begin("")
        elif kind == "separate":
            self.separate()
        elif kind == "end":
            self.end()

    def begin(self, instruction: str) -> None:
        self._open.append(Field(instruction))

    def instruct(self, text: str) -> None:
        if self._open:
            self._open[-1].instruction += text

    def separate(self) -> None:
        if self._open:
            self._open[-1].in_result = True
            self.link = self._open[-1].link() or self.link

    def end(self) -> None:
        if not self._open:
            return
        field = self._open.pop()
        if self._is_page_number(field):
            self._write(_ANY_PAGE)
        elif field.link():
            self.link = ""
        elif not field.has_result and (shown := field.shown(self._counts)):
            is_missing = not field.in_result and field.name not in _REFERENCES
            if is_missing or field.name in _DRAWN_AFRESH:
                self._write(shown)
            else:
                self._flow.put(point(FORMULA, " ".join(field.words[:2])))

    def finish(self) -> None:
        """A field that never ends has taken the text after it for its code."""
        for field in self._open:
            self._flow.hide("" if field.in_result else field.instruction)

    def _is_page_number(self, field: Field) -> bool:
        return self._in_margin and field.name in _PAGE_FIELDS


def _form_value(field_start: _Element) -> str:
    """The state of an old-style check box or drop-down list, which has no result text."""
    if (box := child(field_start, "ffData", "checkBox")) is not None:
        state = child(box, "checked")
        return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
    if (choices := child(field_start, "ffData", "ddList")) is not None:
        entries = dict(enumerate(choices.iterchildren(f"{W}listEntry")))
        chosen = integer(value(choices, "result") or value(choices, "default"), 0)
        return value(entries.get(chosen)) or ""
    return ""
