"""Finds the stretches that differ by recognition noise, and the edits in them that are noise."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from ..model.changes import Change, Edit
from ..model.structure import RECOGNIZED
from ..model.versions import Cut
from ..text.raw import LONGEST_WORD, collapse, lazy, look_back
from ..work import Work
from .noise import (
    has_garble,
    is_scribble,
    is_within,
    may_be_noise,
    misreads_brackets,
    reads_alike,
    shows_noise,
)
from .quoting import new_span, new_text, old_span, old_text

# Text is noisy where this many different signs of noise stand within about two pages.
FEWEST_SIGNS = 3
REACH = 5_000
# With this many in all, a pair is known to hold scans, and one sign marks its surroundings.
SIGNS_OF_A_SCAN = 40
# A longer edit or passage is not put down to noise. The blanks that align a table do not count.
LONGEST_NOISE = 200
_WIDEST = 2_000  # with those blanks

_BESIDE = 3  # changes
_MOST_EDITS_BESIDE = 20

_EXAMINED = ("figure", "obligation", "reference", "wording", "punctuation", "spacing")
_REST_OF_WORD = lazy(rf"\S{{0,{LONGEST_WORD}}}")


def misread(
    changes: Sequence[Change], before: Cut, after: Cut, work: Work
) -> Iterator[tuple[int, list[int]]]:
    places, signs = _places_and_signs(changes, work)
    offsets = sorted(signs.values())
    has_scans = len(offsets) >= SIGNS_OF_A_SCAN
    fewest = 1 if has_scans else FEWEST_SIGNS
    if len(offsets) < fewest and not (before.blocks.of(RECOGNIZED) or after.blocks.of(RECOGNIZED)):
        return
    for index, change in enumerate(work.each(changes, 10)):
        start, end = places[index], change.after_end or places[index]
        near = bisect_right(offsets, end + REACH) - bisect_left(offsets, start - REACH)
        is_noisy = near >= fewest or _is_recognized(change, before, after)
        if is_noisy or (has_scans and _looks_scanned(change)):
            work.spend(100 + 50 * len(change.edits))
            yield from _misread_in(changes, index)


def _looks_scanned(change: Change) -> bool:
    removed, inserted = _marked(change)
    is_misread_figure = change.category == "figure" and reads_alike(removed, inserted)
    return is_misread_figure or has_garble(removed) or has_garble(inserted)


def _misread_in(changes: Sequence[Change], index: int) -> Iterator[tuple[int, list[int]]]:
    change, beside = changes[index], changes[max(index - _BESIDE, 0) : index + _BESIDE + 1]
    if change.edits and _is_misread_whole(change):
        yield index, list(range(len(change.edits)))
    elif change.edits:
        numbers = [
            number
            for number, edit in enumerate(change.edits)
            if edit.category in _EXAMINED
            and (_is_noise(change, edit) or _is_displaced(edit.removed, edit.inserted, beside))
        ]
        yield from [(index, numbers)] if numbers else ()
    elif change.kind != "moved" and change.category in _EXAMINED:
        old, new = _texts(change)
        if len(old + new) <= LONGEST_NOISE and (
            may_be_noise(old, new) or _has_twin(beside, change) or _is_displaced(old, new, beside)
        ):
            yield index, []


def _texts(change: Change) -> tuple[str, str]:
    return _unpadded(old_text(change)), _unpadded(new_text(change))


def _unpadded(text: str) -> str:
    return collapse(text) if len(text) <= _WIDEST else text


def _marked(change: Change) -> tuple[str, str]:
    """As much of what it removes and inserts as noise can explain."""
    if not change.edits:
        old, new = _texts(change)
        return old[:LONGEST_NOISE], new[:LONGEST_NOISE]
    edits = change.edits[:_MOST_EDITS_BESIDE]
    removed, inserted = zip(
        *((e.removed[:LONGEST_NOISE], e.inserted[:LONGEST_NOISE]) for e in edits), strict=True
    )
    return " ".join(removed), " ".join(inserted)


def _is_displaced(old: str, new: str, beside: Sequence[Change]) -> bool:
    """Recognition may read a page's lines in another order, and make words of a signature."""
    if (old and new) or len(old + new) > LONGEST_NOISE:
        return False
    others = (_marked(change)[bool(old)] for change in beside)
    return is_scribble(old + new) or is_within(old + new, " ".join(others))


