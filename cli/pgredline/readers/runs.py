"""A stretch of text with one look, and the names of what lies outside the words."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

# The attributes of markup. Those of a switch have the value ON, and are absent when it is off.
BOLD, ITALIC, UNDERLINE, ON = "bold", "italic", "underline", "true"
COLOUR = "colour"  # only red or white
SIZE = "size"  # in points
POSITION, RAISED, LOWERED = "position", "raised", "lowered"
TABS = "tabs"  # how many stand before a word, if more than one
LIST_LEVEL = "list_level"  # of a bulleted item, from 2
BLANK_LINES = "blank_lines"  # how many stand above a line of a cell
LINK, COMMENT, HIDDEN = "link", "comment", "hidden"
PICTURE, EMBEDDED_FILE = "picture", "embedded_file"
FORMULA, VALUE, MERGED, ELEMENT = "formula", "value", "merged", "element"

BULLET_MARK, NOTE_MARK, CLAUSE_NUMBER = "bullet", "note_mark", "clause_number"

Look = Mapping[str, str]
PLAIN: Look = {}
_DIGEST_DIGITS = 16
_GENERATED_NAME = re.compile(r"^_|[0-9a-f]{8}", re.I)


class Run(NamedTuple):
    """With a look and no text, it is a point in the text, such as a picture."""

    text: str
    look: Look | None = PLAIN  # None for what stands between words, which has no look of its own
    role: str = ""  # of a mark
    origin: object = None  # what the reader took it from, character for character
    offset: int = 0  # within the origin


SPACE = Run(" ", None)


def plain(runs: Iterable[Run]) -> str:
    return "".join([run.text for run in runs])


def point(attribute: str, value: str) -> Run:
    return Run("", {attribute: value})


def switched(look: Look, attribute: str, value: str | None) -> Look:
    """The look with one attribute set, or without it if the value is None."""
    if value is not None:
        return {**look, attribute: value}
    return {name: kept for name, kept in look.items() if name != attribute}


def link_target(address: str, fragment: str) -> str:
    """Programs name the places within a document afresh each time, so such a name says nothing."""
    if not fragment or (not address and _GENERATED_NAME.search(fragment)):
        return address
    return f"{address}#{fragment}"


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:_DIGEST_DIGITS]


def one_line(text: str) -> str:
    return " ".join(text.split())
