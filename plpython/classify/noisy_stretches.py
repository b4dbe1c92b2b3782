"""Finds the stretches that differ by recognition noise, and the edits in them that are noise."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence

from ..model.changes import Change, Edit
from ..model.structure import RECOGNIZED
from ..model.versions import Cut
from ..text.raw import LONGEST_WORD, lazy, look_back
from ..work import Work
from .noise import may_be_noise, reads_alike, shows_noise
from .quoting import new_span, new_text, old_span, old_text

# Text is noisy where this many different signs of noise stand within about two pages.
FEWEST_SIGNS = 3
REACH = 5_000
# With this many in all, a pair is known to hold scans, and one sign marks its surroundings.
SIGNS_OF_A_SCAN = 40
# A longer edit or passage is not put down to noise.
LONGEST_NOISE = 200

_BESIDE = 3  # changes

_EXAMINED = ("figure", "obligation", "reference", "wording", "punctuation", "spacing")
_REST_OF_WORD = lazy(rf"\S{{0,{LONGEST_WORD}}}")


def misread(
    changes: Sequence[Change], before: Cut, after: Cut, work: Work
) -> Iterator[tuple[int, list[int]]]:
    places, signs = _places_and_signs(changes, work)
    offsets = sorted(signs.values())
    fewest = 1 if len(offsets) >= SIGNS_OF_A_SCAN else FEWEST_SIGNS
    if len(offsets) < fewest and not (before.blocks.of(RECOGNIZED) or after.blocks.of(RECOGNIZED)):
        return
    for index, change in enumerate(work.each(changes, 10)):
        start, end = places[index], change.after_end or places[index]
        near = bisect_right(offsets, end + REACH) - bisect_left(offsets, start - REACH)
        if near < fewest and not _is_recognized(change, before, after):
            continue
        if change.edits and _is_misread_whole(change):
            yield index, list(range(len(change.edits)))
        elif change.edits:
            edits = work.each(enumerate(change.edits), 1)
            if numbers := [number for number, edit in edits if _is_noise(change, edit)]:
                work.spend(30 * len(numbers))
                yield index, numbers
        elif change.kind != "moved" and change.category in _EXAMINED:
            text = old_text(change) or new_text(change)
            if len(text) <= LONGEST_NOISE and _is_lone_noise(text, changes, index):
                yield index, []


def _is_misread_whole(change: Change) -> bool:
    """Noise can put a row's cells out of step, so that no single edit looks like noise."""
    old, new = old_text(change), new_text(change)
    if change.category not in _EXAMINED or len(new) > 2 * LONGEST_NOISE:
        return False
    is_plain = all(edit.category == "layout" or edit.category in _EXAMINED for edit in change.edits)
    return (
        is_plain and len(change.edits) > 2 and reads_alike(old, new) and old.split() != new.split()
    )


def _is_lone_noise(text: str, changes: Sequence[Change], index: int) -> bool:
    """A passage of specks, or one that the other version has beside it, read too differently."""
    kind, beside = changes[index].kind, changes[max(index - _BESIDE, 0) : index + _BESIDE + 1]
    others = [old_text(c) or new_text(c) for c in beside if not c.edits and c.kind != kind]
    differing = (other for other in others if len(other) <= LONGEST_NOISE and other != text)
    return may_be_noise(text, "") or any(reads_alike(text, other) for other in differing)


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
    if edit.category not in _EXAMINED or max(len(edit.removed), len(edit.inserted)) > LONGEST_NOISE:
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
    readings = []
    for text, start, end in sides:
        back = _word_length(look_back(text, start, LONGEST_WORD)[::-1], 0) if reaches_back else 0
        readings.append(text[start - back : end + (_word_length(text, end) if reaches_on else 0)])
    return may_be_noise(*readings)


def _word_length(text: str, start: int) -> int:
    rest = _REST_OF_WORD().match(text, start)
    return len(rest[0]) if rest else 0
