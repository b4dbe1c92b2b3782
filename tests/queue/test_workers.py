"""Real worker processes, and what can happen to them."""

import os
import signal

import pytest
from psycopg import pq

from pgredline.worker import threads
from pgredline.worker.state import WorkerState
from waiting import until

LOST = "lost with its worker or its backend"


def test_workers_never_share_a_pair(rig):
    pairs = [rig.enqueue(f"document {n % 10}") for n in range(24)]
    workers = [rig.worker("--jobs", 2, "--drain") for _ in range(2)]
    output = "".join(map(rig.finish, workers))
    for pair_id in pairs:
        assert output.count(f"pair {pair_id}: ") == 1
        assert rig.events(pair_id) == ["queued", "running", "done"]
    rig.assert_settled()


def test_an_idle_worker_is_woken_by_notify(rig, monkeypatch):
    monkeypatch.setattr(threads, "IDLE_WAIT", 3600)
    state = WorkerState(rig.dsn, tenant=None, drain=False, run=None, limit=None)
    working = rig.threads.submit(threads.WorkerThread(state).work)
    idle = """SELECT FROM pg_stat_activity
              WHERE datname = current_database() AND state = 'idle' AND query ~ 'index_for'"""
    try:
        rig.until(lambda: rig.rows(idle))
        rig.enqueue()
        rig.until(lambda: state.compared == 1)
    finally:
        state.end()
    working.result()
    rig.assert_settled()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_worker_gives_its_pair_back_without_blame(rig, stop):
    rig.configure(max_attempts=1)
    pair_id = rig.enqueue()
    with rig.writing_held():
        worker = rig.worker("--jobs", 2)
        rig.until(lambda: rig.statuses() == ["running"])
        worker.send_signal(stop)
        assert "back in the queue" in rig.finish(worker)
    assert (rig.pair(pair_id)["status"], rig.pair(pair_id)["reason"]) == ("queued", None)
    rig.db.execute("CALL redline.work()")
    rig.assert_settled()


def test_a_killed_workers_pair_is_picked_up_and_its_run_stays_within_its_limit(rig):
    rig.configure(lease_seconds=1)
    pair_id = rig.enqueue()
    rig.enqueue()
    run = "--limit", 1, "--run", "nightly"
    with rig.writing_held():
        worker = rig.worker(*run)
        [backend] = rig.waiting("advisory")
        worker.kill()
        rig.until(lambda: not rig.rows("SELECT FROM pg_stat_activity WHERE pid = %s", backend))
    assert "Pairs compared: 1." in rig.finish(rig.worker(*run, "--jobs", 2))
    assert rig.events(pair_id) == ["queued", "running", "queued", "running", "done"]
    assert rig.statuses() == ["done", "queued"]


def test_a_limit_of_one_survives_a_backend_lost_before_its_acknowledgement(rig):
    rig.configure(lease_seconds=1)
    rig.enqueue(), rig.enqueue()
    with rig.writing_held():
        worker = rig.worker("--limit", 1)
        rig.rows("SELECT pg_terminate_backend(%s, 60000)", *rig.waiting("advisory"))
    assert "Pairs compared: 1." in rig.finish(worker)
    assert rig.statuses() == ["done", "queued"]
    rig.db.execute("CALL redline.work()")
    rig.assert_settled()


def test_a_limit_of_one_survives_a_worker_lost_after_its_acknowledgement(rig):
    pair_id = rig.enqueue()
    rig.enqueue()
    run = "--limit", 1, "--run", "nightly"
    with rig.writing_held():
        worker = rig.worker(*run)
        rig.waiting("advisory")
        worker.send_signal(signal.SIGSTOP)
    rig.until(lambda: rig.pair(pair_id)["status"] == "done")
    worker.kill()
    assert "Pairs compared: 0." in rig.finish(rig.worker(*run))
    assert rig.statuses() == ["done", "queued"]


def test_a_limit_of_two_is_exact_across_workers(rig):
    for _ in range(6):
        rig.enqueue()
    for worker in [rig.worker("--jobs", 3, "--limit", 2, "--run", "shared") for _ in range(2)]:
        rig.finish(worker)
    assert rig.statuses() == ["done"] * 2 + ["queued"] * 4


def test_a_pair_that_kills_its_backend_fails_and_the_rest_are_done(rig):
    rig.configure(lease_seconds=1, max_attempts=2)
    poison, _ = rig.enqueue("poison"), rig.enqueue()
    rig.on_insert("PERFORM pg_terminate_backend(pg_backend_pid())", poison)
    output = rig.finish(rig.worker("--drain"), status=2)
    assert f"NOT COMPARED: pair {poison}: poison" in output
    assert rig.statuses() == ["failed", "done"]
    assert LOST in rig.pair(poison)["reason"]
    rig.assert_settled()


def test_a_statement_timeout_is_a_failed_attempt(rig):
    rig.configure(max_attempts=1)
    pair_id = rig.enqueue()
    rig.on_insert("PERFORM pg_sleep(600)")
    rig.finish(rig.worker("--drain", dsn=f"{rig.dsn}&options=-cstatement_timeout%3D1500"), status=2)
    assert "statement timeout" in rig.pair(pair_id)["reason"]
    rig.assert_settled()


def test_a_worker_outlives_a_crash_mid_diff_and_a_restart(own_rig):
    rig = own_rig
    rig.configure(lease_seconds=1)
    pair_id = rig.enqueue()
    with rig.writing_held():
        worker = rig.worker()
        # The postmaster answers by ending every backend and recovering from the WAL.
        os.kill(*rig.waiting("advisory"), signal.SIGKILL)
        rig.until(lambda: rig.statuses() == ["done"])
    assert rig.events(pair_id) == ["queued", "running", "queued", "running", "done"]

    rig.server.stop(), rig.server.start()
    rig.until(rig.statuses)
    rig.enqueue()
    rig.until(lambda: rig.statuses() == ["done", "done"])
    worker.terminate()
    assert rig.finish(worker).count("reconnecting") == 2
    rig.assert_settled()


def test_a_worker_waits_for_a_server_that_is_still_recovering(own_rig):
    rig, server = own_rig, own_rig.server
    rig.enqueue()
    rig.db.execute("ALTER SYSTEM SET hot_standby = off")
    rig.db.close()
    server.stop()
    (server.data / "standby.signal").touch()  # It recovers until it is promoted.
    starting = rig.threads.submit(server.start)
    until(lambda: pq.PGconn.ping(rig.dsn.encode()) == pq.Ping.REJECT)
    worker = rig.worker("--drain")

    assert "waiting" in worker.stdout.readline()
    (server.data / "promote").touch()
    os.kill(server.pid, signal.SIGUSR1)
    starting.result()
    assert "Pairs compared: 1." in rig.finish(worker)
