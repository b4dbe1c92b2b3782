"""Rules that pair one passage with one in the same gap."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Mapping, Sequence

from ...align.sequences import PASSAGES, match
from ...model.changes import RELATED
from ...model.regions import Region
from ...text.normalize import normalize
from .links import CHANCE_END, Link, Pairing

# Above this a pair is settled without looking for a better partner, or for a split.
SURE = 0.7
# Two passages in the same place are one amended if this much of them matches; or, if they
# are alone there or open alike, if they are RELATED.
ALIKE = 0.5
# Shorter ones, such as a cell or a date, can change entirely.
SHORT_PASSAGE = 30
# Where passages came or went, only long and nearly equal ones pair by their position.
LONG_PASSAGE = 200
GLANCE = 8  # Such passages share this many characters at one end at least.
# More unmatched text than this at an end may belong to the passage next door.
LOOSE_END = 24

_NUMBER = re.compile(r"[-($]*[0-9][0-9.,/]*\)?")


def pair_by_position(pairing: Pairing, gap: Region) -> None:
    """Works inward from both ends while the passages are nearly the same."""
    i, a_last, j, b_last = gap
    if a_last - i == 1 == b_last - j:
        if pairing.are_free(i, j) and (link := pairing.candidate(i, j)).confidence >= SURE:
            pairing.add(link)
        return
    is_even = a_last - i == b_last - j
    while i < a_last and j < b_last and _pair_if_near(pairing, i, j, is_even):
        i, j = i + 1, j + 1
    while i < a_last and j < b_last and _pair_if_near(pairing, a_last - 1, b_last - 1, is_even):
        a_last, b_last = a_last - 1, b_last - 1


def _pair_if_near(pairing: Pairing, i: int, j: int, is_even: bool) -> bool:
    if not pairing.are_free(i, j):
        return False
    old, new = pairing.before.text(i).strip(), pairing.after.text(j).strip()
    longer = max(len(old), len(new))
    if not is_even and longer < LONG_PASSAGE:
        return False
    if old[:GLANCE] != new[:GLANCE] and old[-GLANCE:] != new[-GLANCE:]:
        return False
    link = pairing.candidate(i, j)
    if link.edits:
        (a_start, _, b_start, _), (_, a_end, _, b_end) = link.edits[0], link.edits[-1]
        is_local = max(a_end - a_start, b_end - b_start) <= (0.25 if is_even else 0.1) * longer
        if not is_local or has_loose_end(link, len(old), len(new)):
            return False
    pairing.add(link)
    return True


def has_loose_end(link: Link, a_size: int, b_size: int) -> bool:
    if not link.edits:
        return False
    first, last = link.edits[0], link.edits[-1]
    head = max(first.old_start, first.new_start)
    return _is_loose(first, head) or _is_loose(
        last, max(a_size - last.old_end, b_size - last.new_end)
    )


def _is_loose(edit: Region, kept: int) -> bool:
    """`kept` characters lie between the edit and the end of its passages."""
    sizes = edit.old_end - edit.old_start, edit.new_end - edit.new_start
    return kept <= CHANCE_END if max(sizes) > LOOSE_END else not kept and not min(sizes)


def pair_partners(pairing: Pairing, gap: Region, partners: Mapping[int, Sequence[int]]) -> None:
    """Settles the sure pairs that are in order, which cuts a large gap into small ones."""
    before, after = pairing.before, pairing.after
    sure: dict[int, Link] = {}
    for i in pairing.work.each(gap.olds):
        near = [
            j
            for j in partners.get(i, ())
            if gap.new_start <= j < gap.new_end and pairing.are_free(i, j)
        ]
        close = [link for j in near if (link := pairing.close_link(i, j, SURE))]
        if not close:
            continue
        link = max(close, key=lambda link: link.confidence)
        j = link.b_first
        is_best = j not in sure or link.confidence > sure[j].confidence
        sizes = len(before.text(i).strip()), len(after.text(j).strip())
        if is_best and not has_loose_end(link, *sizes):
            sure[j] = link
    for link in pairing.ordered(sorted(sure.values())):
        pairing.add(link)


def pair_by_shape(pairing: Pairing, gap: Region) -> None:
    """Lines that differ only in their figures, as in a table without cell separators."""
    olds, news = pairing.free([gap])
    if not olds or not news:
        return
    shapes = [
        [
            shape(side.text(index)) if side.size(index, index + 1) < LONG_PASSAGE else (side, index)
            for index in pairing.work.each(indexes, 4)
        ]
        for side, indexes in ((pairing.before, olds), (pairing.after, news))
    ]
    for x, y, length in match(shapes[0], shapes[1], PASSAGES, pairing.work):
        for step in range(length):
            # Which bare number answers to which is a guess unless they are as many.
            if len(olds) == len(news) or any(map(str.isalpha, str(shapes[0][x + step]))):
                pairing.add(pairing.candidate(olds[x + step], news[y + step]))


def shape(text: str) -> str:
    return _NUMBER.sub("0", normalize(text))


def pair_at_ends(pairing: Pairing, gap: Region) -> None:
    """Pairs what stands in the same place and is alike enough, however much it was rewritten."""
    olds, news = map(deque, pairing.free([gap]))
    for end, take in ((0, deque.popleft), (-1, deque.pop)):
        while olds and news:
            link = pairing.candidate(olds[end], news[end])
            if not _is_related(pairing, link, are_last=len(olds) == 1 == len(news)):
                break
            pairing.add(link)
            take(olds)
            take(news)


def _is_related(pairing: Pairing, link: Link, are_last: bool) -> bool:
    old, new = pairing.before.text(link.a_first).strip(), pairing.after.text(link.b_first).strip()
    if are_last and old and new and max(len(old), len(new)) <= SHORT_PASSAGE:
        return True
    if old.lower() == new.lower():
        return True
    opens_alike = old.split(None, 2)[:2] == new.split(None, 2)[:2]
    return link.confidence >= (RELATED if are_last or opens_alike else ALIKE)
