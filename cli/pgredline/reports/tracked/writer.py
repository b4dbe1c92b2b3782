"""Writes the gaps of one stream into the after file."""

from __future__ import annotations

from collections.abc import Collection
from itertools import zip_longest

from lxml.etree import _Element

from pgredline.engine.model.regions import Region
from pgredline.readers.word.anchors import Extent
from pgredline.readers.word.tags import W, value
from pgredline.reports.tracked.blocks import Blocks
from pgredline.reports.tracked.elements import NOTES, PARAGRAPH
from pgredline.reports.tracked.inline import Inline
from pgredline.reports.tracked.revisions import Revisions
from pgredline.reports.tracked.shapes import Shape, shape_of
from pgredline.reports.tracked.sides import Side, Stream


class GapWriter:
    def __init__(
        self, before: Stream, after: Stream, inline: Inline, blocks: Blocks, revisions: Revisions
    ) -> None:
        self._before, self._after = before, after
        self._inline, self._blocks, self._revisions = inline, blocks, revisions
        self.new_notes: list[_Element] = []
        self.old_notes: list[_Element] = []

    def write(self, gap: Region) -> bool:
        """False if what was removed has no place in the after file."""
        old = shape_of(self._before, gap.old_start, gap.old_end)
        new = shape_of(self._after, gap.new_start, gap.new_end)
        # A note comes and goes with its reference.
        self.old_notes += [block for block in old.blocks if block.tag in NOTES]
        self.new_notes += [block for block in new.blocks if block.tag in NOTES]
        olds, news = ([b for b in side.blocks if b.tag not in NOTES] for side in (old, new))
        if old.is_broken and not new.is_broken and new.left:
            return self._merged(old, new, new.left, olds)
        if new.is_broken and not old.is_broken and new.left and new.right:
            self._inline.replace(old.left, old.head, new.left, new.head)
            self._inline.replace(None, old.tail, new.right, new.tail)
            if _are_siblings(new.left, new.right):
                self._revisions.mark_paragraph(new.left.element, "ins")
        else:
            self._replace(old.left, old.head, new.left, new.head, gap.new_start)
            self._replace(old.right, old.tail, new.right, new.tail, gap.new_end)
            self._track_numbering(old.right, new.right)
            if old.head[0] < old.head[1]:
                self._track_numbering(old.left, new.left)
        if not self._after.paragraphs:
            return not (olds or old.cells)
        self._cells(old.cells, new.cells, gap.new_start)
        previous = new.left or self._after.nearest(gap.new_start)
        while olds and news and _is_edited(self._before.side, olds[0], self._after.side, news[0]):
            previous = self._after.side.extents[news.pop(0)]
            self._replace_whole(self._before.side.extents[olds.pop(0)], previous)
        for block in news:
            self._blocks.add(block)
        return self._remove(olds, previous, news, new, gap)

    def _remove(
        self,
        olds: list[_Element],
        previous: Extent | None,
        news: list[_Element],
        new: Shape,
        gap: Region,
    ) -> bool:
        last = new.right or self._after.nearest(gap.new_end)
        following = next(news[0].iter(PARAGRAPH)) if news else last and last.element
        if previous and previous.element is following:  # The stream starts or ends here.
            is_start = not self._after.text[: gap.new_start].strip()
            previous, following = (None, following) if is_start else (previous, None)
        return self._blocks.remove(olds, previous.element if previous else None, following)

    def _merged(self, old: Shape, new: Shape, target: Extent, olds: list[_Element]) -> bool:
        """Where the before side had a break, the after side runs on."""
        inline, at = self._inline, new.head[0]
        if not (old.left and old.right and _are_siblings(old.left, old.right)):
            spans = [
                old.head,
                *(self._extent(e)[:2] for e in self._paragraphs(olds, old)),
                old.tail,
            ]
            parts = [part for span in spans if (part := inline.removed(span))]
            inline.replace(None, (0, 0), target, new.head)
            inline.insert(
                target, at, [e for part in parts for e in (*part, *inline.deleted_space())]
            )
            return True
        inline.insert(target, at, inline.removed(old.tail))
        inline.split(target, at, old.left.element, inline.removed(old.head))
        inline.replace(None, (0, 0), target, new.head)
        return self._blocks.remove(olds, None, target.element)

    def _paragraphs(self, olds: list[_Element], old: Shape) -> list[_Element]:
        known = self._before.side.extents
        return [p for block in (*olds, *old.cells) for p in block.iter(PARAGRAPH) if p in known]

    def _extent(self, paragraph: _Element) -> Extent:
        return self._before.side.extents[paragraph]

    def _replace(
        self,
        source: Extent | None,
        old: tuple[int, int],
        target: Extent | None,
        new: tuple[int, int],
        near: int,
    ) -> None:
        if target is None and old[0] < old[1] and (target := self._after.nearest(near)):
            new = (at := min(max(near, target.start), target.end)), at
        if target:
            self._inline.replace(source, old, target, new)

    def _replace_whole(self, source: Extent, target: Extent) -> None:
        self._inline.replace(source, source[:2], target, target[:2])
        self._track_numbering(source, target)

    def _cells(self, olds: list[_Element], news: list[_Element], near: int) -> None:
        """The grid stays as it is, so the text of a removed column goes into the cell beside it."""
        homeless: list[Extent] = []
        for old, new in zip_longest(olds, news):
            sources, targets = (
                []
                if cell is None
                else [side.extents[p] for p in cell.iter(PARAGRAPH) if p in side.extents]
                for side, cell in ((self._before.side, old), (self._after.side, new))
            )
            if not targets:
                homeless += sources
                continue
            last, final = targets.pop(), sources.pop() if sources else None
            self._inline.replace(final, final[:2] if final else (0, 0), last, last[:2])
            for target in targets:
                self._blocks.add(target.element)
            first = (targets or [last])[0].element
            self._blocks.remove([source.element for source in sources], None, first)
        if homeless and (beside := self._after.nearest(near)):
            space = self._inline.deleted_space
            parts = filter(None, (self._inline.removed(source[:2]) for source in homeless))
            struck = [element for part in parts for element in (*space(), *part)]
            at = min(max(near, beside.start), beside.end)
            self._inline.insert(beside, at, struck and [*struck, *space()])

    def _track_numbering(self, source: Extent | None, target: Extent | None) -> None:
        """A paragraph that joined or left a list shows another number, though no run changed."""
        if source and target and source.part:
            old, new = (_list_of(paragraph.element) for paragraph in (source, target))
            if old != new:
                self._inline.restyle(source.element, target.element)


def _list_of(paragraph: _Element) -> Collection[object]:
    is_numbered = value(paragraph, "pPr", "numPr", "numId") not in (None, "0")
    level = value(paragraph, "pPr", "numPr", "ilvl") or "0"
    return value(paragraph, "pPr", "pStyle"), is_numbered, level


def _are_siblings(left: Extent, right: Extent) -> bool:
    return left.element.getparent() is right.element.getparent()


def _is_edited(before: Side, old: _Element, after: Side, new: _Element) -> bool:
    """Whether they are two paragraphs that edits replaced whole, such as a heading of one word."""
    return old.tag == new.tag == f"{W}p" and all(
        marked.change.kind == "modified"
        for side, element in ((before, old), (after, new))
        for marked in side.marked_in(*side.extents[element][:2])
    )
