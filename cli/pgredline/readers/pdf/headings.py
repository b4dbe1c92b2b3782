"""Lines that are headings by their large type."""

from __future__ import annotations

from collections import Counter

from pgredline.engine.model.structure import HEADING, Block
from pgredline.readers.blocks import DEEPEST_HEADING, is_caption
from pgredline.readers.pdf.geometry import LARGER, Word

_MOST_REPEATS = 3  # more make it a running head


class LargeType:
    """Collects candidates page by page, since only the whole document shows its body size."""

    def __init__(self) -> None:
        self._characters: Counter[int] = Counter()  # by size
        self._candidates: list[tuple[int, str, float, str]] = []

    def add_page(self, offset: int, text: str, words: list[Word]) -> None:
        sizes: dict[str, float] = {}
        for word in words:
            self._characters[round(word.size)] += len(word.text)
            sizes[word.text] = max(word.size, sizes.get(word.text, 0))
        above, size_above = "", 0.0
        for line in text.split("\n"):
            size = min((sizes.get(word, 0) for word in line.split()), default=0)
            if is_caption(line):
                self._candidates.append((offset, line, size, above if size == size_above else ""))
            offset, above, size_above = offset + len(line) + 1, line, size

    def headings(self) -> list[Block]:
        body_size = max(self._characters, key=self._characters.__getitem__, default=0)
        repeats = Counter(line for _, line, _, _ in self._candidates)
        running = {line for line, count in repeats.items() if count > _MOST_REPEATS}
        return [
            Block(offset, offset + len(line), HEADING, {"level": DEEPEST_HEADING})
            for offset, line, size, continued in self._candidates
            if size >= LARGER * body_size
            and line not in running
            and (not continued or continued in running)
        ]
