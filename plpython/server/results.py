"""Writes a pair's changes, edits, figures and their audit rows: a statement per table and batch."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..identify import change_id, fingerprints
from ..model.changes import Change
from .audit import Chain, Event, change_hash
from .database import Database

# Batches bound memory, and the time that passes without a chance to cancel.
BATCH_ROWS = 2_000
BATCH_CHARACTERS = 1_000_000


class PairKey(NamedTuple):
    tenant: str
    pair_id: int
    before_version: int
    after_version: int
    revision: int


def _insert(table: str, columns: str) -> str:
    names, types = zip(*(column.split() for column in columns.split(",")), strict=True)
    arrays = ", ".join(f"unnest(${n}::{name}[])" for n, name in enumerate(types, 3))
    return (
        f"INSERT INTO redline_private.{table} (tenant, pair_id, {', '.join(names)})"
        f" SELECT $1::text, $2::bigint, {arrays}"
    )


_PLACES = ", ".join(
    f"{side}_{part} int4"
    for side in ("before", "after")
    for part in ("start", "end", "page", "line")
)
_CHANGES = _insert(
    "changes",
    "ordinal int4, change_id text, fingerprint text, kind text, category text, section text,"
    f" confidence float8, {_PLACES}, before_text text, after_text text",
)
_EDITS = _insert(
    "edits",
    f"change_ordinal int4, ordinal int4, category text, {_PLACES}, removed text, inserted text",
)
_FIGURES = _insert(
    "figures",
    "change_ordinal int4, ordinal int4, edit_ordinal int4, kind text, old_text text, new_text text,"
    " old_value numeric, new_value numeric, old_date date, new_date date, difference numeric,"
    " unit text, row_label text",
)


def write_changes(db: Database, chain: Chain, pair: PairKey, changes: Sequence[Change]) -> None:
    prints = fingerprints(changes)
    for ordinals in _batches(changes):
        rows, edits, figures, ids, hashes = [], [], [], [], []
        for ordinal in ordinals:
            change, fingerprint = changes[ordinal - 1], next(prints)
            ids.append(change_id(pair.before_version, pair.after_version, ordinal, pair.revision))
            hashes.append(change_hash(fingerprint, change))
            rows.append((ordinal, ids[-1], fingerprint, *change[:14]))
            for number, edit in enumerate(change.edits, 1):
                edits.append((ordinal, number, *edit[:11]))
            for number, figure in enumerate(change.figures, 1):
                figures.append((ordinal, number, (figure.edit or 0) + 1, *figure[1:11]))
        _write(db, _CHANGES, pair, rows)
        _write(db, _EDITS, pair, edits)
        _write(db, _FIGURES, pair, figures)
        chain.append(Event("change", pair_id=pair.pair_id), ids, hashes)


def _write(db: Database, query: str, pair: PairKey, rows: Sequence[tuple[object, ...]]) -> None:
    for first in range(0, len(rows), 2 * BATCH_ROWS):
        columns = zip(*rows[first : first + 2 * BATCH_ROWS], strict=True)
        db.rows(query, pair.tenant, pair.pair_id, *columns)


def _batches(changes: Sequence[Change]) -> Iterator[range]:
    first, characters = 1, 0
    for ordinal, change in enumerate(changes, 1):
        characters += len(change.before_text or "") + len(change.after_text or "")
        is_full = characters >= BATCH_CHARACTERS or ordinal - first + 1 >= BATCH_ROWS
        if is_full or ordinal == len(changes):
            yield range(first, ordinal + 1)
            first, characters = ordinal + 1, 0
