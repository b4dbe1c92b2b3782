"""A version's headings, and the path of the section that an offset is in."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence


class Outline:
    def __init__(
        self, starts: Sequence[int], parents: Sequence[int], titles: Sequence[str]
    ) -> None:
        self.starts, self.parents, self.titles = starts, parents, titles
        self._paths: dict[int, str] = {}

    @classmethod
    def from_json(cls, text: str) -> Outline:
        return cls(*json.loads(text))

    def to_json(self) -> str:
        columns = [self.starts, self.parents, self.titles]
        return json.dumps(columns, ensure_ascii=False, separators=(",", ":"))

    def heading_at(self, offset: int) -> int:
        """The index of the last heading that starts at or before the offset, or -1."""
        return bisect_right(self.starts, offset) - 1

    def section_at(self, offset: int) -> str | None:
        heading = bisect_right(self.starts, offset) - 1
        return self.path(heading) if heading >= 0 else None

    def path(self, heading: int) -> str:
        if heading not in self._paths:
            parent, title = self.parents[heading], self.titles[heading]
            self._paths[heading] = f"{self.path(parent)} > {title}" if parent >= 0 else title
        return self._paths[heading]

    def holders(self, heading: int) -> Iterator[int]:
        """A heading, and those that hold it."""
        while heading >= 0:
            yield heading
            heading = self.parents[heading]

    def depth(self, heading: int) -> int:
        """From 1."""
        return 1 + self.depth(self.parents[heading]) if heading >= 0 else 0
