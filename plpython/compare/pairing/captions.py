"""Pairs headings by their captions, because a number says least where a section comes or goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable

from ...model.regions import Region
from ..leads import Leads
from .in_place import ALIKE
from .links import Link, Pairing

# Where both sides have more passages than this, the text under the headings is better evidence.
MOST_PASSAGES = 12


def pair_by_caption(pairing: Pairing, gap: Region) -> None:
    sizes = len(gap.olds), len(gap.news)
    if max(sizes) < 2 or min(sizes) > MOST_PASSAGES:
        return
    olds, news = map(_by_caption, pairing.leads, pairing.free([gap]))
    links = [pairing.candidate(i, news[name]) for name, i in olds.items() if name in news]
    for link in pairing.ordered([link for link in links if _may_share_text(pairing, link, gap)]):
        pairing.add(link)


def _may_share_text(pairing: Pairing, link: Link, gap: Region) -> bool:
    """A section can take over the caption of one that is dropped."""
    i, j = link.a_last, link.b_last
    return i == gap.old_end or j == gap.new_end or pairing.candidate(i, j).confidence >= ALIKE


def _by_caption(leads: Leads, indexes: Iterable[int]) -> dict[str, int]:
    """The numbered headings that stand alone, and have a caption that no other of them has."""
    captions = {index: leads.caption(index) for index in leads.headings(indexes)}
    counts = Counter(captions.values())
    return {
        name: index
        for index, name in captions.items()
        if name and counts[name] == 1 and leads.label(index) and leads.stands_alone(index)
    }


def pair_over_paired_text(pairing: Pairing, olds: Iterable[int], news: Container[int]) -> None:
    """A heading that moved with its text and took another number is too short to be found alone."""
    old, new = pairing.leads
    for i in pairing.work.each(old.headings(olds)[::-1], 5):
        link = pairing.a_links.get(i + 1)
        j = link.b_first - 1 if link and link.a_first == i + 1 else -1
        if j in news and pairing.are_free(i, j) and old.caption(i) == new.caption(j) != "":
            pairing.add(pairing.candidate(i, j))
