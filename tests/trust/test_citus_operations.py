"""Row security, a lost worker, upgrades and moves on a real Citus cluster."""

import pytest
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from fixtures.command_line import run_pgredline
from pgredline.install.apply import install
from queries import column, connect, value
from trust.citus_cluster import CONTROL, needs_citus, scratch_cluster
from trust.workload import (
    call,
    contents,
    populate,
    problems,
    refused,
    store_history,
    tenant_tables,
    tenant_views,
)

TENANTS = "SELECT DISTINCT tenant FROM {}.changes"


@needs_citus
def test_row_security_holds_on_every_node(citus, coordinator, writer_of):
    own, neighbour, far = citus.tenant_on(1), citus.tenant_on(1), citus.tenant_on(2)
    dsn = writer_of(own)
    for tenant in (neighbour, far):
        populate(coordinator, tenant)
    with connect(dsn) as writer, connect(make_conninfo(dsn, **citus.nodes[1])) as on_worker:
        store_history(writer, None)
        for view in tenant_views(coordinator):
            assert set(column(writer, f"SELECT tenant FROM {view}")) <= {own}, view
        with refused("RL301"):
            call(writer, "ingest", neighbour, "a", "b")

        def seen():
            """Through plans that are cached on the coordinator and on the worker."""
            return [
                {row["tenant"] for row in node.execute(TENANTS.format(schema), prepare=True)}
                for node, schema in ((writer, "redline"), (on_worker, "redline_private")) * 4
            ]

        assert seen() == [{own}] * 8
        call(coordinator, "grant_access", far, writer.info.user, "reader")
        assert seen() == [{own, far}] * 8
        call(coordinator, "revoke_access", own, writer.info.user)
        assert seen() == [{far}] * 8
        assert set(column(writer, "SELECT tenant FROM redline.search('deposit')")) == {far}
        coordinator.execute(f"ALTER ROLE {writer.info.user} RENAME TO {writer.info.user}_renamed")
    with connect(make_conninfo(dsn, user=f"{conninfo_to_dict(dsn)['user']}_renamed")) as renamed:
        assert column(renamed, TENANTS.format("redline")) == [far]


@needs_citus
def test_storage_on_a_worker_is_guarded_and_verified(citus, coordinator):
    store_history(coordinator, tenant := citus.tenant_on(2))
    deletion = "DELETE FROM redline_private.key_changes WHERE tenant = %s"
    with refused("RL305"):
        coordinator.execute(deletion, [tenant])
    with connect(make_conninfo(citus.dsn, **citus.nodes[2])) as worker:
        worker.execute("SET session_replication_role = replica")
        worker.execute(deletion, [tenant])

    assert problems(coordinator, tenant) == {"summary_altered"}


@needs_citus
@pytest.mark.skipif(not CONTROL, reason="PGREDLINE_CITUS_CONTROL is not set")
def test_a_worker_that_is_down_stops_only_its_tenants(citus, coordinator, writer_of):
    lucky, unlucky = citus.tenant_on(1), citus.tenant_on(2)
    dsns = {tenant: writer_of(tenant) for tenant in (unlucky, lucky)}
    both = writer_of(lucky, unlucky)
    statuses = "SELECT status FROM redline.pairs ORDER BY status"
    for tenant in dsns:
        first, _, third = store_history(coordinator, tenant)
        call(coordinator, "enqueue", tenant, first, third)

    with citus.worker_down(2), connect(dsns[lucky]) as going, connect(dsns[unlucky]) as stopped:
        with refused("08006"):
            call(stopped, "ingest", None, "tariff", "More text.")
        with refused("08006"):
            stopped.execute(statuses)
        shown = run_pgredline("show", "tariff", env={"PGREDLINE_DSN": dsns[unlucky]})
        with connect(both) as worker:  # The first job in the queue is the unlucky tenant's.
            worker.execute("CALL redline.work(pair_limit => 1)")
        store_history(going, None, "meanwhile")

        assert shown.returncode == 2
        assert "Citus worker" in shown.stderr
        assert column(going, statuses) == ["done"] * 5

    with connect(dsns[unlucky]) as back:
        assert column(back, statuses) == ["done", "done", "queued"]
        back.execute("CALL redline.work()")
        assert column(back, statuses) == ["done"] * 3
        assert problems(back, None) == set()


@needs_citus
def test_a_database_in_use_is_distributed_upgraded_and_rebalanced():
    local_rows = "SELECT pg_relation_size('redline_private.passages')"
    colocated = """
    SELECT logicalrelid::text FROM pg_dist_partition WHERE colocationid = (
        SELECT colocationid FROM pg_dist_partition
        WHERE logicalrelid = 'redline_private.documents'::regclass)
    """
    with scratch_cluster() as cluster, connect(cluster.dsn) as coordinator:
        install(cluster.dsn)
        populate(coordinator, "acme")
        coordinator.execute(f"CREATE ROLE {cluster.database}_reader LOGIN")
        call(coordinator, "grant_access", "acme", f"{cluster.database}_reader", "reader")
        stored = contents(coordinator)
        install(cluster.dsn, citus=True)
        assert contents(coordinator) == stored
        assert value(coordinator, local_rows) == 0

        coordinator.execute("CREATE TABLE redline_private.later (tenant text PRIMARY KEY)")
        install(cluster.dsn)
        assert {*column(coordinator, colocated), "redline_private.access"} == {
            *tenant_tables(coordinator)
        }

        cluster.move("acme")
        store_history(coordinator, "acme", "after the move")
        assert problems(coordinator, "acme") == set()
        with connect(make_conninfo(cluster.dsn, user=f"{cluster.database}_reader")) as reader:
            assert column(reader, TENANTS.format("redline")) == ["acme"]
