"""Which changes a report may fold away. Folding hides no money and no duty."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain

from ...grammar.duties import states_rule
from ...grammar.opposites import are_opposites
from ...model.changes import Change, Edit
from ...model.versions import Version
from ...work import Work
from ..categories import MINOR
from ..quoting import edit_words, new_text
from .restylings import Place, Restylings
from .stakes import lead_of, may_stamp, measures, qualifies_quantity

REPEATED = "repeated"
# Text that moved has changed its place, whatever else its edits are.
PRESENTATION = ("layout", "ocr")
# An edit that is made more often than this is shown once, with its count.
MOST_REPEATS_SHOWN = 3

_REPEATABLE = ("wording", "punctuation", "figure")

Words = tuple[str, str]  # removed and inserted


class Folding:
    """A pair's changes, each with why it is folded. Changes are named by index."""

    def __init__(
        self, changes: Sequence[Change], before: Version, after: Version, work: Work
    ) -> None:
        self.changes = changes
        self.folds: list[str | None] = [_minor(change) for change in changes]
        self.stamps: set[int] = set()  # Changes of nothing but a date that changes throughout.
        self.edited = [(i, c) for i, c in enumerate(changes) if c.edits and not self.folds[i]]
        # Those of each edit. A row of a named column never repeats, and is seldom quoted.
        self.words = {
            index: [edit_words(change, edit) for edit in change.edits]
            for index, change in work.each(self.edited, 5)
            if change.edits[0].column_label is None
        }
        self._fold_repeats(Restylings(before, after, work), work)
        # The changes of what a document says: the shown ones and repeats, but no date stamp.
        self.substantial = [
            (index, changes[index])
            for index, fold in enumerate(self.folds)
            if (fold is None or fold == REPEATED) and index not in self.stamps
        ]

    def _fold_repeats(self, restylings: Restylings, work: Work) -> None:
        # Reading what is at stake costs most, so it is left to changes that hold a repeat.
        counts = Counter(chain.from_iterable(work.each(self.words.values())))
        common = {edit for edit, count in counts.items() if count > MOST_REPEATS_SHOWN}
        repeatable = {
            index: [w for w, e in zip(made, change.edits, strict=True) if e.category not in MINOR]
            for index, made in work.each(self.words.items(), 5)
            if not common.isdisjoint(made) and _may_repeat(change := self.changes[index])
        }
        counts = Counter(chain.from_iterable(repeatable.values()))
        foldable = {edit for edit, count in counts.items() if count > MOST_REPEATS_SHOWN}
        for words, places in self._rewordings(repeatable, foldable).items():
            if not restylings.is_one(*words, places):
                foldable.remove(words)
        shown: set[Words] = set()
        for index, made in work.each(repeatable.items(), 2):
            frequent = [edit for edit in made if edit in foldable]
            if len(frequent) == len(made) and self.changes[index].category == "figure":
                self.stamps.add(index)
            if shown.issuperset(made):
                self.folds[index] = REPEATED
            shown.update(frequent)

    def _rewordings(self, indexes: Iterable[int], wanted: set[Words]) -> dict[Words, list[Place]]:
        places: dict[Words, list[Place]] = defaultdict(list)
        for index in indexes:
            change = self.changes[index]
            for words, edit in zip(self.words[index], change.edits, strict=True):
                if edit.category == "wording" and words in wanted and any(words):
                    places[words].append((change, edit))
        return places


def _minor(change: Change) -> str | None:
    categories = PRESENTATION if change.kind == "moved" else MINOR
    return change.category if change.category in categories else None


def _may_repeat(change: Change) -> bool:
    """False if it must be shown however often its edits are made."""
    if change.kind != "modified" or change.category not in _REPEATABLE:
        return False
    if change.category == "figure" and not _changes_only_dates(change):
        return False
    return not any(edit.category not in MINOR and _has_stake(change, edit) for edit in change.edits)


def _has_stake(change: Change, edit: Edit) -> bool:
    return (
        edit.category not in _REPEATABLE
        or edit.column_label is not None
        or are_opposites(edit.removed.lower(), edit.inserted.lower())
        or qualifies_quantity(change, edit)
        or (edit.category == "wording" and measures(change, edit))
        or (edit.category == "figure" and not may_stamp(lead_of(change, edit)))
    )


def _changes_only_dates(change: Change) -> bool:
    """In a passage that states a rule, a date is a deadline and no stamp."""
    kinds = {figure.kind for figure in change.figures}
    return kinds == {"date"} and not states_rule(new_text(change))
