"""Tracks what changed within a paragraph."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from operator import is_not

from lxml.etree import _Element

from pgredline.engine.model.regions import Region
from pgredline.readers.markers import LEADER
from pgredline.readers.word.anchors import Extent
from pgredline.readers.word.tags import TRACKED, W, child
from pgredline.reports.tracked.copies import Copies
from pgredline.reports.tracked.elements import (
    NOTE_REFERENCES,
    equations,
    new,
    parent_of,
    remove,
    text_run,
)
from pgredline.reports.tracked.fields import codes_of_new_fields
from pgredline.reports.tracked.revisions import Revisions
from pgredline.reports.tracked.runs import alone, outermost
from pgredline.reports.tracked.sides import Side, blanked

Span = tuple[int, int]


class Inline:
    def __init__(self, before: Side, after: Side, copies: Copies, revisions: Revisions) -> None:
        self._before, self._after = before, after
        self._copies, self._revisions = copies, revisions
        self._skipped = [blanked(side.text, side.generated_marks) for side in (before, after)]
        self._with_insertions: dict[_Element, None] = {}
        self.unplaced: list[Region] = []

    def replace(self, source: Extent | None, old: Span, target: Extent, new: Span) -> None:
        """`old` is a span of the source, and `new` the span of the target in its place."""
        i, j = self._before.text.find(LEADER, *old), self._after.text.find(LEADER, *new)
        if min(i, j) >= 0:  # The tab that draws these dots stays.
            self.replace(source, (old[0], i), target, (new[0], j))
            old, new = (i + len(LEADER), old[1]), (j + len(LEADER), new[1])
        old, new = self._trimmed(old, new)
        is_generated = self._is_generated(0, old) or self._is_generated(1, new)
        if is_generated and not self._replace_equations(source, target):
            self.unplaced.append(Region(*old, *new))
        self.insert(target, new[0], self.removed(old))
        for run in self._after.runs.within(*new):
            self._revisions.wrap(run, "ins")
            self._with_insertions[target.element] = None

    def finish(self) -> None:
        for paragraph in self._with_insertions:
            for code in codes_of_new_fields(paragraph):
                self._revisions.wrap(code, "ins")

    def removed(self, span: Span) -> list[_Element]:
        """The before side's runs, copied and marked."""
        runs: list[_Element] = []
        for run in self._before.runs.within(*span):
            earlier = run.itersiblings(preceding=True)
            between = takewhile(partial(is_not, runs[-1]), earlier) if runs else ()
            references = [reference for e in between for reference in e.iter(*NOTE_REFERENCES)]
            runs += [*map(alone, filter(self._copies.is_removed, references[::-1])), run]
        return self.deleted(list(map(self._copies.of, runs)))

    def deleted(self, contents: Sequence[_Element]) -> list[_Element]:
        holder = new("p", *contents)
        for content in contents:
            self._revisions.wrap(content, "del")
        return list(holder)

    def deleted_space(self) -> list[_Element]:
        return self.deleted([text_run(" ")])

    def insert(self, target: Extent, offset: int, elements: Sequence[_Element]) -> None:
        if not elements:
            return
        runs = self._after.runs
        earlier, later = runs.stretches(target.start, offset), runs.stretches(offset, target.end)
        is_after_generated = bool(later) and later[0].start <= offset != target.start
        is_after_generated |= offset >= target.end
        if (
            earlier
            and offset > target.start
            and (earlier[-1].end >= offset or not is_after_generated)
        ):
            end = min(offset, earlier[-1].end)
            place = runs.within(max(earlier[-1].start, target.start), end)
            for element in reversed(elements if place else ()):
                outermost(place[-1]).addnext(element)
        else:
            start = max(offset, later[0].start) if later else offset
            place = runs.within(start, later[0].end) if later and offset < target.end else []
            for element in elements if place else ():
                outermost(place[0]).addprevious(element)
        if not place:
            target.element.extend(elements)

    def split(
        self, target: Extent, offset: int, source: _Element, head: Sequence[_Element]
    ) -> None:
        """Puts in a removed break, with the end of the source paragraph that it closed."""
        self.insert(target, offset, [*head, cut := new("r")])
        last = cut
        while parent_of(last).tag != f"{W}p":
            last = parent_of(last)
        paragraph = parent_of(last)
        first = self._copies.settings_of(source)
        first.extend(
            paragraph[int(child(paragraph, "pPr") is not None) : paragraph.index(last) + 1]
        )
        remove(cut)
        self._revisions.mark_paragraph(first, "del")
        paragraph.addprevious(first)

    def restyle(self, source: _Element, target: _Element) -> None:
        self._revisions.record_settings(target, self._copies.settings_of(source))

    def _trimmed(self, old: Span, new: Span) -> tuple[Span, Span]:
        """Without the unchanged blanks and quotes at their ends."""
        (a, b), (c, d) = old, new
        marks = self._before.marked_in(a, b), self._after.marked_in(c, d)
        a_first, b_first = (m[0].start if m else end for m, end in zip(marks, (b, d), strict=True))
        while a < a_first and c < b_first and self._are_alike(a, c):
            a, c = a + 1, c + 1
        a_last, b_last = (
            max([start, *(span.end for span in m)]) for m, start in zip(marks, (a, c), strict=True)
        )
        while b > a_last and d > b_last and self._are_alike(b - 1, d - 1):
            b, d = b - 1, d - 1
        return (a, b), (c, d)

    def _are_alike(self, i: int, j: int) -> bool:
        old, new = self._skipped[0][i], self._skipped[1][j]
        return old == new or (old.isspace() and new.isspace())

    def _is_generated(self, index: int, span: Span) -> bool:
        """Whether some of its text is in no run, as that of an equation or a form is."""
        side, (start, end) = (self._before, self._after)[index], span
        typed = [(s.start - start, s.end - start) for s in side.runs.stretches(start, end)]
        rest = blanked(self._skipped[index][start:end], typed)
        return bool(rest.strip(" .\t\n"))  # Dots stand for a tab's leader.

    def _replace_equations(self, source: Extent | None, target: Extent) -> bool:
        olds = equations(source.element) if source else []
        news = equations(target.element)
        if not any(parent_of(equation).tag in TRACKED for equation in news):
            gone = self.deleted(list(map(self._copies.of, olds)))
            for element in gone:
                (news[0].addprevious if news else target.element.append)(element)
            for equation in news:
                self._revisions.wrap(equation, "ins")
        return bool(olds or news)
