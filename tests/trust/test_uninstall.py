import subprocess

from queries import column, value
from trust.workload import populate

SCHEMAS = "SELECT count(*) FROM pg_namespace WHERE nspname ~ '^redline'"


def test_it_lists_asks_and_then_leaves_nothing(db, cli, login):
    populate(db)
    db.execute("""
        CREATE TABLE contracts AS VALUES (1, 'One.');
        SELECT redline.track('contracts', 'column1', 'column2');
        CREATE VIEW mine AS TABLE redline.changes; CREATE VIEW further AS TABLE mine;
        CREATE TABLE kept (id integer, pair redline.pairs); CREATE VIEW apart AS TABLE contracts""")
    dsn = login(admin=True).info.dsn

    assert "Only a superuser" in cli("uninstall", "--yes", "--dsn", dsn).stderr
    for arguments, hint in (([], "--yes"), (["--yes"], "--cascade")):
        asked = cli("uninstall", *arguments, stdin=subprocess.DEVNULL)
        assert (asked.returncode, hint in asked.stderr, value(db, SCHEMAS)) == (2, True, 2)
    assert asked.stdout.split("dropped with it:\n")[1].splitlines() == [
        "  table column public.kept.pair",
        "  view public.further",
        "  view public.mine",
    ]
    assert "\n  contracts\n" in asked.stdout

    assert cli("uninstall", "--yes", "--cascade").returncode == 0
    db.execute("UPDATE contracts SET column2 = 'Two.'")
    assert (value(db, SCHEMAS), column(db, "SELECT column2 FROM apart")) == (0, ["Two."])
    assert "is not installed" in cli("uninstall").stdout


def test_our_own_objects_are_not_listed_when_all_names_are_quoted(db, cli):
    db.execute("CREATE TABLE terms (id integer, body text)")
    db.execute("SELECT redline.track('terms', 'id', 'body')")
    db.execute(f"ALTER DATABASE {db.info.dbname} SET quote_all_identifiers = on")

    assert cli("uninstall", "--yes").returncode == 0
