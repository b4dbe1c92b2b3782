"""Checks what a caller says about a body, in the options `structure` and `headings`."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from itertools import pairwise
from operator import itemgetter
from typing import Any

from ..model.structure import (
    BLOCK_KINDS,
    HEADER_ROW,
    HEADING,
    ROW,
    STRUCTURE_FORMAT,
    Block,
    Blocks,
    Structure,
)
from ..work import Work
from .database import Database

LOWEST_LEVEL = 9

_KEYS = {"format", "blocks", "markup", "anchors"}  # Anchors can be had again from the file.
_HINT = (
    f'Pass {{"format": {STRUCTURE_FORMAT}, "blocks": [[start, end, kind, {{attributes}}], ...],'
    ' "markup": [[start, end, attribute, value], ...]}. Offsets count code points from 0.'
)
_LINE = re.compile(r"\s*+[^\n\r\f]*")


class _InvalidError(Exception):
    pass


def _is_count(value: object) -> bool:
    return type(value) is int and value >= 1


def _are_cells(cells: Any, size: int) -> bool:
    if not isinstance(cells, list) or not all(_has_types(cell, int, int) for cell in cells):
        return False
    return all(a <= b for a, b in pairwise([0, *(edge for cell in cells for edge in cell), size]))


def _are_spans(spans: Any, size: int) -> bool:
    return isinstance(spans, list) and all(type(span) is int and span >= 0 for span in spans)


# Each is given the value and the block's length. Other attributes are stored as they come.
_ATTRIBUTES: dict[str, tuple[Callable[[Any, int], bool], str]] = {
    "level": (lambda v, _: _is_count(v) and v <= LOWEST_LEVEL, f"from 1 to {LOWEST_LEVEL}"),
    "label": (lambda v, _: v is None or isinstance(v, str), "a string"),
    "role": (lambda v, _: isinstance(v, str), "a string"),
    "text": (lambda v, _: isinstance(v, str), "a string"),
    "section": (lambda v, _: _is_count(v), "a whole number from 1"),
    "cells": (_are_cells, "[start, end] pairs, in order and within the row"),
    "spans": (_are_spans, "an array of counts"),
}


def given_structure(db: Database, body: str, options: dict[str, Any], work: Work) -> Structure:
    option = options.pop("structure", {"format": STRUCTURE_FORMAT})
    try:
        blocks, markup = _checked(option, len(body), work)
    except _InvalidError as error:
        db.fail("RL002", f'option "structure" {error}', _HINT)
    named = Blocks(blocks)
    shorthand = (heading_block(body, *heading) for heading in options.get("headings", ()))
    headings = {
        block.end: block
        for block in shorthand
        if block.start < block.end and not named.overlapping(HEADING, block.start, block.end)
    }
    return Structure([*blocks, *headings.values()], markup)


def heading_block(body: str, offset: int, level: int) -> Block:
    """From an offset to the end of its line."""
    line = _LINE.match(body, min(offset, len(body)))
    assert line
    return Block(line.end() - len(line[0].lstrip()), line.end(), HEADING, {"level": level})


def _checked(option: dict[str, Any], length: int, work: Work) -> Structure:
    if option.get("format") != STRUCTURE_FORMAT:
        raise _InvalidError(f"has format {_shown(option.get('format'))}, which is not known here")
    if unknown := option.keys() - _KEYS:
        raise _InvalidError(f"has the unknown key {_shown(min(unknown))}")
    for name in ("blocks", "markup"):
        if not isinstance(option.get(name), list | None):
            raise _InvalidError(f'needs an array as "{name}"')
    for item in work.each(option.get("markup") or (), 2):
        _check_span("markup", item, _has_types(item, int, int, str, str), length)
    for item in work.each(option.get("blocks") or (), 4):
        is_formed = _has_types(item, int, int, str, dict) or _has_types(item, int, int, str)
        _check_span("a block", item, is_formed, length)
        _check_block(Block(*item))
    structure = Structure.from_option(option)
    last: dict[str, Block] = {}
    for block in sorted(structure.blocks, key=itemgetter(0, 1)):
        family = ROW if block.kind == HEADER_ROW else block.kind
        if family in last and block.start < last[family].end:
            raise _InvalidError(f"has blocks that overlap: {_shown([last[family][:3], block[:3]])}")
        last[family] = block
    return structure


def _check_span(what: str, item: Any, is_formed: bool, length: int) -> None:
    if not is_formed:
        raise _InvalidError(f"has {what} of the wrong form: {_shown(item)}")
    if not 0 <= item[0] <= item[1] <= length:
        raise _InvalidError(f"has {what} outside the body's {length} characters: {_shown(item)}")


def _check_block(block: Block) -> None:
    if block.kind not in BLOCK_KINDS:
        kinds = ", ".join(sorted(BLOCK_KINDS))
        raise _InvalidError(f"has the unknown kind {_shown(block.kind)}, not one of {kinds}")
    attributes = {"level": None, **block.attributes} if block.kind == HEADING else block.attributes
    for name, value in attributes.items():
        if name in _ATTRIBUTES and not _ATTRIBUTES[name][0](value, block.end - block.start):
            wanted = _ATTRIBUTES[name][1]
            raise _InvalidError(f'has a block whose "{name}" must be {wanted}: {_shown(block)}')


def _has_types(item: object, *types: type) -> bool:
    return isinstance(item, list) and tuple(map(type, item)) == types


def _shown(value: object) -> str:
    return json.dumps(value)[:120]
