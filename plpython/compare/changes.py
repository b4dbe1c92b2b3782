"""Turns a finished pairing into changes: ordered, cited, classified, with their figures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import merge
from operator import itemgetter

from ..classify.categories import change_category
from ..classify.edits import classify_edits, classify_passage
from ..model.changes import Change, Edit, FigureChange
from ..model.regions import Region
from ..model.versions import Excerpt
from ..text.normalize import normalize
from .furniture.one_sided import furniture_edits
from .furniture.running_lines import RunningLines
from .pairing.links import Link, Pairing
from .pairing.moved_blocks import moved_blocks
from .tables import Tables

_Placed = tuple[int, Change]  # by its offset in the after side


def describe(pairing: Pairing, gaps: Sequence[Region], tables: Tables) -> list[Change]:
    """In the after side's order. A removal stands where it fell."""
    running = RunningLines(pairing.before, pairing.after, pairing.work)
    body = list(_Describer(pairing, running, tables).changes(gaps))
    furniture = sorted(((c.after_start or 0, c) for c in running.changes()), key=itemgetter(0))
    placed = merge(furniture, body, key=itemgetter(0)) if furniture else body
    return [change for _, change in pairing.work.each(placed)]


class _Describer:
    def __init__(self, pairing: Pairing, running: RunningLines, tables: Tables) -> None:
        self._pairing, self._running, self._tables = pairing, running, tables

    def changes(self, gaps: Sequence[Region]) -> Iterator[_Placed]:
        pairing, work, starts = self._pairing, self._pairing.work, self._pairing.after.starts
        in_place = [pairing.in_order(gap) for gap in work.each(gaps)]
        staying = {link.a_first for links in in_place for link in links}
        linked = work.each(pairing.a_links.items())
        moved = [link for i, link in linked if i == link.a_first and i not in staying]
        arrivals = {block.b_first: block for block in moved_blocks(pairing, moved, gaps)}

        for (i, a_last, j, b_last), links in zip(gaps, in_place, strict=True):
            for link in work.each(links):
                if i < link.a_first or j < link.b_first:
                    yield from self._between(Region(i, link.a_first, j, link.b_first), arrivals)
                if link.edits:
                    yield starts[link.b_first], self._linked(link, "modified")
                i, j = link.a_last, link.b_last
            if i < a_last or j < b_last:
                yield from self._between(Region(i, a_last, j, b_last), arrivals)

    def _between(self, span: Region, arrivals: dict[int, Link]) -> Iterator[_Placed]:
        pairing, starts = self._pairing, self._pairing.after.starts
        for i in pairing.work.each(span.olds):
            if i not in pairing.a_links and (change := self._lone(i, "removed")):
                yield starts[span.new_start], change
        for j in pairing.work.each(span.news):
            if j in arrivals:
                yield starts[j], self._linked(arrivals[j], "moved")
            elif j not in pairing.b_links and (change := self._lone(j, "added")):
                yield starts[j], change

    def _linked(self, link: Link, kind: str) -> Change:
        if row := self._tables.linked(link, kind):
            return row
        before, after, work = self._pairing.before, self._pairing.after, self._pairing.work
        a_first, a_last, b_first, b_last, spans, confidence = link
        a_start, old = before.excerpt(a_first, a_last)
        b_start, new = after.excerpt(b_first, b_last)
        old_text = before.verbatim(a_first, a_last, a_start, old)
        new_text = after.verbatim(b_first, b_last, b_start, new)
        furniture: set[Region] = set()
        if old_text is not old or new_text is not new:
            pieces = [
                furniture_edits((old, new), (old_text, new_text), s) for s in work.each(spans, 5)
            ]
            furniture.update(*pieces)
            spans = [s for span, own in zip(spans, pieces, strict=True) for s in own or (span,)]
        excerpts = Excerpt(old, a_start, before.cut.blocks), Excerpt(new, b_start, after.cut.blocks)
        categories, figures = classify_edits(*excerpts, spans, work)

        edits = []
        for index, span in enumerate(spans):
            a, b, c, d = span
            if span in furniture or self._running.explain(old[a:b], new[c:d]):
                categories[index] = "furniture"
            a_place = before.place(a_first, a_last, a_start + a, a_start + b)
            b_place = after.place(b_first, b_last, b_start + c, b_start + d)
            edits.append(Edit(categories[index], *a_place, *b_place, old_text[a:b], new_text[c:d]))
            work.spend(10)
        work.spend(10 + len(new) // 100)
        if "furniture" in categories:
            figures = [figure for figure in figures if categories[figure.edit or 0] != "furniture"]
        heading = kind, change_category(categories), after.section_at(b_start), confidence
        a_place = before.place(a_first, a_last, a_start, a_start + len(old))
        b_place = after.place(b_first, b_last, b_start, b_start + len(new))
        blanked = None if old_text is old else old, None if new_text is new else new
        return Change(*heading, *a_place, *b_place, old_text, new_text, edits, figures, *blanked)

    def _lone(self, index: int, kind: str) -> Change | None:
        """None for a passage that prints nothing."""
        if row := self._tables.lone(index, kind):
            return row
        side = self._pairing.before if kind == "removed" else self._pairing.after
        start, text = side.excerpt(index, index + 1)
        self._pairing.work.spend(15 + len(text) // 100)
        if not text or not (text[0].isascii() or normalize(text)):
            return None
        if self._running.explain(*((text, "") if kind == "removed" else ("", text))):
            category, figures = "furniture", list[FigureChange]()
        else:
            excerpt = Excerpt(text, start, side.cut.blocks)
            category, figures = classify_passage(kind, excerpt, self._pairing.work)
        place = side.place(index, index + 1, start, start + len(text))
        verbatim = side.verbatim(index, index + 1, start, text)
        blanked = None if verbatim is text else text
        section = side.section_at(start)
        return Change.one_sided(kind, category, section, place, verbatim, figures, blanked)
