"""Text that carries what is known about its stretches while it is put together."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

Stretch = tuple[int, int, str, Any]  # start, end, attribute and value


@dataclass(slots=True)
class Styled:
    text: str = ""
    stretches: list[Stretch] = field(default_factory=list)

    @classmethod
    def joined(cls, separator: str, parts: Iterable[Styled]) -> Styled:
        """An attribute that goes on from one part to the next stays one stretch."""
        texts: list[str] = []
        stretches: list[Stretch] = []
        latest: dict[str, int] = {}  # each attribute's last stretch
        offset = 0
        for part in parts:
            joint = offset - len(separator)
            for start, end, attribute, value in part.stretches:
                index = latest.get(attribute, -1)
                if not start and index >= 0 and stretches[index][1::2] == (joint, value):
                    stretches[index] = stretches[index][0], offset + end, attribute, value
                else:
                    latest[attribute] = len(stretches)
                    stretches.append((offset + start, offset + end, attribute, value))
            texts.append(part.text)
            offset += len(part.text) + len(separator)
        return cls(separator.join(texts), stretches)

    def replaced(self, pattern: re.Pattern[str], new: str) -> Styled:
        text, stretches = self.text, self.stretches
        for found in reversed(list(pattern.finditer(text))):
            start, end = found.span()
            growth = len(new) - (end - start)
            text = text[:start] + new + text[end:]
            stretches = [
                (
                    a + growth if a >= end else min(a, start),
                    b + growth if b >= end else min(b, start),
                    attribute,
                    value,
                )
                for a, b, attribute, value in stretches
            ]
        return Styled(text, stretches)

    def has_throughout(self, attribute: str) -> bool:
        covered = sum(end - start for start, end, name, _ in self.stretches if name == attribute)
        return covered >= len(self.text) - self.text.count(" ") > 0
