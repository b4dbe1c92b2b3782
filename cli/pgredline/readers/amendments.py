"""Tracked, struck and underlined text, read as amended or as it stood."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from pgredline.readers.model import Source

_Result = TypeVar("_Result")
_TRACKED = "The document has tracked changes; they were read as {}."
_STRUCK_ACCEPTED = "Struck-through text was read as deleted; --markup reject reads it as it stood."
_STRUCK_REJECTED = (
    "The file was read as it stood: with its struck-through text, and without its underlined text."
)


class Amendments:
    """Says which marked text is read, and tells the user that there is some."""

    def __init__(self, source: Source, *, underlining_inserts: bool = False) -> None:
        self._source = source
        self.rejecting = source.options.markup == "reject"
        self.underlining_inserts = underlining_inserts
        self.has_struck_text = False

    def keeps_tracked(self, *, inserted: bool) -> bool:
        self._source.warn(_TRACKED.format("rejected" if self.rejecting else "accepted"))
        return inserted != self.rejecting

    def note_struck_text(self) -> None:
        self.has_struck_text = True
        self._source.warn(_STRUCK_REJECTED if self.rejecting else _STRUCK_ACCEPTED)

    def keeps(self, text: str, *, struck: bool, underlined: bool) -> bool:
        if struck and text.strip():
            self.note_struck_text()
        if self.rejecting:
            return not (underlined and self.underlining_inserts)
        return not struck


def read_amended(source: Source, read: Callable[[Amendments], _Result]) -> _Result:
    """Underlining means insertion only in a file that strikes text, which one reading finds out."""
    amendments = Amendments(source)
    result = read(amendments)
    if amendments.rejecting and amendments.has_struck_text:
        return read(Amendments(source, underlining_inserts=True))
    return result
