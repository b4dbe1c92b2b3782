"""Where paragraphs start."""

from __future__ import annotations

from itertools import pairwise
from statistics import median

from pgredline.readers.pdf.fonts import BOLD
from pgredline.readers.pdf.geometry import CLOSED, LARGER, Line
from pgredline.readers.pdf.writing import ends_in_hyphen

# In font sizes:
_SINGLE_SPACING = 1.2
_INDENT = 0.7
_WIDER_GAP = 1.25  # times the pitch of wrapped lines
_HOLLOW_BULLET = "o"
_NEIGHBOURS = 6  # lines each way that show where a column ends
_WRAPPED_HEADING = 4  # words in its first line, at least


def to_paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Each row of a table is a paragraph. A line with nothing but a number ends the one before."""
    written = [line for line in lines if line.spans]
    margins = _right_margins(written)
    early = [
        _ends_early(*pair, edge) for pair, edge in zip(pairwise(written), margins, strict=False)
    ]
    wrapped = [
        (lower.baseline - upper.baseline) / lower.size
        for (upper, lower), ends_early in zip(pairwise(written), early, strict=True)
        if lower.baseline > upper.baseline and not ends_early and _runs_on(lower)
    ]
    pitch = median(wrapped) if wrapped else _SINGLE_SPACING
    paragraphs: list[list[Line]] = [[]]
    position = 0  # among the written lines
    for line in lines:
        if line.spans:
            if line.is_row or (position and _opens(written, position, early[position - 1], pitch)):
                paragraphs.append([])
            position += 1
        paragraphs[-1].append(line)
    return [paragraph for paragraph in paragraphs if paragraph]


def _runs_on(line: Line) -> bool:
    word = line.first.text
    return word[0].islower() and word != _HOLLOW_BULLET


def _right_margins(lines: list[Line]) -> list[float]:
    """For each line, the right edge of the column that it is in."""
    edges = [(line.first.left, line.last.right) for line in lines]
    return [
        max(
            [r for left, r in edges[max(i - _NEIGHBOURS, 0) : i + _NEIGHBOURS] if left <= own]
            or [own]
        )
        for i, (_, own) in enumerate(edges)
    ]


def _ends_early(upper: Line, lower: Line, margin: float) -> bool:
    """The next word would have fitted."""
    word = lower.first
    return upper.last.right + (word.right - word.left) + upper.size < margin


def _opens(lines: list[Line], index: int, early: bool, pitch: float) -> bool:
    """Whether the line starts a paragraph. `early` is said of the end of the line before."""
    upper, line = lines[index - 1], lines[index]
    if upper.is_row:
        return True
    ending = " ".join([word.text for word in upper.spans[-1].words[-2:]])
    closed, lowercase = bool(CLOSED.search(ending)), _runs_on(line)
    if ends_in_hyphen(ending) or (lowercase and not early and not closed):
        return False
    small, large = sorted((upper.size, line.size))
    if line.baseline - upper.baseline > _WIDER_GAP * pitch * small:
        return True
    if large >= LARGER * small and not lowercase:
        return True
    if early and (closed or not (lowercase or _is_wrapped_heading(upper, line))):
        return True
    neighbours = (upper, *lines[index + 1 : index + 2])
    indented = all(line.first.left > n.first.left + _INDENT * line.size for n in neighbours)
    return closed and indented and len(neighbours) == 2 and line.baseline > upper.baseline


def _is_wrapped_heading(upper: Line, line: Line) -> bool:
    """A heading is often set narrower than the text, and hangs from its number."""
    return (
        all(BOLD in word.style for word in upper.words + line.words)
        and len(upper.words) >= _WRAPPED_HEADING
        and line.first.left > upper.first.left + _INDENT * line.size
        and line.first.text.isalpha()
    )
