"""A little of everything that the product stores, and ways to read it all back."""

from contextlib import contextmanager

import psycopg
import pytest

from pgredline.ingest.storing import store_reading
from pgredline.readers import read_bytes
from queries import column, rows

CLAUSE = "Meters are read monthly by the {secret} utility."
APPEALS = "Section {}. Appeals\n\nA customer may appeal. No fee is due under Section 3.\n"
TEXTS = [
    f"Section 1. Billing\n\n{CLAUSE}\n\nThe deposit is $40, due by May 1, 2030.\n\n"
    "A fee of $2 shall apply.\n\nA late fee of $2 shall be added.\n\n"
    f"Section 2. Reserved\n\n{APPEALS.format(3)}",
    "Section 1. Billing\n\nMeters are read weekly by the {secret} utility.\n\n"
    "The deposit is $1.5 million, due by June 1, 2030.\n\n"
    f"A fee of $3 shall apply.\n\nA late fee of $3 shall be added.\n\n{APPEALS.format(2)}",
    "Section 1. Billing\n\nMeters are read weekly by the {secret} utility.\n\n"
    "The deposit is waived.\n\nAppeals may be made to the {secret} board — in “writing”.\n",
]
SCHEDULE = """
<h1>1. Terms</h1><p>"Deposit" means {0} paid in advance.</p>
<h1>2. Rates</h1><p>The Deposit is listed <a href="/{1}">on the site</a>.</p>
<table><tr><th>Zone<th>{2}<th>Night<tr><td>North<td>$1<td>$2<tr><td>South<td>$3<td>$4
<tr><td>East<td>$5<td>$6</table>
"""


@contextmanager
def refused(sqlstate):
    with pytest.raises(psycopg.Error) as caught:
        yield caught
    assert caught.value.sqlstate == sqlstate, caught.value


def call(connection, function, tenant, *arguments, **named):
    """Calls a function of schema redline, and gives its rows."""
    named["tenant"] = tenant
    places = ["%s"] * len(arguments) + [f"{name} => %s" for name in named]
    query = f"SELECT * FROM redline.{function}({', '.join(places)})"
    return rows(connection, query, *arguments, *named.values())


def store_history(connection, tenant="default", document="tariff", secret="public", texts=TEXTS):
    """The ids of the versions, each of them compared with the one before."""
    versions = []
    for number, text in enumerate(texts, 1):
        particulars = {"label": f"v{number}", "proceeding": "docket", "metadata": '{"n": 1.50}'}
        body = text.format(secret=secret)
        stored = call(
            connection,
            "ingest",
            tenant,
            document,
            body,
            filed_on=f"203{number}-01-01",
            **particulars,
        )
        versions.append(stored[0]["ingest"])
        if number > 1:
            assert call(connection, "diff", tenant, *versions[-2:])[0]["status"] == "done"
    return versions


def populate(connection, tenant="default", secret="public"):
    """With `store_files`, fills every view. All of `secret` is in the document "tariff"."""

    def run(function, *arguments, **named):
        return call(connection, function, tenant, *arguments, **named)[0]

    first, second, third = store_history(connection, tenant, "tariff", secret)
    other = store_history(connection, tenant, "other", "other", TEXTS[:2])
    across = run("diff", first, other[1])
    for before, after in ((first, second), (first, other[1])):
        run("review", f"CHG-{before}-{after}-001", "flagged", "a note")
    run("review", f"CHG-{first}-{second}-002", "flagged", f"a {secret} note")
    run("cancel", run("enqueue", third, first)["pair_id"])
    run("enqueue", first, third)
    run("record_refusal", "tariff", f"{secret}.pdf", "it is encrypted")
    run("add_source", "tariff", f"http://127.0.0.1/{secret}")
    run("start_poll_run")
    run("watch", CLAUSE.format(secret="other"))
    run("watch", '"late fee"')
    run("compact", "2000-01-01")
    call(connection, "rediff", tenant, "other")
    run("index_for_search")
    run("submit_file", "tariff", f"{secret}.txt", f"A {secret} file.".encode())
    return {"versions": [first, second, third], "across": across["pair_id"]}


def store_files(connection, tenant):
    """Two files whose pair has markup, table and definition changes. Gives the pair."""
    versions = [
        store_reading(
            connection,
            "schedule",
            read_bytes(SCHEDULE.format(*parts).encode(), "schedule.html"),
            tenant=tenant,
        )
        for parts in (("money", "old", "Day"), ("cash or a bond", "new", "Peak"))
    ]
    return call(connection, "diff", tenant, *versions)[0]


def relations(connection, schema, kind):
    query = r"""
    SELECT oid::regclass::text FROM pg_class JOIN pg_attribute ON attrelid = oid
    WHERE relnamespace = %s::regnamespace AND relkind = %s AND attname = 'tenant'
        AND relname !~ '_\d+$' ORDER BY 1
    """
    return column(connection, query, schema, kind)


def tenant_views(connection):
    return relations(connection, "redline", "v")


def tenant_tables(connection):
    return relations(connection, "redline_private", "r")


def contents(connection, names=None):
    """The rows of the named relations as sorted text; by default, of every table."""
    tables = "SELECT tab::text FROM redline_private.tables() AS tab"
    return {
        name: sorted(column(connection, f"SELECT row_to_json(r)::text FROM {name} AS r"))
        for name in names or column(connection, tables)
    }


def problems(connection, tenant="default"):
    return {row["problem"] for row in call(connection, "verify", tenant)}
