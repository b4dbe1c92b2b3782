"""Finds "Page 7 of 40" on a line of its own, wherever an extractor left it.

Some extractors put the label in mid-page, and some drop the form feeds.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from ...work import Work
from ..pages import PAGE_NUMBER, Page

# Labels closer than this are entries in a list of pages.
SHORTEST_PAGE = 200
FEWEST_LABELS = 3

_LABEL = re.compile(r"Page ([0-9]{1,5})(?: of [0-9]{1,5})?(?=[ \t\r]*+(?:[\n\f]|$))")
_CHUNK = 2_000_000


def counting_labels(body: str, work: Work) -> list[tuple[int, int]]:
    """The spans of the labels that count on from their neighbour, in order."""
    found: list[re.Match[str]] = []
    start = 0
    while start < len(body):
        end = body.find("\n", start + _CHUNK) + 1 or len(body)
        for label in work.each(_LABEL.finditer(body, start, end), 2):
            indent = body[max(0, label.start() - 200) : label.start()].rstrip(" \t")
            if indent[-1:] in ("", "\n", "\f"):
                found.append(label)
        work.spend((end - start) // 1000)
        start = end
    spans: dict[tuple[int, int], None] = {}
    for above, below in pairwise(work.each(found)):
        if int(below[1]) == int(above[1]) + 1 and below.start() - above.end() >= SHORTEST_PAGE:
            spans[above.span()] = spans[below.span()] = None
    return list(spans) if len(spans) >= FEWEST_LABELS else []


def set_aside_labels(pages: Sequence[Page], labels: Sequence[tuple[int, int]], work: Work) -> None:
    """Those that no other rule took."""
    for start, end in work.each(labels, 3):
        page = pages[bisect_right(pages, start, key=lambda page: page.starts[0]) - 1]
        index = bisect_right(page.starts, start) - 1
        if not page.lines[index].isspace():
            page.set_aside(index, end - start, PAGE_NUMBER)
