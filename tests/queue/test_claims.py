"""Leases, fencing, failures and cancelling, a call at a time."""

COMPARE = "SELECT * FROM redline.compare_claim(%s, %s)"


def test_a_claimed_pair_goes_to_no_one_else_while_its_lease_lasts(rig):
    rig.configure(lease_seconds=600)
    rig.enqueue()
    claim = rig.claim()
    assert rig.call("claim_pair")["outcome"] == "wait"
    with rig.computing_held():
        comparing = rig.in_background(COMPARE, *claim)
        rig.waiting("relation")
        rig.expire_leases()
        assert rig.call("claim_pair")["outcome"] == "wait"
        rig.db.execute("UPDATE redline_private.jobs SET claimed_at = claimed_at + interval '1 h'")
    assert comparing.result()["status"] == "done"
    assert rig.call("claim_pair")["outcome"] == "empty"


def test_a_worker_that_wakes_after_its_lease_stores_nothing(rig):
    rig.enqueue()
    stale = rig.claim()
    rig.expire_leases()
    fresh = rig.claim()
    assert (stale[1], fresh[1]) == (1, 2)
    assert rig.call("compare_claim", *stale)["pair_id"] is None
    assert rig.call("release_claim", *stale, "late news")["pair_id"] is None
    assert rig.statuses() == ["running"]
    assert rig.call("compare_claim", *fresh)["status"] == "done"
    rig.assert_settled()


def test_a_stale_finisher_is_fenced_though_the_pair_is_running_again(rig):
    pair_id = rig.enqueue()
    with rig.computing_held():
        stale = rig.in_background(COMPARE, *rig.claim())
        rig.waiting("relation")
        rig.call("cancel", pair_id), rig.call("retry", pair_id)
        fresh = rig.claim()
    assert stale.result()["pair_id"] is None
    assert rig.rows("SELECT FROM redline.changes") == []
    assert rig.call("compare_claim", *fresh)["status"] == "done"
    rig.assert_settled()


def test_a_direct_diff_that_overtakes_a_worker_gives_one_result(rig):
    versions = rig.versions()
    rig.call("enqueue", *versions)
    claim = rig.claim()
    assert rig.call("diff", *versions)["status"] == "done"
    assert rig.call("compare_claim", *claim)["pair_id"] is None
    rig.assert_settled()


def test_a_failing_pair_backs_off_then_fails_with_the_reason(rig):
    rig.configure(retry_delay_seconds=100)
    poison = rig.enqueue()
    fault = rig.on_insert("RAISE 'out of ink'", poison)
    delays = []
    for _ in range(2):
        assert rig.call("compare_claim", *rig.claim())["status"] == "queued"
        assert rig.call("claim_pair")["outcome"] == "wait"
        delays += rig.column(
            "SELECT extract(epoch FROM ready_at - now()) FROM redline_private.jobs"
        )
        rig.call("retry", poison)
    assert 50 < delays[0] <= 100 < delays[1] <= 200
    pair = rig.call("compare_claim", *rig.claim())
    assert pair["status"] == "failed"
    assert pair["reason"].startswith("attempt 3 of 3 failed: ")
    assert "out of ink" in pair["reason"]
    rig.assert_settled()

    rig.db.execute(f"DROP FUNCTION public.{fault} CASCADE")
    rig.call("retry", poison)
    assert rig.call("compare_claim", *rig.claim())["status"] == "done"


def test_a_failure_does_not_wait_for_the_document_and_is_recorded_later(rig):
    rig.configure(max_attempts=1, lease_seconds=600)
    pair_id, claim = rig.enqueue(), rig.claim()
    worker, writer = rig.connect(), rig.connect()
    rig.db.execute("ALTER TABLE redline_private.passages RENAME TO astray")
    with writer.transaction():
        writer.execute("SELECT FROM redline_private.documents FOR UPDATE")
        assert worker.execute(COMPARE, claim).fetchone()["pair_id"] is None
    rig.db.execute("ALTER TABLE redline_private.astray RENAME TO passages")
    assert rig.call("claim_pair")["outcome"] == "empty"
    assert "does not exist" in rig.pair(pair_id)["reason"]
    rig.assert_settled()


def test_a_lock_timeout_costs_a_pair_no_attempt(rig):
    rig.configure(max_attempts=1)
    rig.enqueue()
    claim, worker = rig.claim(), rig.connect()
    worker.execute("SET lock_timeout = 20")
    with rig.computing_held():
        assert worker.execute(COMPARE, claim).fetchone()["status"] == "queued"
    assert rig.call("compare_claim", *rig.claim())["status"] == "done"


def test_pairs_that_were_lost_together_are_tried_apart(rig):
    rig.configure(lease_seconds=600)
    rig.enqueue(), rig.enqueue()
    rig.claim(), rig.claim()
    rig.expire_leases()
    rig.claim()
    assert rig.call("claim_pair")["outcome"] == "wait"
    assert sorted(rig.statuses()) == ["queued", "running"]


def test_a_pair_is_cancelled_between_attempts(rig):
    rig.configure(retry_delay_seconds=100)
    pair_id = rig.enqueue()
    rig.call("release_claim", *rig.claim(), "a passing fault")
    assert rig.call("cancel", pair_id)["status"] == "cancelled"
    rig.assert_settled()


def test_cancel_does_not_wait_for_a_computation_which_then_stops_short(rig):
    pair_id = rig.enqueue()
    with rig.writing_held():  # A comparison that went on would hang here.
        with rig.computing_held():
            comparing = rig.in_background(COMPARE, *rig.claim())
            rig.waiting("relation")
            assert rig.call("cancel", pair_id)["status"] == "cancelled"
        assert comparing.result(60)["pair_id"] is None
    rig.assert_settled()


def test_cancel_stops_a_result_that_is_being_written(rig):
    pair_id = rig.enqueue()
    with rig.writing_held():
        comparing = rig.in_background(COMPARE, *rig.claim())
        rig.waiting("advisory")
        cancelling = rig.in_background("SELECT * FROM redline.cancel(%s)", pair_id)
        rig.waiting("transactionid")
    assert cancelling.result()["status"] == "cancelled"
    assert comparing.result()["status"] in (None, "queued")
    rig.assert_settled()


def test_cancel_ends_a_wait_for_the_pool(rig):
    rig.configure(max_concurrent_diffs=1, max_wait_seconds=600)
    versions, pair_id = rig.versions(), rig.enqueue()
    with rig.computing_held():
        direct = rig.in_background("SELECT * FROM redline.diff(%s, %s)", *versions)
        rig.waiting("relation")
        comparing = rig.in_background(COMPARE, *rig.claim())
        rig.waiting("PgSleep")
        rig.call("cancel", pair_id)
        assert comparing.result(60)["pair_id"] is None
    assert direct.result()["status"] == "done"
    rig.assert_settled()
