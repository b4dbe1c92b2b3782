"""The same SQL on a real Citus cluster: a coordinator and two workers. See docs/citus.md."""

import pytest

from fixtures.command_line import run_pgredline
from queries import column, connect, rows
from trust.citus_cluster import needs_citus
from trust.workload import (
    CLAUSE,
    TEXTS,
    call,
    contents,
    populate,
    refused,
    store_files,
    store_history,
    tenant_views,
)

# What differs from one database to another: ids, times, and text or hashes that hold them.
PARTICULAR = (
    "_id",
    "_version",
    "_in",
    "_at",
    "at",
    "_hash",
    "head",
    "tenant",
    "detail",
    "subject",
    "_by",
    "_ids",
    "_seconds",
)
ENGINE_HAS_RUN = """
DO LANGUAGE plpython3u $$
import sys
plpy.notice(any(name.endswith(("compare.pipeline", "server.ingest")) for name in sys.modules))
$$
"""


def poll(connection, tenant, body):
    """The calls of a poller that fetched `body`, or failed to if that is None."""
    run = call(connection, "start_poll_run", tenant)[0]["run_id"]
    claim = call(connection, "claim_poll", tenant, run, "tariff")[0]["claim"]
    if body is None:
        return call(connection, "fail_poll", tenant, run, "tariff", claim, "it timed out")
    with connection.transaction():
        version = call(connection, "ingest", tenant, "tariff", body)[0]["ingest"]
        return call(connection, "finish_poll", tenant, run, "tariff", claim, version=version)


def live_through_everything(connection, tenant):
    """What the functions return and the views show, less what is particular to a database."""
    first, second, third = populate(connection, tenant)["versions"]
    connection.execute("CALL redline.work(tenant => %s)", [tenant])
    filed = store_files(connection, tenant)["after_version"]
    answers = [
        call(connection, "search", tenant, "deposit"),
        call(connection, "blocks", tenant, filed),
        call(connection, "file", tenant, filed),
        call(connection, "ingest_and_diff", tenant, "tariff", "A late one.", filed_on="2031-06-01"),
        call(connection, "withdraw", tenant, second, "filed by mistake"),
        *(poll(connection, tenant, body) for body in ("Fetched.", "Fetched.", None)),
        call(connection, "dismiss", tenant, "tariff", "public.pdf"),
        call(connection, "body", tenant, first),
        call(connection, "blame", tenant, third),
        call(connection, "history", tenant, third, 20),
        call(connection, "clause_usage_as_of", tenant, "2031-12-31"),
        call(connection, "verify", tenant),
    ]
    for view in tenant_views(connection):
        answers.append(
            [row for row in rows(connection, f"TABLE {view}") if row["tenant"] == tenant]
        )
    answers += [
        call(connection, "unwatch", tenant, CLAUSE.format(secret="other")),
        call(connection, "purge", tenant, "tariff", "retention"),
        call(connection, "purge", tenant, "schedule", "retention"),
        call(connection, "verify", tenant),
    ]
    return [
        sorted(repr({k: v for k, v in row.items() if not k.endswith(PARTICULAR)}) for row in answer)
        for answer in answers
    ]


def test_a_server_without_citus_says_so(cli):
    result = cli("install", "--citus")

    assert result.returncode == 2
    assert "CREATE EXTENSION citus" in result.stderr


@needs_citus
def test_answers_equal_a_single_servers(citus, coordinator, db):
    single = live_through_everything(db, "acme")

    assert "fingerprint" in str(single)
    assert live_through_everything(coordinator, citus.tenant_on(1)) == single


@needs_citus
@pytest.mark.parametrize("group", [1, 2])
def test_ingest_and_diff_run_on_the_tenants_worker(citus, coordinator, group):
    tenant, notices = citus.tenant_on(group), []
    versions = store_history(coordinator, tenant)
    queued = call(coordinator, "enqueue", tenant, versions[0], versions[2])[0]["pair_id"]
    coordinator.execute("CALL redline.work(tenant => %s)", [tenant])
    coordinator.add_notice_handler(lambda notice: notices.append(notice.message_primary))
    coordinator.execute(ENGINE_HAS_RUN)
    done = column(
        coordinator,
        "SELECT pair_id FROM redline.pairs WHERE tenant = %s AND status = 'done'",
        tenant,
    )
    done.remove(queued)

    assert notices == ["False"]
    # A node draws ids from a range of its own.
    assert [number >> 48 for number in versions + done] == [group] * 5


@needs_citus
def test_a_rollback_reaches_the_worker(citus, coordinator):
    before = contents(coordinator)
    with coordinator.transaction(force_rollback=True):
        store_history(coordinator, citus.tenant_on(1))

    assert contents(coordinator) == before


@needs_citus
def test_the_commands_work_through_the_coordinator(citus, writer_of, tmp_path):
    dsn, files = writer_of(citus.tenant_on(2)), [tmp_path / f"{n}.txt" for n in range(3)]
    for file, text in zip(files, TEXTS, strict=True):
        file.write_text(text)
    with connect(dsn) as writer:
        call(writer, "submit_file", None, "notice", "notice.txt", b"A notice.")
    for expected, *arguments in (
        ("", "ingest", "tariff", *files, "--queue"),
        ("notice.txt: stored", "worker", "--drain", "--jobs=2"),
        ("«waived»", "search", "waived"),
        ("", "reread", "tariff"),
        ("waived", "show", "tariff"),
        ("monthly", "diff", *files[:2]),
        ("changes", "log", "tariff"),
        ("Appeals", "blame", "tariff"),
        ("", "status"),
        ("the same changes", "rediff"),
        ("no problems", "verify"),
    ):
        result = run_pgredline(*arguments, env={"PGREDLINE_DSN": dsn})
        assert result.returncode == 0, result.stderr
        assert expected in result.stdout


@needs_citus
def test_tracking_says_that_it_does_not_work(coordinator):
    coordinator.execute("CREATE TABLE terms (id integer, body text)")
    with refused("0A000") as caught:
        call(coordinator, "track", None, "terms", "id", "body")

    assert "Citus" in str(caught.value)


@needs_citus
def test_a_pairs_end_is_announced_on_the_coordinator(citus, coordinator):
    coordinator.execute("LISTEN redline_pair")
    pair = store_files(coordinator, citus.tenant_on(2))

    assert [note.payload for note in coordinator.notifies(timeout=0)] == [str(pair["pair_id"])]


@needs_citus
def test_a_held_download_is_accepted(citus, coordinator):
    tenant = citus.tenant_on(1)
    call(coordinator, "add_source", tenant, "tariff", "http://127.0.0.1/tariff")
    run = call(coordinator, "start_poll_run", tenant)[0]["run_id"]
    claim = call(coordinator, "claim_poll", tenant, run, "tariff")[0]["claim"]
    call(coordinator, "hold_poll", tenant, run, "tariff", claim, "it is short", b"Gone.")
    call(coordinator, "accept", tenant, "tariff")

    assert call(coordinator, "claim_file", tenant)[0]["content"] == b"Gone."
