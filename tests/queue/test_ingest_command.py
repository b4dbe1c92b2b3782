import json
import os
import pty
import subprocess

import pytest


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write


def history(rig, document):
    query = "SELECT file_name FROM redline.versions WHERE document = %s ORDER BY position"
    return rig.column(query, document)


def test_repeating_adds_nothing_but_a_return_to_earlier_text_is_a_version(rig, command, write):
    a, b = write("a.txt", "The fee is $5."), write("b.txt", "The fee is $6.")
    assert "1 to 2: 1 change" in command("ingest", "tariff", a, b).stdout
    assert "2 already stored." in command("ingest", "tariff", a, b, "--proceeding", "ER30").stdout
    assert rig.column("SELECT proceeding FROM redline.documents") == ["ER30"]
    for _ in range(2):
        assert command("ingest", "tariff", a, b, a).returncode == 0
        assert history(rig, "tariff") == ["a.txt", "b.txt", "a.txt"]
    assert rig.statuses() == ["done", "done"]


def test_a_repeat_knows_text_stored_in_sql_and_compares_what_was_left(rig, cli, write):
    rig.versions("tariff", texts=["One.", "Two."])
    done = cli("ingest", "tariff", write("a.txt", "One."), "/dev/stdin", input="Two.")
    assert done.stdout.endswith("2 files: 2 already stored. 1 pair: 1 compared.\n")


def test_labels_and_dates_place_a_late_version_between_its_neighbours(rig, command, write):
    a, b, c = (write(f"{name}.txt", f"Text {name}.") for name in "abc")
    dated = "--filed-on", "2030-01-01", "--filed-on", "2030-03-01", "--proceeding", "ER30"
    late = "--filed-on", "2030-02-01", "--label", "errata", "--queue"
    for arguments in [(a, c, *dated), (b, *late)] * 2:
        assert command("ingest", "tariff", *arguments, "--tenant", "acme").returncode == 0
    assert history(rig, "tariff") == ["a.txt", "b.txt", "c.txt"]
    assert rig.statuses() == ["done", "queued", "done"]  # The repeat compared c with b.
    assert rig.rows("SELECT tenant, proceeding FROM redline.documents") == [
        {"tenant": "acme", "proceeding": "ER30"}
    ]


def test_a_refusal_by_the_database_is_recorded_and_can_be_dismissed(rig, command, write):
    command("ingest", "tariff", write("a.txt", "One."), "--label", "2030")
    done = command("ingest", "tariff", write("b.txt", "Two."), "--label", "2030")
    assert done.returncode == 2
    assert 'b.txt: REFUSED: "tariff" already has a version labelled "2030"' in done.stderr
    [item] = json.loads(command("status", "--format", "json").stdout)
    assert (item["kind"], item["status"], item["subject"]) == ("ingest", "refused", "b.txt")
    assert rig.call("dismiss", "tariff", "b.txt", "sent by mistake") == {"dismiss": True}
    assert rig.call("dismiss", "tariff", "b.txt") == {"dismiss": False}
    events = rig.column("SELECT event FROM redline.audit_log ORDER BY sequence")
    assert events == ["ingest", "keep_file", "ingest_refused", "problem_cleared"]


def test_a_refused_pair_keeps_its_versions_and_fails_the_command(rig, command, write):
    rig.configure(max_pool_megabytes=1)
    done = command("ingest", "tariff", write("a.txt", "One."), write("b.txt", "Two."))
    assert done.returncode == 2
    assert "2 files: 2 stored. 1 pair: 1 NOT COMPARED." in done.stdout


def test_a_tree_is_ingested_past_bad_files_and_mended_by_a_repeat(rig, command, write, tmp_path):
    for name in ("a/v1.txt", "a/v10.txt", "a/v2.txt", "b/c/1.md", "b/c/2.doc", "a/logo.png"):
        write(f"tree/{name}", f"The text of {name}.")
    for clutter in (".git/x.txt", "a/~$v3.docx", "a/._v1.txt"):
        write(f"tree/{clutter}", "Clutter.")
    blank = write("tree/a/v11.txt", "")
    tree = tmp_path / "tree"
    assert command("ingest", tree, "--dry-run").stdout == (
        "a: v1.txt, v2.txt, v10.txt, v11.txt\nb/c: 1.md, 2.doc\n"
    )
    done = command("ingest", tree, "--proceeding", "ER30")
    assert done.returncode == 2
    assert "6 files: 4 stored, 2 refused. 2 pairs: 2 compared." in done.stdout
    assert "logo.png is not a document" in done.stderr
    assert rig.column("SELECT attention_count FROM redline.proceedings") == [2]

    blank.write_text("Filled in.")
    assert "6 files: 4 already stored, 1 stored, 1 refused." in command("ingest", tree).stdout
    assert rig.rows("SELECT subject, occurrences FROM redline.attention") == [
        {"subject": "2.doc", "occurrences": 2}
    ]
    rig.versions("a", texts=["A version from elsewhere."])
    command("ingest", tree)
    assert history(rig, "a") == ["v1.txt", "v2.txt", "v10.txt", "v11.txt", None]


