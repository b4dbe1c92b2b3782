"""Gives a pair of the first release its folds and key changes. Its changes stay as they are."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from typing import Any

from ...classify.summary import summarize
from ...model.changes import Change
from ...model.comparison import Comparison
from ...model.versions import Version
from ...text.normalize import mask
from ..audit import Chain, Event
from ..database import Database
from ..gc_pause import gc_paused
from ..versions import comparable, load
from . import PairKey
from .findings import findings_of, write_findings
from .hashes import FINISHED_AT, summary_hash
from .reading import stored_changes
from .words import change_words

_MARK = f"""
UPDATE redline_private.pairs SET is_summarized = true
WHERE tenant = $1::text AND pair_id = $2::bigint
RETURNING document_id, before_version, after_version, revision, hash_format, {FINISHED_AT}
"""
_UPDATE = """
UPDATE redline_private.changes AS c
SET fold = new.fold, before_words = new.before_words, after_words = new.after_words
FROM unnest($3::int4[], $4::text[], $5::text[], $6::text[])
    AS new (ordinal, fold, before_words, after_words)
WHERE c.tenant = $1::text AND c.pair_id = $2::bigint AND c.ordinal = new.ordinal
"""


@gc_paused()
def summarize_stored(plpy: Any, tenant: str, actor: str, pair_id: int) -> None:
    db = Database(plpy)
    row = db.rows(_MARK, tenant, pair_id)[0]
    pair = PairKey(tenant, pair_id, row["before_version"], row["after_version"], row["revision"])
    before, after = comparable(
        load(db, tenant, pair.before_version), load(db, tenant, pair.after_version)
    )
    changes = [change for _, change in stored_changes(db, tenant, pair_id)]
    olds = _blanked(before, [(c.before_start, c.before_text) for c in changes])
    news = _blanked(after, [(c.after_start, c.after_text) for c in changes])
    changes = [
        change if change.category == "furniture" else _with_blanked(change, old, new)
        for change, old, new in zip(changes, olds, news, strict=True)
    ]
    summary = summarize(changes, (), before, after, db.work())
    words = list(map(change_words, changes))
    updates = [
        (ordinal, fold, *own)
        for ordinal, (fold, own) in enumerate(zip(summary.folds, words, strict=True), 1)
        if fold or own != (None, None)
    ]
    if updates:
        db.rows(_UPDATE, tenant, pair_id, *zip(*updates, strict=True))
    findings = findings_of(Comparison(changes, False, None, (), summary))
    write_findings(db, pair, findings)
    detail = {name: row[name] for name in ("hash_format", "finished_at")}
    Chain(db, tenant, row["document_id"], actor).append(
        Event("summary", detail, pair_id=pair_id),
        content_hashes=[summary_hash(summary.folds, words, findings)],
    )


def _with_blanked(change: Change, old: str | None, new: str | None) -> Change:
    return change._replace(before_blanked=old, after_blanked=new)


def _blanked(
    version: Version, citations: Sequence[tuple[int | None, str | None]]
) -> list[str | None]:
    """Each cited text with its furniture blanked; None where it has none."""
    starts, ids = version.cut.starts, version.cut.passage_ids
    spans = [
        range(0)
        if start is None or not text
        else range(bisect_right(starts, start) - 1, bisect_left(starts, start + len(text)))
        for start, text in citations
    ]
    passages = version.fetch({ids[index] for span in spans for index in span})
    found: list[str | None] = []
    for (start, text), span in zip(citations, spans, strict=True):
        blanked = None
        if span and start is not None and text:
            whole = "".join([mask(*passages[ids[index]]) for index in span])
            blanked = whole[start - starts[span.start] :][: len(text)]
        found.append(None if blanked == text else blanked)
    return found
