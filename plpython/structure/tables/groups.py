"""The groups of a table's rows, such as "Net sales" over "Products" and "Services"."""

from __future__ import annotations

from ...text.raw import lazy
from .columns import plain
from .grid import DRAWN, LONE, Grid

SEPARATOR = " > "
LONGEST_GROUP = 100
DEEPEST_GROUP = 3

_TOTAL = lazy(r"(?i)(?:sub-? ?)?(?:total|summe|gesamt)s?\b(.*)")


def is_total(row_label: str) -> bool:
    return _TOTAL().match(row_label.rpartition(SEPARATOR)[2]) is not None


def spans_rows(grid: Grid, rows: range, width: int) -> bool:
    """Whether the first column is filled only where a group starts."""
    if width < 3 or all(grid.has_stub[rows.start : rows.stop]):
        return False
    stubs = [grid.has_stub[row] for row in rows if grid.kinds[row] not in (LONE, DRAWN)]
    if not stubs or not stubs[0] or 4 * stubs.count(False) < len(stubs):
        return False
    return all(cells[1:2] != [""] for cells in grid.sample(rows, 20))


def spanned_groups(grid: Grid, rows: range) -> dict[int, str | None]:
    return {row: plain(grid.cells(row)[0])[:LONGEST_GROUP] for row in rows if grid.has_stub[row]}


def titled_groups(grid: Grid, rows: range, width: int) -> dict[int, str | None]:
    """The rows at which the group changes. Titles that follow each other are nested."""
    changes: dict[int, str | None] = {}
    if width < 2 or LONE not in grid.kinds[rows.start : rows.stop]:
        return changes
    levels: list[str] = []
    titles: list[str] = []
    depth = 0
    stubs = {row: plain(grid.cells(row)[0]) for row in rows if grid.has_stub[row]}
    totals = sum(stub.lower() == "total" for stub in stubs.values())
    needs_mark = width == 2 or any(
        stub.endswith(":") for row, stub in stubs.items() if grid.kinds[row] == LONE
    )
    for row, stub in stubs.items():
        if grid.kinds[row] == DRAWN:
            continue
        if grid.kinds[row] == LONE and (title := _title(stub, needs_mark)):
            if not titles:
                changes[row] = None
            titles.append(title)
            continue
        if titles:
            levels = [*levels[: -len(titles)], *titles][-DEEPEST_GROUP:]
            depth, titles = len(levels), []
            changes[row] = SEPARATOR.join(levels)
        if depth and (total := _TOTAL().match(stub)):
            depth -= 1
            # "Subtotal" needs its group, but not "Total net sales" or the only "Total".
            is_bare = not total[1].strip(" :") and (total[0].lower() != "total" or totals > 1)
            changes[row + is_bare] = SEPARATOR.join(levels[:depth]) or None
    return {row: group for row, group in changes.items() if row in rows}


def _title(title: str, needs_mark: bool) -> str | None:
    """A lone cell may as well be a row whose values are missing."""
    is_title = not needs_mark or title.endswith(":") or title.isupper()
    if not is_title or len(title) > LONGEST_GROUP or title.endswith("."):
        return None
    return title.rstrip(" :")
