"""Logical replication, set up as the manual says."""

import pytest

from pgredline.install.apply import install
from queries import column, connect, value
from trust.workload import call, contents, populate, problems, tenant_tables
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
