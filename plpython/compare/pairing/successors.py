"""Pairs a provision with its successor, though it was renumbered, moved and reworded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush

from .links import Pairing
from .resemblance import Resemblance

# Two passages anywhere pair from this resemblance, if no rival comes within this share of it.
ALONE = 0.25
RIVAL_SHARE = 0.85
# Beside a pair, on both sides, less is enough. So many passages may lie between.
BESIDE = 0.15
REACH = 3
# A redline that keeps less of the two texts than this is harder to read than the two texts.
LEAST_KEPT = 0.08


def pair_successors(pairing: Pairing, olds: Sequence[int], news: Sequence[int]) -> None:
    """The closest go first, and each new pair vouches for its neighbours."""
    if not olds or not news:
        return
    work = pairing.work
    resemblance = Resemblance((pairing.before, pairing.after), olds, news, work)
    a_open, b_open = set(olds), set(news)

    def neighbours(i: int, j: int, step: int) -> Iterator[tuple[float, int, int]]:
        for x in _open_run(i, step, a_open):
            for y in _open_run(j, step, b_open):
                if (score := resemblance.of(x, y)) >= BESIDE:
                    yield -score, x, y

    waiting = list(_unrivalled(pairing, resemblance))
    for i, link in work.each(pairing.a_links.items()):
        if i == link.a_first and i not in pairing.settled:
            waiting += neighbours(link.a_first, link.b_first, -1)
            waiting += neighbours(link.a_last - 1, link.b_last - 1, 1)
    heapify(waiting)
    while waiting:
        _, i, j = heappop(waiting)
        if i in a_open and j in b_open and pairing.candidate(i, j).confidence >= LEAST_KEPT:
            pairing.add(pairing.candidate(i, j))
            a_open.remove(i)
            b_open.remove(j)
            for entry in (*neighbours(i, j, -1), *neighbours(i, j, 1)):
                heappush(waiting, entry)
        work.spend(2)


def _open_run(index: int, step: int, still_open: set[int]) -> Iterator[int]:
    for neighbour in range(index + step, index + step * (REACH + 1), step):
        if neighbour not in still_open:
            return
        yield neighbour


def _unrivalled(pairing: Pairing, resemblance: Resemblance) -> Iterator[tuple[float, int, int]]:
    """Boilerplate resembles many passages equally, and so has no successor of its own."""
    scored = [(resemblance.of(i, j), i, j) for i, j in resemblance.candidates()]
    a_scores: defaultdict[int, list[float]] = defaultdict(list)
    b_scores: defaultdict[int, list[float]] = defaultdict(list)
    for score, i, j in pairing.work.each(sorted(scored, reverse=True)):
        a_scores[i].append(score)
        b_scores[j].append(score)
    for score, i, j in pairing.work.each(scored, 2):
        rivals = [*a_scores[i][1:2], *b_scores[j][1:2]]
        is_clear = all(rival < RIVAL_SHARE * score for rival in rivals)
        if score >= ALONE and is_clear:
            yield -score, i, j
