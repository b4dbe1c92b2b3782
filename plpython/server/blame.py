"""Blame and a provision's history, along a document's consecutive pairs."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from ..history import blame as engine
from ..history.lineage import Lineage
from ..history.recutting import Recutting
from ..history.texts import Texts
from ..model.versions import Version
from ..portfolio.clauses import wording
from .database import Database, Row
from .lineages import lineage
from .reading import place_of
from .versions import StoredVersion, load_stored

_CHAIN = """
SELECT v.version_id, v.previous_version, p.pair_id, p.status, p.reason
FROM redline_private.placements AS v
LEFT JOIN redline_private.pairs AS p
    ON p.tenant = v.tenant AND p.before_version = v.previous_version
    AND p.after_version = v.version_id AND NOT p.superseded
WHERE v.tenant = $1::text AND v.position IS NOT NULL AND v.document_id = (
    SELECT document_id FROM redline_private.placements
    WHERE tenant = $1 AND version_id = $2::bigint)
ORDER BY v.position
"""


def blame(plpy: Any, tenant: str, version_id: int) -> Iterator[tuple[object, ...]]:
    db = Database(plpy)
    chain, last = _chain(db, tenant, version_id)
    first = max(at for at in range(last + 1) if chain[at]["status"] != "done")
    # What is older than a pair that was not compared is unknown.
    gap = _gap(chain[first]) if first else None
    ids = [None if gap else chain[0]["version_id"]]
    start_texts = _texts(load_stored(db, tenant, chain[first]["version_id"]))
    version = load_stored(db, tenant, version_id)

    def lineages() -> Iterator[Lineage]:
        """Notes in `ids` the version that each one leads to."""
        texts = start_texts
        for step in chain[first + 1 : last + 1]:
            found = _lineage(db, tenant, step)
            for link in (*_recuttings(db, texts, found.before.texts), found):
                ids.append(step["version_id"])
                yield link
            texts = found.after.texts
        yield from _recuttings(db, texts, _texts(version))

    origins = engine.blame(len(start_texts), lineages(), db.work())
    cut = version.cut
    passages = version.fetch(set(cut.passage_ids))
    for index, (introduced, changed, change_id, reworded) in enumerate(origins):
        start, is_complete = cut.starts[index], ids[introduced] is not None
        raw, ignored = passages[cut.passage_ids[index]]
        yield (
            *(index + 1, start, cut.starts[index + 1], *place_of(cut, start)),
            *(ids[introduced], ids[changed], change_id, ids[reworded]),
            *(is_complete, None if is_complete else gap, raw, wording(raw, ignored)),
        )


def history(plpy: Any, tenant: str, version_id: int, offset: int) -> Iterator[tuple[object, ...]]:
    """Per change: its pair's two versions, id, status and reason, then its own id."""
    db = Database(plpy)
    chain, at = _chain(db, tenant, version_id)
    own_texts = _texts(load_stored(db, tenant, version_id))
    starts = own_texts.cut.starts
    if not 0 <= offset < starts[-1]:
        hint = f"Offsets count from 0, and this version has {starts[-1]} characters."
        db.fail("RL001", f"offset {offset} is outside version {version_id}", hint)
    for steps, direction in ((chain[at:0:-1], -1), (chain[at + 1 :], 1)):
        texts, indexes = own_texts, {bisect_right(starts, offset) - 1}
        for step in steps:
            pair = step["previous_version"], step["version_id"], step["pair_id"]
            if step["status"] != "done":
                yield *pair, step["status"] or "not compared", _gap(step), None
                break
            found = _lineage(db, tenant, step)
            near, far = (found.before, found.after)[::direction]
            for recutting in _recuttings(db, texts, near.texts):
                indexes, _ = engine.cross(recutting.before, recutting.after, indexes)
            indexes, change_ids = engine.cross(near, far, indexes)
            texts = far.texts
            yield from ((*pair, "done", step["reason"], change_id) for change_id in change_ids)
            if not indexes:
                break


def _chain(db: Database, tenant: str, version_id: int) -> tuple[Sequence[Row], int]:
    """The document's versions, each with the pair that led to it, and this one's place."""
    chain = list(db.rows(_CHAIN, tenant, version_id))
    ids = [step["version_id"] for step in chain]
    if version_id not in ids:
        hint = "It has no place in the history. redline.body and redline.changes still show it."
        db.fail("RL501", f"version {version_id} is withdrawn", hint)
    return chain, ids.index(version_id)


def _lineage(db: Database, tenant: str, step: Row) -> Lineage:
    return lineage(db, tenant, step["pair_id"], step["previous_version"], step["version_id"])


def _texts(version: StoredVersion) -> Texts:
    return Texts(Version(version.cut, version.fetch))


def _recuttings(db: Database, one: Texts, other: Texts) -> list[Recutting]:
    """None, unless two releases cut this version differently."""
    return [] if one.cut.starts == other.cut.starts else [Recutting(one, other, db.work())]


def _gap(step: Row) -> str:
    why = ": ".join(filter(None, (step["status"], step["reason"])))
    words = f"versions {step['previous_version']} and {step['version_id']} were not compared"
    return f"{words} ({why})" if why else words
