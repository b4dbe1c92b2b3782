"""Granting, revoking, and what each kind of role may do."""

import pytest
from psycopg import sql

from queries import column, rows, value
from trust.workload import TEXTS, call, refused, store_history

DOCUMENTS = "SELECT tenant FROM redline.documents ORDER BY 1"


def name_of(connection):
    return connection.info.user


def run_on_roles(connection, statement, *names):
    connection.execute(sql.SQL(statement).format(*map(sql.Identifier, names)))


def test_a_role_without_a_grant_can_do_nothing(login):
    nobody = login()
    for query in (
        "TABLE redline.changes",
        "TABLE redline_private.changes",
        "SELECT redline.diff_text('a', 'b')",
        "SELECT redline.ingest('a', 'b')",
    ):
        with refused("42501"):
            nobody.execute(query)


def test_nothing_needs_a_superuser(login):
    admin, writer = login(admin=True), login()
    call(admin, "grant_access", "acme", name_of(writer), "writer")
    store_history(writer, None)
    admin.execute("SELECT redline.configure('max_attempts', 5)")

    assert column(writer, DOCUMENTS) == column(admin, DOCUMENTS) == ["acme"]
    assert call(writer, "rediff", None, "tariff")
    assert call(writer, "verify", None) == []
    assert call(admin, "purge", "acme", "tariff", "retention")[0]["actor"] == name_of(admin)


def test_a_reader_reads_and_cannot_write(db, login):
    first, second, _ = store_history(db, "acme")
    reader = login(acme="reader")

    assert value(reader, "SELECT redline.body(%s)", first) == TEXTS[0].format(secret="public")
    for function, *arguments in (
        ("ingest", "a", "b"),
        ("diff", second, first),
        ("rediff", "tariff"),
    ):
        with refused("RL301") as caught:
            call(reader, function, None, *arguments)
        assert 'not a writer of tenant "acme"' in str(caught.value)


def test_a_writer_is_no_administrator(db, login):
    store_history(db, "acme")
    writer = login(acme="writer")
    for function, *arguments in (
        ("grant_access", name_of(writer), "writer"),
        ("revoke_access", name_of(writer)),
        ("purge", "tariff", "why not"),
    ):
        with refused("RL302"):
            call(writer, function, "acme", *arguments)


@pytest.mark.parametrize("admin", [False, True])
def test_nobody_writes_to_storage_directly(login, admin):
    writer = login(admin=admin, acme="writer")
    for statement in (
        "INSERT INTO redline_private.documents (tenant, name) VALUES ('acme', 'x')",
        "UPDATE redline_private.pairs SET reason = ''",
        "DELETE FROM redline_private.audit",
        "UPDATE redline.access SET level = 'writer'",
        "UPDATE redline.settings SET value = 0",
        "SELECT redline_private.record_event('acme', 1, 'someone else', 'ingest')",
        "CREATE TABLE redline.mine ()",
    ):
        with refused("42501"):
            writer.execute(statement)


def test_revoking_reaches_an_open_connection_and_its_plans(db, login):
    store_history(db, "acme")
    writer = login(acme="writer")
    assert writer.execute(DOCUMENTS, prepare=True).fetchall()
    call(db, "revoke_access", "acme", name_of(writer))

    assert writer.execute(DOCUMENTS, prepare=True).fetchall() == []
    with refused("RL301"):
        call(writer, "ingest", "acme", "a", "b")


def test_a_second_grant_replaces_the_level(db, login):
    role, _ = login(acme="writer"), login(acme="reader", zenith="reader")
    call(db, "grant_access", "acme", name_of(role), "reader")

    assert rows(role, "SELECT tenant, role, level, granted_by FROM redline.access") == [
        {"tenant": "acme", "role": name_of(role), "level": "reader", "granted_by": "postgres"}
    ]
    with refused("RL301"):
        call(role, "ingest", None, "a", "b")


def test_the_default_tenant(db, login):
    query = "SELECT redline.current_tenant()"

    assert value(db, query) == "default"
    assert value(login(acme="reader"), query) == "acme"
    assert value(login(acme="reader", default="reader"), query) == "default"
    with refused("RL303") as caught:
        value(login(acme="reader", zenith="writer"), query)
    assert "acme, zenith" in str(caught.value)


def test_members_have_their_groups_access_and_act_in_their_own_name(db, login):
    group, member = name_of(login(acme="writer")), login()
    run_on_roles(db, "GRANT {} TO {}", group, name_of(member))
    call(member, "ingest", None, "a", "one")
    for connection, text in ((member, "two"), (db, "three")):
        run_on_roles(connection, "SET ROLE {}", group)
        call(connection, "ingest", None, "a", text)

    assert column(db, "SELECT actor FROM redline.audit_log ORDER BY sequence") == [
        name_of(member),
        f"{name_of(member)} as {group}",
        group,
    ]
    with refused("RL301"):  # A superuser gave up its powers with SET ROLE.
        call(db, "ingest", "zenith", "a", "b")