def _is_misread_whole(change: Change) -> bool:
    """Noise can put a row's cells out of step, so that no single edit looks like noise."""
    old, new = _texts(change)
    if change.category not in _EXAMINED or len(new) > 2 * LONGEST_NOISE:
        return False
    is_plain = all(edit.category == "layout" or edit.category in _EXAMINED for edit in change.edits)
    return (
        is_plain and len(change.edits) > 2 and reads_alike(old, new) and old.split() != new.split()
    )


def _has_twin(changes: Sequence[Change], change: Change) -> bool:
    """Whether the other version has the passage beside it, read too differently to be paired."""
    text = "".join(_texts(change))
    others = ("".join(_texts(c)) for c in changes if not c.edits and c.kind != change.kind)
    return any(
        reads_alike(text, other) or (has_garble(text + other) and misreads_brackets(text, other))
        for other in others
        if len(other) <= LONGEST_NOISE and other != text
    )


def _places_and_signs(
    changes: Sequence[Change], work: Work
) -> tuple[list[int], dict[tuple[str, str], int]]:
    """Where in the new version each change stands, and each different sign of noise."""
    places, signs, place = [], {}, 0
    seen: set[tuple[str, str]] = set()
    for change in work.each(changes, 6):
        places.append(place if change.after_start is None else change.after_start)
        place = change.after_end or place
        for edit in change.edits:
            pair = edit.removed, edit.inserted
            if pair not in seen and edit.category in _EXAMINED:
                seen.add(pair)
                if max(map(len, pair)) <= LONGEST_WORD and shows_noise(*pair):
                    signs[pair] = edit.after_start
    return places, signs


def _is_recognized(change: Change, before: Cut, after: Cut) -> bool:
    sides = (before, change.before_start), (after, change.after_start)
    return any(start is not None and cut.blocks.at(RECOGNIZED, start) for cut, start in sides)


def _is_noise(change: Change, edit: Edit) -> bool:
    if max(len(_unpadded(edit.removed)), len(_unpadded(edit.inserted))) > LONGEST_NOISE:
        return False
    if edit.category == "spacing":
        return True
    if edit.category == "reference":  # One clean label for another is shown: (c) for (e).
        return edit.removed.isdigit() != edit.inserted.isdigit() and may_be_noise(
            edit.removed, edit.inserted
        )
    sides = (old_text(change), *old_span(change, edit)), (new_text(change), *new_span(change, edit))
    # An edit that starts or ends within a word is judged with the rest of that word.
    marked = [(text, start, end) for text, start, end in sides if start < end]
    reaches_back = any(text[start - 1 : start].strip() for text, start, _ in marked)
    reaches_on = any(text[end : end + 1].strip() for text, _, end in marked)
    readings, wider = [], []
    for text, start, end in sides:
        lead = look_back(text, start, LONGEST_WORD)
        back = _word_length(lead[::-1], 0) if reaches_back else 0
        readings.append(text[start - back : end + (_word_length(text, end) if reaches_on else 0)])
        # A speck may join it to the word before on one side only.
        wider.append(" ".join(lead.split()[-1:] * (reaches_back and not back) + readings[-1:]))
    if may_be_noise(*readings) or reads_alike(*wider):
        return True
    return misreads_brackets(*readings) and any(has_garble(text) for text, _, _ in sides)


def _word_length(text: str, start: int) -> int:
    rest = _REST_OF_WORD().match(text, start)
    return len(rest[0]) if rest else 0
