"""Late arrivals and withdrawals."""

import psycopg
import pytest

from history.filings import BILLS, NOTICE, amended, body, file, rows, value, withdraw

PAIRS = "SELECT before_version, after_version, is_current, consecutive FROM redline.pairs"


def three_versions(db, order=(0, 1, 2)):
    words = "ten", "twenty", "thirty"
    ids = {n: file(db, "t", amended(BILLS, words[n]), NOTICE, on=f"203{n}-01-01") for n in order}
    return ids[0], ids[1], ids[2]


def test_a_late_version_is_paired_with_both_neighbours(db):
    a, b, c = three_versions(db, (0, 2, 1))
    assert set(rows(db, PAIRS)) == {(a, b, True, True), (b, c, True, True), (a, c, True, False)}
    assert rows(db, "SELECT version_id FROM redline.versions ORDER BY position") == [
        (a,),
        (b,),
        (c,),
    ]


def test_a_late_first_version_is_paired_with_the_next(db):
    a, b, c = three_versions(db, (2, 1, 0))
    assert set(rows(db, PAIRS)) == {(a, b, True, True), (b, c, True, True)}


def test_a_withdrawal_pairs_the_neighbours_and_deletes_nothing(db):
    a, b, c = three_versions(db)
    pair = withdraw(db, b)
    assert (pair["before_version"], pair["after_version"], pair["change_count"]) == (a, c, 1)
    assert set(rows(db, PAIRS)) == {(a, b, False, False), (b, c, False, False), (a, c, True, True)}
    assert value(db, "SELECT count(*) FROM redline.changes") == 3
    assert value(db, "SELECT redline.body(%s)", b) == body(amended(BILLS), NOTICE)
    assert rows(db, "SELECT * FROM redline.verify()") == []


def test_withdrawing_again_adds_nothing(db):
    _, b, _ = three_versions(db)
    assert withdraw(db, b) == withdraw(db, b)
    logged = "SELECT version_id, detail FROM redline.audit_log WHERE event = 'withdraw'"
    assert [(version, detail["reason"]) for version, detail in rows(db, logged)] == [
        (b, "filed in error")
    ]


def test_withdrawing_an_end_leaves_nothing_to_pair(db):
    a, b, c = three_versions(db)
    assert withdraw(db, c)["pair_id"] is withdraw(db, a)["pair_id"] is None
    assert rows(db, "SELECT version_count, latest_version FROM redline.documents") == [(1, b)]


def test_the_new_pair_can_be_left_to_a_worker(db):
    _, b, _ = three_versions(db)
    query = """SELECT status FROM redline.withdraw(%s, 'error', options => '{"queue": true}')"""
    assert value(db, query, b) == "queued"


@pytest.mark.parametrize(
    ("arguments", "sqlstate"),
    [
        ("99, 'error'", "RL006"),
        ("1, 'error', tenant => 'another'", "RL006"),
        ("1, ' '", "RL001"),
        ("1, NULL", "RL001"),
        ("""1, 'error', options => '{"queue": 1}'""", "RL002"),
    ],
)
def test_a_bad_withdrawal_is_refused(db, arguments, sqlstate):
    file(db, "t", BILLS)
    with pytest.raises(psycopg.Error) as refusal:
        db.execute(f"SELECT redline.withdraw({arguments})")
    assert refusal.value.sqlstate == sqlstate


def test_the_withdraw_command_reports_the_new_pair_and_the_log_shows_why(db, cli):
    a, b, c = three_versions(db)
    result = cli("withdraw", "t", b, "--reason", "wrong docket")
    assert (result.returncode, result.stdout) == (
        0,
        f"Withdrew version {b}.\n{a} to {c}: 1 change\n",
    )
    *_, kept, withdrawn = cli("log", "t").stdout.splitlines()
    assert kept.endswith("1 change") and withdrawn.endswith("withdrawn: wrong docket")