def test_a_new_role_does_not_inherit_from_a_dropped_namesake(db, login):
    for tenant in ("acme", "zenith"):
        store_history(db, tenant)
    old = login(acme="reader")
    name = name_of(old)
    old.close()
    run_on_roles(db, "DROP ROLE {0}; CREATE ROLE {0}", name)
    call(db, "grant_access", "zenith", name, "reader")
    run_on_roles(db, "SET ROLE {}", name)

    assert column(db, DOCUMENTS) == ["zenith"]


def test_a_namesake_in_another_tenants_group_gets_only_that_tenant(db, login):
    for tenant in ("acme", "zenith"):
        store_history(db, tenant, texts=TEXTS[:1])
    old, group = login(acme="writer"), name_of(login(zenith="writer"))
    name = name_of(old)
    old.close()
    run_on_roles(db, "DROP ROLE {0}; CREATE ROLE {0} IN ROLE {1}, redline_user", name, group)
    assert column(db, "SELECT role FROM redline.access") == [group]
    run_on_roles(db, "SET ROLE {}", name)

    assert column(db, DOCUMENTS) == ["zenith"]
    with refused("RL301"):
        call(db, "ingest", "acme", "a", "b")


def test_grants_follow_roles_that_exchange_names_and_are_logged(db, login):
    store_history(db, "acme", texts=TEXTS[:1])
    one, two, gone = login(acme="reader"), login(zenith="writer"), login(acme="writer")
    names = first, second, third = tuple(map(name_of, (one, two, gone)))
    gone.close()
    swap = (
        "ALTER ROLE {0} RENAME TO {2}; ALTER ROLE {1} RENAME TO {0}; ALTER ROLE {2} RENAME TO {1}"
    )
    run_on_roles(db, f"DROP ROLE {{2}}; {swap}", *names)
    assert (column(one, DOCUMENTS), column(two, DOCUMENTS)) == (["acme"], [])

    call(db, "revoke_access", "acme", third)
    call(db, "revoke_access", "acme", second)
    log = """SELECT ARRAY[event, role, level, former_role] FROM redline.access_log
             WHERE tenant = 'acme' """
    assert column(one, DOCUMENTS) == []
    assert sorted(column(db, log)) == sorted(
        [
            ["granted", first, "reader", None],
            ["granted", third, "writer", None],
            ["role_dropped", third, "writer", None],
            ["role_renamed", second, "reader", first],
            ["revoked", second, "reader", None],
        ]
    )


def test_a_dump_keeps_a_renamed_roles_grant_and_gives_a_dropped_ones_to_nobody(db, login):
    renamed, dropped, stranger = login(acme="reader"), login(zenith="reader"), login(own="reader")
    oids = [
        value(role, "SELECT oid FROM pg_roles WHERE rolname = user") for role in (dropped, stranger)
    ]
    names = name_of(renamed), name_of(dropped), f"New {name_of(renamed)}"
    dropped.close(), renamed.close()
    run_on_roles(db, "DROP ROLE {1}; ALTER ROLE {0} RENAME TO {2}", *names)
    with db.cursor().copy("COPY redline_private.access TO STDOUT") as copy:
        dump = b"".join(copy).decode()
    # As in another cluster: the table and the roles have new oids, and a stranger has the dead one.
    dump = dump.replace(f"\t{oids[0]}\t{oids[0]}\t", f"\t{oids[1]}\t{oids[1]}\t")
    db.execute("DELETE FROM redline_private.access")
    with db.cursor().copy("COPY redline_private.access FROM STDIN") as copy:
        copy.write(dump)
    db.execute("UPDATE redline_private.access SET bound_table = 1")
    db.execute("UPDATE redline_private.access SET bound_oid = 1 WHERE tenant <> 'zenith'")

    assert rows(db, "SELECT tenant, role FROM redline.access ORDER BY 1") == [
        {"tenant": "acme", "role": names[2]},
        {"tenant": "own", "role": name_of(stranger)},
    ]


def test_bad_grants_are_refused(db, login):
    role = name_of(login())
    for sqlstate, function, tenant, *arguments in (
        ("RL001", "grant_access", "acme", role, "owner"),
        ("RL001", "grant_access", "acme", role, None),
        ("RL001", "grant_access", "acme", None, "reader"),
        ("RL001", "grant_access", " ", role, "reader"),
        ("RL304", "grant_access", "acme", "public", "reader"),
        ("RL304", "grant_access", "acme", "redline_user", "reader"),
        ("RL304", "revoke_access", "acme", role),
    ):
        with refused(sqlstate) as caught:
            call(db, function, tenant, *arguments)
        assert caught.value.diag.message_hint
    run_on_roles(db, "ALTER ROLE {} NOINHERIT", role)
    with refused("RL304"):
        call(db, "grant_access", "acme", role, "reader")
