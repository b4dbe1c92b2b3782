import json
import os

import pytest

from report_samples import AFTER, BEFORE


def row_counts(db):
    views = ("documents", "versions", "pairs", "changes", "edits", "audit_log")
    return [
        db.execute(f"SELECT count(*) FROM redline.{view}").fetchone()["count"] for view in views
    ]


def test_diff_prints_a_redline_and_repeating_it_adds_no_rows(cli, db, files):
    first = cli("diff", *files)
    counts = row_counts(db)
    again = cli("diff", *files, "--exit-code")

    assert (first.returncode, first.stderr, again.returncode) == (0, "", 1)
    assert "The Company [-shall-]{+may+} waive" in first.stdout
    assert again.stdout == first.stdout
    assert row_counts(db) == counts
    document = db.execute("SELECT document FROM redline.documents").fetchone()["document"]
    assert cli("show", document).stdout == first.stdout


def test_a_dash_is_standard_output(cli, files, tmp_path):
    assert "[-shall-]" in cli("diff", *files, "--output", "-", cwd=tmp_path).stdout
    assert not (tmp_path / "-").exists()


def test_files_that_share_a_name_do_not_collide(cli, tmp_path):
    paths = [tmp_path / folder / "rates.txt" for folder in "abc"]
    for path, rate in zip(paths, (5, 6, 7), strict=True):
        path.parent.mkdir()
        path.write_text(f"The fee is ${rate} a month.")

    assert "[-$5-]{+$6+}" in cli("diff", paths[0], paths[1]).stdout
    assert "[-$5-]{+$7+}" in cli("diff", paths[0], paths[2]).stdout
    same = cli("diff", paths[0], paths[0], "--exit-code")
    assert (same.returncode, same.stdout.splitlines()[-1]) == (0, "No changes")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--output", "new.md"], "would be overwritten"),
        (["--output", "missing/redline.html"], "does not exist"),
        (["--output", "redline.odt"], "does not write .odt"),
        (["--output", "redline.xlsx", "--brief"], "--brief does not apply"),
        (["--author", "Counsel"], "--author does not apply"),
        (["--format", "json", "--stat"], "--stat does not apply"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_stored(cli, db, files, options, message):
    result = cli("diff", *files, *options, cwd=files[0].parent)

    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert not any(row_counts(db))
    assert files[1].read_text() == AFTER


def test_the_output_suffix_chooses_the_format(cli, tariff, tmp_path):
    starts = {"html": b"<!DOCTYPE", "docx": b"PK", "xlsx": b"PK", "csv": b"\xef\xbb\xbfnotice,"}
    for suffix, start in starts.items():
        path = tmp_path / f"redline.{suffix}"
        result = cli("show", "tariff", "--output", path)

        assert (result.returncode, result.stdout) == (0, "")
        assert "6 changes" in result.stderr
        assert path.read_bytes().startswith(start)


def test_show_picks_versions_and_compares_only_when_asked(cli, db, tariff):
    db.execute("SELECT redline.ingest_and_diff('tariff', %s, 'third')", [AFTER + "\nOne more.\n"])

    assert cli("show", "tariff").stdout.startswith("new → third\n")
    assert cli("show", "tariff", "--to", "new").stdout.startswith("old → new\n")
    refused = cli("show", "tariff", "--from", "old")
    assert refused.returncode == 2 and "have not been compared" in refused.stderr
    assert "7 changes" in cli("show", "tariff", "--from", "1", "--compare").stdout
    assert "no version before it" in cli("show", "tariff", "--to", "old").stderr


def test_a_pair_that_was_not_compared_exits_with_2(cli, db):
    db.execute("SELECT redline.ingest('tariff', %s), redline.ingest('tariff', %s)", (BEFORE, AFTER))
    db.execute("SELECT redline.enqueue(1, 2)")
    result = cli("show", "tariff", "--format", "json", "--exit-code")

    assert result.returncode == 2
    assert "NOT COMPARED" in result.stderr
    assert cli("show", "tariff", "--compare").returncode == 0


def test_show_prints_what_needs_attention(cli, db, tariff):
    db.execute("SELECT redline.ingest('tariff', 'A third text.', 'third')")
    db.execute("SELECT redline.cancel((redline.enqueue(2, 3)).pair_id)")

    assert "ATTENTION: comparison cancelled" in cli("show", "tariff", "--to", "new").stdout
    assert "ATTENTION: comparison cancelled" in cli("show", "tariff", "--to", "old").stderr
    assert "ATTENTION" not in cli("show", "tariff").stdout  # It says NOT COMPARED instead.


def test_filters_narrow_the_report_and_say_so(cli, tariff):
    def shown(*options):
        return json.loads(cli("show", "tariff", "--format", "json", *options).stdout)

    narrowed = shown("--category", "figure", "--category", "obligation", "--section", "BILLING")
    assert [change["change_id"] for change in narrowed["changes"]] == ["CHG-1-2-002"]
    assert narrowed["notices"][0].startswith("FILTERED: only the 1 of 6 changes")
    assert "No change matches" in cli("show", "tariff", "--section", "nowhere").stdout
    assert "[-work days-]{+workdays+}" in cli("show", "tariff", "--category", "spacing").stdout


def test_show_reads_the_named_tenant(cli, db, tariff):
    for text in ("Theirs was this.", "Theirs is this."):
        db.execute("SELECT redline.ingest_and_diff('tariff', %s, tenant => 'acme')", [text])

    assert "Theirs [-was-]{+is+}" in cli("show", "tariff", "--tenant", "acme").stdout
    assert "Theirs" not in cli("show", "tariff").stdout


def test_a_closed_pipe_is_quiet_and_keeps_the_exit_status(cli, tariff):
    reader, writer = os.pipe()
    os.close(reader)
    result = cli("show", "tariff", "--exit-code", stdout=writer)
    os.close(writer)

    assert (result.returncode, result.stderr) == (1, "")
