"""Fields: what those with no stored result show, and where a link leads."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import unquote

from lxml.etree import _Element

from pgredline.readers.markers import integer, is_symbol_font, symbol
from pgredline.readers.runs import link_target
from pgredline.readers.word.tags import W, child, is_on, value

# These hold whichever page Word last drew.
PAGE_FIELDS = ("PAGE", "NUMPAGES", "SECTIONPAGES")
# Word itself saves these with no result, when what they refer to is empty.
REFERENCE_FIELDS = ("REF", "NOTEREF", "STYLEREF")
_UNSEEN = (
    *("", "ADDIN", "ADVANCE", "ASK", "FORMCHECKBOX", "FORMDROPDOWN", "FORMTEXT", "HYPERLINK"),
    *("INCLUDEPICTURE", "INDEX", "NEXT", "NEXTIF", "PAGEREF", "PRINT", "PRIVATE", "RD", "SET"),
    *("SHAPE", "EMBED", "SKIPIF", "TA", "TC", "TOA", "TOC", "XE", *PAGE_FIELDS),
)
_COUNTERS = ("AUTONUM", "AUTONUMLGL", "AUTONUMOUT", "LISTNUM")
_ARGUMENT = re.compile(r'"([^"]*)"|(\\.|[^\s"\\]+)')
_CODE = re.compile(r"0x[0-9a-f]{1,4}|[1-9][0-9]{0,4}", re.I)


@dataclass
class Field:
    instruction: str = ""
    in_result: bool = False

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


def form_value(field_start: _Element) -> str:
    """The state of an old-style check box or drop-down list, which has no result text."""
    if (box := child(field_start, "ffData", "checkBox")) is not None:
        state = child(box, "checked")
        return "☒" if is_on(child(box, "default") if state is None else state) else "☐"
    if (choices := child(field_start, "ffData", "ddList")) is not None:
        entries = dict(enumerate(choices.iterchildren(f"{W}listEntry")))
        chosen = integer(value(choices, "result") or value(choices, "default"), 0)
        return value(entries.get(chosen)) or ""
    return ""
