"""Words into lines."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from pgredline.readers.pdf.geometry import SAME_LINE, Line, Span, Word
from pgredline.readers.pdf.words import raise_marks

_SPAN_GAP = 0.8  # in font sizes
_SPANS_AHEAD = 3  # Enough to tell a column of figures.


def to_spans(words: Iterable[Word]) -> list[Span]:
    spans: list[Span] = []
    run: list[Word] = []
    for word in words:
        if (
            run
            and (last := run[-1]).left < word.left
            and -word.size < word.left - last.right < _SPAN_GAP * word.size
            and (
                word.baseline == last.baseline
                or abs(word.baseline - last.baseline) < SAME_LINE * max(word.size, last.size)
            )
        ):
            run.append(word)
        else:
            run = [word]
            spans.append(Span(run))
    return spans


def to_lines(spans: Iterable[Span]) -> list[Line]:
    """Lines from top to bottom, each from left to right."""
    lines = _group(sorted(map(own_line, spans), key=lambda line: line.baseline))
    for line in lines:
        line.spans.sort(key=lambda span: span.left)
        for left, right in pairwise(line.spans):
            raise_marks(left.words[-1], right.words[0])
    return lines


def as_drawn(lines: list[Line]) -> list[Line]:
    spans = sorted((span for line in lines for span in line.spans), key=lambda span: span.order)
    return _group(map(own_line, spans))


def jumps(lines: list[Line]) -> Iterator[tuple[int, int, list[tuple[Span, int]]]]:
    """Where the pen goes up and to the right: to which line, from which, and what it draws next."""
    drawn = sorted(
        ((span, row) for row, line in enumerate(lines) for span in line.spans),
        key=lambda placed: placed[0].order,
    )
    for index, ((last, low), (span, high)) in enumerate(pairwise(drawn), 1):
        if high < low and last.right <= span.left:
            yield high, low, drawn[index : index + _SPANS_AHEAD]


def own_line(span: Span) -> Line:
    words = span.words
    main = words[0]
    if main.size != words[-1].size or main.size != words[len(words) // 2].size:
        main = max(words, key=lambda word: len(word.text))  # not a footnote mark
    return Line([span], main.baseline, main.size)


def usual_size(lines: Iterable[Line]) -> float:
    """The size of most of the words."""
    exact: dict[float, int] = defaultdict(int)
    for line in lines:
        exact[line.size] += len(line.words)
    weights: dict[float, int] = defaultdict(int)
    for size, count in exact.items():  # Rounding is slow, and a page has few sizes.
        weights[round(size, 1)] += count
    return max(weights, key=weights.__getitem__, default=0)


def _group(pieces: Iterable[Line]) -> list[Line]:
    lines: list[Line] = []
    for piece in pieces:
        last = lines[-1] if lines else None
        if last and _share_a_line(last, piece):
            if piece.size > last.size:
                last.baseline, last.size = piece.baseline, piece.size
            last.spans += piece.spans
        else:
            lines.append(piece)
    return lines


def _share_a_line(line: Line, piece: Line) -> bool:
    # A watermark or a display letter must not gather the lines that it overlaps.
    small, large = sorted((line.size, piece.size))
    reach = SAME_LINE * min(large, 1.6 * small)
    return abs(piece.baseline - line.baseline) < reach and not (line.is_row or piece.is_row)
