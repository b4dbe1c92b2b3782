"""The rows of redline.renumberings and redline.stale_references for one pair."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from ..history import stale
from ..history.provisions import Provision
from ..history.renumbering import Fates
from ..model.versions import Cut
from ..text.normalize import normalize
from .database import Database
from .lineages import lineage

_OPENING = 80
_CONTEXT = 120


def renumberings(
    plpy: Any, tenant: str, pair_id: int, before: int, after: int
) -> Iterator[tuple[object, ...]]:
    db = Database(plpy)
    found = lineage(db, tenant, pair_id, before, after)
    old_starts, layout = found.before.texts.cut.starts, found.after.texts.cut
    for old, new, change_id in Fates(found, db.work()).renumbered():
        start = layout.starts[new.first]
        yield (
            *(old.label, new.label, old.citation, new.citation, _opening(new), change_id),
            *(old_starts[old.first], start, *_place(layout, start)),
        )


def stale_references(
    plpy: Any, tenant: str, pair_id: int, before: int, after: int
) -> Iterator[tuple[object, ...]]:
    db = Database(plpy)
    found = lineage(db, tenant, pair_id, before, after)
    texts = found.after.texts
    references = stale.stale_references(Fates(found, db.work()), db.work())
    for index, (start, end, *_), old, new, change_id, usurper in references:
        text, base = texts[index], texts.cut.starts[index]
        yield (
            *(normalize(text[start:end]), "renumbered" if new else "removed"),
            *(old.citation, new.citation if new else None, _opening(old)),
            *(_opening(usurper) if usurper else None, change_id),
            *(base + start, base + end, *_place(texts.cut, base + start)),
            normalize(text[max(start - _CONTEXT, 0) : end + _CONTEXT]),
        )


def _opening(provision: Provision) -> str:
    text = provision.text
    return text if len(text) <= _OPENING else text[:_OPENING].rsplit(" ", 1)[0] + "…"


def _place(layout: Cut, offset: int) -> tuple[int, str | None]:
    return bisect_right(layout.page_starts, offset) + 1, layout.outline.section_at(offset)
