"""The borders that a table shows by shading its cells."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator

from pgredline.readers.pdf.geometry import Area, Rule

_TALLEST_STRIPE = 150  # in points

_Shade = tuple[int, int, int, int]  # top, bottom, left, right


def implied_rules(fills: list[Area], drawn: list[Rule]) -> list[Rule]:
    shades = {(round(a.top), round(a.bottom), round(a.left), round(a.right)) for a in fills}
    walls = [rule for rule in drawn if not rule.horizontal]
    levels = {shade[:2] for shade in shades}
    walled = {(a, b) for a, b in levels if sum(w.start < (a + b) / 2 < w.end for w in walls) > 2}
    return list(_shaded_grid({shade for shade in shades if shade[:2] not in walled}))


def _shaded_grid(shades: set[_Shade]) -> Iterator[Rule]:
    """The borders implied by shaded cells that stand side by side.

    A lone shade implies none: Word shades each line inside a cell as well.
    """
    rows: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
    for top, bottom, left, right in sorted(shades):
        walls = rows[top, bottom]
        if not walls:
            walls += left, right
        elif abs(left - walls[-1]) <= 1:
            walls.append(right)
    # Highlighted phrases stand side by side too, but not in columns.
    uses = Counter(tuple(walls) for walls in rows.values())
    last_walls: list[int] = []
    last_bottom = 0
    for (top, bottom), walls in rows.items():
        if len(walls) > 2 and uses[tuple(walls)] > 1:
            # In a striped table every other row has no shade.
            striped = walls == last_walls and 0 < top - last_bottom < _TALLEST_STRIPE
            start = last_bottom if striped else top
            yield from (Rule(False, x, start, bottom, white=True) for x in walls)
            yield from (Rule(True, y, walls[0], walls[-1], white=True) for y in (top, bottom))
            last_walls, last_bottom = walls, bottom