@pytest.mark.parametrize("as_folder", [True, False])
def test_a_file_mended_too_late_does_not_pose_as_the_latest(rig, command, write, as_folder):
    files = write("in/1.txt", "One."), write("in/2.txt", ""), write("in/3.txt", "Three.")
    arguments = "ingest", "tariff", *([files[0].parent] if as_folder else files)
    command(*arguments)
    files[1].write_text("Two.")
    done = command(*arguments)
    assert done.returncode == 2
    assert "2.txt comes before a file that is already stored" in done.stderr
    assert history(rig, "tariff") == ["1.txt", "3.txt"]


def test_a_slip_in_the_command_stores_and_records_nothing(rig, command, write):
    a = write("a.txt", "One.")
    for arguments, message in [
        (["tariff"], "No files were given"),
        ([a, write("b.txt", "Two.")], "the document's name must come first"),
        (["tariff", a, "missing.txt"], "missing.txt does not exist"),
        (["tariff", a, a, "--label", "one"], "number of --label options (1)"),
        (["tariff", a, "--encoding", "klingon"], "klingon"),
        ([" ", a], "the document name is blank. Use"),
    ]:
        done = command("ingest", *arguments)
        assert done.returncode == 2
        assert message in done.stderr
    assert rig.rows("SELECT * FROM redline.documents") == []


def test_a_document_may_be_named_after_its_file(rig, cli, write, tmp_path):
    write("a.txt", "One."), write("new/a.txt", "Two.")
    for path in ("a.txt", "new/a.txt"):
        assert cli("ingest", "a.txt", path, cwd=tmp_path).returncode == 0
    assert history(rig, "a.txt") == ["a.txt", "a.txt"]


def test_odd_names_stay_text_under_the_progress_bar(rig, cli, write):
    path = write(os.fsdecode(b"[bold]caf\xe9\x1b]0;x.txt"), "One.")
    screen, terminal = pty.openpty()
    environment = {"TERM": "xterm", "COLUMNS": "200"}
    cli("ingest", "tariff", path, stdout=terminal, stderr=subprocess.STDOUT, env=environment)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    assert "1/1" in shown
    assert "tariff: [bold]caf\ufffd\\x1b]0;x.txt: stored" in shown
    assert "\x1b]0;" not in shown


def test_a_lock_timeout_is_retried_and_then_stops_the_load_without_a_gap(
    rig, command, write, monkeypatch
):
    for n in range(3):
        folder = write(f"in/{n}.txt", f"Text {n}.").parent
    rig.db.execute("""
        CREATE SEQUENCE tries; GRANT ALL ON tries TO PUBLIC;
        CREATE FUNCTION busy() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            IF nextval('public.tries') <= 4 THEN RAISE lock_not_available; END IF; RETURN NEW;
        END $$;
        CREATE TRIGGER busy BEFORE INSERT ON redline_private.versions FOR EACH ROW
        WHEN (NEW.file_name = '1.txt') EXECUTE FUNCTION busy()""")
    monkeypatch.setattr("pgredline.retrying.PAUSES_SECONDS", (0, 0))
    stopped = command("ingest", folder)

    assert (stopped.returncode, history(rig, "in")) == (2, ["0.txt"])
    assert f"Stopped at {folder}/1.txt" in stopped.stderr
    assert rig.rows("TABLE redline.attention") == []
    assert command("ingest", folder).returncode == 0
    assert history(rig, "in") == ["0.txt", "1.txt", "2.txt"]


def test_a_late_filing_with_the_latest_text_is_a_version(rig, command, write):
    for name, text, year in [("b", "B.", 2021), ("a", "A.", 2022), ("late", "A.", 2020)] * 2:
        command("ingest", "tariff", write(f"{name}.txt", text), "--filed-on", f"{year}-01-01")
    assert history(rig, "tariff") == ["late.txt", "b.txt", "a.txt"]


@pytest.mark.parametrize("as_folder", [True, False])
def test_the_same_text_with_another_link_is_a_version(rig, command, write, as_folder):
    files = []
    for number, link in enumerate(["href=a", "href=b", "href=b id=same"]):
        files.append(write(f"in/{number}.html", f"<p>See <a {link}>the rates</a>.</p>"))
        for _ in range(2):
            done = command("ingest", "tariff", *([files[0].parent] if as_folder else files))
            assert done.returncode == 0, done.stderr
    assert history(rig, "tariff") == ["0.html", "1.html"]


def test_standard_input_is_read_and_need_not_be_kept(rig, cli):
    assert cli("ingest", "tariff", "-", "--no-keep-file", input="One.").returncode == 0
    assert rig.rows("SELECT file_name, file_kept FROM redline.versions") == [
        {"file_name": "stdin", "file_kept": False}
    ]
