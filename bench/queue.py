"""The queue's overhead, its memory over a long drain, its scaling, and how soon a cancel acts."""

from __future__ import annotations

import argparse
import random
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psycopg

from bench.server import scratch_database

Connection = psycopg.Connection[tuple[Any, ...]]
Pair = tuple[int, int]
Figure = tuple[str, str]  # what, measured

# A passage in three differs from one version to the next.
_DOCUMENT = """
SELECT redline.ingest(%(name)s, (
    SELECT string_agg(format('Clause %%s costs $%%s. ', n, CASE n %% 3 WHEN 0 THEN v ELSE 9 END)
                      || repeat('The carrier gives notice before service ends. ', 8), E'\\n\\n')
    FROM generate_series(1, %(passages)s) AS n))
FROM generate_series(1, 2) AS v
"""


def new_pairs(db: Connection, count: int, passages: int) -> list[Pair]:
    pairs = []
    db.execute("SET synchronous_commit = off")
    for _ in range(count):
        rows = db.execute(_DOCUMENT, {"name": random.randbytes(8).hex(), "passages": passages})
        (before,), (after,) = rows
        pairs.append((before, after))
    db.execute("RESET synchronous_commit")
    db.execute("CHECKPOINT")
    return pairs


def call_each(db: Connection, function: str, pairs: list[Pair]) -> float:
    """Seconds a pair, each in its own transaction."""
    started = time.perf_counter()
    for pair in pairs:
        db.execute(f"SELECT FROM redline.{function}(%s, %s)", pair)
    return (time.perf_counter() - started) / len(pairs)


def drain(db: Connection, dsn: str, jobs: int, watch: Callable[[int], None] | None = None) -> float:
    """Seconds a pair, by the pairs' own times, which leaves out the worker's start."""
    [(queued,)] = db.execute("SELECT array_agg(pair_id) FROM redline.pairs WHERE status = 'queued'")
    command = [sys.executable, "-m", "pgredline", "worker", "--drain", f"-j{jobs}", f"--dsn={dsn}"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as worker:
        while watch and worker.poll() is None:
            watch(worker.pid)
            time.sleep(0.2)
    [(done, span)] = db.execute(
        "SELECT count(*), max(finished_at) - min(finished_at) FROM redline.pairs"
        " WHERE status = 'done' AND pair_id IN (SELECT unnest(%s::bigint[]))",
        [queued],
    )
    if done != len(queued):
        raise RuntimeError(f"only {done} of {len(queued)} pairs were compared")
    return float(span.total_seconds() / (done - 1))


def private_megabytes(pid: int) -> float:
    match = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    if not match:
        raise ProcessLookupError(pid)
    return int(match[1]) / 1024


def long_drain(db: Connection, dsn: str, count: int) -> Iterator[Figure]:
    samples: list[tuple[float, float]] = []

    def watch(worker: int) -> None:
        query = "SELECT pid FROM pg_stat_activity WHERE query ~ '^SELECT . FROM redline.*claim'"
        for (backend,) in db.execute(query):
            try:
                samples.append((private_megabytes(backend), private_megabytes(worker)))
            except OSError:  # The drain has just ended.
                return

    small, queued = new_pairs(db, count // 5, 3), new_pairs(db, count, 3)
    call_each(db, "diff", small[:20])  # The drain's timing leaves out the engine's loading too.
    direct = call_each(db, "diff", small[20:])
    enqueue = call_each(db, "enqueue", queued)
    each = drain(db, dsn, 1, watch)
    yield "A small pair, direct", f"{direct * 1e3:.1f} ms"
    yield f"The same, as one of {count:,} queued", f"{each * 1e3:.1f} ms"
    yield "Enqueueing it", f"{enqueue * 1e3:.1f} ms"
    yield "Queue overhead, enqueueing included", f"{(each + enqueue - direct) * 1e3:.1f} ms"
    for name, series in zip(("Backend", "Worker"), zip(*samples, strict=True), strict=True):
        early, late = series[len(series) // 5], max(series[len(series) // 2 :])
        yield f"{name} memory, early and late", f"{early:.1f} MB, {late:.1f} MB"


def scaling(db: Connection, dsn: str, count: int) -> Iterator[Figure]:
    seconds = []
    for jobs in (1, 2):
        call_each(db, "enqueue", new_pairs(db, count, 300))
        seconds.append(drain(db, dsn, jobs))
    what = f"Two workers against one, on pairs of {seconds[0] * 1e3:.0f} ms"
    yield what, f"{seconds[0] / seconds[1]:.2f} times"


def cancelling(db: Connection, dsn: str, passages: int) -> Iterator[Figure]:
    """Cancels one large pair later and later, until it is done first."""
    [pair] = new_pairs(db, 1, passages)
    delays: list[float] = []
    with psycopg.connect(dsn, autocommit=True) as worker, ThreadPoolExecutor(1) as thread:
        worker.execute("SELECT FROM redline.diff_text('To load', 'the engine')")
        while True:
            [(pair_id,)] = db.execute("SELECT pair_id FROM redline.enqueue(%s, %s)", pair)
            [claim] = worker.execute("SELECT job_id, attempt FROM redline.claim_pair()")
            work = thread.submit(worker.execute, "SELECT FROM redline.compare_claim(%s, %s)", claim)
            time.sleep(0.02 * 1.2 ** len(delays))
            started = time.perf_counter()
            [(status,)] = db.execute("SELECT status FROM redline.cancel(%s)", [pair_id])
            work.result()
            if status == "done":
                break
            delays.append(time.perf_counter() - started)
    what = f"Cancel until the worker is free, worst of {len(delays)}"
    yield what, f"{max(delays) * 1e3:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a twentieth of the pairs")
    share = 20 if parser.parse_args().quick else 1
    print("| Queue | Measured |\n|---|---|")
    with scratch_database() as dsn, psycopg.connect(dsn, autocommit=True) as db:
        for measure, size in (
            (long_drain, 10_000 // share),
            (scaling, 400 // share),
            (cancelling, 15_000),
        ):
            for figure in measure(db, dsn, size):
                print(f"| {' | '.join(figure)} |", flush=True)


if __name__ == "__main__":
    main()
