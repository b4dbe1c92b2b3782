"""Copies what was removed out of the before file, in its own formatting."""

from __future__ import annotations

from copy import deepcopy

from lxml.etree import _Element

from pgredline.readers.office import R
from pgredline.readers.word.tags import W
from pgredline.reports.tracked.elements import (
    NOTE_REFERENCES,
    NOTES,
    RUN,
    new,
    remove,
    unwrap,
)
from pgredline.reports.tracked.formatting import Formatting
from pgredline.reports.tracked.package import WordFile
from pgredline.reports.tracked.revisions import Revisions

# These have ids or partners that mean something only in their own file.
_LEFT_BEHIND = tuple(
    W + name
    for name in (
        *("bookmarkStart", "bookmarkEnd", "commentRangeStart", "commentRangeEnd", "permStart"),
        *("permEnd", "commentReference", "sectPr", "fldChar", "instrText", "delInstrText"),
        *("proofErr", "sdtPr", "sdtEndPr", "smartTagPr", "customXmlPr"),
    )
)
_UNWRAPPED = tuple(
    W + name for name in ("hyperlink", "fldSimple", "sdt", "sdtContent", "smartTag", "customXml")
)
_ID = f"{W}id"


class Copies:
    def __init__(self, before: WordFile | None, after: WordFile, revisions: Revisions) -> None:
        self._after, self._revisions = after, revisions
        roots = before.parts.values() if before else ()
        self._notes = {(n.tag, n.get(_ID)): n for root in roots for n in root.iterchildren(*NOTES)}
        self.formatting = Formatting(before, after) if before else None
        self._last_ids: dict[str, int] = {}
        self._copied_notes: set[_Element] = set()
        self.removed_notes: set[_Element] = set()  # Those that have not come along yet.

    def of(self, element: _Element) -> _Element:
        """A field keeps only its result, and a link only its words. A picture stays behind."""
        copy = deepcopy(element)
        copy.tail = None
        for part in list(copy.iterdescendants(*_LEFT_BEHIND)):
            remove(part)
        for wrapper in list(copy.iterdescendants(*_UNWRAPPED)):
            unwrap(wrapper)
        for part in list(copy.iter("*")):
            for name in list(part.attrib):
                if name.startswith(R):
                    remove(next(part.iterancestors(RUN), part))
                elif name.endswith(("}paraId", "}textId")):
                    del part.attrib[name]
        if self.formatting:
            self.formatting.bring(copy)
        for reference in list(copy.iter(*NOTE_REFERENCES)):
            self._bring_note(reference)
        return copy

    def settings_of(self, paragraph: _Element) -> _Element:
        """An empty paragraph with the same style and numbering."""
        return self.of(new("p", *map(deepcopy, paragraph.iterchildren(f"{W}pPr"))))

    def is_removed(self, reference: _Element) -> bool:
        return self._note_of(reference) in self.removed_notes

    def _note_of(self, reference: _Element) -> _Element | None:
        return self._notes.get((str(reference.tag).removesuffix("Reference"), reference.get(_ID)))

    def _bring_note(self, reference: _Element) -> None:
        if (note := self._note_of(reference)) is None or note in self._copied_notes:
            remove(reference)
            return
        self._copied_notes.add(note)
        self.removed_notes.discard(note)
        kind = f"{str(note.tag).removeprefix(W)}s"
        notes, copy = self._after.part(kind), self.of(note)
        if kind not in self._last_ids:
            self._last_ids[kind] = max(
                (int(n.get(_ID, 0)) for n in notes.iterchildren(*NOTES)), default=1
            )
        self._last_ids[kind] += 1
        for element in (reference, copy):
            element.set(_ID, str(self._last_ids[kind]))
        self._revisions.mark_whole(copy, "del")
        notes.append(copy)
