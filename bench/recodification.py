"""Pairing against a recodified US Code title, whose revision notes give each section's sources."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.model.changes import Change
from pgredline.engine.work import Work

_SECTION = re.compile(r"^-CITE-\s+\d+ USC (?:Sec\. (\S+))?", re.MULTILINE)
_STATUTE = re.compile(r"^-STATUTE-\s*(\S.*?)\s*(?=^-[A-Za-z0-9]+-\s*$)", re.MULTILINE | re.DOTALL)
_NOTES_TABLE = re.compile(r"HISTORICAL AND REVISION NOTES\s+-{20,}.*?-{20,}(.*?)-{20,}", re.DOTALL)
_SOURCE = re.compile(r"\b\d+:(\d+[a-z]*(?:-\d+)?)")


class Pairs(NamedTuple):
    passages: int  # paired changes in the revised sections' own text
    precision: float  # the share of them that come from a listed source
    sources: int  # listed sources that the before version has
    recall: float  # the share of them that have a paired change


def score(before: str, after: str) -> Pairs:
    """The tables of sources are blanked first, so that the engine cannot read them."""
    olds, news = (list(_SECTION.finditer(text)) for text in (before, after))
    a_starts, b_starts = ([found.start() for found in side] for side in (olds, news))
    known = {found[1] for found in olds}
    listed = {
        (source, news[bisect_right(b_starts, table.start()) - 1][1])
        for table in _NOTES_TABLE.finditer(after)
        for source in _SOURCE.findall(table[1])
        if source in known
    }
    revised = {section for _, section in listed}
    statutes = [statute.span(1) for statute in _STATUTE.finditer(after)]
    blanked = _NOTES_TABLE.sub(lambda table: re.sub(r"\S", " ", table[0]), after)
    found = []
    for change in compare_texts(before, blanked, Work()).changes:
        for old_at, new_at in _kept_places(change, statutes):
            section = news[bisect_right(b_starts, new_at) - 1][1]
            if section in revised:
                found.append((olds[bisect_right(a_starts, old_at) - 1][1], section))
    right = sum(pair in listed for pair in found)
    recall = len(listed.intersection(found)) / len(listed)
    return Pairs(len(found), right / len(found), len(listed), recall)


def _kept_places(change: Change, statutes: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """For each section's own text that a pair overlaps, where its longest kept stretch starts.

    A moved block can run from a section's heading into its notes, so its ends say nothing.
    """
    if change.before_start is None or change.after_start is None or change.after_end is None:
        return
    starts = [(change.before_start, change.after_start)]
    starts += [(edit.before_end, edit.after_end) for edit in change.edits]
    ends = [*(edit.after_start for edit in change.edits), change.after_end]
    for first, last in statutes:
        if first < change.after_end and change.after_start < last:
            size, old_at, new_at = max(
                (min(end, last) - max(new, first), old + max(first - new, 0), max(new, first))
                for (old, new), end in zip(starts, ends, strict=True)
            )
            if size > 0:
                yield old_at, new_at
