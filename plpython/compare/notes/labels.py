"""Aligns notes by their words, since one new note gives all that follow another number."""

from __future__ import annotations

from collections.abc import Sequence

from ...align.runs import between
from ...align.sequences import PASSAGES, match
from ...grammar.notes import opening_label
from ...model.regions import Region
from ...model.structure import NOTE
from ...model.versions import Excerpt
from ...text.normalize import normalize
from ..pairing.links import Pairing
from ..side import Side


def note_gaps(pairing: Pairing) -> list[Region]:
    """Notes that differ only in their labels are linked, each pair in a gap of its own."""
    before, after, work = pairing.before, pairing.after, pairing.work
    olds, news = before.notes, after.notes
    if before.values[olds.start :] == after.values[news.start :]:
        return []
    wordings: dict[str, int] = {}
    sides = []
    for side in (before, after):
        side.load([(side.notes.start, side.notes.stop)])
        texts = (_wording(side, index) for index in work.each(side.notes, 10))
        sides.append([wordings.setdefault(text, len(wordings)) for text in texts])
    runs = [(olds[x], news[y], size) for x, y, size in match(sides[0], sides[1], PASSAGES, work)]
    gaps = list(between(runs, Region(olds.start, olds.stop, news.start, news.stop)))
    for first_old, first_new, size in runs:
        for i, j in enumerate(work.each(range(first_new, first_new + size)), first_old):
            if before.values[i] != after.values[j]:
                pairing.add(pairing.candidate(i, j))
                gaps.append(Region(i, i + 1, j, j + 1))
    return sorted(gaps)


def _wording(side: Side, index: int) -> str:
    start, text = side.excerpt(index, index + 1)
    return normalize(text[_label(Excerpt(text, start, side.cut.blocks))[1] :])


def _label(excerpt: Excerpt) -> tuple[str, int]:
    """The label and its end, if the excerpt opens a note."""
    note = excerpt.blocks.at(NOTE, excerpt.start)
    if not note or note.start != excerpt.start or note.attributes.get("continued"):
        return "", 0
    return opening_label(excerpt.text) or ("", 0)


def label_categories(old: Excerpt, new: Excerpt, edits: Sequence[Region]) -> dict[int, str]:
    """By index, the category of each edit that only gives a note another label."""
    (old_label, old_end), (new_label, new_end) = _label(old), _label(new)
    if not (old_label and new_label):
        return {}
    return {
        index: "layout" if old_label == new_label else "renumbering"
        for index, edit in enumerate(edits)
        if edit.old_end <= old_end + (not edit.olds) and edit.new_end <= new_end + (not edit.news)
    }
