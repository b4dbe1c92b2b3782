"""A database that release 0.1 filled opens whole, and goes on working."""

import lzma
import re
import subprocess
from types import SimpleNamespace

import pytest

from fixtures.command_line import run_pgredline
from install.first_release.fill import DUMP, FILES, WATCHED
from pgredline.install.apply import install
from pgredline.install.release import SQL
from queries import column, connect, rows, value
from trust.citus_cluster import needs_citus, scratch_cluster

STORED = [
    "versions",
    "pairs",
    "changes",
    "edits",
    "figure_changes",
    "audit_log",
    "watches",
    "watch_hits",
    "sources",
]
CALLS = (
    *("blame(4, 'default')", "history(4, 150, 'default')", "ignored_spans(5, 'default')"),
    *("diff_text('It is $5.', 'It is $6.')", "clause_usage_as_of('2999-01-01', tenant => 'acme')"),
    "verify(tenant => 'default')",
)
COLUMNS = """
SELECT table_name::text, array_agg(quote_ident(column_name) ORDER BY ordinal_position) AS names
FROM information_schema.columns WHERE table_schema = 'redline' GROUP BY 1
"""


def stored(db, columns):
    """What release 0.1 showed, through the columns that it had."""
    queries = {v: f"SELECT row({', '.join(columns[v])})::text FROM redline.{v}" for v in STORED}
    queries["bodies"] = "SELECT redline.body(version_id, tenant) FROM redline.versions"
    queries["blame"] = "SELECT b::text FROM redline.blame(4, 'default') AS b"
    queries["clauses"] = "SELECT c::text FROM redline.clause_usage AS c"
    return {name: set(column(db, query)) for name, query in queries.items()}


def assert_opens_whole(dsn, release):
    with connect(dsn) as db:
        now = stored(db, release.columns)
        for name, before in release.stored.items():
            assert before
            assert before <= now[name] if name == "audit_log" else before == now[name], name
        for head in release.heads:
            assert rows(db, "SELECT * FROM redline.verify(%s, %s, %s)", *head.values()) == []
        for view in column(db, "SELECT viewname FROM pg_views WHERE schemaname = 'mine'"):
            db.execute(f"TABLE mine.{view}")


def restore_first_release(psql, dsn):
    dump = re.sub(rb"(?m)^\\(un)?restrict .*", b"", lzma.decompress(DUMP.read_bytes()))
    script = (SQL / "security/10_roles.sql").read_bytes() + dump
    command = [psql, "-Xq", "--set=ON_ERROR_STOP=on", dsn]
    subprocess.run(command, input=script, check=True, stdout=subprocess.DEVNULL)


@pytest.fixture(scope="module")
def release(cluster):
    """The template `upgraded`, and what it showed before the upgrade."""
    with connect(cluster.dsn()) as admin:
        admin.execute("CREATE DATABASE upgraded")
        restore_first_release(cluster.bin / "psql", dsn := cluster.dsn("upgraded"))
        with connect(dsn) as db:
            assert value(db, "SELECT version FROM redline.release()") == "0.1.0"
            columns = dict(row.values() for row in rows(db, COLUMNS))
            db.execute("CREATE SCHEMA mine")
            for number, source in enumerate((*columns, *CALLS)):
                db.execute(f"CREATE VIEW mine.v{number} AS SELECT * FROM redline.{source}")
            heads = rows(db, "SELECT document, chain_head, tenant FROM redline.documents")
            before = SimpleNamespace(columns=columns, heads=heads, stored=stored(db, columns))
        install(dsn)
        yield before
        admin.execute("DROP DATABASE upgraded WITH (FORCE)")


@pytest.fixture
def upgraded(release, cluster):
    with connect(cluster.dsn()) as admin:
        admin.execute("CREATE DATABASE in_use TEMPLATE upgraded")
        with connect(cluster.dsn("in_use")) as db:
            yield db
        admin.execute("DROP DATABASE in_use WITH (FORCE)")


