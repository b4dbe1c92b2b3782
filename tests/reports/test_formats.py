"""JSON and the spreadsheets, and what all six formats must agree on."""

import csv
import io
import json
import re
import zipfile
from datetime import datetime

import lxml.html
import openpyxl
import pytest

import report_samples as samples
from pgredline.reports.csv_format import write_csv
from pgredline.reports.docx_format import render_docx
from pgredline.reports.html_format import render_html
from pgredline.reports.json_format import write_json
from pgredline.reports.request import Table
from pgredline.reports.text import TextOptions, render_text
from pgredline.reports.xlsx_format import write_xlsx
from report_samples import AFTER, BEFORE, loaded, part_of, report_of, written


def csv_rows(report, table=Table.CHANGES):
    return list(
        csv.DictReader(io.StringIO(written(write_csv, report, table, to_file=False).decode()))
    )


def workbook(report):
    return openpyxl.load_workbook(io.BytesIO(written(write_xlsx, report)))


def records(page):
    header, *rows = page.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def openings(report):
    """What each format shows first."""
    header = part_of(render_docx(report), "word/header1.xml")
    return {
        "text": render_text(report, TextOptions()).decode()[:400],
        "json": written(write_json, report).decode()[:400],
        "html": lxml.html.fromstring(render_html(report)).find(".//header").text_content(),
        "docx": "".join(header.itertext()),
        "xlsx": str(list(workbook(report).worksheets[0].values)[:3]),
        "csv": csv_rows(report)[0]["notice"],
    }


def test_every_format_leads_with_not_compared(db):
    db.execute("SELECT redline.ingest('tariff', %s), redline.ingest('tariff', %s)", (BEFORE, AFTER))
    pair = db.execute("SELECT * FROM redline.enqueue(1, 2)").fetchone()
    report = loaded(db, pair)

    for name, text in openings(report).items():
        assert "NOT COMPARED" in text and "queued" in text and "No changes" not in text, name
    assert json.loads(written(write_json, report))["changes"] is None
    assert workbook(report).sheetnames == ["Summary"]


@pytest.mark.parametrize("after", [AFTER, BEFORE], ids=["changed", "unchanged"])
def test_every_format_leads_with_a_degraded_result_and_a_warning(db, after):
    options = json.dumps({"warnings": ["Page 3 is a scan."]})
    db.execute("SELECT redline.ingest('tariff', %s, 'old', options => %s)", (BEFORE, options))
    report = report_of(db, BEFORE, after)
    report.pair = report.pair._replace(degraded=True, reason="the budget ran out")

    for name, text in openings(report).items():
        assert "DEGRADED" in text and "old: Page 3 is a scan." in text, name


def test_the_formats_list_the_stored_changes_and_their_reviews(db, tariff):
    db.execute("SELECT redline.review('CHG-1-2-005', 'flagged', 'Ask counsel')")
    query = "SELECT change_id, category, review_status FROM redline.changes ORDER BY ordinal"
    stored = [tuple(row.values()) for row in db.execute(query)]
    report = loaded(db, tariff)
    text, page = render_text(report, TextOptions()).decode(), render_html(report)

    tables = json.loads(written(write_json, report))["changes"], csv_rows(report)
    for rows in (*tables, records(workbook(report)["Changes"])):
        assert [(r["change_id"], r["category"], r["review_status"]) for r in rows] == stored
    articles = lxml.html.fromstring(page).find_class("change")
    assert [(a.get("id"), a.get("data-category"), a.get("data-review")) for a in articles] == stored
    # The flag keeps a spacing change from being folded.
    assert re.findall(r"^(CHG\S+)  \w+, (\w+)", text, re.M) == [row[:2] for row in stored]
    comments = "".join(part_of(render_docx(report), "word/comments.xml").itertext())
    for shown in (text, page.decode(), comments):
        assert re.search(r"flagged by postgres on [\d-]+: Ask counsel", shown)


def test_json_citations_verify_and_ids_are_text(db):
    before, after = samples.testimony("Brown"), samples.testimony("Cane Run")
    content = json.loads(written(write_json, report_of(db, before, after)))

    assert (content["pair_id"], content["after"]["version_id"]) == ("1", "2")
    assert content["key_changes"][0]["occurrences"] == 2
    for change in content["changes"]:
        assert change["before_text"] == before[change["before_start"] : change["before_end"]]
        assert {after[e["after_start"] : e["after_end"]] for e in change["edits"]} == {"Cane Run"}


def test_figures_are_numbers_and_dates(db):
    before = "The charge is $11.50 from March 1, 2030.\n\nThe credit is $9.00 for each meter.\n"
    after = before.replace("11.50", "13.80").replace("2030", "2031").replace("9.00", "7.25")
    report = report_of(db, before, after)
    charge, day, credit = records(workbook(report)["Figures"])

    assert (charge["old_value"], charge["new_value"], credit["difference"]) == (11.5, 13.8, -1.75)
    assert day["new_date"] == datetime(2031, 3, 1)
    assert [r["difference"] for r in csv_rows(report, Table.FIGURES)] == ["2.30", "365", "-1.75"]
    assert [r["difference"] for r in csv_rows(report)] == ["", "-1.75"]


def test_folded_rows_are_filtered_out_of_the_changes_sheet(db):
    page = workbook(report_of(db, BEFORE, AFTER))["Changes"]
    hidden = [row for n, row in enumerate(records(page), 2) if page.row_dimensions[n].hidden]

    assert [row["category"] for row in hidden] == ["spacing"]
    assert page.auto_filter.filterColumn


def test_no_cell_is_a_formula_or_markup(db):
    report = report_of(db, *samples.hostile_pair(), document="=1+1")
    package = zipfile.ZipFile(io.BytesIO(written(write_xlsx, report)))

    assert not any(re.search(b"<f>|<hyperlink", package.read(name)) for name in package.namelist())
    texts = [row["after_text"] for row in records(workbook(report)["Changes"])]
    assert texts[:4] == samples.HOSTILE[:4]
    cells = [cell for row in csv_rows(report) for cell in row.values()]
    assert "'" + samples.HOSTILE[1] in cells
    assert not any(cell.startswith(("=", "+", "-", "@")) for cell in cells)


def test_what_excel_cannot_hold_is_cut_visibly_or_kept_as_text(db):
    before = "The cap is $1,234,567,890,123,456,789 in all.\n"
    report = report_of(db, before, before.replace("789 ", "781 ") + "\nA new rule.\n")
    report.changes[1].after_text = "𝔸 word " * 6_000
    book = workbook(report)

    assert records(book["Figures"])[0]["new_value"] == "1234567890123456781"
    cell = records(book["Changes"])[1]["after_text"]
    assert cell.endswith("too long for a cell]") and len(cell.encode("utf-16-le")) <= 2 * 32_767
