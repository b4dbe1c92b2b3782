"""Makes one change of the same difference in the furniture of many pages."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator

from ...classify.edits import classify_edits, classify_passage
from ...grammar.cells import without_bars
from ...grammar.pages import NUMBER_FIELD, without_guide
from ...model.changes import Change, Edit, Place
from ...model.regions import Region
from ...model.structure import Blocks
from ...model.versions import Excerpt
from ..pairing.links import Pairing
from ..side import Side
from ..words.edits import matching_share, word_edits
from .lines import Line

Difference = tuple[Line | None, Line | None]  # before and after

_NO_BLOCKS = Blocks()


def reported(
    differences: Iterable[Difference], pairing: Pairing
) -> Iterator[tuple[Difference, Change]]:
    """Each change is cited where it first stands."""
    alike: dict[Hashable, list[Difference]] = {}
    for difference in pairing.work.each(differences, 5):
        alike.setdefault(_wordings(*difference), []).append(difference)
    groups: dict[Hashable, tuple[Change, list[Difference]]] = {}
    for key, group in alike.items():
        old, new = group[0]
        if old and new:
            change = _modified(old, new, pairing)
            if old.wording != new.wording:
                key = change.category, *((edit.removed, edit.inserted) for edit in change.edits)
            else:
                key = _runs(old, new)
        else:
            change = _one_sided(old or new, "removed" if old else "added", pairing)
        if change.edits or change.kind != "modified":
            groups.setdefault(key, (change, []))[1].extend(group)
    for change, group in groups.values():
        side = pairing.after if group[0][1] else pairing.before
        pages = sorted({side.page(line.start) for old, new in group if (line := new or old)})
        yield group[0], change._replace(pages=pages if len(pages) > 1 else None)


def _wordings(old: Line | None, new: Line | None) -> Hashable:
    if not (old and new):
        return tuple(line and (without_guide(line.wording), _category(line)) for line in (old, new))
    return _runs(old, new) if old.wording == new.wording else (old.wording, new.wording)


def _runs(old: Line, new: Line) -> Hashable:
    return tuple(count.run for count in (*old.counts, *new.counts))


def _category(line: Line) -> str:
    return "layout" if line.role in ("stamp", "guide") else "furniture"


def _place(side: Side, line: Line, start: int, end: int) -> Place:
    return line.start + start, line.start + end, side.page(line.start), None


def _modified(old: Line, new: Line, pairing: Pairing) -> Change:
    before, after, work = pairing.before, pairing.after, pairing.work
    texts = without_bars(old.text), without_bars(new.text)
    if old.wording != new.wording and (old.counts or new.counts) and _keeps_count(old, new):
        keeps_total = bool(old.counts and new.counts) and old.has_total() != new.has_total()
        texts = old.blanked(keeps_total), new.blanked(keeps_total)
    spans: list[Region] = word_edits(*texts, work)
    excerpts = Excerpt(texts[0], old.start, _NO_BLOCKS), Excerpt(texts[1], new.start, _NO_BLOCKS)
    figures = classify_edits(*excerpts, spans, work)[1] if old.wording != new.wording else []
    category = _category(new) if old.role == new.role else "furniture"
    edits = [
        Edit(
            category,
            *(*_place(before, old, a, b), *_place(after, new, c, d)),
            *(old.text[a:b], new.text[c:d]),
        )
        for a, b, c, d in spans
    ]
    heading = "modified", category, None, matching_share(*texts, spans)
    places = *_place(before, old, 0, len(old.text)), *_place(after, new, 0, len(new.text))
    figures = figures if category == "furniture" else []
    return Change(*heading, *places, old.text, new.text, edits, figures)


def _keeps_count(old: Line, new: Line) -> bool:
    """Whether the page numbers in two lines differ by no more than their pages do."""
    if len(old.counts) != len(new.counts):
        return NUMBER_FIELD in old.text + new.text
    return all(
        a.value == b.value or a.run.offset == b.run.offset or a.run.first == b.run.first
        for a, b in zip(old.counts, new.counts, strict=True)
    )


def _one_sided(line: Line | None, kind: str, pairing: Pairing) -> Change:
    assert line is not None
    side = pairing.before if kind == "removed" else pairing.after
    excerpt = Excerpt(line.blanked(), line.start, _NO_BLOCKS)
    figures = (
        classify_passage(kind, excerpt, pairing.work)[1] if _category(line) != "layout" else []
    )
    place = _place(side, line, 0, len(line.text))
    return Change.one_sided(kind, _category(line), None, place, line.text, figures)
