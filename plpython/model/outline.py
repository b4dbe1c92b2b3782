"""A version's headings, and the path of the section that an offset is in."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Sequence


class Outline:
    def __init__(
        self, starts: Sequence[int], parents: Sequence[int], titles: Sequence[str]
    ) -> None:
        self._starts, self._parents, self._titles = starts, parents, titles
        self._paths: dict[int, str] = {}

    @classmethod
    def from_json(cls, text: str) -> Outline:
        return cls(*json.loads(text))

    def to_json(self) -> str:
        columns = [self._starts, self._parents, self._titles]
        return json.dumps(columns, ensure_ascii=False, separators=(",", ":"))

    def section_at(self, offset: int) -> str | None:
        heading = bisect_right(self._starts, offset) - 1
        return self._path(heading) if heading >= 0 else None

    def _path(self, heading: int) -> str:
        if heading not in self._paths:
            parent, title = self._parents[heading], self._titles[heading]
            self._paths[heading] = f"{self._path(parent)} > {title}" if parent >= 0 else title
        return self._paths[heading]
