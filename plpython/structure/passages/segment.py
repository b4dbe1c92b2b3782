"""Cuts a flow into passages that tile it: paragraphs, list items and table rows."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from operator import add

from ...grammar.cells import MULTILINE
from ...model.structure import CONTENTS, HEADING, NOTE, PARAGRAPH, ROW, TABLE, Blocks
from ...work import Work
from .breaks import opening_lines
from .flow import line_start
from .long_passages import LONGEST_PASSAGE, inner_cuts

_CHUNK = 100_000

_BLANK_LINES = re.compile(r"(\n\s*\n)")
_LINE = re.compile(r"[^\n]*+\s*\n|[^\n]++")
_PARAGRAPH_END = re.compile(r"\n\s*\n(?=[^\S\n]*+\S)")
_NOTHING_MORE = re.compile(r"\s*+\Z")
_LINE_END = re.compile(r"\n(?<!-\n)(?<!-\r\n)(?=[^\S\n]*+\S)")


def passages_of(flow: str, breaks: Iterable[int], known: Blocks, work: Work) -> Iterator[list[str]]:
    """A batch at a time. Passages end at `breaks` and at the edges of the known blocks."""
    batch: list[str] = []
    batch_start = 0
    for start, end, kind in _stretches(flow, breaks, known, work):
        for chunk_start, chunk_end in _chunks(flow, start, end):
            text = flow[chunk_start:chunk_end]
            work.spend(2 + len(text) // 200)
            if kind == TABLE:
                batch += _without_blanks(_LINE.findall(text))
            elif kind == ROW:
                batch.append(text)
            elif kind:
                batch += _bounded(text, work)
            else:
                batch += _inferred(text, work)
            if chunk_end - batch_start >= _CHUNK:
                yield batch
                batch, batch_start = [], chunk_end
    yield batch


def _stretches(
    flow: str, breaks: Iterable[int], known: Blocks, work: Work
) -> Iterator[tuple[int, int, str | None]]:
    """From edge to edge, each with the kind of the block that says how to cut it, if one does."""
    edges = {line_start(flow, offset) for offset in work.each(breaks, 2)}
    kinds: dict[int, str] = {}
    for kind in (CONTENTS, NOTE, PARAGRAPH, HEADING, TABLE, ROW):
        for block in work.each(known.of(kind), 4):
            start, end = line_start(flow, block.start), line_start(flow, block.end)
            edges.update((start, end))
            is_whole = end is not None or _NOTHING_MORE.match(flow, block.end)
            if is_whole and kind not in (CONTENTS, NOTE):
                kinds[start or block.start] = kind
    first = len(flow[:_CHUNK]) - len(flow[:_CHUNK].lstrip())
    inner = sorted(edge for edge in edges if edge and edge > first)
    if opening := [kind for start, kind in kinds.items() if start <= first]:
        kinds[0] = opening[-1]
    for start, end in pairwise([0, *inner, len(flow)]):
        if kinds.get(start) != ROW and (table := known.at(TABLE, start)):
            yield start, end, None if table.attributes.get("style") in MULTILINE else TABLE
        else:
            yield start, end, kinds.get(start)


def _chunks(flow: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _CHUNK:
        target = start + _CHUNK
        found = _PARAGRAPH_END.search(flow, target, min(end, target + 4 * _CHUNK))
        if not (found := found or _LINE_END.search(flow, target, end)):
            break
        yield start, found.end()
        start = found.end()
    if start < end:
        yield start, end


def _paragraphs(text: str) -> list[str]:
    """Each keeps the blank lines after it."""
    parts = _BLANK_LINES.split(text)
    return _without_blanks(list(map(add, parts[::2], [*parts[1::2], ""])))


def _without_blanks(pieces: list[str]) -> list[str]:
    """Blanks at either end of a text join the piece beside them."""
    if len(pieces) > 1 and not pieces[-1].strip():
        pieces[-2:] = [pieces[-2] + pieces[-1]]
    if len(pieces) > 1 and not pieces[0].strip():
        pieces[:2] = [pieces[0] + pieces[1]]
    return pieces


def _inferred(text: str, work: Work) -> Iterable[str]:
    """Each distinct paragraph is cut once."""
    paragraphs = _paragraphs(text)
    work.spend(len(paragraphs) // 2)
    parted = {
        paragraph: found
        for paragraph in set(paragraphs)
        if len(paragraph) > LONGEST_PASSAGE or "\n" in paragraph.rstrip()
        if len(found := _by_lines(paragraph, work)) > 1
    }
    if not parted:
        return paragraphs
    return chain.from_iterable([parted.get(each) or (each,) for each in paragraphs])


def _by_lines(paragraph: str, work: Work) -> list[str]:
    lines = paragraph.split("\n")
    passages = [paragraph]
    if openings := opening_lines(lines, work):
        passages = ["\n".join(lines[a:b]) + "\n" for a, b in pairwise([0, *openings])]
        passages.append("\n".join(lines[openings[-1] :]))
    if len(paragraph) <= LONGEST_PASSAGE:
        return passages
    return [piece for passage in passages for piece in _bounded(passage, work)]


def _bounded(passage: str, work: Work) -> list[str]:
    if len(passage) <= LONGEST_PASSAGE:
        return [passage]
    return [passage[a:b] for a, b in pairwise([0, *inner_cuts(passage, work), len(passage)])]
