"""Cross-references that stayed as they were while what they named was renumbered or removed."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ..grammar.labels import head_of, is_void
from ..grammar.references import Reference, references_in
from ..work import Work
from .provisions import Provision, Provisions
from .renumbering import Fates


class Stale(NamedTuple):
    passage: int  # the index, in the after version, of the passage that holds the reference
    reference: Reference
    old: Provision
    new: Provision | None  # None if it was removed
    change_id: str | None
    usurper: Provision | None  # what the reference names now


def stale_references(fates: Fates, work: Work) -> Iterator[Stale]:
    if all(_stands(fates, old) for old in fates.before.by_index.values()):
        return  # Most pairs, which so need no search for references.
    seen: set[tuple[int, int]] = set()
    for i, j in work.each(sorted(fates.links, key=lambda link: link[1]), 20):
        news = _references(fates.after, j)
        olds = {reference[2:] for reference in _references(fates.before, i)} if news else ()
        for reference in news:
            is_old = reference[2:] in olds and (j, reference.start) not in seen
            if is_old and not _was_edited(fates, j, reference):
                seen.add((j, reference.start))
                yield from _check(fates, reference, i, j)


def _check(fates: Fates, reference: Reference, i: int, j: int) -> Iterator[Stale]:
    if not (named := fates.before.named_by(reference, i)):
        return
    old, spelled = named
    new = fates.successor(old)
    if new is None:
        # A passage that lives on without its label may just have been cut differently.
        touch = fates.lineage.before.touches.get(old.first if old.text else old.first + 1)
        causes: list[str | None] = [touch.change_id] if touch else []
    elif _is_repealed(old, new):
        causes, new = [fates.change(old, new)], None
    elif (new.kind, new.path[-spelled:]) != (old.kind, old.path[-spelled:]):
        causes = list(fates.causes(old))
    else:
        return
    if causes:
        usurper = fates.after.named_by(reference, j)
        yield Stale(j, reference, old, new, causes[0], usurper[0] if usurper else None)


def _stands(fates: Fates, old: Provision) -> bool:
    new = fates.successor(old)
    is_named_alike = new is not None and (new.kind, new.path) == (old.kind, old.path)
    return is_named_alike and not _is_repealed(old, new)


def _is_repealed(old: Provision, new: Provision | None) -> bool:
    return bool(new and is_void(new.text) and not is_void(old.text))


def _was_edited(fates: Fates, index: int, reference: Reference) -> bool:
    base = fates.after.texts.cut.starts[index]
    spans = fates.lineage.after.edited.get(index, ())
    return any(a < base + reference.end and base + reference.start < b for a, b in spans)


def _references(provisions: Provisions, index: int) -> list[Reference]:
    text = provisions.texts[index]
    head = head_of(text)
    return list(references_in(text, head.end if head else 0))
