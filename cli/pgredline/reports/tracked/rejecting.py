"""Rejects the tracked changes that were just written, and says what that does not give back."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pgredline.engine.model.structure import FURNITURE, MARK
from pgredline.readers import word
from pgredline.readers.model import Extract, ReadOptions, Source
from pgredline.reports.model import Notice
from pgredline.reports.tracked.package import WordFile
from pgredline.reports.tracked.settling import settle
from pgredline.reports.tracked.sides import blanked
from pgredline.reports.typesetting import one_line, shorten

_NO_LETTER = re.compile(r"[\W_]+")
_LONGEST_QUOTE = 80
_KINDS = {MARK: "automatic numbers", FURNITURE: "running heads and feet"}


def not_restored(before: Extract, redline: bytes, parts: word.Parts) -> Iterator[Notice]:
    """It alters the redline's parsed parts. Only letters and digits count, in either case."""
    for root in WordFile(redline, parts).stories():
        settle(root, accept=False)
    rejected = word.read(Source(redline, "The redline", ReadOptions()), parts)
    lacking = [name for kind, name in _KINDS.items() if _of(before, kind) != _of(rejected, kind)]
    if (quote := _first_difference(_words(before), _words(rejected))) is not None:
        lacking.insert(0, f"words (first at “{shorten(one_line(quote), _LONGEST_QUOTE)}”)")
    if lacking:
        text = f"Rejecting every change does not give back all the earlier {' or '.join(lacking)}."
        yield Notice("NOT RESTORED", text)


def _letters(text: str) -> str:
    return _NO_LETTER.sub("", text).casefold()


def _of(extract: Extract, kind: str) -> str:
    blocks = (block for block in extract.structure.blocks if block.kind == kind)
    return _letters("".join(extract.text[block.start : block.end] for block in blocks))


def _words(extract: Extract) -> str:
    return blanked(extract.text, (b[:2] for b in extract.structure.blocks if b.kind in _KINDS))


def _first_difference(before: str, rejected: str) -> str | None:
    """The line of the earlier text where the two part."""
    letters, at, line = _letters(rejected), 0, ""
    for line in filter(str.strip, before.split("\n")):
        if not letters.startswith(own := _letters(line), at):
            return line
        at += len(own)
    return line if at < len(letters) else None
