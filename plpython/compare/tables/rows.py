"""Pairs table rows by their key cells, whatever became of their values or their order."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from ...model.regions import Region
from ...text.normalize import fold, normalize
from ..pairing.links import Pairing
from ..side import Side

# Longer rows hold prose, which pairs by its words.
LONGEST_ROW = 1_000
# A row found elsewhere by a mere number must also match this well.
NUMBERED_CONFIDENCE = 0.5

_Cells = list[str]
_Key = Callable[[_Cells], Sequence[str]]

_COLUMN_GAP = re.compile(r"[ \t](?:\s++|(?<=\t))")
_is_figure = re.compile(r"[-+($€£¥ ]*+[0-9][0-9.,/: -]*+[%)€ ]*+|[-$ ]*+").fullmatch


def _labels(cells: _Cells) -> _Cells:
    return [cell for cell in cells if not _is_figure(cell)]


# Surest first. A leading number may be an identifier or only a count of the rows.
_KEYS: tuple[_Key, ...] = (
    lambda cells: sorted(_labels(cells)),
    lambda cells: [cells[0], *_labels(cells[1:])],
    lambda cells: cells[:1],
    lambda cells: cells[:2],
    lambda cells: cells[:3],
)


def pair_rows(pairing: Pairing, gaps: Sequence[Region]) -> None:
    olds, news = pairing.free(gaps)
    a_rows = _rows(pairing, pairing.before, olds)
    b_rows = _rows(pairing, pairing.after, news) if a_rows else {}
    if not b_rows:
        return
    for gap in gaps:
        if gap.old_start < gap.old_end and gap.new_start < gap.new_end:
            a_near = {i: a_rows[i] for i in gap.olds if i in a_rows}
            b_near = {j: b_rows[j] for j in gap.news if j in b_rows}
            for i, j, _ in _matches(pairing, a_near, b_near):
                pairing.add(pairing.measure(i, i + 1, j, j + 1))
    a_rows = {i: row for i, row in a_rows.items() if i not in pairing.a_links}
    b_rows = {j: row for j, row in b_rows.items() if j not in pairing.b_links}
    for i, j, key in _matches(pairing, a_rows, b_rows):
        if pairing.before.is_unique(i) and pairing.after.is_unique(j):
            link = pairing.candidate(i, j)
            if not all(map(_is_figure, key)) or link.confidence > NUMBERED_CONFIDENCE:
                pairing.add(link)


def _rows(pairing: Pairing, side: Side, indexes: Sequence[int]) -> dict[int, _Cells]:
    rows = {}
    for index in indexes:
        text = side.text(index)
        pairing.work.spend(1)
        if "|" in text and len(text) <= LONGEST_ROW:
            rows[index] = list(map(str.strip, normalize(text).strip("|").split("|")))
            pairing.work.spend(4)
        elif len(text) <= LONGEST_ROW and (cells := _spaced_cells(fold(text).strip())):
            rows[index] = cells
    return rows


def _spaced_cells(line: str) -> _Cells | None:
    """A label and figures, in columns that are set off by blanks."""
    if line[-1:] not in "0123456789)%" or "\n" in line:
        return None
    cells = _COLUMN_GAP.split(line)
    is_row = len(cells) > 1 and _is_figure(cells[-1]) and not _is_figure(cells[0])
    return cells if is_row else None


def _matches(
    pairing: Pairing, a_rows: dict[int, _Cells], b_rows: dict[int, _Cells]
) -> Iterator[tuple[int, int, Sequence[str]]]:
    """Rows whose key is theirs alone on each side, among the rows that are still free."""
    for key_of in _KEYS:
        if not a_rows or not b_rows:
            return
        olds, news = _owners(pairing, a_rows, key_of), _owners(pairing, b_rows, key_of)
        for key, i in pairing.work.each(olds.items()):
            if i is not None and (j := news.get(key)) is not None and any(key):
                yield i, j, key
        a_rows = {i: row for i, row in a_rows.items() if i not in pairing.a_links}
        b_rows = {j: row for j, row in b_rows.items() if j not in pairing.b_links}


def _owners(
    pairing: Pairing, rows: dict[int, _Cells], key_of: _Key
) -> dict[tuple[str, ...], int | None]:
    owners: dict[tuple[str, ...], int | None] = {}
    for index, cells in rows.items():
        key = tuple(key_of(cells))
        owners[key] = None if key in owners else index
        pairing.work.spend(len(cells))
    return owners
