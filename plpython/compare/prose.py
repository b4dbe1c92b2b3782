"""Describes paired, added and removed prose: cited, classified, with its figures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ..classify.categories import change_category
from ..classify.edits import classify_edits, classify_passage
from ..model.changes import Change, Edit, FigureChange, Place
from ..model.regions import Region
from ..model.structure import NOTE
from ..model.versions import Excerpt
from ..text.normalize import normalize
from .furniture import Furniture
from .furniture.one_sided import furniture_edits
from .notes.labels import label_categories
from .notes.parting import parts, printed
from .pairing.links import Link, Pairing
from .side import Side
from .words.rewrites import parted_rewrites


class _Quote(NamedTuple):
    """Some words of a span of passages, with their furniture blanked."""

    side: Side
    first: int
    last: int
    start: int
    text: str

    @classmethod
    def whole(cls, side: Side, first: int, last: int) -> _Quote:
        return cls(side, first, last, *side.excerpt(first, last))

    def part(self, start: int, end: int) -> _Quote:
        return self._replace(start=self.start + start, text=self.text[start:end])

    def holes(self) -> list[int]:
        holes = self.side.holes(self.first, self.last)
        return holes and [hole - self.start for hole in holes]

    def excerpt(self) -> Excerpt:
        return Excerpt(self.text, self.start, self.side.cut.blocks)

    def verbatim(self) -> str:
        return self.side.verbatim(self.first, self.last, self.start, self.text)

    def place(self, start: int, end: int) -> Place:
        return self.side.place(self.first, self.last, self.start + start, self.start + end)

    def is_note(self) -> bool:
        return self.first in self.side.notes

    def in_note(self, change: Change) -> Change:
        note = self.side.cut.blocks.at(NOTE, self.start)
        label = note.attributes.get("label") if note else None
        return change if label is None else change._replace(note_label=str(label))


class Prose:
    def __init__(self, pairing: Pairing, furniture: Furniture) -> None:
        self._before, self._after, self._work = pairing.before, pairing.after, pairing.work
        self._furniture = furniture

    def linked(self, link: Link, kind: str) -> Iterator[Change]:
        old = _Quote.whole(self._before, link.a_first, link.a_last)
        new = _Quote.whole(self._after, link.b_first, link.b_last)
        holes = old.holes(), new.holes()
        if not any(holes):
            yield self._paired(kind, old, new, link.edits, link.confidence)
            return
        self._work.spend((len(old.text) + len(new.text)) // 10)
        for (a, b, c, d), edits in parts(old.text, new.text, link.edits, holes):
            if not edits and (kind == "modified" or a == b or c == d):
                continue
            if a == b:
                yield self._whole("added", new.part(c, d))
            elif c == d:
                yield self._whole("removed", old.part(a, b))
            else:
                own = [Region(w - a, x - a, y - c, z - c) for w, x, y, z in edits]
                yield self._paired(kind, old.part(a, b), new.part(c, d), own, link.confidence)

    def lone(self, index: int, kind: str) -> Iterator[Change]:
        """Nothing for a passage that prints nothing."""
        whole = _Quote.whole(self._before if kind == "removed" else self._after, index, index + 1)
        quotes = [whole]
        if holes := whole.holes():
            spans = pairwise([0, *holes, len(whole.text)])
            quotes = [whole.part(*printed(whole.text, *span)) for span in spans]
        for quote in quotes:
            if quote.text and (quote.text[0].isascii() or normalize(quote.text)):
                yield self._whole(kind, quote)

    def _whole(self, kind: str, quote: _Quote) -> Change:
        self._work.spend(15 + len(quote.text) // 100)
        if self._furniture.claims(quote.side, quote.start, quote.text):
            category, figures = "layout", list[FigureChange]()
        else:
            category, figures = classify_passage(kind, quote.excerpt(), self._work)
        place, verbatim = quote.place(0, len(quote.text)), quote.verbatim()
        blanked = None if verbatim is quote.text else quote.text
        section = quote.side.section_at(quote.start)
        change = Change.one_sided(kind, category, section, place, verbatim, figures, blanked)
        return quote.in_note(change)

    def _paired(
        self, kind: str, old: _Quote, new: _Quote, spans: Sequence[Region], confidence: float
    ) -> Change:
        texts = old_text, new_text = old.verbatim(), new.verbatim()
        spans = parted_rewrites(old.text, new.text, spans)
        unmatched: set[Region] = set()
        if old_text is not old.text or new_text is not new.text:
            found = [furniture_edits((old.text, new.text), texts, span) for span in spans]
            unmatched.update(*found)
            spans = [s for span, own in zip(spans, found, strict=True) for s in own or (span,)]
        excerpts = old.excerpt(), new.excerpt()
        categories, figures = classify_edits(*excerpts, spans, self._work)
        settled = label_categories(*excerpts, spans)
        edits = []
        for index, span in enumerate(spans):
            a, b, c, d = span
            if self._is_furniture(old, new, span) or span in unmatched:
                settled[index] = "layout"
            categories[index] = settled.get(index, categories[index])
            places = *old.place(a, b), *new.place(c, d)
            edits.append(Edit(categories[index], *places, old_text[a:b], new_text[c:d]))
            self._work.spend(15)
        self._work.spend(10 + len(new_text) // 100)
        if settled:
            figures = [figure for figure in figures if figure.edit not in settled]
        # The same words, label and all, are a note on one side and unrecognized on the other.
        is_misread = not edits and old.is_note() != new.is_note()
        category = "layout" if is_misread else change_category(categories)
        heading = kind, category, self._after.section_at(new.start), confidence
        places = *old.place(0, len(old_text)), *new.place(0, len(new_text))
        blanked = (
            None if old_text is old.text else old.text,
            None if new_text is new.text else new.text,
        )
        return new.in_note(Change(*heading, *places, *texts, edits, figures, *blanked))

    def _is_furniture(self, old: _Quote, new: _Quote, edit: Region) -> bool:
        """Whether an edit only adds or drops whole lines that the other side set aside."""
        a, b, c, d = edit
        if a < b and c < d:
            return False
        quote, start, end = (old, a, b) if a < b else (new, c, d)
        above, below = quote.text[max(0, start - 200) : start], quote.text[end : end + 200]
        if above.rstrip(" \t")[-1:] not in "\n\f" or below.lstrip(" \t")[:1] not in "\r\n\f":
            return False
        return self._furniture.claims(quote.side, quote.start + start, quote.text[start:end])
