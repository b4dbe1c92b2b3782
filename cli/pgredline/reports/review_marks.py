"""A review in a few characters, which tells later whether a spreadsheet's row was edited."""

from __future__ import annotations

from hashlib import sha256

from pgredline.reports.typesetting import one_line


def review_mark(status: str, note: str | None) -> str:
    words = "".join(one_line(note).split())
    return f"{status} {sha256(words.encode()).hexdigest()[:8]}" if words else status
