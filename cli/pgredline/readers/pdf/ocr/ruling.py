"""The straight lines in a picture of a page, which spoil the recognition of text near them."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pgredline.readers.pdf.geometry import Area, Rule

# In points:
_SHORTEST = 24
_THICKEST = 3
_DARK = bytes(level < 170 for level in range(256))


def take_rules(dots: bytearray, width: int, page: Area, scale: float) -> list[Rule]:
    """Erases them from the picture, which has a byte for each dot. A skew line comes in steps."""
    dark, height = bytes(dots.translate(_DARK)), len(dots) // width
    rows = [slice(y * width, (y + 1) * width) for y in range(height)]
    columns = [slice(x, None, width) for x in range(width)]
    rules = []
    for y, start, end in _thin_runs([dark[row] for row in rows], scale):
        for row in range(y - 1, y + 2):  # with its blurred edges
            dots[row * width + start : row * width + end] = b"\xff" * (end - start)
        rules.append(
            Rule(True, page.top + y / scale, page.left + start / scale, page.left + end / scale)
        )
    for x, start, end in _thin_runs([dark[column] for column in columns], scale):
        for column in range(x - 1, x + 2):
            dots[start * width + column : end * width + column : width] = b"\xff" * (end - start)
        rules.append(
            Rule(False, page.left + x / scale, page.top + start / scale, page.top + end / scale)
        )
    return rules


def _thin_runs(lines: list[bytes], scale: float) -> Iterator[tuple[int, int, int]]:
    shortest, reach = b"\1" * max(round(_SHORTEST * scale), 2), max(round(_THICKEST * scale), 1)
    run = re.compile(shortest + b"+")
    for index, line in enumerate(lines[reach:-reach], reach):
        for found in run.finditer(line):
            start, end = found.span()
            beside = max(lines[index + step].count(1, start, end) for step in (-reach, reach))
            if 2 * beside < end - start:
                yield index, start, end
