"""A later release may cut the same text differently, and nothing that is stored suffers."""

import pytest

from queries import column, rows, value
from trust.workload import call, problems

# Every line becomes a passage.
OTHER_CUT = """

_cut = cut


def cut(body, blocks, work):
    import re

    lines = [Block(*line.span(), "paragraph") for line in re.finditer(".+", body)]
    return _cut(body, [*blocks, *lines], work)
"""
FIRST_LINE = "A customer who has paid late twice within the last twelve months must give the"
DEPOSIT = (
    f"{FIRST_LINE}\nCompany a deposit of ${{}} before the service is restored to the premises."
)
METERS = "Meters are read {} by an employee of the Company or by a person whom it has\nnamed."


def text(deposit, meters):
    return f"{DEPOSIT.format(deposit)}\n\n{METERS.format(meters)}\n"


def store(db, body, label):
    return call(db, "ingest_and_diff", None, "tariff", body, label)[0]


@pytest.fixture(autouse=True)
def upgraded(db, dsn, other_release):
    """Versions 1 to 3 are stored and compared before the cut changes."""
    for label, body in enumerate([text(40, "monthly"), text(50, "monthly"), text(50, "weekly")]):
        store(db, body, str(label))
    other_release.append("engine/structure/cutting.py", OTHER_CUT)
    other_release.append("engine/model/versions.py", "CUT_RULES += 1")
    other_release.append("engine/model/comparison.py", "ENGINE_VERSION += 1")
    other_release.install(dsn)


def passage_counts(db):
    return column(
        db, "SELECT count(*) FROM redline.passages GROUP BY version_id ORDER BY version_id"
    )


def test_the_older_side_is_cut_again_and_history_crosses_the_seam(db):
    assert store(db, text(50, "weekly"), "same")["change_count"] == 0
    assert passage_counts(db) == [2, 2, 4, 4]
    assert call(db, "diff", None, 1, 4)[0]["change_count"] == 2
    assert passage_counts(db) == [2, 2, 4, 4]

    assert [row["last_changed_in"] for row in call(db, "blame", None, 4)] == [2, 2, 3, 3]
    offset = text(50, "weekly").index("$50")
    assert [row["change_id"] for row in call(db, "history", None, 4, offset)] == ["CHG-1-2-001"]
    assert problems(db) == set()


def test_the_portfolio_follows_the_new_cut(db):
    call(db, "watch", None, METERS.format("weekly").splitlines()[0])
    pair = store(db, text(50, "daily"), "later")
    assert column(db, "SELECT pair_id FROM redline.watch_hits") == [pair["pair_id"]]

    call(db, "rediff", None, "tariff")
    usage = rows(db, "SELECT clause, document_count, first_version FROM redline.clause_usage")
    assert {row["clause"] for row in usage} == set(filter(None, text(50, "daily").splitlines()))
    assert {"clause": FIRST_LINE, "document_count": 1, "first_version": 1} in usage
    assert value(db, "SELECT min(cut_rules) = max(cut_rules) FROM redline.versions")

    db.execute("SET session_replication_role = replica")
    db.execute("DELETE FROM redline_private.cuts WHERE version_id = 1 AND rules > 2")
    assert problems(db) == {"version_altered"}
