"""Reduces clauses and changes to integers. Keys are stored, so their forms never change."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import count
from operator import attrgetter
from typing import NamedTuple

from ..model.changes import Change
from ..text.normalize import normalize
from ..work import Work
from .clauses import clause, key_of

_BEFORE = attrgetter("before_start", "before_end", "category")
_AFTER = attrgetter("after_start", "after_end", "category")

Clauses = tuple[Sequence[int], Sequence[int]]  # a version's starts and value ids


class Digest(NamedTuple):
    """A pair's row in redline_private.digests."""

    edit_keys: list[int]
    edit_values: list[int]
    touched_values: list[int]
    touched_ordinals: list[int]
    section_keys: list[int]
    section_ordinals: list[int]
    section_counts: list[int]


def passage_keys(text: str) -> list[int]:
    """The keys under which documents may hold this text: whole, or a passage at a time."""
    from ..structure.cutting import cut  # A diff need not compile it.

    cutting = cut(text, (), Work())
    passages = [clause(*cutting.passage(index)) for index in range(len(cutting.raw_hashes))]
    return sorted(set(map(key_of, [clause(text), *passages])))


def digest(changes: Sequence[Change], before: Clauses, after: Clauses, work: Work) -> Digest:
    firsts: dict[tuple[str, str], int] = {}  # A table makes the same edit thousands of times.
    edits: dict[int, int] = {}
    for ordinal, change in enumerate(work.each(changes, 5), 1):
        if change.kind in ("added", "removed"):
            text = clause(change.before_text or change.after_text or "")
            key = key_of(f"\0{text}" if change.kind == "added" else f"{text}\0")
            edits.setdefault(key, ordinal << 32)
        for number, edit in enumerate(change.edits, ordinal << 32 | 1):
            if firsts.setdefault(words := (edit.removed, edit.inserted), number) == number:
                edits.setdefault(_edit_key(*words), number)

    values: list[int] = []
    ordinals: list[int] = []
    for sign, (starts, value_ids), span_of in ((-1, before, _BEFORE), (1, after, _AFTER)):
        for ordinal, (start, end, category) in enumerate(work.each(map(span_of, changes)), 1):
            # Furniture lies within a passage, but is no part of the clause.
            if start is not None and category != "furniture":
                first = bisect_right(starts, start) - 1
                if end <= starts[first + 1]:
                    values.append(value_ids[first])
                    ordinals.append(sign * ordinal)
                else:
                    values += set(value_ids[first : bisect_left(starts, end)])
                    ordinals += [sign * ordinal] * (len(values) - len(ordinals))

    sections = [change.section for change in changes]
    counts, lasts = Counter(sections), dict(zip(sections, count(1)))
    return Digest(
        *(list(edits), list(edits.values()), values, ordinals),
        *([key_of(section or "") for section in lasts], list(lasts.values())),
        [counts[section] for section in lasts],
    )


def _edit_key(removed: str, inserted: str) -> int:
    if not (removed.isascii() and removed.isalnum()):  # Most edits are of one plain word.
        removed = normalize(removed)
    if not (inserted.isascii() and inserted.isalnum()):
        inserted = normalize(inserted)
    # No clause holds a NUL, so no edit has a clause's key.
    return key_of(f"{removed}\0{inserted}")
