"""A reader's filters over a million changes, and what row security costs the functions.

The stored rows are generated in SQL: the plans depend on their number, not on their text.
"""

from __future__ import annotations

import argparse
import time
from collections.abc import Iterator
from statistics import median
from typing import Any, NamedTuple

import psycopg
from psycopg.conninfo import make_conninfo

from bench.server import scratch_database

Connection = psycopg.Connection[Any]

VERSIONS, CHANGES = 11, 100  # of each document, and of each pair
FILL = f"""
SET search_path = redline_private;
INSERT INTO documents (tenant, document_id, name, proceeding)
SELECT 'tenant ' || n % 2, n, 'document ' || n, 'docket ' || n / 4
FROM generate_series(1, {{documents}}) AS n;
INSERT INTO versions (
    tenant, version_id, document_id, arrival, filed_on, characters, bytes, passage_count,
    page_count, body_sha256, warnings)
SELECT tenant, document_id * 100 + n, document_id, n,
       date '2020-01-01' + n * 300 + document_id::integer % 300, 0, 0, 0, 1, '', ARRAY[]::text[]
FROM documents, generate_series(1, {VERSIONS}) AS n;
INSERT INTO placements (
    tenant, version_id, document_id, sort_date, arrival, position, previous_version)
SELECT tenant, version_id, document_id, filed_on, arrival, arrival, version_id - 1 FROM versions;
INSERT INTO pairs (
    tenant, pair_id, document_id, before_version, after_version, status, change_count, finished_at)
SELECT tenant, version_id, document_id, version_id - 1, version_id, 'done', {CHANGES}, filed_on
FROM versions WHERE arrival > 1 ORDER BY filed_on;
INSERT INTO changes (
    tenant, pair_id, ordinal, change_id, fingerprint, kind, category, after_text, edits)
SELECT tenant, pair_id, n, concat_ws('-', 'CHG', before_version, after_version, n), md5(n::text),
       'modified', 'wording', repeat('word ', 20),
       ARRAY['(wording,0,3,1,1,0,3,1,1,old,new,,,,)'::edit]
FROM pairs, generate_series(1, {CHANGES}) AS n ORDER BY finished_at, pair_id, n;
INSERT INTO audit (
    tenant, document_id, sequence, at, pair_id, event, actor, change_id, chain_hash,
    earlier_change_ids, earlier_chain_hashes)
SELECT tenant, document_id, pair_id * 1000, finished_at, pair_id, 'change', 'clerk', 'CHG', '',
       array_fill('CHG'::text, ARRAY[{CHANGES - 1}]), array_fill(''::bytea, ARRAY[{CHANGES - 1}])
FROM pairs ORDER BY finished_at;
RESET search_path;
ANALYZE;
"""
FILTERS = [
    ("changes", "document = 'document 7'"),
    ("changes", "proceeding = 'docket 1'"),
    ("changes", "pair_id = 702"),
    ("changes", "change_id = 'CHG-701-702-5'"),
    ("changes", "version_date = '2021-08-30'"),
    ("changes", "finished_at >= '2021-08-29' AND finished_at < '2021-09-01'"),
    ("edits", "document = 'document 7'"),
    ("edits", "pair_id = 702"),
    ("edits", "version_date BETWEEN '2021-08-29' AND '2021-08-31'"),
    ("recurring_edits", "pair_id = 702"),
    ("audit_log", "document = 'document 7'"),
    ("audit_log", "pair_id = 702"),
    ("audit_log", "at >= '2021-08-29' AND at < '2021-09-01'"),
]


class Cost(NamedTuple):
    rows: int
    rows_read: int  # of changes and audit
    milliseconds: float


def fill(admin: Connection, changes: int) -> None:
    """Half of them belong to 'tenant 1'."""
    admin.execute(FILL.format(documents=changes // CHANGES // (VERSIONS - 1)))


def cost_of(reader: Connection, view: str, condition: str) -> Cost:
    query = (
        f"EXPLAIN (ANALYZE, TIMING off, FORMAT json) SELECT * FROM redline.{view} WHERE {condition}"
    )
    (result,) = reader.execute(query).fetchall()[0][0]
    read = sum(
        (node["Actual Rows"] + node.get("Rows Removed by Filter", 0)) * node["Actual Loops"]
        for node in _nodes(result["Plan"])
        if node.get("Relation Name") in ("changes", "audit")
    )
    elapsed = result["Planning Time"] + result["Execution Time"]
    return Cost(round(result["Plan"]["Actual Rows"]), round(read), elapsed)


def _nodes(plan: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield plan
    for child in plan.get("Plans", ()):
        yield from _nodes(child)


def _log_in(admin: Connection, dsn: str, tenant: str, level: str) -> Connection:
    admin.execute("CREATE ROLE analyst LOGIN")
    admin.execute("SELECT redline.grant_access('analyst', %s, %s)", (level, tenant))
    return psycopg.connect(make_conninfo(dsn, user="analyst"), autocommit=True)


def _print_filters(changes: int) -> None:
    with scratch_database() as dsn, psycopg.connect(dsn, autocommit=True) as admin:
        fill(admin, changes)
        print(f"| A reader's filter, {changes:,} changes stored | Rows | Rows read | ms |")
        print("|---|--:|--:|--:|")
        with _log_in(admin, dsn, "tenant 1", "reader") as reader:
            for view, condition in FILTERS:
                best = min(cost_of(reader, view, condition) for _ in range(7))
                cells = f"{best.rows:,} | {best.rows_read:,} | {best.milliseconds:.1f}"
                print(f"| `{view}`: `{condition}` | {cells} |")


def _print_overhead(rounds: int) -> None:
    """The two are timed in turn, so that a busy moment falls on both."""
    with (
        scratch_database() as secured,
        scratch_database() as bare,
        psycopg.connect(secured, autocommit=True) as admin,
        _log_in(admin, secured, "default", "writer") as writer,
        psycopg.connect(bare, autocommit=True) as superuser,
    ):
        for (table,) in superuser.execute(
            "SELECT redline_private.tenant_tables()::text"
        ).fetchall():
            superuser.execute(f"ALTER TABLE {table} DISABLE ROW LEVEL SECURITY")
        times = [[_time_diff(side, n) for side in (writer, superuser)] for n in range(rounds)]
    secure, unsecured = map(median, zip(*times, strict=True))
    print("| `diff` of 2,000 passages, 20 amended | ms |\n|---|--:|")
    print(f"| as a writer | {secure:.2f} |\n| as a superuser, row security off | {unsecured:.2f} |")


def _time_diff(connection: Connection, turn: int) -> float:
    versions = []
    for fee in (2 * turn, 2 * turn + 1):
        body = "".join(f"Item {n} costs ${5 if n % 100 else fee}.\n\n" for n in range(2000))
        versions += connection.execute("SELECT redline.ingest('a', %s)", [body]).fetchall()[0]
    start = time.perf_counter()
    connection.execute("SELECT redline.diff(%s, %s)", versions)
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    quick = parser.parse_args().quick
    _print_filters(100_000 if quick else 1_000_000)
    print()
    _print_overhead(30 if quick else 200)


if __name__ == "__main__":
    main()
