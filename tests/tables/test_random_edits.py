"""Random edits of columns, rows and cells are recovered exactly."""

import random

import pytest

from table_checks import Compared

LABELS = "Peak Night Winter Summer Meter Demand Supply Network Levy Rebate Export Import"


def aligned(rows):
    return [
        "".join(cell.rjust(22) if n else cell.ljust(14) for n, cell in enumerate(r)) for r in rows
    ]


STYLES = {
    "bars": lambda rows: [" | ".join(row) for row in rows],
    "markdown": lambda rows: [
        f"| {' | '.join(row)} |" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:])
    ],
    "tabs": lambda rows: ["\t".join(row) for row in rows],
    "blanks": aligned,
}


class Edition:
    def __init__(self, rng):
        self.rng = rng
        self.labels = rng.sample(LABELS.split(), 12)
        self.columns = [self.labels.pop() for _ in range(rng.randint(3, 6))]
        self.rows = [self.name() for _ in range(rng.randint(8, 30))]
        self.cells = {}
        self.headers = {}

    def name(self):
        return "".join(self.rng.choices("bdfklmnprstaeiou", k=9)).title()

    def value(self):
        return f"{self.rng.uniform(1, 10) * 10 ** self.rng.randint(0, 4):,.2f}"

    def text(self, style):
        rows = [["Zone", *(self.headers.get(column, column) for column in self.columns)]]
        for row in self.rows:
            rows.append(
                [row, *(self.cells.setdefault((row, c), self.value()) for c in self.columns)]
            )
        return "Schedule of rates\n\n" + "\n".join(STYLES[style](rows)) + "\n\nThe end.\n"


def shuffled(rng, items):
    result = items[:]
    while result == items:
        rng.shuffle(result)
    return result


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(40))
def test_random_edits_are_recovered_exactly(style, seed):
    rng = random.Random(seed)
    table = Edition(rng)
    before = table.text(style)

    def happens():
        return rng.random() < 0.4

    events = []
    if happens():
        events.append(("column_removed", table.columns.pop(rng.randrange(len(table.columns)))))
    if happens():
        table.headers[rng.choice(table.columns)] = label = table.labels.pop()
        events.append(("column_renamed", label))
    if happens():
        table.columns = shuffled(rng, table.columns)
        events.append(("columns_reordered", None))
    removed = {table.rows.pop(rng.randrange(len(table.rows))) for _ in range(rng.randint(0, 2))}
    if happens():
        table.rows = shuffled(rng, table.rows)
        events.append(("rows_reordered", None))
    differences = []
    for row in rng.sample(table.rows, rng.randint(0, 2)):
        for column in rng.sample(table.columns, rng.randint(1, 2)):
            old, table.cells[row, column] = table.cells[row, column], table.value()
            differences.append(
                (row, table.headers.get(column, column), old, table.cells[row, column])
            )
    if happens():
        table.columns.insert(rng.randint(0, len(table.columns)), label := table.labels.pop())
        events.append(("column_added", label))
    added = {table.name() for _ in range(rng.randint(0, 2))}
    for row in sorted(added):
        table.rows.insert(rng.randint(0, len(table.rows)), row)

    found = Compared(before, table.text(style))

    said = [(kind, None if kind.endswith("reordered") else label) for kind, label in found.events]
    assert sorted(said) == sorted(events)
    assert sorted(found.differences) == sorted(differences)
    shown = {
        (change.kind in ("added", "removed") and change.kind, change.figures[0].row_label)
        for change in found.shown
        if change.figures
    }
    headers = [change for change in found.shown if not change.figures]
    assert len(headers) == any(kind == "column_renamed" for kind, _ in events)
    assert shown == {
        *(("added", row) for row in added),
        *(("removed", row) for row in removed),
        *((False, row) for row, *_ in differences),
    }
