"""Compares running heads and feet, each wording once, at its first occurrence."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...model.changes import Change, Edit
from ...model.regions import Region
from ...model.structure import FURNITURE
from ...structure.furniture.wordings import is_page_label, wordings
from ...work import Work
from ..side import Side
from ..words.edits import matching_share, word_edits

RELATED = 0.4
# Each line is tried against this many, so that a head for every chapter stays linear.
MOST_TRIED = 8


class RunningLine(NamedTuple):
    """The first occurrence of a running head or foot."""

    start: int
    text: str
    wording: str  # the text with its page number blanked


def _running_lines(side: Side) -> list[RunningLine]:
    blocks = side.cut.blocks.of(FURNITURE)
    return [
        RunningLine(b.start, text := b.attributes["text"], b.attributes.get("wording", text))
        for b in blocks
    ]


class RunningLines:
    def __init__(self, before: Side, after: Side, work: Work) -> None:
        self._before, self._after, self._work = before, after, work
        self._old = {line.wording: line for line in _running_lines(before)}
        self._new = {line.wording: line for line in _running_lines(after)}
        self._in_both = self._old.keys() & self._new.keys()
        has_pages = before.cut.page_starts or after.cut.page_starts
        self._are_expected = bool(has_pages or self._old or self._new)

    def explain(self, removed: str, inserted: str) -> bool:
        """Whether text that came or went is furniture that only the other version made plain."""
        if not self._are_expected or (removed and inserted):
            return False
        text, others = (removed, self._new) if removed else (inserted, self._old)
        found = [wording for wording in wordings(text) if wording in others] if others else []
        self._in_both.update(found)
        return bool(found) or is_page_label(text)

    def changes(self) -> Iterator[Change]:
        """To be called after everything in the body has been put to `explain`."""
        news = [line for line in self._new.values() if line.wording not in self._in_both]
        for old in self._old.values():
            if old.wording in self._in_both:
                continue
            tried = [self._modified(old, new) for new in news[:MOST_TRIED]]
            best = max(tried, key=lambda change: change.confidence or 0, default=None)
            if best and (best.confidence or 0) >= RELATED:
                del news[tried.index(best)]
                if best.edits:
                    yield best
            else:
                yield _one_sided("removed", self._before, old)
        for new in news:
            yield _one_sided("added", self._after, new)

    def _modified(self, old: RunningLine, new: RunningLine) -> Change:
        a_place, b_place = _place(self._before, old), _place(self._after, new)
        spans = [
            Region(a, b, c, d)
            for a, b, c, d in word_edits(old.text, new.text, self._work)
            if not (_is_page_number(old, a, b) and _is_page_number(new, c, d))
        ]
        edits = [
            Edit(
                "furniture",
                *(old.start + a, old.start + b, a_place[2], None),
                *(new.start + c, new.start + d, b_place[2], None),
                *(old.text[a:b], new.text[c:d]),
            )
            for a, b, c, d in spans
        ]
        confidence = matching_share(old.text, new.text, spans)
        texts = old.text, new.text
        return Change(
            "modified", "furniture", None, confidence, *a_place, *b_place, *texts, edits, ()
        )


def _is_page_number(line: RunningLine, start: int, end: int) -> bool:
    return line.text[start:end].isdigit() and line.text[start:end] not in line.wording


def _place(side: Side, line: RunningLine) -> tuple[int, int, int, None]:
    return line.start, line.start + len(line.text), side.page(line.start), None


def _one_sided(kind: str, side: Side, line: RunningLine) -> Change:
    return Change.one_sided(kind, "furniture", None, _place(side, line), line.text)
