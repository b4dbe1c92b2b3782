"""Pairs a provision with its successor, though it was renumbered, moved and reworded."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush

from ...grammar.labels import is_item, label_at
from ..side import Side
from .links import Pairing
from .resemblance import CANDIDATES, Resemblance

# Two passages anywhere pair from this resemblance, if no rival comes within this share of it.
ALONE = 0.25
RIVAL_SHARE = 0.85
# Beside a pair, on both sides, less is enough. So many passages may lie between.
BESIDE = 0.15
REACH = 3
# An item is likelier to succeed another item of its list than other text is. Two such need only
# this resemblance, and gain as much again.
SAME_LIST = 0.1
# A redline that keeps less of the two texts than this is harder to read than the two texts.
LEAST_KEPT = 0.07

_Scored = tuple[float, int, int]  # a resemblance, and a passage of each side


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
                score = resemblance.of(x, y)
                if (
                    score >= SAME_LIST
                    and _are_siblings(pairing.before, i, x)
                    and _are_siblings(pairing.after, j, y)
                ):
                    score += SAME_LIST
                if score >= BESIDE:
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


def _are_siblings(side: Side, index: int, other: int) -> bool:
    form = _item_form(side.text(index))
    return form is not None and form == _item_form(side.text(other))


def _item_form(text: str) -> tuple[str, bool, bool] | None:
    """The same for "(a)" and "(b)", but not for "(1)" or "b."."""
    label = label_at(text)
    if not (label and is_item(label)):
        return None
    return label.form, label.number.islower(), label.number.isupper()


def _unrivalled(pairing: Pairing, resemblance: Resemblance) -> Iterator[tuple[float, int, int]]:
    """Boilerplate resembles many passages equally, and so has no successor of its own."""
    scored = sorted(
        [(resemblance.of(i, j), i, j) for i, j in resemblance.candidates()], reverse=True
    )
    by_old: defaultdict[int, list[_Scored]] = defaultdict(list)
    by_new: defaultdict[int, list[_Scored]] = defaultdict(list)
    for entry in pairing.work.each(scored):
        by_old[entry[1]].append(entry)
        by_new[entry[2]].append(entry)
    for entry in pairing.work.each(scored, 2):
        score, i, j = entry
        if score < ALONE:
            break
        # Another part of a passage that was split resembles it too, but by other words.
        if not any(
            rival is not entry
            and rival[0] >= RIVAL_SHARE * score
            and resemblance.rest_on_same_words((i, j), rival[1:])
            for rival in (*by_old[i][:CANDIDATES], *by_new[j][:CANDIDATES])
        ):
            yield -score, i, j
