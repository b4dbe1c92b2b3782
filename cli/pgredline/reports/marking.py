"""A change as a run of unchanged, removed and inserted pieces of readable text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pgredline.reports.model import Change, Edit, Report
from pgredline.reports.typesetting import Typesetting, shorten, shorten_start, without_empty_cells

Mark = Literal["same", "del", "ins"]
Span = tuple[int | None, int | None]  # None for the change's own start or end
_Marked = tuple[Mark, str]
_AS_IS = Typesetting()
_MAY_BE_FURNITURE = ("furniture", "layout", "ocr")


class Piece(NamedTuple):
    mark: Mark
    text: str


def is_set_aside(report: Report, change: Change) -> bool:
    """Whether it is a change to a running head or foot."""
    if change.category not in _MAY_BE_FURNITURE:
        return False
    sides = (
        (report.before, change.before_text, change.before_start),
        (report.after, change.after_text, change.after_start),
    )
    return any(
        text and version.typesetting.mask(text, start or 0).isspace()
        for version, text, start in sides
    )


class Marker:
    def __init__(self, report: Report, change: Change) -> None:
        self._change = change
        # Furniture is left out of every change but one that is nothing else.
        is_furniture = is_set_aside(report, change)
        self._before = _AS_IS if is_furniture else report.before.typesetting
        self._after = _AS_IS if is_furniture else report.after.typesetting
        self._is_title_row = report.after.is_title_row(change.after_start)

    def before(self, start: int | None = None, end: int | None = None) -> str:
        return _read(self._before, self._change.before_text, self._change.before_start, start, end)

    def after(self, start: int | None = None, end: int | None = None) -> str:
        return _read(self._after, self._change.after_text, self._change.after_start, start, end)

    def pieces(self) -> list[Piece]:
        """Without the `del` pieces they read as the after side; without `ins`, as the before."""
        pieces = self._pieces()
        if self._is_title_row and pieces and (pieces[-1].mark == "same" or len(pieces) == 1):
            pieces[-1] = Piece(pieces[-1].mark, without_empty_cells(pieces[-1].text))
        return pieces

    def _pieces(self) -> list[Piece]:
        if self._change.kind == "added":
            return [Piece("ins", self.after().strip())]
        if self._change.kind == "removed":
            return [Piece("del", self.before().strip())]
        return self.pieces_of((None, None), (None, None), self._change.edits)

    def pieces_of(self, old: Span, new: Span, edits: Sequence[Edit]) -> list[Piece]:
        """Of one part of each side, such as a cell, given the edits within it."""
        runs: list[dict[Mark, str]] = []  # Unchanged ones alternate with edited ones.
        for mark, text in self._walk(old, new, edits):
            if text:
                if not runs or mark not in runs[-1]:
                    runs.append({"same": ""} if mark == "same" else {"del": "", "ins": ""})
                runs[-1][mark] += text
        return [Piece(mark, t.replace("  ", " ")) for run in runs for mark, t in run.items() if t]

    def _walk(self, before: Span, after: Span, edits: Sequence[Edit]) -> Iterator[_Marked]:
        (old_at, old_end), (new_at, new_end) = before, after
        for index, edit in enumerate(edits):
            old, new = self.before(old_at, edit.before_start), self.after(new_at, edit.after_start)
            yield from _between(*(old, new) if index else (old.lstrip(), new.lstrip()))
            yield "del", self.before(edit.before_start, edit.before_end)
            yield "ins", self.after(edit.after_start, edit.after_end)
            old_at, new_at = edit.before_end, edit.after_end
        old, new = self.before(old_at, old_end), self.after(new_at, new_end)
        yield from _between(old.rstrip(), new.rstrip())


def _read(
    typesetting: Typesetting, text: str | None, at: int | None, start: int | None, end: int | None
) -> str:
    if text is None or at is None or (start is not None and end is not None and start >= end):
        return ""
    start = at if start is None else max(at, start)
    return typesetting.read(text[start - at : None if end is None else end - at], start)


def _between(old: str, new: str) -> Iterator[_Marked]:
    """Text between edits. A space at its edge that only one side has joins the edit beside it."""
    words = new.strip()
    if words:
        yield _space(old[:1], new[:1])
        yield "same", words
    yield _space(old[-1:], new[-1:])


def _space(old: str, new: str) -> _Marked:
    if new.isspace():
        return "same" if old.isspace() else "ins", new
    return "del", old if old.isspace() else ""


def accepted(pieces: Sequence[Piece]) -> str:
    return "".join([piece.text for piece in pieces if piece.mark != "del"])


def trimmed(pieces: Sequence[Piece], context: int) -> list[Piece]:
    """Keeps about `context` characters of unchanged text on each side of an edit."""
    kept = list(pieces)
    for index, (mark, text) in enumerate(pieces):
        if mark != "same":
            continue
        leads, trails = index == 0, index == len(pieces) - 1
        if leads != trails:
            text = shorten_start(text, context) if leads else shorten(text, context)
        elif len(text) > 2 * context + 20:
            text = shorten(text, context) + shorten_start(text, context)[1:]
        kept[index] = Piece(mark, text)
    return kept
