"""Finds the runs of rows in text that no reader has named."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import filterfalse, islice, repeat

from ...grammar.cells import BARS, BLANKS, FRAMED, TABS, cell_spans, is_rule
from ...model.structure import CONTENTS, HEADING, PARAGRAPH, ROW, TABLE, Block, Blocks
from ...text.raw import lazy
from ...work import Work
from .aligned import aligned_table, header_lines
from .lines import Lines
from .stacked import listed_tables, stacked_tables

# Between two rows that are set with blanks there may be a group's title or a wrapped label.
MOST_LINES_BETWEEN = 2
LONGEST_LINE_BETWEEN = 60
_CHUNK = 1_000_000

# Rows with bars that follow each other, or that are each a paragraph; or one row of another style.
_ROWS = lazy(r"\|{2,}+|\|(?>(?: ++\|(?![^ ]))*)|r")


def find_rows(flow: str, known: Blocks, work: Work) -> list[Block]:
    """The tables in the text between the known blocks, with those rows that need a block."""
    found: list[Block] = []
    for start, end in _unnamed(flow, known):
        lines = Lines(flow[start:end], start, work)
        found += listed_tables(lines, work)
        free, count = 0, len(lines.texts)
        for first, last, style in [*_runs(lines, work), (count, count, None)]:
            if style in (BLANKS, TABS):
                first -= header_lines(lines, free, first, style)
                if last - first == 1 and not lines.stands_alone(first):
                    continue
            found += stacked_tables(lines, free, first, work)
            if style:
                found += _table(lines, first, last, style, work)
            free = last
    return found


def _unnamed(flow: str, known: Blocks) -> Iterator[tuple[int, int]]:
    """Stretches of whole lines, each short enough to hold in memory as a list."""
    kinds = TABLE, PARAGRAPH, HEADING, CONTENTS
    named = sorted((block.start, block.end) for kind in kinds for block in known.of(kind))
    start = 0
    for end, following in [*named, (len(flow), len(flow))]:
        while (cut := flow.find("\n\n", start + _CHUNK, end)) > 0:
            yield start, cut
            start = cut + 1
        if start < end and not flow[start:end].isspace():
            yield start, end
        start = max(start, following)


def _runs(lines: Lines, work: Work) -> Iterator[tuple[int, int, str]]:
    texts, first, last, current = lines.texts, 0, 0, None
    for rows in work.each(_ROWS().finditer(_looks(lines)), 3):
        index = rows.start()
        style = lines.styles[texts[index]]
        if not (current and _continues(texts[last:index], current, style)):
            if current:
                yield first, _with_tab_rows(lines, last, index, current), current
            first, current = index, style
        last = rows.end()
    if current:
        yield first, _with_tab_rows(lines, last, len(texts), current), current


def _looks(lines: Lines) -> str:
    """A character for each line, as `_ROWS` reads them."""
    if not lines.styles:
        return ""
    looks = {line: "|" if style in (BARS, FRAMED) else "r" for line, style in lines.styles.items()}
    looks |= dict.fromkeys(["", *filter(str.isspace, lines.distinct)], " ")
    return "".join(map(looks.get, lines.texts, repeat(".")))


def _continues(between: list[str], current: str, style: str | None) -> bool:
    if current in (BARS, FRAMED) or style in (BARS, FRAMED):
        # A row of a reader's table looks framed if its first and last cells are empty.
        return style in (BARS, FRAMED) and (not between or all(map(is_rule, between)))
    if current == TABS and all("\t" in line for line in between):
        return True
    texts = filterfalse(is_rule, filter(None, map(str.strip, between)))
    printed = list(islice(texts, MOST_LINES_BETWEEN + 1))
    return len(printed) <= MOST_LINES_BETWEEN and all(
        len(text) <= LONGEST_LINE_BETWEEN and len(cell_spans(text, BLANKS)) == 1 and text[-1] != "."
        for text in printed
    )


def _with_tab_rows(lines: Lines, last: int, limit: int, style: str) -> int:
    """Rows of words have no value to be known by."""
    while style == TABS and last < limit and "\t" in lines.texts[last].strip():
        last += 1
    return last


def _table(lines: Lines, first: int, last: int, style: str, work: Work) -> Iterator[Block]:
    if style == BLANKS:
        yield from aligned_table(lines, first, last, work)
        return
    yield lines.block(first, last, TABLE, {} if style == BARS else {"style": style})
    if style == TABS:
        # A passage loses the tabs that lead it, and white space is not compared.
        for index in work.each(range(first, last)):
            text = lines.texts[index].rstrip()
            if text.startswith("\t") or "\t\t" in text:
                yield lines.block(index, index + 1, ROW, {"cells": cell_spans(text, TABS)})
