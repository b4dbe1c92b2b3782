"""Tables as tables, in each format."""

import io
import random

import openpyxl
import pytest

from pgredline.reports.columns import columns_of
from pgredline.reports.docx_format import render_docx
from pgredline.reports.grids import Grids
from pgredline.reports.text import TextOptions, render_text
from pgredline.reports.xlsx_format import write_xlsx
from report_samples import W, part_of, report_of, resolved, visible, written

OLD = [
    ["Charge", "Unit", "Summer", "Winter"],
    ["Customer charge", "per month", "$11.50", "$11.50"],
    ["First block", "per kWh", "$0.1184", "$0.1020"],
    ["Paper bill", "each", "$1.00", "$1.25"],
    ["Second block", "per kWh", "$0.1420", "$0.1300"],
]
NEW = [*OLD[:2], ["First block", "per kWh", "$0.1261", "$0.1020"], OLD[4]]
NEW.append(["Night use", "per kWh", "$0.0700", "$0.0650"])


def document(rows):
    return "Rates\n\n" + "".join(" | ".join(row) + "\n" for row in rows) + "\nThat is all.\n"


def long_table(width, factor):
    header = ["County", *(f"Limit {chr(65 + column)}" for column in range(width))]
    rows = [
        [f"County {n}", *(f"{(1000 + 7 * n + column) * factor:,}" for column in range(width))]
        for n in range(50)
    ]
    return document([header, *rows])


def test_equal_differences_keep_their_own_decimals(db):
    old = [["Charge", "Rate"], ["Meter", "$2.0"], ["Bill", "$2.00"], ["Visit", "$9"]]
    new = [old[0], ["Meter", "$3.0"], ["Bill", "$3.00"], old[3]]
    text = render_text(report_of(db, document(old), document(new)), TextOptions()).decode()
    meter, bill = text.splitlines()[-2:]

    assert meter.endswith("(+$1.0, +50.0%)")
    assert bill.endswith("(+$1.00, +50.0%)")


def test_text_aligns_the_changed_rows_under_their_header(db):
    text = render_text(report_of(db, document(OLD), document(NEW)), TextOptions()).decode()
    header, changed, removed, added = text.splitlines()[-4:]

    assert header.split() == OLD[0]
    assert changed[header.index("Summer") :].startswith("[-$0.1184-]{+$0.1261+} (+$0.0077, +6.5%)")
    assert removed.index("[-each-]") == added.index("{+per kWh+}") == header.index("Unit")


def test_a_table_too_wide_for_the_terminal_comes_in_bands_that_name_their_rows(db):
    report = report_of(db, long_table(6, 1), long_table(6, 2))
    lines = render_text(report, TextOptions(width=80)).decode().splitlines()
    first = [line for line in lines if line.startswith("CHG-1-2-001")]

    assert len(first) > 1 and all("County 0" in line and len(line) <= 80 for line in first)
    assert all(f"[-1,00{column}-]" in "".join(first) for column in range(6))


def test_html_marks_cells_and_gives_their_difference(show):
    page = show(document(OLD), document(NEW))

    assert visible(page, "th") == OLD[0]
    assert visible(page, "tr.modified td")[2:4] == ["$0.1184$0.1261\n+$0.0077, +6.5%", "$0.1020"]
    assert (visible(page, "tr.removed del"), visible(page, "tr.added ins")) == (OLD[3], NEW[4])
    page.click("tr.added [data-set=flagged]")
    assert visible(page, "tr.added .review") == ["flagged here"]


@pytest.mark.parametrize("columns", [2, 24], ids=["narrow", "wide"])
def test_html_keeps_the_header_in_view(show, columns):
    page = show(long_table(columns, 1), long_table(columns, 2), "#CHG-1-2-030")

    page.wait_for_function(
        """() => Math.abs(document.querySelector('thead').getBoundingClientRect().top
            - document.getElementById('toolbar').getBoundingClientRect().bottom) < 2"""
    )
    assert page.evaluate("document.documentElement.scrollWidth") == 1360


def test_html_marks_a_new_column_and_leads_to_its_values(show):
    rows = [[*row, f"${n}.75" if n else "Spring"] for n, row in enumerate(OLD)]
    page = show(document(OLD), document(rows))

    page.click("li:has([data-tag='column added']) a")

    assert visible(page, "th ins") == ["Spring"]
    assert "4 values in a new column" in "".join(visible(page, "summary"))


