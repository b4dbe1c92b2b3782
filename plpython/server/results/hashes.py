"""What the audit log vouches for. Golden values freeze each format, and a pair names its own."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256

from ...model.changes import Change
from .packing import Words, numeric

HASH_FORMAT = 2
FINISHED_AT = "redline_private.utc_text(finished_at) AS finished_at"

# Text is quoted and escaped, so no field can run into the next.
_CHANGE_LINE = "%a %a %a %s %s %s %s %s %s %s %s %s"
_FIRST_EDIT_LINE = "%a %s %s %s %s %s %s %s %s %a %a"
_FIRST_FIGURE_LINE = "%s %a %a %a %s %s %s %s %s %a %a"


def change_hash(fingerprint: str, change: Change, edits: str | None, figures: str | None) -> bytes:
    """Of the packed edits and figures. The fingerprint stands for the change's two texts."""
    pages = change.pages and list(change.pages)
    head = f"{fingerprint!a} {_CHANGE_LINE % change[:12]} {pages or None} {change.note_label!a}"
    return sha256(f"{head}\0{edits}\0{figures}".encode()).digest()


def first_format_hash(fingerprint: str, change: Change) -> bytes:
    lines = [ascii(fingerprint), _CHANGE_LINE % change[:12]]
    lines += (_FIRST_EDIT_LINE % edit[:11] for edit in change.edits)
    for edit, kind, old, new, was, now, old_date, new_date, step, unit, label, *_ in change.figures:
        values = [numeric(value) or None for value in (was, now, step)]
        values[2:2] = str(old_date), str(new_date)
        lines.append(_FIRST_FIGURE_LINE % (edit, kind, old, new, *values, unit, label))
    return sha256("\n".join(lines).encode()).digest()


def summary_hash(
    folds: Sequence[str | None], words: Sequence[Words], findings: Iterable[Sequence[object]]
) -> bytes:
    """Of each change's fold and words, and of the rows of each table of findings in turn."""
    return sha256(json.dumps([folds, words, *findings]).encode()).digest()
