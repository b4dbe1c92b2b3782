"""The word-level edits between two texts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from ...align.runs import between
from ...align.sequences import WORDS, match
from ...model.regions import Region
from ...text.normalize import ink
from ...text.tokens import Tokens, read_alike, resolve_hyphens, tokenize
from ...work import Work
from .common_ends import common_head, common_tail, cut_after, cut_before
from .legibility import tidy
from .shifted_numbers import with_numbers_in_place

# Equal text kept on each side of the differences, as room for an edit to slide in.
CONTEXT = 60
SHORT_PHRASE = 60

_ONE_TOKEN = re.compile(r"[A-Za-z][A-Za-z0-9]*+|\$?[0-9]++(?:[.,][0-9]++)*%?").fullmatch


def matching_share(before: str, after: str, edits: list[Region]) -> float:
    """Words that differ only in their capitals match."""
    if not edits:
        return 1.0
    removed = inserted = 0
    for a, b, c, d in edits:
        old, new = before[a:b], after[c:d]
        if old.lower() != new.lower():
            removed += ink(old)
            inserted += ink(new)
    kept = 2 * (ink(before) - removed)
    return round(kept / (kept + removed + inserted), 4)


def word_edits(before: str, after: str, work: Work) -> list[Region]:
    """As spans of the two texts, in order."""
    work.spend(8 + len(before) // 500)
    shorter = min(len(before), len(after))
    head = common_head(before, after, shorter)
    tail = common_tail(before, after, shorter - head)
    if head == len(before) == len(after):
        return []
    start, rest = cut_before(before, head), cut_after(before, after, tail)
    a_end, b_end = len(before) - rest, len(after) - rest
    if _ONE_TOKEN(before, start, a_end) and _ONE_TOKEN(after, start, b_end):
        return [Region(start, a_end, start, b_end)]

    is_replacement = head + tail < shorter
    if is_replacement and max(a_end, b_end) - start <= SHORT_PHRASE:
        edits = _phrase_edits(before[start:a_end], after[start:b_end])
        work.spend(50)
    else:
        start = cut_before(before, max(0, start - CONTEXT))
        rest = cut_after(before, after, max(0, rest - CONTEXT))
        edits = _token_edits(
            before[start : len(before) - rest], after[start : len(after) - rest], work
        )
    return [Region(start + a, start + b, start + c, start + d) for a, b, c, d in edits]


@lru_cache(maxsize=256)
def _phrase_edits(before: str, after: str) -> list[Region]:
    """A date stamp or a renamed term is amended in the same way again and again."""
    return _token_edits(before, after, Work())


def _token_edits(before: str, after: str, work: Work) -> list[Region]:
    a, b = resolve_hyphens([tokenize(before, work), tokenize(after, work)])
    old, new = (Tokens(list(map(str.lower, keys)), starts, ends) for keys, starts, ends in (a, b))
    whole = Region(0, len(a.keys), 0, len(b.keys))
    regions = tidy(old, new, between(match(old.keys, new.keys, WORDS, work), whole), work)
    regions = with_numbers_in_place(old.keys, new.keys, regions)
    edits = []
    for region in _with_capitals(a.keys, b.keys, regions):
        edit = _spans(a, b, region)
        if not _reads_alike(before, after, a, b, region, edit):
            edits.append(edit)
        work.spend(3)
    return edits


def _with_capitals(old: list[str], new: list[str], regions: list[Region]) -> Iterator[Region]:
    """Words align whatever their capitals. Those that differ in them are edits of their own."""
    i = j = 0
    for region in (*regions, None):
        size = (region.old_start if region else len(old)) - i
        if old[i : i + size] != new[j : j + size]:
            # Figures and punctuation between two such words stay in the same edit.
            cased = [at for at in range(size) if old[i + at].upper() != old[i + at].lower()]
            words = [(old[i + at] != new[j + at], at) for at in cased]
            for differs, group in groupby(words, itemgetter(0)):
                places = [at for _, at in group]
                if differs:
                    first, end = places[0], places[-1] + 1
                    yield Region(i + first, i + end, j + first, j + end)
        if region:
            yield region
            i, j = region.old_end, region.new_end


def _spans(a: Tokens, b: Tokens, region: Region) -> Region:
    i, a_end, j, b_end = region
    if i == a_end:
        place = _empty_span(a, i, b, j)
        return Region(place, place, b.starts[j], b.ends[b_end - 1])
    if j == b_end:
        place = _empty_span(b, j, a, i)
        return Region(a.starts[i], a.ends[a_end - 1], place, place)
    return Region(a.starts[i], a.ends[a_end - 1], b.starts[j], b.ends[b_end - 1])


def _empty_span(own: Tokens, at: int, other: Tokens, other_at: int) -> int:
    """Beside the word that the other side's text clings to; else before the next word."""
    clings = other_at > 0 and other.ends[other_at - 1] == other.starts[other_at]
    if at and (clings or at == len(own.keys) or own.ends[at - 1] == own.starts[at]):
        return own.ends[at - 1]
    return own.starts[at] if own.keys else 0


def _reads_alike(
    before: str, after: str, a: Tokens, b: Tokens, region: Region, edit: Region
) -> bool:
    old, new = a.keys[region.old_start : region.old_end], b.keys[region.new_start : region.new_end]
    if "".join(old).replace("-", "") != "".join(new).replace("-", ""):
        return False
    return read_alike(before[edit.old_start : edit.old_end], after[edit.new_start : edit.new_end])
