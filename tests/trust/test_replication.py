"""Logical replication, set up as the manual says, and what is new on a streaming replica."""

import subprocess

import pytest

from pgredline.install.apply import install
from queries import column, connect, value
from trust.workload import call, contents, populate, problems, refused, store_files, tenant_tables
from waiting import until

WITHOUT_IDENTITY = """
SELECT relname FROM redline_private.tables() AS tab JOIN pg_class ON oid = tab
WHERE relreplident = 'd' AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = tab AND indisprimary)
"""
UNSYNCED = "SELECT count(*) FROM pg_subscription_rel WHERE srsubstate <> 'r'"


def test_every_table_can_publish_its_deletes(db):
    assert column(db, WITHOUT_IDENTITY) == []


@pytest.mark.timeout(300)
def test_a_subscriber_follows_purges_and_serves_readers(make_server):
    servers = (
        make_server(settings={"wal_level": "logical"}),
        make_server(settings={"wal_retrieve_retry_interval": "10ms"}),
    )
    for server in servers:
        install(server.dsn())
    with connect(servers[0].dsn()) as publisher, connect(servers[1].dsn()) as subscriber:
        subscriber.execute("CREATE ROLE another")  # So the same role has other oids on the two.
        for node in (publisher, subscriber):
            node.execute("CREATE ROLE clerk IN ROLE redline_user")
        populate(publisher, "acme")
        publisher.execute("CREATE PUBLICATION everything FOR ALL TABLES")
        subscriber.execute("TRUNCATE redline_private.settings, redline_private.alembic_version")
        options = "WITH (run_as_owner)" if subscriber.info.server_version >= 160000 else ""
        source = f"CONNECTION $${servers[0].dsn()}$$ PUBLICATION everything"
        subscriber.execute(f"CREATE SUBSCRIPTION s {source} {options}")
        until(lambda: value(subscriber, UNSYNCED) == 0)

        populate(publisher, "zenith")
        call(publisher, "grant_access", "acme", "clerk", "reader")
        publisher.execute("CALL redline.work()")
        call(publisher, "compact", "acme", "now")
        call(publisher, "purge", "acme", "tariff", "retention")
        until(lambda: column(subscriber, "SELECT 1 FROM redline.audit_log WHERE event = 'purge'"))

        tables = tenant_tables(publisher)
        assert contents(subscriber, tables) == contents(publisher, tables)
        subscriber.execute("SET ROLE clerk")
        assert problems(subscriber, "acme") == set()
        assert set(column(subscriber, "SELECT tenant FROM redline.search('deposit')")) == {"acme"}


def test_a_replica_searches_and_serves_files_and_findings(make_server, cli):
    primary, replica = make_server(), make_server(start=False)
    install(primary.dsn())
    with connect(primary.dsn()) as db:
        populate(db, "acme"), populate(db, "zenith")
        pair = store_files(db, "acme")  # It is not indexed.
        db.execute(
            "CREATE ROLE clerk LOGIN; SELECT redline.grant_access('clerk', 'writer', 'acme')"
        )
    backup = ["-d", primary.dsn(), "-D", replica.data, "-R", "--checkpoint=fast", "--no-sync"]
    subprocess.run([primary.bin / "pg_basebackup", *backup], check=True)
    replica.start()

    with connect(primary.dsn(user="clerk")) as there, connect(replica.dsn(user="clerk")) as standby:
        for function, *arguments in (
            ("search", "deposit"),
            ("blocks", pair["after_version"]),
            ("file", pair["after_version"]),
        ):
            answer = call(standby, function, None, *arguments)
            assert answer == call(there, function, None, *arguments) != []
        findings = ("key", "markup", "table", "provision", "definition")
        for view in ("metrics", "watch_hits", *(f"{name}_changes" for name in findings)):
            assert set(column(standby, f"SELECT tenant FROM redline.{view}")) == {"acme"}, view
        with refused("25006"):
            call(standby, "submit_file", None, "tariff", "a.txt", b"One.")
    assert "«Deposit»" in cli("search", "deposit", "--dsn", replica.dsn(user="clerk")).stdout
