"""`verify` finds a backdated time, also in rows whose audit entry does not hold it."""

import pytest

from trust.workload import call, problems, store_history

BACKDATING = [
    ("review_altered", "reviews SET reviewed_at = reviewed_at - {}"),
    ("pair_altered", "pairs SET finished_at = finished_at - {} WHERE status = 'done'"),
    ("pair_altered", "pairs SET finished_at = finished_at - {} WHERE status = 'cancelled'"),
    ("version_altered", "placements SET withdrawn_at = withdrawn_at - {}"),
]
FORGET = """
UPDATE redline_private.audit SET detail = detail - '{reviewed_at, finished_at, withdrawn_at}'
    ::text[] WHERE event <> 'done'
"""


@pytest.mark.parametrize(("is_recorded", "by"), [(True, "1 microsecond"), (False, "2 days")])
def test_a_backdated_time_is_found(db, is_recorded, by):
    first, second, third = store_history(db)
    call(db, "review", None, f"CHG-{first}-{second}-001", "accepted")
    call(db, "cancel", None, call(db, "enqueue", None, first, third)[0]["pair_id"])
    call(db, "withdraw", None, third, "a slip")
    db.execute("SET session_replication_role = replica")
    if not is_recorded:  # As release 0.1 wrote them. Doing it now breaks the chain.
        db.execute(FORGET)
    expected = problems(db)
    assert expected == (set() if is_recorded else {"audit_altered"})

    for problem, statement in BACKDATING:
        with db.transaction(force_rollback=True):
            db.execute(f"UPDATE redline_private.{statement.format(f'interval {by!r}')}")
            assert problems(db) == expected | {problem}, statement
