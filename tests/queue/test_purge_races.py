"""Calls that meet a purge half-way."""

import psycopg
import pytest

PURGE = "SELECT * FROM redline.purge(%s, 'retention')"


def test_two_purges_of_documents_with_pairs_across_each_other_both_succeed(rig):
    a, b = rig.versions("a"), rig.versions("b")
    rig.call("diff", a[0], b[1]), rig.call("diff", b[0], a[1])
    holder = rig.connect()
    with holder.transaction():  # Each takes its own document, and then stops here.
        holder.execute("SELECT FROM redline_private.versions FOR KEY SHARE")
        purges = [rig.in_background(PURGE, name) for name in "ab"]
        rig.waiting("transactionid", 2)

    assert [purge.result()["event"] for purge in purges] == ["purge"] * 2
    assert rig.statuses() == rig.rows("SELECT * FROM redline.verify()") == []


@pytest.mark.parametrize(
    "call",
    [
        "diff({own[0]}, {own[1]})",
        "diff({own[0]}, {other[1]})",
        "enqueue({own[0]}, {own[1]})",
        "enqueue({own[0]}, {other[1]})",
        "pair_up({own[1]})",
        "withdraw({own[0]}, 'a slip')",
    ],
)
def test_a_call_that_waited_for_a_purge_is_told_that_the_version_is_gone(rig, call):
    versions = {"own": rig.versions("own"), "other": rig.versions("other")}
    purger = rig.connect()
    with purger.transaction():
        purger.execute(PURGE, ["own"])
        racing = rig.in_background(f"SELECT * FROM redline.{call.format(**versions)}")
        rig.waiting("transactionid")

    with pytest.raises(psycopg.Error) as caught:
        racing.result()
    assert caught.value.sqlstate == "RL006", caught.value


def test_a_diff_whose_text_vanishes_is_told_the_same(rig):
    versions, purger = rig.versions("own"), rig.connect()
    with purger.transaction():
        purger.execute("LOCK redline_private.passages")
        racing = rig.in_background("SELECT * FROM redline.diff(%s, %s)", *versions)
        rig.waiting("relation")
        purger.execute(PURGE, ["own"])

    with pytest.raises(psycopg.Error) as caught:
        racing.result()
    assert caught.value.sqlstate == "RL006", caught.value
