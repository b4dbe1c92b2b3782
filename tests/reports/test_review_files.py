"""`review --from` with spreadsheets, as people save them."""

import csv
import io
import shutil
import subprocess
from datetime import date

import openpyxl
import pytest

from pgredline.errors import UserError
from pgredline.reports.review_files import read_reviews
from pgredline.reports.xlsx_format import write_xlsx
from report_samples import loaded, reviews, written


@pytest.fixture
def edited(db, tariff, tmp_path):
    """Exports the workbook, and types a status and a note into some changes' rows."""

    def edit(typed):
        book = openpyxl.load_workbook(io.BytesIO(written(write_xlsx, loaded(db, tariff))))
        page = book["Changes"]
        column = [cell.value for cell in page[1]].index("review_status") + 1
        for ordinal, (status, note) in typed.items():
            page.cell(ordinal + 1, column).value = status
            page.cell(ordinal + 1, column + 1).value = note
        book.save(path := tmp_path / "redline.xlsx")
        return path

    return edit


def read(path):
    return [review[:3] for review in read_reviews(path).reviews]


def test_only_edited_rows_are_loaded_and_a_replaced_flag_is_named(db, cli, edited):
    db.execute("SELECT redline.review('CHG-1-2-001', 'flagged', E'Too\\nhigh')")
    db.execute("SELECT redline.review('CHG-1-2-003', 'flagged', E'Two\\nlines')")
    db.execute("SELECT redline.review('CHG-1-2-006', 'accepted')")
    path = edited({1: (" Accept ", None), 2: ("FLAGGED", date(2031, 3, 1)), 6: (None, None)})
    db.execute("SELECT redline.review('CHG-1-2-003', 'accepted')")
    db.execute("SELECT redline.review('CHG-1-2-004', 'flagged', 'Since the export')")
    result = cli("review", "--from", path)

    assert result.stdout == "Stored 3 reviews: 1 accepted, 1 flagged, 1 unreviewed.\n"
    assert result.stderr.startswith("CHG-1-2-001 was flagged by postgres on ")
    assert reviews(db) == {
        "CHG-1-2-001": ("accepted", None),
        "CHG-1-2-002": ("flagged", "2031-03-01"),
        "CHG-1-2-003": ("accepted", None),
        "CHG-1-2-004": ("flagged", "Since the export"),
    }


def test_a_change_that_is_no_longer_current_refuses_the_whole_file(db, cli, edited):
    path = edited({1: ("accepted", None), 2: ("accepted", None)})
    db.execute("SELECT redline.rediff('tariff')")
    result = cli("review", "--from", path)

    assert (result.returncode, reviews(db)) == (2, {})
    assert "CHG-1-2-001 is no longer current" in result.stderr


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("CHG-1-2-099,accepted,", 'no change "CHG-1-2-099"'),
        ("CHG-1-2-002,accepted,0123", "another change here than in the file"),
        ("CHG-1-2-001,flagged,", "twice, in different ways"),
    ],
)
def test_one_bad_row_stores_nothing(db, cli, tariff, tmp_path, row, message):
    path = tmp_path / "reviews.csv"
    path.write_text(f"change_id,review_status,fingerprint\nCHG-1-2-001,accepted,\n{row}\n")
    result = cli("review", "--from", path)

    assert (result.returncode, reviews(db)) == (2, {})
    assert message in result.stderr


def test_columns_may_move_and_stand_under_a_title_on_any_sheet(tmp_path):
    book = openpyxl.Workbook()
    page = book.create_sheet("Mine")
    for row in (["Second pass"], [], ["Review Note", None, "review_status", "Change ID"]):
        page.append(row)
    for row in ([12, "x", "flag", "CHG-1-2-004"], [], [None, None, None, "CHG-1-2-001"]):
        page.append(row)
    book.save(path := tmp_path / "mine.xlsx")

    assert read(path) == [("CHG-1-2-004", "flagged", "12")]


@pytest.mark.parametrize(
    ("delimiter", "encoding"), [(",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_a_table_saved_as_text_reads_alike(tmp_path, delimiter, encoding):
    rows = ["change_id", "review_status", "review_note"], ["CHG-1", "flagged", "'-5 €;\nzu früh"]
    with (path := tmp_path / "reviews.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)

    assert read(path) == [("CHG-1", "flagged", "-5 €;\nzu früh")]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_workbook_that_libreoffice_saved_reads_alike(edited, tmp_path):
    path = edited({2: ('=LOWER("Flagged")', "Ask counsel")})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--convert-to", "xlsx", "--outdir", tmp_path / "saved", path]
    subprocess.run(["soffice", profile, "--headless", *convert], check=True, timeout=300)

    assert read(tmp_path / "saved" / path.name) == [("CHG-1-2-002", "flagged", "Ask counsel")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "has no columns change_id and review_status"),
        (b'{"reviews": [{"change_id"', "is damaged"),
        (b'{"changes": []}', "is not a file of reviews"),
        (b"PK\x03\x04 cut short", "damaged|corrupt"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "old .xls workbook, or has a password"),
        (b"change_id,review_status\nCHG-1,approved\n", 'row 2: "approved" is no review status'),
        (b"change_id,review_status\n,flagged\n", "row 2: a review has no change_id"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(tmp_path, content, message):
    (path := tmp_path / "reviews").write_bytes(content)

    with pytest.raises(UserError, match=message):
        read_reviews(path)
