"""One place where markup differs."""

from __future__ import annotations

from typing import NamedTuple

Span = tuple[int, int]


class Difference(NamedTuple):
    attribute: str
    old_value: str | None
    new_value: str | None
    before: Span | None
    after: Span | None
