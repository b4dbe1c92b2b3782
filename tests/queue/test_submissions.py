"""Files that are submitted from SQL, and read by real workers."""

import multiprocessing

import pytest

from pdf_samples import at, pdf
from pgredline.errors import UserError
from pgredline.readers import ReadOptions
from pgredline.worker.child_reader import read_in_child
from reader_samples import docx
from trust.workload import call, refused

SUBMISSIONS = "SELECT status FROM redline.submissions ORDER BY submission_id"


def submit(rig, name, content, document="tariff", **particulars):
    return call(rig.db, "submit_file", None, document, name, content, **particulars)


def word_file(text):
    return docx(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>")


def test_workers_store_a_documents_files_in_order_and_go_past_a_bad_one(rig):
    first = pdf(at(72, 700, "The fee is $5."))
    submit(rig, "a.pdf", first, label="first", metadata='{"n": 1.50}', proceeding="ER30")
    submit(rig, "broken.pdf", b"%PDF-1.7 and no more")
    submit(rig, "b.docx", word_file("The fee is $6."))
    submit(rig, "c.txt", "The fee is £7.".encode("cp850"), options='{"encoding": "cp850"}')
    submit(rig, "d.txt", b"Other text.", label="first")
    output = rig.finish(rig.worker("--jobs", 3, "--drain"), status=2)

    assert "Pairs compared: 2." in output
    assert rig.column(SUBMISSIONS) == ["stored", "refused", "stored", "stored", "refused"]
    assert rig.column("SELECT new_text FROM redline.figure_changes ORDER BY pair_id") == [
        "$6",
        "£7",
    ]
    assert sorted(rig.column("SELECT subject FROM redline.attention")) == ["broken.pdf", "d.txt"]
    assert rig.column("SELECT metadata::text FROM redline.versions WHERE label = 'first'") == [
        '{"n": 1.50}'
    ]
    assert rig.call("file", 1) == {"file": first}
    assert rig.rows("SELECT * FROM redline.verify()") == []


def test_an_option_of_a_later_release_refuses_only_its_file(rig):
    submit(rig, "a.txt", b"One."), submit(rig, "b.txt", b"Two.")
    rig.db.execute(
        """UPDATE redline_private.submissions SET options = '{"new": 1}'"""
        " WHERE file_name = 'a.txt'"
    )
    rig.finish(rig.worker("--drain"), status=2)

    assert rig.column(SUBMISSIONS) == ["refused", "stored"]


def test_a_lost_claim_is_taken_over_fenced_and_in_the_end_refused(rig):
    rig.configure(max_attempts=2)
    submit(rig, "a.txt", b"One."), submit(rig, "b.txt", b"Two.")
    for attempt in (1, 2):
        lost = rig.connect()
        assert call(lost, "claim_file", None)[0]["attempt"] == attempt
        assert rig.call("claim_file")["outcome"] == "wait"
        rig.db.execute("SELECT pg_terminate_backend(%s, 60000)", [lost.info.backend_pid])
    with refused("RL101"):
        call(rig.db, "finish_file", None, 1, 1, None, "too late")

    assert "lost with its worker" in rig.finish(rig.worker("--drain"), status=2)
    assert rig.column(SUBMISSIONS) == ["refused", "stored"]


def test_a_file_that_is_given_back_costs_no_attempt_and_stays_in_its_tenant(rig):
    submit(rig, "a.txt", b"One.")
    assert (
        call(rig.connect(rig.role("writer", "zenith")), "claim_file", None)[0]["outcome"] == "empty"
    )
    for _ in range(2):
        assert rig.call("claim_file")["attempt"] == 1
        call(rig.db, "finish_file", None, 1, 1)


def test_a_reader_that_dies_refuses_only_its_file():
    def kill_the_reader():
        for child in multiprocessing.active_children():
            child.kill()
        return False

    slow = b"<p>A line.</p>" * 1_000_000
    with pytest.raises(UserError, match="died"):
        read_in_child(slow, "a.html", ReadOptions(), None, kill_the_reader)
    assert read_in_child(slow, "a.html", ReadOptions(), None, lambda: True) is None
    assert multiprocessing.active_children() == []


def test_bad_arguments_are_refused_at_once(rig):
    rig.configure(max_file_bytes=10)
    for sqlstate, name, content, particulars in (
        ("RL001", "a.txt", None, {}),
        ("RL001", " ", b"a", {}),
        ("RL001", "a.txt", b"a", {"document": ""}),
        ("RL002", "a.txt", b"a", {"options": '{"ocr": "maybe"}'}),
        ("RL002", "a.txt", b"a", {"options": '{"max_characters": 1}'}),
        ("RL004", "a.txt", b"a" * 11, {}),
    ):
        with refused(sqlstate):
            submit(rig, name, content, **particulars)
    assert rig.column(SUBMISSIONS) == []
