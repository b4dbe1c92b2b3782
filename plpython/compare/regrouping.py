"""Links the passages at the ends of a gap that hold the same words and are only cut differently."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ..model.regions import Region
from ..text.normalize import skeleton
from .pairing.links import Pairing
from .side import Side


def pair_regrouped(pairing: Pairing, gaps: Sequence[Region]) -> None:
    """No rule that goes by likeness can then make a change out of where a paragraph breaks."""
    for gap in pairing.open_parts(gap for gap in gaps if len(gap.olds) + len(gap.news) > 2):
        for step in (1, -1):
            olds, news = gap.olds[::step], gap.news[::step]
            while (counts := _equal_start(pairing, olds, news, step)) is not None:
                a, b = olds[: counts[0]], news[: counts[1]]
                link = pairing.measure(min(a), max(a) + 1, min(b), max(b) + 1)
                if link.edits:
                    break
                pairing.add(link)
                olds, news = olds[counts[0] :], news[counts[1] :]


def _equal_start(pairing: Pairing, olds: range, news: range, step: int) -> tuple[int, int] | None:
    """The fewest passages of each side that read alike, in the direction of `step`."""
    texts = _texts(pairing, pairing.before, olds, step), _texts(pairing, pairing.after, news, step)
    counts = [0, 0]
    side, ahead = 0, ""  # what the other side has read beyond this one
    while (text := next(texts[side], None)) is not None:
        counts[side] += 1
        if ahead.startswith(text):
            ahead = ahead[len(text) :]
        elif text.startswith(ahead):
            side, ahead = 1 - side, text[len(ahead) :]
        else:
            return None
        if not ahead and all(counts):
            return counts[0], counts[1]
    return None


def _texts(pairing: Pairing, side: Side, indexes: range, step: int) -> Iterator[str]:
    links = pairing.a_links if side is pairing.before else pairing.b_links
    for index in indexes:
        if index in links:
            return
        pairing.work.spend(3 + side.size(index, index + 1) // 100)
        yield skeleton(side.text(index))[::step]
