"""Search among a million changes, as a reader under row security.

python -m bench.search [--quick]
"""

from __future__ import annotations

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from itertools import accumulate, product

import psycopg
from psycopg.rows import TupleRow

from .server import scratch_database
from .tables import milliseconds, print_table

CHANGES_PER_PAIR = 1000
WORDS_PER_PASSAGE = 30
# Made-up words, drawn with the frequencies of natural language: the nth is n times rarer.
VOCABULARY = ["".join(parts) + "k" for parts in product(*["bdgkmnprtvz", "aiou"] * 3)][:30_000]
WEIGHTS = list(accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
QUERIES = {
    "A rare phrase of rare words": '"late fee"',
    "A rare phrase of common words": f'"{VOCABULARY[60]} {VOCABULARY[90]}"',
    "A word that no text has": "unicorn",
}
_SIZE = """
SELECT pg_size_pretty(sum(pg_total_relation_size(('redline_private.' || name)::regclass)))
FROM unnest(%s::text[]) AS name
"""


def _versions(rng: random.Random, has_phrase: bool) -> Iterator[str]:
    """Two texts that differ by one word in every passage."""
    passages = [
        rng.choices(VOCABULARY, cum_weights=WEIGHTS, k=WORDS_PER_PASSAGE)
        for _ in range(CHANGES_PER_PAIR)
    ]
    if has_phrase:
        passages[0][5] = "late\nfee"
    for verb in ("shall", "may"):
        yield "".join(f"It {verb} {' '.join(words)}.\n\n" for words in passages)


def _load(db: psycopg.Connection[TupleRow], pairs: int) -> float:
    """The seconds spent comparing."""
    rng, seconds = random.Random(1), 0.0
    for number in range(pairs):
        versions = [
            db.execute("SELECT redline.ingest(%s, %s)", [str(number), text]).fetchall()[0][0]
            for text in _versions(rng, has_phrase=number % 20 == 0)
        ]
        start = time.perf_counter()
        db.execute("SELECT redline.diff(%s, %s)", versions)
        seconds += time.perf_counter() - start
    return seconds


def _timed(db: psycopg.Connection[TupleRow], query: str) -> list[object]:
    runs = []
    for _ in range(7):
        start = time.perf_counter()
        hits = db.execute("SELECT * FROM redline.search(%s)", [query]).fetchall()
        runs.append(time.perf_counter() - start)
    return [f"{len(hits):,}", milliseconds(statistics.median(runs)), milliseconds(max(runs))]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.search", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the size")
    pairs = 20 if parser.parse_args().quick else 1000
    with scratch_database() as dsn, psycopg.connect(dsn, autocommit=True) as db:
        comparing = _load(db, pairs)
        start = time.perf_counter()
        db.execute("CALL redline.work()")
        indexing = time.perf_counter() - start
        changes = db.execute("SELECT change_count FROM redline.metrics").fetchall()[0][0]
        sizes = [
            db.execute(_SIZE, [tables]).fetchall()[0][0]
            for tables in (["changes", "passages"], ["change_index", "passage_index"])
        ]
        print_table(
            "The search index",
            ["Changes", "Comparing, s", "Indexing afterwards, s", "Changes and text", "Index"],
            [[f"{changes:,}", f"{comparing:,.1f}", f"{indexing:,.1f}", *sizes]],
        )
        db.execute("CREATE ROLE analyst; SELECT redline.grant_access('analyst', 'reader')")
        db.execute("SET ROLE analyst")
        print_table(
            "Searching as a reader",
            ["Query", "Hits", "Median, ms", "Slowest, ms"],
            ([name, *_timed(db, query)] for name, query in QUERIES.items()),
        )


if __name__ == "__main__":
    main()
