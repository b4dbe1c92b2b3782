"""Finds likely partners among any number of passages in one pass, by rare three-word phrases."""

from __future__ import annotations

from collections.abc import Sequence

from ...text.normalize import unbroken
from ...text.tokens import words
from .links import Pairing

PROBES_PER_PASSAGE = 8
# Of lines that look alike, a sample could miss the one word that tells them apart.
SHORT_PASSAGE = 20
MOST_CANDIDATES = 2

_Probe = tuple[str, ...]
_AMBIGUOUS = -1


def likely_partners(
    pairing: Pairing, olds: Sequence[int], news: Sequence[int]
) -> dict[int, list[int]]:
    """For before passages, in order, the after passages that share most of their probes."""
    if not olds or not news:
        return {}
    work = pairing.work
    owners: dict[_Probe, int] = {}
    for i in olds:
        found = words(unbroken(pairing.before.text(i)).lower())
        stride = 1 if len(found) <= SHORT_PASSAGE else len(found) // PROBES_PER_PASSAGE + 1
        for at in range(0, len(found) - 2, stride):
            probe = tuple(found[at : at + 3])
            owners[probe] = i if owners.get(probe, i) == i else _AMBIGUOUS
        work.spend(12 + len(found) // 8)

    hits: dict[_Probe, int] = {}
    for j in news:
        found = words(unbroken(pairing.after.text(j)).lower())
        for probe in filter(owners.__contains__, zip(found, found[1:], found[2:], strict=False)):
            hits[probe] = j if hits.get(probe, j) == j else _AMBIGUOUS
        work.spend(4 + len(found) // 4)

    votes: dict[int, dict[int, int]] = {}
    for probe, j in work.each(hits.items()):
        if j != _AMBIGUOUS and (i := owners[probe]) != _AMBIGUOUS:
            counts = votes.setdefault(i, {})
            counts[j] = counts.get(j, 0) + sum(map(len, probe))
    return {i: _leaders(votes[i]) for i in work.each(olds) if i in votes}


def _leaders(counts: dict[int, int]) -> list[int]:
    ranked = sorted(counts, key=counts.__getitem__, reverse=True)[:MOST_CANDIDATES]
    return [j for j in ranked if 2 * counts[j] >= counts[ranked[0]]]
