"""The engine's sources reach PL/Python intact, and never go stale."""

import re
import subprocess

import psycopg
import pytest

from pgredline.install import loader
from pgredline.install.release import MIGRATIONS, SQL
from queries import connect, value

SHIM = re.search(r"engine = SD.*", loader.__doc__)[0]
HAS_BYTECODE = f"""
{SHIM}
return bool(engine("work").__spec__.loader.bytecode)
"""


@pytest.fixture
def probe(other_release, db, dsn):
    """Installs a module, and calls it through a shim that no installation re-creates."""
    db.execute(
        "CREATE FUNCTION redline_private.probe() RETURNS text LANGUAGE plpython3u AS $$\n"
        f"{SHIM}\nreturn engine('probe').answer()\n$$"
    )

    def run(source):
        other_release.write("engine/probe.py", source)
        other_release.install(dsn)
        return db.execute("SELECT redline_private.probe()").fetchone()["probe"]

    return run


def test_every_function_uses_the_documented_shim():
    files = [*SQL.rglob("*.sql"), *MIGRATIONS.rglob("*.sql")]
    lines = [line.strip() for path in files for line in path.read_text().splitlines()]

    assert {line for line in lines if line.startswith("engine = ")} == {SHIM}


def test_sources_arrive_intact(probe):
    text = "two\n  lines, $$ 'quoted' \\ 100% :é\t𝔸"
    source = f'def answer():\n    return r"""{text}"""\n'

    assert probe(source) == text


def test_an_open_connection_gets_the_new_engine(probe):
    assert probe("def answer(): return 'old'") == "old"
    assert probe("def answer(): return 'new'") == "new"


def test_tracebacks_quote_the_source(probe):
    source = """
import traceback
def answer():
    try:
        1 / 0  # The culprit.
    except ZeroDivisionError:
        return traceback.format_exc()
"""
    assert "1 / 0  # The culprit." in probe(source)


def test_modules_are_imported_only_when_asked_for(other_release, probe):
    other_release.write("engine/unwanted.py", "raise RuntimeError('imported')")

    assert probe("def answer(): return 'fine'") == "fine"
    with pytest.raises(psycopg.Error, match="imported"):
        probe("from . import unwanted")


def test_bytecode_is_used_only_if_a_superuser_wrote_it_for_this_python(db, dsn):
    def has_bytecode():
        with connect(dsn) as new:
            return value(new, "SELECT public.has_bytecode()")

    db.execute(
        f"CREATE FUNCTION has_bytecode() RETURNS bool LANGUAGE plpython3u AS $${HAS_BYTECODE}$$"
    )
    listing = value(db, "SELECT prosrc FROM pg_proc WHERE proname = 'engine_bytecode'")
    _, package, magic, _ = listing.split(maxsplit=3)
    db.execute("SET check_function_bodies = off")
    replace = "CREATE OR REPLACE FUNCTION redline_private.engine_bytecode() RETURNS void LANGUAGE"

    assert has_bytecode()
    db.execute(f"{replace} sql AS $${listing}$$")
    assert not has_bytecode()
    db.execute(f"{replace} plpython3u AS $${listing.replace(f'{package} {magic}', package)}$$")
    assert not has_bytecode()


def test_a_generated_column_is_recomputed_by_a_parallel_restore(
    probe, db, dsn, blank_dsn, cluster, tmp_path
):
    probe("def answer(): return 'computed'")
    db.execute("""
        ALTER FUNCTION redline_private.probe() IMMUTABLE;
        CREATE TABLE answers (n int, a text GENERATED ALWAYS AS (redline_private.probe()) STORED);
        INSERT INTO answers VALUES (1)
    """)
    dump = tmp_path / "dump"
    subprocess.run([cluster.bin / "pg_dump", "-Fc", "-f", dump, dsn], check=True)
    subprocess.run([cluster.bin / "pg_restore", "-j4", "-d", blank_dsn, dump], check=True)

    with psycopg.connect(blank_dsn) as restored:
        assert restored.execute("TABLE answers").fetchall() == [(1, "computed")]


def test_the_engine_loads_on_a_replica(probe, db, cluster, make_server):
    probe("def answer(): return 'read only'")
    replica = make_server(start=False)
    backup = ["-d", cluster.dsn(), "-D", replica.data, "-R", "--checkpoint=fast", "--no-sync"]
    subprocess.run([cluster.bin / "pg_basebackup", *backup], check=True)
    replica.start()

    with psycopg.connect(replica.dsn(db.info.dbname)) as connection:
        answer = connection.execute("SELECT pg_is_in_recovery(), redline_private.probe()")
        assert answer.fetchone() == (True, "read only")
