"""Compares two strings and stores nothing."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from ..compare.texts import compare_texts
from ..identify import fingerprints
from ..model.changes import LOW_CONFIDENCE
from ..model.comparison import Comparison
from .checks import parse_options, require_words
from .database import Database
from .gc_pause import gc_paused


@gc_paused()
def diff_text(
    plpy: Any, before: str, after: str, options_json: str | None
) -> Iterator[tuple[object, ...]]:
    db = Database(plpy)
    options = parse_options(db, options_json)
    require_words(db, "the before text", before, options)
    require_words(db, "the after text", after, options)
    return _rows(compare_texts(before, after, db.work()))


def _rows(comparison: Comparison) -> Iterator[tuple[object, ...]]:
    changes, degraded = comparison.changes, comparison.degraded
    for ordinal, (change, fingerprint) in enumerate(
        zip(changes, fingerprints(changes), strict=True), 1
    ):
        is_low = change.confidence is not None and change.confidence <= LOW_CONFIDENCE
        edits = json.dumps([edit._asdict() for edit in change.edits])
        yield ordinal, fingerprint, *change[:4], is_low, *change[4:14], edits, degraded
