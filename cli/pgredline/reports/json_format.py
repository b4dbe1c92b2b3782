"""The stored rows as JSON. Texts are verbatim, so that their offsets verify."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, BinaryIO

from pgredline.failures import UNSAFE
from pgredline.reports.model import Change, Report
from pgredline.reports.queries import columns_of
from pgredline.reports.summary import Summary

# On Citus these can pass 2^53, which many JSON readers would round.
_IDS = ("pair_id", "version_id", "before_version", "after_version")
_TEXTS = ("before_text", "after_text", "before_words", "after_words")
_columns_of = cache(columns_of)


def write_json(report: Report, stream: BinaryIO) -> None:
    """A line for each key, and for each row of a list."""
    summary = Summary(report)
    counts = {"kind": summary.kinds, "category": summary.categories}
    markup = None if report.pair.markup_change_count is None else map(_row, report.markup_changes)
    results = {
        "counts": counts | {"review_status": summary.reviews},
        "key_changes": map(_row, report.key_changes),
        "provision_changes": map(_row, report.provision_changes),
        "definition_changes": map(_row, report.definition_changes),
        "table_changes": map(_row, report.table_changes),
        "markup_changes": markup,
        "changes": (_change(change, summary) for change in report.with_details(report.changes)),
    }
    content = {
        "status": report.pair.status,
        "notices": list(map(str, summary.notices)),
        **_with_ids_as_text(report.pair),
        "before": _with_ids_as_text(report.before),
        "after": _with_ids_as_text(report.after),
        # Empty lists would read as "no changes".
        **(results if report.compared else dict.fromkeys(results)),
    }
    for index, (name, value) in enumerate(content.items()):
        stream.write(f'{"," if index else "{"}\n  "{name}": '.encode())
        stream.writelines(_list(value) if isinstance(value, Iterator) else [_encoded(value)])
    stream.write(b"\n}\n")


def _list(rows: Iterable[Any]) -> Iterator[bytes]:
    yield b"["
    for index, row in enumerate(rows):
        yield (b",\n    " if index else b"\n    ") + _encoded(row)
    yield b"]"


def _change(change: Change, summary: Summary) -> dict[str, Any]:
    return _row(change) | {
        **{name: getattr(change, name) for name in _TEXTS},
        "folded": summary.folds.get(change.change_id),
        "edits": [_row(edit, "change_id") for edit in change.edits],
        "figures": [_row(figure, "change_id") for figure in change.figures],
    }


def _row(row: Any, left_out: str = "") -> dict[str, Any]:
    return {name: getattr(row, name) for name in _columns_of(row.__class__) if name != left_out}


def _with_ids_as_text(row: Any) -> dict[str, Any]:
    return {name: str(value) if name in _IDS else value for name, value in _row(row).items()}


def _encoded(value: Any) -> bytes:
    return UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", _ENCODER.encode(value)).encode()


def _scalar(value: date | Decimal) -> str:
    """A figure is a string of digits, since a float would round it."""
    return value.isoformat() if isinstance(value, date) else f"{value:f}"


_ENCODER = json.JSONEncoder(ensure_ascii=False, default=_scalar)
