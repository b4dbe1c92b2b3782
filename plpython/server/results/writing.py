"""Writes a pair's changes and their audit entries, with one statement each for a batch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...identify import change_id, fingerprints
from ...model.changes import Change
from ...model.comparison import Comparison
from ..audit import Chain, Event
from ..database import Database
from ..packing import integer_array
from . import PairKey
from .findings import findings_of, write_findings
from .hashes import change_hash, summary_hash
from .packing import NO_WORDS, Words, packed_edits, packed_figures
from .words import change_words, edit_words

# Batches bound memory, and the time that passes without a chance to cancel.
BATCH_ROWS = 2_000
BATCH_CHARACTERS = 250_000

_COLUMNS = {
    **{"ordinal": "int4", "change_id": "text", "fingerprint": "text", "kind": "text"},
    **{"category": "text", "section": "text", "confidence": "float8"},
    **dict.fromkeys(Change._fields[4:12], "int4"),
    **dict.fromkeys(("before_text", "after_text", "note_label", "fold"), "text"),
    **dict.fromkeys(("before_words", "after_words"), "text"),
    **{"pages": "int4[]", "edits": "redline_private.edit[]", "figures": "redline_private.figure[]"},
}
# An array of arrays cannot be passed, so those columns come as literals.
_VALUES = (
    f"unnest(${n}::text[])::{name}" if name.endswith("]") else f"unnest(${n}::{name}[])"
    for n, name in enumerate(_COLUMNS.values(), 3)
)
_INSERT = f"""
INSERT INTO redline_private.changes (tenant, pair_id, {", ".join(_COLUMNS)})
SELECT $1::text, $2::bigint, {", ".join(_VALUES)}
"""


def write_comparison(db: Database, chain: Chain, pair: PairKey, comparison: Comparison) -> bytes:
    """Returns the hash of its summary and findings."""
    changes, folds = comparison.changes, comparison.summary.folds
    prints = fingerprints(changes)
    words: list[Words] = []
    ids, hashes = list[str](), list[bytes]()
    for ordinals in _batches(changes):
        rows = []
        for ordinal in ordinals:
            change, fingerprint = changes[ordinal - 1], next(prints)
            name = change_id(pair.before_version, pair.after_version, ordinal, pair.revision)
            own_words = change_words(change)
            edits = packed_edits(change, () if own_words == NO_WORDS else edit_words(change))
            figures = packed_figures(change) if change.figures else None
            pages = integer_array(change.pages) if change.pages else None
            labels = change.note_label, folds[ordinal - 1], *own_words
            rows.append((ordinal, name, fingerprint, *change[:14], *labels, pages, edits, figures))
            ids.append(name)
            words.append(own_words)
            hashes.append(change_hash(fingerprint, change, edits, figures))
        db.rows(_INSERT, pair.tenant, pair.pair_id, *zip(*rows, strict=True))
        if len(ids) >= BATCH_ROWS or ordinals[-1] == len(changes):
            chain.append(Event("change", pair_id=pair.pair_id), ids, hashes)
            ids, hashes = [], []
    findings = findings_of(comparison)
    write_findings(db, pair, findings)
    return summary_hash(folds, words, findings)


def _batches(changes: Sequence[Change]) -> Iterator[range]:
    first, characters = 1, 0
    for ordinal, change in enumerate(changes, 1):
        characters += len(change.before_text or "") + len(change.after_text or "")
        is_full = characters >= BATCH_CHARACTERS or ordinal - first + 1 >= BATCH_ROWS
        if is_full or ordinal == len(changes):
            yield range(first, ordinal + 1)
            first, characters = ordinal + 1, 0
