"""Sets aside running heads and feet and page numbers, each on the evidence of other pages."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...work import Work
from ..pages import PAGE_NUMBER, PRINTER_STAMP, RUNNING_FOOT, RUNNING_HEAD, Page
from .recurrence import (
    NEAR_PAGES,
    STRONG_PAGES,
    Edge,
    EdgeLine,
    Support,
    drop_body_text,
    edges_of,
    support_of,
)
from .wordings import BLANK, LETTERS, has_amount

# A line is a variant of one that runs on the pages around it if they share this much.
ALIKE = 0.5
DISTINCT_LINE = 12

_STAMP = re.compile(r"VerDate |\S+ on [A-Z0-9]{8,}\S* with \S+$|.*\bJkt [0-9]+ .*\bFrm [0-9]+")
_WORD = re.compile(r"[^\W\d]+|\d+|(?<!\S)-(?!\S)")

_Running = dict[int, str]  # The wording of each line that runs, by its depth in an edge.


def set_aside_running_lines(pages: Sequence[Page], work: Work) -> None:
    sides = edges_of(pages, work)
    supports = [support_of(edges, work) for edges in sides]
    drop_body_text(supports, pages, sides, work)
    for edges, support, rule in zip(sides, supports, (RUNNING_HEAD, RUNNING_FOOT), strict=True):
        recurring = [dict(_recurring(edge, support)) for edge in work.each(edges, 20)]
        for number, (page, edge) in enumerate(zip(work.each(pages, 30), edges, strict=True)):
            running = {**_variants(edges, recurring, number), **recurring[number]}
            for line, wording in _outermost(edge, running, support):
                if raw := page.lines[line.row].strip():  # On a short page the edges overlap.
                    page.set_aside(line.row, len(raw), _rule(line.text, wording, rule))


def _recurring(edge: Edge, support: Support) -> Iterator[tuple[int, str]]:
    for depth, line in enumerate(edge):
        if found := [(support[key], key[0], key[1] is None) for key in line.keys if key in support]:
            pages, wording, is_constant = max(found)
            if is_constant or pages >= STRONG_PAGES or not _is_among_its_like(line, edge):
                yield depth, wording


def _is_among_its_like(line: EdgeLine, edge: Edge) -> bool:
    """In a column of figures, one may count on from the page before by chance."""
    return sum(other.shape.strip(b".,") == line.shape.strip(b".,") for other in edge) > 2


def _variants(edges: Sequence[Edge], recurring: Sequence[_Running], page: int) -> _Running:
    """A sheet's own revision or date stands where the pages around it have theirs."""
    own, edge = recurring[page], edges[page]
    votes: dict[int, list[str]] = {}
    for other in range(max(0, page - NEAR_PAGES), min(len(edges), page + NEAR_PAGES + 1)):
        for depth, wording in recurring[other].items():
            if depth in own or depth >= len(edge) or wording in own.values():
                continue
            if _are_alike(edge[depth].text, edges[other][depth].text):
                votes.setdefault(depth, []).append(wording)
    return {depth: wordings[0] for depth, wordings in votes.items() if len(wordings) > 1}


def _are_alike(text: str, other: str) -> bool:
    own, others = _words(text), _words(other)
    return len(own & others) >= ALIKE * max(len(own), len(others)) and not has_amount(text)


@lru_cache(maxsize=64)  # A line is tried against those of several pages.
def _words(text: str) -> set[str]:
    """Any number answers to any other."""
    return {"0" if word.isdigit() else word for word in _WORD.findall(text)}


def _outermost(edge: Edge, running: _Running, support: Support) -> Iterator[tuple[EdgeLine, str]]:
    """Past one line that does not run, only a line that leaves no doubt is still taken."""
    skipped = 0
    for depth, line in enumerate(edge if running else ()):
        wording = running.get(depth)
        if wording is None:
            skipped += 1
        elif not skipped or (skipped == 1 and _is_distinct(line, wording, support)):
            yield line, wording
        else:
            return


def _is_distinct(line: EdgeLine, wording: str, support: Support) -> bool:
    pages = max((support.get(key, 0) for key in line.keys), default=0)
    return wording == BLANK or (pages >= STRONG_PAGES and len(wording) >= DISTINCT_LINE)


def _rule(text: str, wording: str, edge_rule: int) -> int:
    if _STAMP.match(text):
        return PRINTER_STAMP
    return edge_rule if LETTERS.search(wording) else PAGE_NUMBER