@pytest.fixture
def run(upgraded, cluster, tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    env = {"PGREDLINE_DSN": cluster.dsn("in_use")}
    return lambda *arguments: run_pgredline(*arguments, "--tenant=default", env=env, cwd=tmp_path)


def ingest(db, document, body):
    query = "SELECT * FROM redline.ingest_and_diff(%s, %s, 'new', tenant => 'default')"
    return rows(db, query, document, body)[0]


def problems(db):
    return rows(
        db, "SELECT v.* FROM unnest('{default, acme}'::text[]) t, redline.verify(tenant => t) v"
    )


def test_it_opens_whole_and_survives_a_dump(release, cluster, blank_dsn):
    assert_opens_whole(cluster.dsn("upgraded"), release)

    dump = subprocess.check_output([cluster.bin / "pg_dump", "-Fc", cluster.dsn("upgraded")])
    restore = [cluster.bin / "pg_restore", "--exit-on-error", "-d", blank_dsn]
    subprocess.run(restore, input=dump, check=True)
    assert_opens_whole(blank_dsn, release)


@needs_citus
def test_it_is_upgraded_on_citus(cluster):
    query = "SELECT row(change_id, removed, inserted)::text FROM redline.edits"
    with scratch_cluster() as nodes, connect(nodes.dsn) as db:
        restore_first_release(cluster.bin / "psql", nodes.dsn)
        edits = set(column(db, query))
        with db.transaction():
            db.execute("SET LOCAL citus.multi_shard_modify_mode = sequential")
            db.execute("SET LOCAL citus.enable_unsafe_triggers = on")
            db.execute("SELECT redline_private.distribute()")
        install(nodes.dsn)

        assert set(column(db, query)) == edits != set()
        assert ingest(db, "tariff", FILES["tariff-1.txt"])["change_count"] > 0
        assert rows(db, "SELECT * FROM redline.verify(tenant => 'default')") == []


def test_its_schema_equals_a_fresh_one(upgraded, cluster, dsn, schema_of):
    upgraded.execute("DROP SCHEMA mine CASCADE")
    assert schema_of(cluster.dsn("in_use")).splitlines() == schema_of(dsn).splitlines()


def test_the_same_text_has_no_changes_across_the_upgrade(upgraded):
    query = "SELECT document, redline.body(latest_version, tenant) FROM redline.documents"
    for document, body in map(dict.values, rows(upgraded, f"{query} WHERE tenant = 'default'")):
        assert ingest(upgraded, document, body)["change_count"] == 0, document
    assert problems(upgraded) == []


def test_watches_and_blame_reach_across_the_upgrade(upgraded):
    pair = ingest(upgraded, "tariff", FILES["tariff-2.txt"].replace("$45", "$50"))

    hits = "SELECT side FROM redline.watch_hits WHERE pair_id = %s"
    assert column(upgraded, hits, pair["pair_id"]) == ["after"]
    blame = rows(upgraded, "SELECT * FROM redline.blame(%s, 'default')", pair["after_version"])
    changed = {row["wording"]: row["last_changed_in"] for row in blame}
    assert changed.pop(WATCHED) == pair["after_version"]
    assert [version for words, version in changed.items() if version != 1] == [4]


def test_rediff_keeps_reviews_and_the_headings_that_a_reader_gave(upgraded, run):
    assert run("worker", "--drain").returncode == 0
    assert run("rediff", "--outdated").returncode == 0
    upgraded.execute("SELECT redline.rediff('memo', tenant => 'acme')")

    assert column(upgraded, "SELECT DISTINCT status FROM redline.pairs") == ["done"]
    current = "SELECT * FROM redline.changes WHERE is_current AND document = %s ORDER BY pair_id"
    assert rows(upgraded, current, "tariff")[0]["review_note"] == "Ask for the cost study."
    assert [
        change["section"] for name in ("rider", "memo") for change in rows(upgraded, current, name)
    ] == [
        "solar rider, as filed > what it pays, and how.",
        "why it matters, in short.",
    ]
    assert problems(upgraded) == []


def test_reread_takes_the_files_that_were_not_kept(upgraded, run):
    assert "rider-1.html was neither kept nor given" in run("reread", "rider").stdout
    assert "was read from tariff-1.txt" in run("reread", "rider", "tariff-1.txt").stderr

    result = run("reread", "rider", "rider-2.html", "rider-1.html")

    assert result.returncode == 0, result.stderr
    query = (
        "SELECT * FROM redline.versions WHERE document = 'rider' AND position > 0 ORDER BY position"
    )
    old, new = rows(upgraded, query)
    assert [(v["replaces"], v["file_kept"]) for v in (old, new)] == [(7, True), (8, True)]
    assert f"{old['version_id']} to {new['version_id']}: 1 change" in result.stdout
    assert run("reread", "rider").stdout.count("up to date") == 2
    assert problems(upgraded) == []
