"""What HTML and XML share: their size check, their style attributes and inherited looks."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from pgredline.readers.amendments import Amendments
from pgredline.readers.decoding import decode
from pgredline.readers.flow import Flow
from pgredline.readers.markers import capitals
from pgredline.readers.model import Source
from pgredline.readers.runs import COLOUR, LINK, PLAIN, Look, switched

Style = Mapping[str, str]

_TAG = re.compile(r"<[^<>]*>")


def markup_of(source: Source) -> str:
    """The file as characters, refused before it is parsed if it is far too large."""
    source.check_count(source.data.count(b"<"), "tags")
    markup = decode(source)
    if len(markup) > source.options.max_characters:
        source.check_length(len(_TAG.sub("", markup)))
    return markup


def declarations(style: str) -> dict[str, str]:
    parts = (declaration.partition(":") for declaration in style.split(";"))
    return {name.strip().lower(): value.strip() for name, _, value in parts if value}


class Inherited(NamedTuple):
    """What an element passes on to the text within it."""

    look: Look = PLAIN
    is_struck: bool = False
    is_underlined: bool = False
    is_inserted: bool | None = None  # by a tracked change; False for one that deletes
    in_capitals: bool = False
    keeps_lines: bool = False

    def having(self, attribute: str, value: str | None) -> Inherited:
        if self.look.get(attribute) == value:
            return self
        return self._replace(look=switched(self.look, attribute, value))

    def is_read(self, text: str, amendments: Amendments) -> bool:
        if self.is_inserted is not None and not amendments.keeps_tracked(inserted=self.is_inserted):
            return False
        underlined = self.is_underlined and LINK not in self.look
        return amendments.keeps(text, struck=self.is_struck, underlined=underlined)

    def write(self, text: str, flow: Flow, amendments: Amendments, role: str = "") -> None:
        if not self.is_read(text, amendments):
            flow.drop_label_if_alone()
            return
        look = switched(self.look, COLOUR, None) if self.is_struck else self.look
        text = capitals(text) if self.in_capitals else text
        for number, line in enumerate(text.split("\n") if self.keeps_lines else [text]):
            if number:
                flow.break_line()
            flow.write(line, look, role=role)
