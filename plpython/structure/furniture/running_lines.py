"""Finds running heads and feet, page numbers and printers' stamps at the edges of pages."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import NamedTuple

from ...model.structure import FURNITURE, Block
from ...text.normalize import normalize
from ...work import Work
from ..pages import PAGE_NUMBER, PRINTER_STAMP, RUNNING_FOOT, RUNNING_HEAD, Page
from .wordings import BLANK, FIGURE, LETTERS, LONGEST_LINE, Key, keys_of, without_label

EDGE_LINES = 6
# A line runs if it is on this many pages close together, or on both pages of two.
FEWEST_PAGES = 3
NEAR_PAGES = 2  # so that odd and even pages may differ
# Past a line that does not run, only a line on this many pages is still taken for furniture.
STRONG_PAGES = 6
# A line with an amount in it is body text, unless it is a title on nearly every page.
TITLE_SHARE = 0.8
SHORT_SHAPE = 16  # Enough for a Roman numeral between dashes.

_STAMP = re.compile(r".* on \w+ with [A-Z$_]+\w*$|.*\bJkt [0-9]+ .*\bFrm [0-9]+")


class _EdgeLine(NamedTuple):
    row: int
    text: str
    shape: bytes
    keys: list[Key]


def set_aside_running_lines(pages: Sequence[Page], work: Work) -> list[Block]:
    """Returns the first occurrence of each wording."""
    edges = [_edges(page, work) for page in pages]
    _add_keys(edges, work)
    printed_pages = sum(any(edge) for edge in edges)
    support = _support(edges, 2 if printed_pages <= FEWEST_PAGES else FEWEST_PAGES, work)
    _drop_body_text(support, pages, edges, work)
    firsts: dict[str, Block] = {}
    for page, (top, bottom) in zip(pages, edges, strict=True):
        work.spend(20)
        for edge, side_rule in ((top, RUNNING_HEAD), (bottom, RUNNING_FOOT)):
            for line, wording in _peel(edge, support, side_rule):
                if page.lines[line.row].isspace():  # On a short page the edges overlap.
                    continue
                rule = _rule(line.text, wording, side_rule)
                raw = page.lines[line.row].strip()
                page.set_aside(line.row, len(raw), rule)
                if rule == side_rule and wording not in firsts:
                    firsts[wording] = Block(
                        *page.furniture[-1][:2], FURNITURE, {"text": raw, "wording": wording}
                    )
    return sorted(firsts.values())


def _edges(page: Page, work: Work) -> list[list[_EdgeLine]]:
    """The lines at the top and at the bottom, outermost first."""
    work.spend(30)
    indexes = range(len(page.lines))
    return [list(islice(_inward(page, way), EDGE_LINES)) for way in (indexes, indexes[::-1])]


def _inward(page: Page, indexes: range) -> Iterator[_EdgeLine]:
    for index in indexes:
        if index in page.numbered:
            return
        if text := normalize(page.lines[index][: 5 * LONGEST_LINE]):
            if len(text) > LONGEST_LINE:
                return
            yield _EdgeLine(index, text, _shape(text), [])


def _add_keys(edges: Sequence[list[list[_EdgeLine]]], work: Work) -> None:
    """Only to lines that could recur: most are body text, and unlike any other."""
    shapes = Counter(line.shape for sides in work.each(edges, 3) for edge in sides for line in edge)
    known: dict[str, list[Key]] = {}
    for page, sides in enumerate(work.each(edges, 30)):
        for _, text, shape, keys in chain(*sides):
            if shapes[shape] > 1 or len(shape) < SHORT_SHAPE or "age" in text or text.isupper():
                if text not in known:
                    known[text] = keys_of(text)
                keys += [(wording, None if n is None else n - page) for wording, n in known[text]]


def _support(
    edges: Sequence[list[list[_EdgeLine]]], fewest: int, work: Work
) -> dict[tuple[int, Key], int]:
    """For each key that runs along the top or the bottom, the number of pages that have it."""
    seen: dict[tuple[int, Key], list[int]] = defaultdict(list)
    for number, sides in enumerate(edges):
        work.spend(10)
        for rule, edge in zip((RUNNING_HEAD, RUNNING_FOOT), sides, strict=True):
            for key in {key for line in edge for key in line.keys}:
                seen[rule, key].append(number)
    support = {}
    for place, numbers in work.each(seen.items()):
        wording, _ = key = place[1]
        if key == (BLANK, None) or (
            len(numbers) > 1 and _runs(wording, numbers, fewest, len(edges))
        ):
            support[place] = len(numbers)
    return support


def _runs(wording: str, pages: Sequence[int], fewest: int, page_count: int) -> bool:
    if FIGURE.search(wording):
        return len(pages) >= max(STRONG_PAGES, TITLE_SHARE * page_count)
    if wording[:1].islower() and wording.replace(" ", "").isalpha():  # A piece of a sentence.
        return len(pages) >= STRONG_PAGES
    near = sum(b - a <= NEAR_PAGES for a, b in pairwise(pages))
    ends = wording.strip("-[]() ")
    return near >= (1 if BLANK in (ends[:1], ends[-1:]) else fewest - 1)


def _drop_body_text(
    support: dict[tuple[int, Key], int],
    pages: Sequence[Page],
    edges: Sequence[list[list[_EdgeLine]]],
    work: Work,
) -> None:
    """A line whose like is common within pages, as table rows are, is at an edge by chance."""
    shapes = {place: _shape(place[1][0]) for place in support if LETTERS.search(place[1][0])}
    wanted = set(shapes.values())
    anywhere: Counter[bytes] = Counter()
    at_edges: Counter[bytes] = Counter()
    for page, sides in zip(pages, edges, strict=True) if wanted else ():
        lines = [line for edge in sides for line in edge if line.keys]
        at_edges.update({_shape(without_label(line.text)) for line in lines})
        anywhere.update(filter(wanted.__contains__, map(_shape, work.each(page.lines))))
    for place, shape in shapes.items():
        if anywhere[shape] > 1.5 * at_edges[shape]:
            del support[place]


def _shape(text: str) -> bytes:
    return text.encode().translate(None, b"0123456789 \t\r\n\f\0")


def _peel(
    edge: Sequence[_EdgeLine], support: dict[tuple[int, Key], int], side_rule: int
) -> Iterator[tuple[_EdgeLine, str]]:
    skipped = 0
    for line in edge:
        if not line.keys and not _is_stamp(line.text):
            skipped += 1
            continue
        key = max(
            line.keys,
            key=lambda key: (support.get((side_rule, key), 0), key[0]),
            default=("", None),
        )
        pages, wording = support.get((side_rule, key), 0), key[0]
        if 0 < pages < STRONG_PAGES and key[1] is not None and _is_among_its_like(line, edge):
            pages = 0
        is_distinct = wording == BLANK or (pages >= STRONG_PAGES and len(wording) >= 12)
        if _is_stamp(line.text) or (pages and (not skipped or (skipped == 1 and is_distinct))):
            yield line, wording
        else:
            skipped += 1


def _is_among_its_like(line: _EdgeLine, edge: Sequence[_EdgeLine]) -> bool:
    """In a column of figures, one may count on from the page before by chance."""
    return sum(other.shape.strip(b".,") == line.shape.strip(b".,") for other in edge) > 2


def _is_stamp(text: str) -> bool:
    return text.startswith("VerDate ") or (
        (" with " in text or "Jkt " in text) and bool(_STAMP.match(text))
    )


def _rule(text: str, wording: str, side_rule: int) -> int:
    if _is_stamp(text):
        return PRINTER_STAMP
    return side_rule if LETTERS.search(wording) else PAGE_NUMBER
