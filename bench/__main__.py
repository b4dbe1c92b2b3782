"""Measures pgredline and prints Markdown tables. Run it on an otherwise idle machine."""

from __future__ import annotations

import argparse
import runpy
import sys
from pathlib import Path

from . import commands, comparison, histories, memory, quality, shapes, stages
from .product import Product
from .server import scratch_database

# These are programs of their own, each with its own server.
MODULES = ("queue", "portfolio", "reader_filters", "search")
IN_SQL = ("peers", "stages", "contributions", "memory", "cancel", "history")
PARTS = (*IN_SQL, "cli", "quality", *MODULES)
# Smaller pairs say little about stages, memory or cancelling.
LARGE_CHARACTERS = 500_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}")
    parser.add_argument("--corpus", type=Path, help="a folder of folders with before.* and after.*")
    parser.add_argument("--match", action="append", help="only pairs whose name has this in it")
    parser.add_argument("--arxiv-edits", type=Path, help="the folder data/edits of arXivEdits")
    parser.add_argument("--recodified", type=Path, help="a pair of US Code titles, as text")
    parser.add_argument("--limit", type=float, default=10, help="seconds that a peer may take")
    parser.add_argument("--plot", type=Path, help="where to draw time against size")
    parser.add_argument("--quick", action="store_true", help="a twentieth of the size")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(sorted(unknown))}")
    parts = options.parts or PARTS
    _measure_core(options, set(parts))
    if "cli" in parts:
        commands.report_commands(_pairs(options), _scale(options))
    if "quality" in parts and options.arxiv_edits:
        quality.report_word_edits(options.arxiv_edits)
    if "quality" in parts and options.recodified:
        quality.report_recodification(options.recodified)
    for module in (part for part in parts if part in MODULES):
        sys.argv[1:] = ["--quick"] if options.quick else []
        print()
        runpy.run_module(f"bench.{module}", run_name="__main__")


def _scale(options: argparse.Namespace) -> float:
    return 0.05 if options.quick else 1


def _is_wanted(options: argparse.Namespace, name: str) -> bool:
    return any(part in name for part in options.match or [""])


def _pairs(options: argparse.Namespace) -> list[Path]:
    found = sorted(options.corpus.glob("*/before.*")) if options.corpus else []
    return [path.parent for path in found if _is_wanted(options, path.parent.name)]


def _measure_core(options: argparse.Namespace, parts: set[str]) -> None:
    scale = _scale(options)
    if parts.isdisjoint(IN_SQL):
        return
    generated = (case for case in shapes.generated(scale) if _is_wanted(options, case.name))
    cases = [*map(shapes.real, _pairs(options)), *generated]
    large = [case for case in cases if len(case.before) >= LARGE_CHARACTERS * scale]
    with scratch_database() as dsn, Product(dsn) as product:
        product.warm_up()
        if "peers" in parts:
            results = comparison.compare_with_peers(product, cases, options.limit)
            if options.plot:
                comparison.plot(results, options.plot)
        if "stages" in parts:
            stages.report_stages(dsn, large)
        if "contributions" in parts:
            stages.report_contributions(dsn, large)
        if "memory" in parts:
            memory.report_memory(product, large)
        if "cancel" in parts:
            memory.report_cancelling(product, large)
        if "history" in parts:
            histories.report_long_history(product, scale)
    if "history" in parts:
        histories.report_storage(scale)


main()
