"""Finds the wordings that recur at the top or the bottom of pages."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ...text.normalize import normalize
from ...work import Work
from ..pages import Page
from .wordings import BLANK, GUIDED, LETTERS, Key, has_amount, keys_of

EDGE_LINES = 6
LONGEST_LINE = 200
# A line runs if it is on this many pages close together, or on both pages of two.
FEWEST_PAGES = 3
NEAR_PAGES = 2  # so that odd and even pages may differ
# On this many pages, even a line that reads like body text runs.
STRONG_PAGES = 6
# A line with an amount in it is body text, unless it is a title on nearly every page.
TITLE_SHARE = 0.8
GUIDED_SHARE = 0.3
SHORT_SHAPE = 16  # Enough for a Roman numeral between dashes.


class EdgeLine(NamedTuple):
    row: int
    text: str
    shape: bytes  # its text without digits and blanks
    keys: list[Key]


Edge = list[EdgeLine]  # outermost first
Support = dict[Key, int]  # For each key that runs, the number of pages that have it.


def edges_of(pages: Sequence[Page], work: Work) -> tuple[list[Edge], list[Edge]]:
    """The top of each page, and the bottom of each."""
    tops, bottoms = [], []
    for page in work.each(pages, 30):
        rows = range(len(page.lines))
        tops.append(list(islice(_inward(page, rows), EDGE_LINES)))
        bottoms.append(list(islice(_inward(page, rows[::-1]), EDGE_LINES)))
    _add_keys(tops, work)
    _add_keys(bottoms, work)
    return tops, bottoms


def _inward(page: Page, rows: range) -> Iterator[EdgeLine]:
    for row in rows:
        if row in page.numbered or row in page.named:
            return
        if not (line := page.lines[row]).isspace() and (text := normalize(line[:1000])):
            if len(text) > LONGEST_LINE:
                return
            yield EdgeLine(row, text, _shape(text), [])


def _add_keys(edges: Sequence[Edge], work: Work) -> None:
    """Only to lines that could recur: most are body text, and unlike any other."""
    shapes = Counter(line.shape for line in chain.from_iterable(edges))
    known: dict[str, list[Key]] = {}
    for page, edge in enumerate(work.each(edges, 40)):
        for _, text, shape, keys in edge:
            is_plain = len(shape) >= SHORT_SHAPE and "age" not in text and not text.isupper()
            if shapes[shape] > 1 or not is_plain or len(edges) < STRONG_PAGES:
                if text not in known:
                    known[text] = keys_of(text)
                keys += [(wording, None if n is None else n - page) for wording, n in known[text]]


def support_of(edges: Sequence[Edge], work: Work) -> Support:
    """For the tops of all pages, or for their bottoms."""
    seen: dict[Key, list[int]] = defaultdict(list)
    for page, edge in enumerate(work.each(edges, 10)):
        for key in {key for line in edge for key in line.keys}:
            seen[key].append(page)
    fewest = 2 if sum(map(bool, edges)) <= FEWEST_PAGES else FEWEST_PAGES
    return {
        key: len(pages)
        for key, pages in work.each(seen.items())
        if len(pages) > 1 and _runs(key, pages, fewest, len(edges))
    }


def _runs(key: Key, pages: Sequence[int], fewest: int, page_count: int) -> bool:
    wording = key[0]
    if key == (BLANK, None):  # "Page 1 of 1" opens one attachment after another.
        return True
    if wording == GUIDED:  # A chapter of one page has a head that no other page has.
        return len(pages) >= max(STRONG_PAGES, GUIDED_SHARE * page_count)
    if has_amount(wording):
        return len(pages) >= max(STRONG_PAGES, TITLE_SHARE * page_count)
    if wording[:1].islower() and wording.replace(" ", "").isalpha():  # A piece of a sentence.
        return len(pages) >= STRONG_PAGES
    near = sum(b - a <= NEAR_PAGES for a, b in pairwise(pages))
    if len(pages) == 2 and pages == list(range(min(pages[0], 2), page_count, 2)[:3]):
        return True  # It is on every left page, or on every right one.
    ends = wording.strip("-[]() ")
    return near >= (1 if BLANK in (ends[:1], ends[-1:]) else fewest - 1)


def drop_body_text(
    supports: Sequence[Support], pages: Sequence[Page], sides: Sequence[Sequence[Edge]], work: Work
) -> None:
    """A line whose like is common within pages, as table rows are, is at an edge by chance."""
    shapes = {key: _shape(key[0]) for key in chain(*supports) if LETTERS.search(key[0])}
    wanted = set(shapes.values())
    anywhere: Counter[bytes] = Counter()
    at_edges: Counter[bytes] = Counter()
    for page, *edges in zip(pages, *sides, strict=True) if wanted else ():
        at_edges.update({line.shape for line in chain(*edges)})
        anywhere.update(filter(wanted.__contains__, _shape("\n".join(page.lines)).split()))
        work.spend(5 + len(page.lines) // 4)
    for key, shape in shapes.items():
        if anywhere[shape] > 1.5 * at_edges[shape]:
            for support in supports:
                support.pop(key, None)


def _shape(text: str) -> bytes:
    return text.encode().translate(None, b"0123456789 \t\r\f\0")
