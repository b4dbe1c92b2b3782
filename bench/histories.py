"""What a long history costs in storage and in time."""

from __future__ import annotations

import random
import statistics
import textwrap
from collections.abc import Callable, Iterator

from .product import Product, timed
from .server import scratch_database
from .shapes import paragraphs
from .tables import milliseconds, print_table

_STORAGE = """
SELECT sum(pg_total_relation_size(oid))::bigint FROM pg_class
WHERE relnamespace = 'redline_private'::regnamespace AND relkind = 'r'
"""


def _history(passages: int, versions: int) -> Iterator[list[str]]:
    """Each version adds a few words to one passage in a hundred."""
    rng, current = random.Random(7), paragraphs(passages)
    for number in range(versions):
        yield current
        for index in rng.sample(range(passages), max(1, passages // 100)):
            current[index] = current[index].replace(" ", f" as amended by order {number} ", 1)


def _line_numbered(passages: list[str]) -> str:
    lines = [line for passage in passages for line in (*textwrap.wrap(passage, 70), "")]
    return "".join(
        "".join(f"{n:2}  {line}\n" for n, line in enumerate(lines[first : first + 25], 1)) + "\f"
        for first in range(0, len(lines), 25)
    )


def _storage_row(name: str, typeset: Callable[[list[str]], str], passages: int) -> list[str]:
    with scratch_database() as dsn, Product(dsn) as product:
        empty = product.value(_STORAGE)
        bodies = map(typeset, _history(passages, 20))
        document, _ = product.first_version(body := next(bodies))
        first = product.value(_STORAGE) - empty
        for later in bodies:
            product.ingest_and_diff(document, later)
        twenty = product.value(_STORAGE) - empty
    return [
        name,
        *(f"{size / 1e6:.1f}" for size in (len(body), first, twenty)),
        f"{twenty / first:.2f}",
    ]


def report_storage(scale: float) -> None:
    layouts = {"unpaginated": "\n\n".join, "line-numbered": _line_numbered}
    print_table(
        "Storage of all tables and indexes (MB)",
        ["Text", "one body", "first version", "20 versions, 19 diffs", "ratio"],
        (_storage_row(name, typeset, int(6_400 * scale)) for name, typeset in layouts.items()),
    )


def report_long_history(product: Product, scale: float) -> None:
    bodies = map("\n\n".join, _history(int(1_600 * scale), 204))
    document, _ = product.first_version(next(bodies))
    times = [timed(product.ingest, document, body)[0] for body in bodies]
    medians = (milliseconds(statistics.median(five)) for five in (times[:5], times[-5:]))
    print_table(
        "Ingest (ms)", ["", "versions 2 to 6", "versions 200 to 204"], [["median", *medians]]
    )
