"""Finds passages that stand in each other's place and differ only slightly."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .in_place import GLANCE, SHORT_PASSAGE, SURE, shape
from .links import Pairing

# A passage is tried against this many, because others may have been added before its partner.
TRIALS = 4


def lookalikes(
    pairing: Pairing, olds: Sequence[int], news: Sequence[int]
) -> Iterator[tuple[int, int]]:
    """In order."""
    if len(olds) == 1 == len(news):
        texts = pairing.before.text(olds[0]).strip(), pairing.after.text(news[0]).strip()
        if all(texts) and max(map(len, texts)) <= SHORT_PASSAGE:
            yield olds[0], news[0]
            return
    first = 0
    for place, i in enumerate(pairing.work.each(olds if news else (), 2 * TRIALS)):
        if len(olds) == len(news) and first <= place and likeness(pairing, i, news[place]):
            best = place
        else:
            trials = range(first, min(first + TRIALS, len(news)))
            scores = {at: score for at in trials if (score := likeness(pairing, i, news[at]))}
            if not scores:
                continue
            best = max(scores, key=scores.__getitem__)
        yield i, news[best]
        first = best + 1


def likeness(pairing: Pairing, i: int, j: int) -> float:
    """0 unless they are nearly the same, or the same but for their figures."""
    old, new = pairing.before.text(i).strip(), pairing.after.text(j).strip()
    shares_end = old[:GLANCE] == new[:GLANCE] or old[-GLANCE:] == new[-GLANCE:]
    if shares_end and (link := pairing.close_link(i, j, SURE)):
        return link.confidence
    is_short = max(len(old), len(new)) <= 2 * SHORT_PASSAGE
    return SURE if old and is_short and shape(old) == shape(new) else 0.0
