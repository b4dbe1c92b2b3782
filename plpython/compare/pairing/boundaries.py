"""Mends links whose ends are wrong because a passage was split or merged right beside an edit."""

from __future__ import annotations

from ...model.regions import Region
from ...text.tokens import bare_words
from .links import CHANCE_END, Link, Pairing

# A wider link must match this share of the text that was in question.
GAIN = 0.6
# Matching only part of a neighbour counts from this many characters.
SOLID_GAIN = 40
# Each widening measures the link again, so links stop growing here.
LONGEST_LINK = 20_000


def mend_boundaries(pairing: Pairing, gap: Region) -> None:
    previous = None
    for link in pairing.work.each(pairing.in_order(gap), 3):
        if link.a_first in pairing.settled:
            previous = None
            continue
        if link.edits:
            for end in () if _is_enclosed(pairing, link) else range(4):
                while wider := _with_neighbour(pairing, link, end, gap):
                    pairing.add(link := wider)
            if previous and (joined := _joined(pairing, previous, link)):
                pairing.add(link := joined)
        previous = link


def _is_enclosed(pairing: Pairing, link: Link) -> bool:
    olds, news = pairing.a_links, pairing.b_links
    return (
        link.a_first - 1 in olds
        and link.a_last in olds
        and link.b_first - 1 in news
        and link.b_last in news
    )


def _with_neighbour(pairing: Pairing, link: Link, end: int, gap: Region) -> Link | None:
    """`end` is one of the link's four, and the neighbour the free passage beyond it."""
    side, links = (pairing.before, pairing.a_links) if end < 2 else (pairing.after, pairing.b_links)
    span = list(link[:4])
    index = span[end] if end % 2 else span[end] - 1
    if span[end] == gap[end] or index in links:
        return None
    loose = _loose_text(pairing, link, end ^ 2)
    if not loose or not _may_share(text := side.text(index).strip(), loose):
        return None
    span[end] += 1 if end % 2 else -1
    wider = pairing.measure(*span)
    needed = min(GAIN * _weight(text), max(GAIN * _weight(loose), SOLID_GAIN))
    return wider if _matched(pairing, wider) - _matched(pairing, link) >= needed else None


def _joined(pairing: Pairing, left: Link, right: Link) -> Link | None:
    if not left.edits or not right.edits or (right.edits[0].old_start and right.edits[0].new_start):
        return None
    if (left.a_last, left.b_last) != (right.a_first, right.b_first):
        return None
    for left_end, right_end in ((1, 2), (3, 0)):
        tail = _loose_text(pairing, left, left_end)
        head = _loose_text(pairing, right, right_end) if tail else ""
        # The same figure ending one line and opening the next is chance.
        if head and any(map(str.isalpha, set(bare_words(tail)).intersection(bare_words(head)))):
            joined = pairing.measure(left.a_first, right.a_last, left.b_first, right.b_last)
            gain = _matched(pairing, joined) - _matched(pairing, left) - _matched(pairing, right)
            if gain >= GAIN * min(_weight(tail), _weight(head)) / 2:
                return joined
    return None


def _loose_text(pairing: Pairing, link: Link, end: int) -> str:
    """The unmatched text at one of a link's four ends."""
    side, at = (pairing.before, 0) if end < 2 else (pairing.after, 2)
    first, last = link[:4][at : at + 2]
    if not link.edits or side.size(first, last) > LONGEST_LINK:
        return ""
    start, stop = link.edits[-1 if end % 2 else 0][at : at + 2]
    if start == stop or (start > CHANCE_END and not end % 2):
        return ""
    text = side.excerpt(first, last)[1]
    if not end % 2:
        return text[:stop]
    return text[start:] if len(text) - stop <= CHANCE_END else ""


def _may_share(neighbour: str, loose: str) -> bool:
    if not neighbour or neighbour in loose:
        return bool(neighbour)
    own, others = set(bare_words(neighbour)), set(bare_words(loose))
    return 2 * len(own & others) >= min(len(own), len(others))


def _matched(pairing: Pairing, link: Link) -> int:
    text = pairing.before.excerpt(link.a_first, link.a_last)[1]
    return _weight(text) - sum(
        [_weight(text[edit.old_start : edit.old_end]) for edit in link.edits]
    )


def _weight(text: str) -> int:
    return len("".join(text.split()))
