"""What a report says beside its changes, in every format."""

import csv
import io
import json
import stat
import zipfile

import docx
import pytest

from pgredline.reports.notices import notices
from pgredline.reports.output import replacing
from pgredline.reports.text import TextOptions, render_text
from pgredline.reports.wording import page_ranges
from report_samples import AFTER, BEFORE, W, loaded, part_of, report_of, resolved
from report_samples import testimony as numbered_pages

FORMATS = ("text", "html", "docx", "xlsx", "csv", "json")


def words_of(path):
    if not zipfile.is_zipfile(path):
        return path.read_text()
    package = zipfile.ZipFile(path)
    parts = [name for name in package.namelist() if name.endswith(".xml")]
    return " ".join("".join(part_of(path.read_bytes(), name).itertext()) for name in parts)


def web_pages(folder, old, new):
    paths = folder / "old.html", folder / "new.html"
    for path, content in zip(paths, (old, new), strict=True):
        path.write_text(f"<html><body>{content}</body></html>")
    return paths


def test_a_markup_change_is_in_every_report_and_counts_as_a_difference(cli, db, tmp_path):
    for target in ("firm", "loose"):
        markup = [[5, 14, "link", f"https://example.org/{target}"]]
        options = json.dumps({"reader": "html", "structure": {"format": 1, "markup": markup}})
        query = "SELECT redline.ingest_and_diff('terms', 'Read the terms.', %s, options => %s)"
        db.execute(query, (target, options))
    for name in FORMATS:
        options = ["--table", "markup"] * (name == "csv")
        result = cli("show", "terms", "-f", name, "-o", tmp_path / name, "--exit-code", *options)

        assert result.returncode == 1 and "1 markup change" in result.stderr, name
        assert "https://example.org/loose" in words_of(tmp_path / name), name
    assert "MARKUP: 1 markup change" in cli("show", "terms", "-f", "csv").stdout
    hidden = cli("show", "terms", "--category", "figure", "--exit-code")
    assert hidden.returncode == 0 and "Also left out: 1 markup change" in hidden.stdout


def test_files_that_differ_never_get_a_bare_no_changes(cli, db, tmp_path):
    result = cli("diff", *web_pages(tmp_path, "<p>One rule.</p>", "<p>One rule.</p><!-- x -->"))
    assert "SET ASIDE: the files differ, but the text read from them is identical." in result.stdout
    assert "Not compared: " in result.stdout
    assert result.stdout.endswith("No changes in what was compared\n")

    before = numbered_pages("Brown")
    (notice,) = notices(report_of(db, before, before.replace("says", " says")))
    assert "line numbers (36 before, 36 after)" in notice.text


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            {"reader": "pdf", "reader_edition": 1},
            {"reader": "pdf", "reader_edition": 2},
            ["READER"],
        ),
        ({"reader": "docx", "reader_edition": 1}, {"reader": "pdf", "reader_edition": 2}, []),
        ({}, {"structure": {"format": 1, "blocks": [[0, 9, "recognized", {}]]}}, ["OCR"]),
    ],
)
def test_how_the_versions_were_read_is_a_notice(db, old, new, expected):
    query = "SELECT * FROM redline.ingest_and_diff('tariff', %s, options => %s)"
    db.execute(query, (BEFORE, json.dumps(old)))
    pair = db.execute(query, (AFTER, json.dumps(new))).fetchone()

    assert [notice.heading for notice in notices(loaded(db, pair))] == expected


def test_a_running_head_is_cited_with_its_pages_and_a_note_with_its_number(db):
    before = numbered_pages("Brown")
    report = report_of(db, before, before.replace("Direct Testimony", "Corrected Testimony"))
    assert "furniture  pp. 1–3" in render_text(report, TextOptions()).decode()
    assert page_ranges([9, 1, 2, 3, 7]) == "pp. 1–3, 7, 9"

    for word in ("yearly", "weekly"):
        body = f"Rates apply.\fThey are fixed.\n\n7 They are reviewed {word} by the board.\n"
        note = [body.index("7 "), len(body) - 1, "note", {"label": "7"}]
        options = json.dumps({"structure": {"format": 1, "blocks": [note]}})
        query = "SELECT * FROM redline.ingest_and_diff('notes', %s, options => %s)"
        pair = db.execute(query, (body, options)).fetchone()
    assert "  note 7, p. 2\n" in render_text(loaded(db, pair), TextOptions()).decode()


def test_filters_work_in_every_format(cli, db, tariff, tmp_path):
    db.execute("SELECT redline.review('CHG-1-2-002', 'flagged')")
    wanted = "--review", "flagged", "--kind", "modified"
    for name in FORMATS:
        assert cli("show", "tariff", *wanted, "-f", name, "-o", tmp_path / name).returncode == 0
        words = words_of(tmp_path / name)

        assert "FILTERED" in words and "CHG-1-2-002" in words and "CHG-1-2-001" not in words, name
    assert "1 change left out by the filter" in words_of(tmp_path / "html")
    rejected = " ".join(resolved((tmp_path / "docx").read_bytes(), accept=False))
    assert rejected.split() == AFTER.replace("may waive", "shall waive").split()
    rows = csv.DictReader(io.StringIO(cli("show", "tariff", "-f", "csv", "--kind", "added").stdout))
    assert [row["change_id"] for row in rows] == ["CHG-1-2-006"]


def test_a_copy_for_sending_has_its_author_and_nothing_internal(cli, db, tariff, tmp_path):
    db.execute("SELECT redline.review('CHG-1-2-002', 'flagged', 'Our fallback is half')")
    cli(
        "show",
        "tariff",
        "-o",
        path := tmp_path / "out.docx",
        "--for-sending",
        "--author",
        "Counsel",
    )
    package = zipfile.ZipFile(path)
    everything = b"".join(map(package.read, package.namelist())).decode("latin-1")
    body = part_of(path.read_bytes(), "word/document.xml")

    assert {element.get(W + "author") for element in body.iter()} == {None, "Counsel"}
    assert not any(
        secret in everything for secret in ("CHG", "fallback", "postgres", "Key changes")
    )


def test_a_memo_has_the_key_changes_and_the_flags_but_no_redline(cli, db, tariff, tmp_path):
    db.execute("SELECT redline.review('CHG-1-2-005', 'flagged', 'Ask counsel')")
    cli("show", "tariff", "--brief", "-o", path := tmp_path / "memo.docx")
    word = "\n".join(paragraph.text for paragraph in docx.Document(path).paragraphs)

    for memo in (word, cli("show", "tariff", "--brief").stdout):
        assert "Duty became permission" in memo and "Ask counsel" in memo and "workdays" in memo
        assert "==" not in memo


def test_a_failed_write_leaves_the_old_report_and_a_good_one_keeps_its_mode(tmp_path):
    (path := tmp_path / "redline.html").write_text("old")
    path.chmod(0o600)
    (link := tmp_path / "latest.html").symlink_to(path)
    with pytest.raises(OSError, match=r"latest\.html"), replacing(link) as stream:
        stream.write(b"half")
        raise OSError(28, "No space left on device")
    assert (path.read_text(), len(list(tmp_path.iterdir()))) == ("old", 2)

    with replacing(link) as stream:
        stream.write(b"new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)
    assert link.is_symlink()
