"""Edits of how a text is presented, and not of what it says."""

from __future__ import annotations

from ..grammar.cells import cell_spans, without_bars
from ..grammar.duties import states_rule
from ..grammar.labels import BULLETS, bullet_end
from ..grammar.notes import RAISED
from ..grammar.quantity_words import mentions_quantity
from ..model.regions import Region
from ..model.structure import CONTENTS, MARK, METADATA, TABLE, Block
from ..model.versions import Excerpt
from ..text.normalize import fold
from ..text.raw import LONGEST_GAP, lazy, look_back

# After an amount, a year, a word or a sentence, but not in m² or 10³.
_NOTE_MARK = lazy(
    rf"(?:[$€£]\d[\d.,]*+|\d{{3}}|[^\W\d_{RAISED}]{{3}}|[.,;:)”\"%])([{RAISED}]++(?:,[{RAISED}]++)*)"
)
_TELLING_BULLETS = {"+", "-"}, {"+", "–"}, {"□", "■"}, {"○", "●"}
_LEADER = lazy(r"\.{5,}")
_ANY_RAISED = lazy(f"[{RAISED}]")


def content_of(excerpt: Excerpt) -> str:
    """With blanks for what only presents it, so that no mark sticks to a word or a figure."""
    text, origin, blocks = excerpt
    end = origin + len(text)
    spans = [
        (max(block.start - origin, 0), min(block.end, end) - origin)
        for kind in filter(blocks.of, (MARK, METADATA, CONTENTS))
        for block in blocks.overlapping(kind, origin, end)
        if not _is_operative(block, excerpt)
    ]
    if not text.isascii() and _ANY_RAISED().search(text):
        spans += [mark.span(1) for mark in _NOTE_MARK().finditer(text)]
    if not spans:
        return text
    characters = list(text)
    for start, stop in spans:
        characters[start:stop] = " " * (stop - start)
    return "".join(characters)


def _is_operative(block: Block, excerpt: Excerpt) -> bool:
    """A side note that states money, a period or a rule is really a column of the text."""
    if block.attributes.get("role") != "side_note":
        return False
    text = excerpt.text[max(block.start - excerpt.start, 0) : block.end - excerpt.start]
    return mentions_quantity(text) or states_rule(text)


def contents_of(old: Excerpt, new: Excerpt) -> tuple[str, str]:
    """Where the same text is set in other cells or in none, the bars between them say nothing."""
    texts = content_of(old), content_of(new)
    is_row = old.blocks.at(TABLE, old.start) or new.blocks.at(TABLE, new.start)
    if not is_row or len(cell_spans(texts[0])) == len(cell_spans(texts[1])):
        return texts
    return without_bars(texts[0]), without_bars(texts[1])


def clause_numbers(old: Excerpt, new: Excerpt, edit: Region) -> str:
    """Both labels, if an edit is within one that a reader calls a clause's number."""
    labels = []
    for (text, origin, blocks), start, end in ((old, *edit[:2]), (new, *edit[2:])):
        marks = blocks.overlapping(MARK, origin + start, origin + end)
        own = [mark for mark in marks if mark.attributes.get("role") == "clause_number"]
        if not own:
            return ""
        labels.append(text[max(own[0].start - origin, 0) : own[-1].end - origin])
    return " ".join(labels)


def is_sign_or_tick(old: str, new: str, after: Excerpt, start: int) -> bool:
    """A sign in a formula and a box to tick look like bullets, but no reader names them so."""
    return {old, new} in _TELLING_BULLETS and not after.blocks.at(MARK, after.start + start)


def replaces_bullet(before: str, after: str, edit: Region) -> bool:
    """Word's hollow bullet prints as an o, which is a bullet only in another's place."""
    marks = before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end]
    return "o" in marks and any(mark != "" and mark in BULLETS for mark in marks)


def printed(text: str, start: int, end: int) -> list[str]:
    """A span's words without a bullet, a leader's length, or two single quotes for a double."""
    if start < end and not text[start].isalnum():
        line = look_back(text, start, LONGEST_GAP).rpartition("\n")[2]
        start = start if line.strip() else bullet_end(text, start) or start
    span = fold(text[start:end]).replace("''", '"')
    return (_LEADER().sub("....", span) if "....." in span else span).split()
