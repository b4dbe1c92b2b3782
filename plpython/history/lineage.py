"""Which passage of one version became which of the next, read off the pair's stored changes."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from ..align.runs import common_prefix
from ..classify.categories import MINOR
from ..model.streams import stream_order
from ..text.normalize import skeleton
from ..work import Work
from .texts import Texts

Span = tuple[int, int]


class Effect(IntEnum):
    """What a change did to one of the passages that it covers."""

    NONE = 0
    MOVED = 1
    RELABELLED = 2  # its text is different, but not its wording
    REWORDED = 3


_EFFECTS = {
    "furniture": Effect.NONE,
    **dict.fromkeys(MINOR, Effect.RELABELLED),
}


class StoredChange(NamedTuple):
    change_id: str
    kind: str
    category: str
    spans: tuple[Span | None, Span | None]  # before, after
    edits: list[tuple[str, tuple[Span, Span]]]  # each with its category


class Touch(NamedTuple):
    effect: Effect
    change_id: str


def covered(starts: Sequence[int], start: int, end: int) -> range:
    """The indexes of the passages that a span overlaps."""
    return range(bisect_right(starts, start) - 1, bisect_left(starts, end))


class Side:
    """One version's half of a lineage."""

    def __init__(self, texts: Texts) -> None:
        self.texts = texts
        self.linked = array("i")  # parallel to the other side's; a split or a merge repeats one
        self.touches: dict[int, Touch] = {}
        self._is_free = bytearray(b"\1") * len(texts)
        self.edited: dict[int, list[Span]] = {}

    def take(self, change: StoredChange, side: int) -> range:
        """Notes what a change did on this side, and gives the passages that it takes out of order.

        A modified passage stays in order, and the change may cover only a part of it.
        """
        span, starts = change.spans[side], self.texts.cut.starts
        if span is None or (
            change.category in ("furniture", "layout") and self._is_set_aside(span)
        ):
            return range(0)
        indexes = covered(starts, *span)
        if change.kind != "modified":
            self._is_free[indexes.start : indexes.stop] = bytes(len(indexes))
            effect = Effect.MOVED if change.kind == "moved" else Effect.REWORDED
            self.touches.update(dict.fromkeys(indexes, Touch(effect, change.change_id)))
        for category, spans in change.edits:
            start, end = spans[side]
            touch = Touch(_EFFECTS.get(category, Effect.REWORDED), change.change_id)
            at = min(max(bisect_right(starts, start) - 1, indexes[0]), indexes[-1])
            for index in covered(starts, start, end) if start < end else [at]:
                self.edited.setdefault(index, []).append((start, end))
                if touch.effect:
                    self.touches[index] = max(touch, self.touches.get(index, touch))
        return range(0) if change.kind == "modified" else indexes

    def free(self, order: Sequence[int]) -> array[int]:
        return array("i", filter(self._is_free.__getitem__, order))

    def values(self, indexes: Sequence[int], edited_value: int) -> array[int]:
        """An edited passage may read like its counterpart's neighbour, so it must equal none."""
        values, edited = self.texts.cut.value_ids, self.edited
        return array("i", [edited_value if i in edited else values[i] for i in indexes])

    def kept_size(self, index: int) -> int:
        """How many characters of a passage the other side has too."""
        text, base = self.texts[index], self.texts.cut.starts[index]
        parts, position = [], 0
        for start, end in self.edited.get(index, ()):
            parts.append(text[position : max(start - base, 0)])
            position = max(end - base, 0)
        return len(skeleton(" ".join([*parts, text[position:]])))

    def _is_set_aside(self, span: Span) -> bool:
        """A running head lies within a passage without being part of it."""
        starts = self.texts.cut.starts
        index = bisect_right(starts, span[0]) - 1
        return not self.texts[index][span[0] - starts[index] : span[1] - starts[index]].strip()


class Lineage:
    def __init__(
        self, before: Texts, after: Texts, changes: Sequence[StoredChange], work: Work
    ) -> None:
        self.before, self.after, self._work = Side(before), Side(after), work
        for change in work.each(changes, 20):
            olds, news = self.before.take(change, 0), self.after.take(change, 1)
            if len(olds) == len(news) == 1:
                self._link(olds, news)
            else:
                self._pair_up(olds, news)
        old_order, new_order = stream_order(before.cut, after.cut)
        self._pair_up(self.before.free(old_order), self.after.free(new_order))

    def _link(self, olds: Sequence[int], news: Sequence[int]) -> None:
        self.before.linked.extend(olds)
        self.after.linked.extend(news)

    def _pair_up(self, olds: Sequence[int], news: Sequence[int]) -> None:
        """Apart from edits these hold the same characters in order, though maybe cut otherwise."""
        a, b = self.before.values(olds, -1), self.after.values(news, -2)
        self._work.spend((len(a) + len(b)) // 8)
        x = y = old_used = new_used = old_size = new_size = 0
        while x < len(a) and y < len(b):
            self._work.spend(10)
            if a[x] == b[y]:
                run = common_prefix(a, x, b, y, min(len(a) - x, len(b) - y))
                self._link(olds[x : x + run], news[y : y + run])
                x, y, old_used, new_used = x + run, y + run, 0, 0
                continue
            old_size = old_size if old_used else self.before.kept_size(olds[x])
            new_size = new_size if new_used else self.after.kept_size(news[y])
            shared = min(old_size - old_used, new_size - new_used)
            # Where neither keeps anything, one was rewritten as the other.
            if shared or old_size == new_size:
                self._link([olds[x]], [news[y]])
            old_used, new_used = old_used + shared, new_used + shared
            if old_used == old_size:
                x, old_used = x + 1, 0
            if new_used == new_size:
                y, new_used = y + 1, 0
