"""A row whose cells list several lines, against the rows that a PDF makes of those lines."""

import pytest

from engine_checks import check_citations
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.work import Work

HEAD = "The monthly rates are these.\n\nCharge | Summer | Winter\n"
STACKED = f"{HEAD}Customer charge Energy charge Demand charge | $9.00 $0.05 $4.10 | $8.00 $0.04\n"
ROWS = "Customer charge | $9.00 | $8.00\nEnergy charge | {} | {}\nDemand charge | $4.10 | {}\n"


def shown(before, after):
    result = compare_texts(before, after, Work(), readers=("docx", "pdf"))
    check_citations(before, after, result.changes)
    return [c for c, fold in zip(result.changes, result.summary.folds, strict=True) if not fold]


def test_the_same_lines_in_cells_or_in_rows_are_layout():
    rows = HEAD + ROWS.format("$0.05", "$0.04", "")
    assert shown(STACKED, rows) == shown(rows, STACKED) == []


@pytest.mark.parametrize("cells", [("$0.06", "$0.04", ""), ("$0.05", "", "$0.04")])
def test_another_value_or_one_beside_another_label_is_shown(cells):
    assert "figure" in {change.category for change in shown(STACKED, HEAD + ROWS.format(*cells))}