def test_a_title_over_a_table_is_read_without_its_empty_cells(db):
    old, new = (document([[f"Rates from {m} 2031", "", "", ""], *OLD]) for m in ("May", "June"))

    text = render_text(report_of(db, old, new), TextOptions()).decode()

    assert "Rates from [-May-]{+June+} 2031\n" in text and "|" not in text


def test_the_workbook_has_the_table_with_differences_as_numbers(db):
    content = written(write_xlsx, report_of(db, document(OLD), document(NEW)))
    book = openpyxl.load_workbook(io.BytesIO(content))
    _, header, changed, *others = book["Tables"].values

    assert header[2:] == ("Charge", "Unit", "Summer", "difference", "percent", "Winter")
    assert changed[2:] == ("First block", "per kWh", "$0.1184 $0.1261", 0.0077, 6.5034, "$0.1020")
    assert [row[1] for row in others] == ["removed", "added"]


def test_word_gets_a_real_table_whose_rows_resolve_both_ways(db):
    package = render_docx(report_of(db, document(OLD), document(NEW)))
    (table,) = part_of(package, "word/document.xml").iter(W + "tbl")

    marks = [[mark.tag.removeprefix(W) for mark in row[1:]] for row in table.iter(W + "trPr")]
    assert marks == [["tblHeader"], [], [], ["del"], [], ["ins"]]
    for accept, rows in ((True, NEW), (False, OLD)):
        cells = [cell for row in rows for cell in row]
        assert resolved(package, accept=accept) == ["Rates", *cells, "That is all."]


def test_each_value_stands_under_its_own_column_whatever_happened_to_the_columns(db):
    for seed in range(25):
        rng = random.Random(seed)
        labels = ["Basic", "Peak", "Night", "Rural", "Urban", "Solar"]
        olds = {
            f"Rider {r}": {c: f"{rng.randrange(10**6):,}" for c in labels} for r in "ABCDEFGHJK"
        }
        news = {name: dict(row) for name, row in olds.items()}
        for name in rng.sample(sorted(news), 3):
            news[name][rng.choice(labels)] = f"{rng.randrange(10**6):,}"
        old_labels, new_labels = labels[:5], labels[:5]
        if seed % 2:
            new_labels.insert(rng.randrange(5), "Solar")
        if seed % 3 == 0:
            new_labels.remove(rng.choice(old_labels))
        if seed % 5 == 0:
            rng.shuffle(new_labels)
        texts = (
            document([["Rider", *names], *([n, *map(row.get, names)] for n, row in rows.items())])
            for rows, names in ((olds, old_labels), (news, new_labels))
        )
        report = report_of(db, *texts, f"seed {seed}")
        found = [Grids(report).changed(change) for change in report.changes]
        assert all(found), seed
        rows = [row for (row,) in found if not row.is_header]
        for row, column in ((row, column) for row in rows for column in columns_of(rows)[1:]):
            name, label, pieces = row.cells[0].text, column.label, column.cell(row).pieces
            for mark, values, names in (("ins", olds, old_labels), ("del", news, new_labels)):
                read = "".join(piece.text for piece in pieces if piece.mark != mark)
                assert read == (values[name][label] if label in names else ""), (seed, name, label)


def test_a_column_that_is_renamed_and_moved_keeps_its_values_unmarked(db):
    new = [[row[0], row[3], row[1], row[2]] for row in OLD]
    new[0][1], new[2][3] = "Winter rate", "$0.1261"
    text = render_text(report_of(db, document(OLD), document(new)), TextOptions()).decode()
    (row,) = [line for line in text.splitlines() if line.startswith("CHG") and "First" in line]
    assert row.count("$0.1020") == 1
    assert "{+$0.1020+}" not in row


def test_an_added_row_of_empty_cells_is_shown_as_text(db):
    before = "| Fee | Sum |\n|---|---|\n| Test | 5 |\n| Visit | 9 |\n"
    after = before.replace("| Visit", "|  |  |\n| Visit")
    assert "{+|" in render_text(report_of(db, before, after), TextOptions()).decode()


def test_a_row_that_was_extracted_one_cell_to_a_line_is_shown_on_one(db):
    before = "Rates\n\nAshby\n1.10\n2.10\nBrill\n1.20\n2.20\nCorley\n1.30\n2.30\n"
    report = report_of(db, before, before.replace("2.20", "2.25"))
    last = render_text(report, TextOptions()).decode().splitlines()[-1]
    assert last.split()[1:4] == ["Brill", "1.20", "[-2.20-]{+2.25+}"]
