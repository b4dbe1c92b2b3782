"""What docs/bi.md promises a reader."""

import re
from datetime import date
from pathlib import Path

import psycopg

from amended import amended
from bench.reader_filters import FILTERS, cost_of, fill
from queries import rows
from trust.workload import populate, store_history, tenant_views

PAGE = (Path(__file__).parents[2] / "docs/bi.md").read_text("utf-8")
QUERIES = re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL)
TARIFF = amended(
    "1. Deposits\n\nThe deposit for a new home is ⟦$40→$50⟧, payable at the office.\n\n"
    "Forms are due by ⟦May 1→May 8⟧, 2030 at the latest.\n\n"
    "2. Service\n\nThe company ⟦shall→may⟧ give notice to everyone.\n\n"
    "⟦→A tenant must keep the meter free of snow.\n\nLandlords shall pay $7 for each visit.\n\n⟧"
    "The ⟦clerk→agent⟧ reads the meters.\n\nBills are mailed by the ⟦clerk→agent⟧ monthly."
)[:2]
LIMITS = amended(
    "County | FHA limit | VA limit\nAdams | ⟦500→600⟧ | 700\nBrown | ⟦500→510⟧ | ⟦700→900⟧\n"
    "Clark | 400 | 650\nDavis | 450 | 660"
)[:2]


def answers(connection, *numbered_columns):
    """For each query's number, those columns of its rows."""
    return [
        [tuple(row[name] for name in columns.split()) for row in rows(connection, QUERIES[n - 1])]
        for n, columns in numbered_columns
    ]


def test_each_query_gives_its_answer(db, login):
    store_history(db, "acme", "tariff", texts=TARIFF)
    store_history(db, "acme", "loan-limits", texts=LIMITS)
    store_history(db, "zenith", "tariff")
    reader = login(acme="reader")
    expected = {
        (1, "document label change_count"): [("loan-limits", "v2", 2), ("tariff", "v2", 7)],
        (3, "category changes"): [("figure", 5), ("obligation", 2), ("wording", 2)],
        (4, "old_text new_text percent"): [("$40", "$50", 25)],
        (5, "new_date days"): [(date(2030, 5, 8), 7)],
        (6, "inserted_words"): [
            ("may",),
            ("A tenant must keep the meter free of snow.",),
            ("Landlords shall pay $7 for each visit.",),
        ],
        (7, "document"): [("loan-limits",), ("tariff",)],
        (8, "removed inserted occurrences"): [("clerk", "agent", 2)],
        (9, "document changes flagged"): [("loan-limits", 2, 0), ("tariff", 7, 0)],
        (11, "document inserted"): [
            *[("loan-limits", value) for value in ("900", "600", "510")],
            *[("tariff", words) for words in ("may", "May 8, 2030", "$50")],
        ],
        (12, "row_label percent"): [("Adams", 20)],
    }

    assert len(QUERIES) == 12
    assert dict(zip(expected, answers(reader, *expected), strict=True)) == expected


def test_the_query_of_obligations_finds_other_rules_that_state_an_amount(db, login):
    appended, added = "THE TENANT SHALL PAY $9.", "Landlords are required to pay $7 a visit."
    marked = f"The clerk reads the meters of every ward in the town.⟦→ {appended}\n\n{added}⟧"
    store_history(db, "acme", "tariff", texts=amended(marked)[:2])

    (found,) = answers(login(acme="reader"), (6, "inserted_words"))

    assert found == [(appended,), (added,)]


def test_the_queries_of_failures_and_of_the_audit_log_show_one_tenant(db, login):
    for tenant in ("acme", "zenith"):
        populate(db, tenant, "confidential" if tenant == "zenith" else "public")
    reader = login(acme="reader")

    failures, events = answers(reader, (2, "status"), (10, "event"))

    assert failures
    assert ("ingest",) in events
    assert "confidential" not in str([rows(reader, query) for query in QUERIES])


def test_the_diagram_names_real_views(db):
    links = re.findall(r"(\w+) \|\|--o\{ (\w+)", PAGE)

    assert links
    assert {f"redline.{name}" for link in links for name in link} <= set(tenant_views(db))


def test_a_readers_filters_read_little_more_than_they_return(db, login):
    fill(db, 40_000)
    with psycopg.connect(login(**{"tenant 1": "reader"}).info.dsn) as reader:
        for view, condition in FILTERS:
            cost = cost_of(reader, view, condition)
            assert cost.rows > 0, condition
            assert cost.rows_read <= 2_000, (view, condition)
