"""A role sees and affects only its tenants, through every view, function and error message."""

import psycopg
import pytest
from psycopg import sql

from queries import column, rows, value
from trust.workload import (
    call,
    contents,
    populate,
    refused,
    store_files,
    tenant_tables,
    tenant_views,
)

# Each function that takes a tenant, with some value for each argument that has no default.
CALLS = """
SELECT format('SELECT * FROM redline.%I(%s)', proname, concat_ws(', ',
    (SELECT string_agg(quote_literal(CASE proargtypes[n]::regtype::text
        WHEN 'uuid' THEN md5('') WHEN 'regclass' THEN 'pg_class'
        ELSE '20000101' END), ', ' ORDER BY n)
     FROM generate_series(0, pronargs - pronargdefaults - 1) AS n), 'tenant => ''zenith'''))
FROM pg_proc WHERE pronamespace = 'redline'::regnamespace AND prokind = 'f'
    AND 'tenant' = ANY (proargnames[1:pronargs])
"""


@pytest.fixture
def foreign(db):
    """The ids of zenith's rows. Acme has documents of the same names."""
    populate(db, "acme")
    return populate(db, "zenith", "confidential")


def test_every_relation_shows_only_the_readers_tenant(db, foreign, login):
    reader, _ = login(acme="reader"), login(zenith="reader")
    for tenant in ("acme", "zenith"):
        store_files(db, tenant)
        db.execute(f"CREATE TABLE {tenant} AS VALUES (1, 'One.')")
        call(db, "track", tenant, tenant, "column1", "column2")
        db.execute("INSERT INTO redline_private.totals VALUES (%s, 1, 0)", [tenant])
        with db.transaction():  # At this level a writer leaves its batch for the next.
            db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            call(db, "ingest", tenant, "owing", "One clause.")
    views = tenant_views(db)
    for name in [*views, *tenant_tables(db)]:
        query = f"SELECT tenant, count(*) FROM {name} GROUP BY 1 ORDER BY 1"
        counts = rows(db, query)
        assert [row["tenant"] for row in counts] == ["acme", "zenith"], f"populate must fill {name}"
        if name in views or value(reader, "SELECT has_table_privilege(%s, 'SELECT')", name):
            assert rows(reader, query) == counts[:1], name


def test_every_function_refuses_another_tenant(db, foreign, login):
    writer = login(acme="writer")
    before, calls = contents(db), column(db, CALLS)

    assert len(calls) > 25
    for query in calls:
        with pytest.raises(psycopg.Error) as caught:
            writer.execute(query)
        assert caught.value.sqlstate in ("RL301", "RL302"), query
    assert contents(db) == before


def test_another_tenants_ids_look_like_unknown_ones(db, foreign, login):
    writer = login(acme="writer")
    first, second, _ = foreign["versions"]
    for function, real, *rest in (
        ("body", first),
        ("ignored_spans", first),
        ("blame", first),
        ("blocks", first),
        ("file", first),
        ("keep_file", first, b"a"),
        ("diff", first, second),
        ("enqueue", first, second),
        ("withdraw", first, "a reason"),
        ("cancel", foreign["across"]),
        ("retry", foreign["across"]),
        ("review", f"CHG-{first}-{second}-001", "accepted"),
    ):
        messages = set()
        for wanted in (real, type(real)(9999)):
            with refused("RL006") as caught:
                call(writer, function, None, wanted, *rest)
            messages.add(caught.value.diag.message_primary.replace(str(wanted), "ID"))
        assert len(messages) == 1, messages


def test_a_worker_takes_only_its_tenants_pairs(db, foreign, login):
    login(acme="writer").execute("CALL redline.work()")

    assert column(db, "SELECT tenant FROM redline.pairs WHERE status = 'queued'") == ["zenith"]


def test_a_readers_own_function_is_shown_no_other_row(db, foreign, login):
    reader, seen = login(acme="reader"), []
    reader.add_notice_handler(lambda notice: seen.append(notice.message_primary))
    reader.execute("""
        CREATE FUNCTION pg_temp.show(text) RETURNS boolean LANGUAGE plpgsql COST 0.0001
        AS $$ BEGIN RAISE NOTICE '%', $1; RETURN true; END $$;
        SELECT FROM redline.changes WHERE pg_temp.show(tenant || coalesce(before_text, ''))
    """)

    assert seen
    assert not any("zenith" in text or "confidential" in text for text in seen)


def test_a_superusers_view_does_not_widen_a_readers_sight(db, foreign, login):
    reader = login(acme="reader")
    statement = "CREATE VIEW mine AS TABLE redline.changes; GRANT SELECT ON mine TO {}"
    db.execute(sql.SQL(statement).format(sql.Identifier(reader.info.user)))

    assert column(reader, "SELECT DISTINCT tenant FROM mine") == ["acme"]


def test_roles_that_share_a_connection_share_nothing(db, foreign, login):
    for tenant in ("zenith", "acme", "zenith"):
        role = sql.Identifier(login(**{tenant: "reader"}).info.user)
        with db.transaction():
            db.execute(sql.SQL("SET LOCAL ROLE {}").format(role))
            seen = db.execute("SELECT DISTINCT tenant FROM redline.passages", prepare=True)
            assert seen.fetchall() == [{"tenant": tenant}]
            assert value(db, "SELECT redline.current_tenant()") == tenant
