"""The numbers and captions of provisions, put together as they are printed."""

from __future__ import annotations

from lxml.etree import _Element

from pgredline.readers.flow import Flow
from pgredline.readers.runs import CLAUSE_NUMBER, Run, plain
from pgredline.readers.xml import vocabulary
from pgredline.readers.xml.vocabulary import name_of

# Appropriations are siblings whose names give their ranks.
_LESSER = {"intermediate": 1, "small": 2}


class Provisions:
    def __init__(self) -> None:
        self._headed: list[_Element] = []  # open elements that have a heading, outermost first

    def close(self, element: _Element) -> None:
        if self._headed and self._headed[-1] is element:
            self._headed.pop()

    def number(self, element: _Element, phrase: list[Run], flow: Flow) -> None:
        text, name, parent = plain(phrase), name_of(element), name_of(element.getparent())
        following = element.getnext()
        caption = "" if following is None else "".join(following.itertext())
        if not text or (name in vocabulary.SORT_KEYS and text in caption):
            return
        # A <num> in a file of data is a value like any other.
        role = CLAUSE_NUMBER if name == "enum" or vocabulary.PROVISION.fullmatch(parent) else ""
        if name != "enum":
            flow.label(text, role)
        elif vocabulary.DIVISION.fullmatch(parent) and not text.lower().startswith(parent):
            captioned = vocabulary.HEADING.fullmatch(name_of(following))
            flow.label(f"{parent.upper()} {text}", role, "—" if captioned else "")
            if not captioned:
                self._write_heading([], element.getparent(), flow)
        else:
            flow.label(f"SEC. {text}" if parent == "section" and text[0].isdigit() else text, role)

    def heading(self, element: _Element, phrase: list[Run], flow: Flow) -> None:
        text, parent = plain(phrase), element.getparent()
        if not text:
            return
        if element.get("type") == "keyterm" or vocabulary.RUN_IN_PARENT.fullmatch(name_of(parent)):
            printed_dash = name_of(element) == "header" and text[-1] not in ".—:"
            flow.lead([*phrase, Run(".—" if printed_dash else " ", None)])
        else:
            self._write_heading(phrase, parent, flow)

    def _write_heading(self, phrase: list[Run], parent: _Element | None, flow: Flow) -> None:
        if parent is not None and parent not in self._headed:
            self._headed.append(parent)
        if not plain(phrase).startswith("("):  # "(including transfers)" qualifies the one above.
            flow.level = len(self._headed) + _LESSER.get(name_of(parent).rpartition("-")[2], 0)
        flow.lead(phrase)
        flow.end_paragraph(with_label=True)
        flow.level = 0
