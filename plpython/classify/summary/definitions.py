"""The defined terms whose definitions changed."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator

from ...grammar.definitions import Definition, definitions_in, may_define
from ...grammar.labels import head_of
from ...model.changes import Change, Edit
from ...model.structure import TABLE
from ...model.summary import DefinitionChange
from ...model.versions import Version
from ...text.normalize import mask
from ...text.unwrap import words
from ...work import Work
from ..categories import MINOR
from ..quoting import new_span, new_text, old_text
from .folds import Folding

# A definition's items reach this many passages past it.
MOST_ITEMS = 40
_SHIFT = 8  # characters, as by a longer label


def definition_changes(
    folding: Folding, before: Version, after: Version, work: Work
) -> list[DefinitionChange]:
    found: dict[str, tuple[Definition, str, int, int]] = {}
    place = 0  # in the new version
    for index, change in work.each(folding.substantial, 4):
        place = change.after_start or place
        if not (
            may_define(new_text(change)) or may_define(old_text(change)) or _in_glossary(change)
        ):
            continue
        for definition, kind in _changed(change, before, after):
            name = definition.term.casefold()
            if name not in found:
                found[name] = definition, kind, index + 1, place
            elif {found[name][1], kind} == {"new", "dropped"}:  # in different places
                where = (index + 1, place) if kind == "new" else found[name][2:]
                found[name] = definition, "amended", *where
    if not found:
        return []
    from .term_uses import TermUses  # Late, because few pairs need it.

    uses = TermUses(after, work)
    return [
        DefinitionChange(definition.term, kind, ordinal, *uses.of(definition, place))
        for definition, kind, ordinal, place in found.values()
    ]


def _changed(change: Change, before: Version, after: Version) -> Iterator[tuple[Definition, str]]:
    olds, news = definitions_in(old_text(change)), definitions_in(new_text(change))
    if not (olds or news):
        if holder := _holder(change, before if change.kind == "removed" else after):
            yield holder, "amended"
        return
    old_terms, new_terms = ({d.term.casefold() for d in side} for side in (olds, news))
    for definition in olds:
        if definition.term.casefold() not in new_terms:
            # Where the term keeps its place, it is defined in words that the grammar lacks.
            head = new_text(change)[: definition.offset + _SHIFT]
            is_kept = not news and definition.term in words(head)
            yield definition, "amended" if is_kept else "dropped"
    yield from ((d, "new") for d in news if d.term.casefold() not in old_terms)
    offsets, lone_terms = [definition.offset for definition in news], old_terms ^ new_terms
    for edit in change.edits if news else ():
        if edit.category in MINOR or (lone_terms and _is_whole_definition(edit, lone_terms)):
            continue
        end = new_span(change, edit)[1]
        at = bisect_right(offsets, end) - 1
        # Before the first defining word, only its own sentence is part of the definition.
        is_part = at >= 0 or ". " not in new_text(change)[end : offsets[0]]
        if is_part and news[max(at, 0)].term.casefold() in old_terms:
            yield news[max(at, 0)], "amended"


def _is_whole_definition(edit: Edit, lone_terms: set[str]) -> bool:
    """One that comes or goes leaves its neighbours in the paragraph as they were."""
    text = edit.removed + edit.inserted
    is_lone = not (edit.removed and edit.inserted) and text.endswith(".")
    return is_lone and any(
        d.term.casefold() in lone_terms and text.find(d.term) <= _SHIFT
        for d in definitions_in(text)[:1]
    )


def _in_glossary(change: Change) -> bool:
    """A numbered definition is a section of its own, titled by its term."""
    section = change.section or ""
    return "defin" in section.lower() or section.endswith("”")


def _holder(change: Change, version: Version) -> Definition | None:
    """In a section of definitions, the one that a passage continues, as an item or a row does."""
    is_removed = change.kind == "removed"
    if not _in_glossary(change) or change.kind == "moved":
        return None
    cut, start = version.cut, (change.before_start if is_removed else change.after_start) or 0
    text, table = old_text(change) if is_removed else new_text(change), cut.blocks.at(TABLE, start)
    if not (table or head_of(text) or text[:1].islower()):
        return None
    index = cut.passage_at(table.start if table else start)
    ids = cut.passage_ids[max(index - (1 if table else MOST_ITEMS), 0) : index]
    passages = version.fetch(set(ids))
    for passage_id in reversed(ids):
        text = mask(*passages[passage_id]).strip()
        if definitions := definitions_in(text):
            return None if text.endswith(".") else definitions[-1]
        if text.endswith(".") and not head_of(text):
            break
    return None
