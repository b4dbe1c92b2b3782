"""Cuts a body into passages that tile it: paragraphs, list items and table rows."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from operator import add

from ...work import Work
from ..headings.recognition import heading_of
from ..pages import LINE_NUMBER, TRAILING_LINE_NUMBER, Page
from .breaks import breaks_word, ends_sentence, is_double_spaced, passage_starts
from .long_passages import LONGEST_PASSAGE, inner_cuts

_CHUNK = 100_000
_SPACING_SAMPLE = 20_000
# Lines are judged against the widest of this many around them.
_MOST_LINES = 2_000

_BLANK_LINES = re.compile(r"(\n[ \t\r\n]*\n)")
_CHUNK_END = re.compile(r"\S[ \t\r]*+\n(?>\s*\n)(?=\s*+[^a-z])")
_LINE_END = re.compile(r"\n(?<![-\s]\n)(?=\S)|\n(?<=[^-]\r\n)(?=\S)")
_HYPHEN_THEN_BLANK = re.compile(r"-(?<=[a-z]-)\r?\n[ \t\r]*+\n\s*+[a-z]")


def plain_passages(body: str, work: Work) -> Iterator[list[str]]:
    """For text without furniture, a chunk at a time. One-line paragraphs cost no Python loop."""
    start = 0
    while start < len(body):
        target = start + _CHUNK
        found = _CHUNK_END.search(body, target, target + 4 * _CHUNK)
        found = found or _LINE_END.search(body, target)
        end = found.end() if found else len(body)
        yield _chunk_passages(body[start:end], work)
        start = end


def _chunk_passages(chunk: str, work: Work) -> list[str]:
    sample = [line.strip() for line in chunk[:_SPACING_SAMPLE].split("\n", 300)]
    double_spaced = is_double_spaced(sample)
    if double_spaced or _HYPHEN_THEN_BLANK.search(chunk):
        return _split(chunk, double_spaced, work)
    parts = _BLANK_LINES.split(chunk)
    texts = parts[::2]
    blocks = list(map(add, texts, [*parts[1::2], ""]))
    if not blocks[-1].strip() and len(blocks) > 1:
        blocks[-2:] = [blocks[-2] + blocks[-1]]
    if not blocks[0].strip() and len(blocks) > 1:
        blocks[:2] = [blocks[0] + blocks[1]]
    work.spend(len(chunk) // 200 + len(blocks) // 2)
    pieces = {
        block: found
        for block in set(blocks)
        if len(block) > LONGEST_PASSAGE or "\n" in (text := block.strip()) or "\r" in text
        if len(found := _split(block, False, work)) > 1
    }
    if not pieces:
        return blocks
    return list(chain.from_iterable(pieces.get(block) or (block,) for block in blocks))


def _split(text: str, double_spaced: bool, work: Work) -> list[str]:
    page = Page(text.splitlines(keepends=True), 0)
    cuts = [0, *_line_cuts([(page, double_spaced)], work), len(text)]
    pieces = [text[start:end] for start, end in pairwise(cuts)]
    if len(text) <= LONGEST_PASSAGE:
        return pieces
    return [piece[start:end] for piece in pieces for start, end in _spans(piece, work)]


def _spans(text: str, work: Work) -> Iterator[tuple[int, int]]:
    cuts = inner_cuts(text, work) if len(text) > LONGEST_PASSAGE else ()
    return pairwise([0, *cuts, len(text)])


def paged_passages(pages: Sequence[Page], work: Work) -> Iterator[tuple[int, str, list[int]]]:
    """Each passage's start, blanked text and furniture, once that has been set aside."""
    spaced = [
        (page, is_double_spaced([line.strip() for line in page.lines[:300]])) for page in pages
    ]
    blanked = "".join(["".join(page.lines) for page in pages])
    furniture = [span for page in pages for span in sorted(page.furniture)]
    taken = 0
    for first, last in pairwise(chain([0], _line_cuts(spaced, work), [len(blanked)])):
        for start, end in _spans(blanked[first:last], work):
            start, end = first + start, first + end
            stop = bisect_left(furniture, (end,), taken)
            ignored = [
                n for a, b, rule in furniture[taken:stop] for n in (a - start, b - start, rule)
            ]
            taken = stop
            yield start, blanked[start:end], ignored


def _line_cuts(pages: Sequence[tuple[Page, bool]], work: Work) -> Iterator[int]:
    """The offset of each line that starts a passage, except the first."""
    for number, (starts, lines) in enumerate(_paragraphs(pages, work)):
        if number:
            yield starts[0]
        if len(lines) > 1:
            yield from (starts[index] for index in passage_starts(lines, work))


def _paragraphs(
    pages: Sequence[tuple[Page, bool]], work: Work
) -> Iterator[tuple[list[int], list[str]]]:
    """Runs of printed lines. One continues across a page break unless a sentence ends there."""
    starts: list[int] = []
    lines: list[str] = []
    for page, double_spaced in pages:
        blanks, is_first_line, own_number = 0, True, None
        for index, line in enumerate(page.lines):
            if line.isspace():
                rule = page.numbered.get(index)
                is_alone = rule == TRAILING_LINE_NUMBER or (
                    rule == LINE_NUMBER and _leads(page, index)
                )
                blanks += not is_alone
                own_number = index if is_alone and rule == LINE_NUMBER else None
                continue
            if lines and (is_first_line or blanks > double_spaced or len(lines) >= _MOST_LINES):
                above = lines[-1].strip()
                is_over = not is_first_line or ends_sentence(above) or _is_heading(page, index)
                if is_over and not breaks_word(above, line.lstrip()):
                    work.spend(3 * len(lines))
                    yield starts, lines
                    starts, lines = [], []
            starts.append(page.starts[index if own_number is None else own_number])
            lines.append(line)
            blanks, is_first_line, own_number = 0, False, None
    if lines:
        yield starts, lines


def _is_heading(page: Page, index: int) -> bool:
    stands_alone = index + 1 == len(page.lines) or page.lines[index + 1].isspace()
    return stands_alone and heading_of(page.lines[index]) is not None


def _leads(page: Page, index: int) -> bool:
    """Whether a number alone on its line belongs to the text on the next."""
    following = index + 1
    return (
        following < len(page.lines)
        and following not in page.numbered
        and not page.lines[following].isspace()
    )
