"""Original files are kept once, vouched for, and read again."""

import json
from hashlib import sha256

import pytest

from queries import column, rows, value
from trust.workload import call, problems, refused

CONTENT = b"\0\xffThe fee is $4."


def store(db, document, tenant=None, body="The fee is $4.", **options):
    options = json.dumps({"file_sha256": sha256(CONTENT).hexdigest(), "reader": "text"} | options)
    return call(db, "ingest", tenant, document, body, "filed", options=options)[0]["ingest"]


def keep(db, document, tenant=None):
    version = store(db, document, tenant)
    assert call(db, "keep_file", tenant, version, CONTENT) == [{"keep_file": True}]
    return version


def file_of(db, version):
    return call(db, "file", "default", version)[0]["file"]


def test_a_tenant_stores_a_content_once_until_its_last_document_is_purged(db):
    one, other, unkept = keep(db, "one"), keep(db, "other"), store(db, "unkept")
    keep(db, "one", "acme")
    tenants = "SELECT tenant FROM redline_private.files ORDER BY 1"

    assert [file_of(db, version) for version in (one, other, unkept)] == [CONTENT, CONTENT, None]
    assert call(db, "keep_file", "default", one, CONTENT) == [{"keep_file": False}]
    assert column(db, tenants) == ["acme", "default"]
    call(db, "purge", "default", "one", "retention")
    assert file_of(db, other) == CONTENT
    call(db, "purge", "default", "other", "retention")
    assert column(db, tenants) == ["acme"]


def test_another_file_is_refused(db):
    with refused("RL001"):
        call(db, "keep_file", None, store(db, "one"), b"other")


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        ("UPDATE redline_private.files SET content = 'other'", "file_altered"),
        ("DELETE FROM redline_private.files", "file_missing"),
        ("DELETE FROM redline_private.kept_files", "file_missing"),
    ],
)
def test_verify_covers_it(db, damage, problem):
    keep(db, "one")
    assert problems(db) == set()
    db.execute(f"SET session_replication_role = replica; {damage}")
    assert problems(db) == {problem}


def test_a_new_reading_takes_the_old_ones_place_only_on_request(db):
    call(db, "ingest", None, "one", "No fee.", filed_on="2001-01-01")
    old = store(db, "one", body="The fee is S4.")
    last = call(db, "ingest", None, "one", "The fee is $5.")[0]["ingest"]
    assert store(db, "one", reader_edition=2) == old

    new = store(db, "one", reader_edition=2, replaces=old)

    history = "SELECT version_id, label FROM redline.versions WHERE position > 1 ORDER BY position"
    assert [tuple(row.values()) for row in rows(db, history)] == [(new, "filed"), (last, None)]
    assert store(db, "one", reader_edition=2) == new
    for options in ({"replaces": old}, {"replaces": new, "file_sha256": "other"}):
        with refused("RL002"):
            store(db, "one", **options)
    assert problems(db) == set()


def test_the_command_line_keeps_files_unless_told_not_to(db, cli, tmp_path):
    paths = [tmp_path / name for name in ("a.txt", "b.txt")]
    for path, fee in zip(paths, "45", strict=True):
        path.write_bytes(f"Die Gebühr ist {fee} €.".encode("cp1252"))
    cli("ingest", "kept", paths[0], "--encoding=cp1252")
    cli("ingest", "kept", paths[1], "--encoding=cp1252", "--no-keep-file")

    assert [file_of(db, version) for version in (1, 2)] == [paths[0].read_bytes(), None]
    assert value(db, "SELECT DISTINCT read_options FROM redline.versions") == {"encoding": "cp1252"}
