"""Where the time goes, and what hashing at ingest and anchoring each contribute."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

from .product import Product, timed
from .shapes import Case
from .tables import milliseconds, print_table

# The engine's module and the name in it through which each stage is called.
STAGES = {
    "cut": ("server.ingest", "cut"),
    "store passages": ("server.ingest", "store_passages"),
    "place and log": ("server.ingest", "place"),
    "load ids": ("server.diff", "load"),
    "align": ("compare.pipeline", "find_gaps"),
    "fetch": ("compare.side", "Side.load"),
    "tables": ("compare.tables", "Tables.pair"),
    "pair": ("compare.pipeline", "pair_passages"),
    "classify": ("compare.pipeline", "describe"),
    "summarize": ("compare.pipeline", "summarize"),
    "write": ("server.diff", "write_comparison"),
    "log": ("server.diff", "record_pair"),
}
_ENGINE = 'engine = GD[plpy.execute("SELECT redline_private.load_engine() AS key")[0]["key"]]'
_INSTRUMENT = f"""
CREATE FUNCTION pg_temp.stage_seconds() RETURNS text LANGUAGE plpython3u AS $$
import functools, inspect, json, time
{_ENGINE}
def wrap(stage, function):
    def timed(*arguments):
        start = time.perf_counter()
        result = function(*arguments)
        result = list(result) if inspect.isgenerator(result) else result
        SD["spent"][stage] = SD["spent"].get(stage, 0) + time.perf_counter() - start
        return result
    return timed
if "spent" not in SD:
    for stage, (module, path) in {STAGES!r}.items():
        *owners, name = path.split(".")
        owner = functools.reduce(getattr, owners, engine(module))
        setattr(owner, name, wrap(stage, getattr(owner, name)))
spent, SD["spent"] = SD.get("spent"), {{}}
return json.dumps(spent)
$$"""
_NO_ANCHORS = f"""
DO LANGUAGE plpython3u $$
{_ENGINE}
engine("align.sequences").anchor_runs = lambda *arguments: []
engine("align.sequences").walk = lambda a, b, region, work: ([], region)
$$"""


def report_stages(dsn: str, cases: Iterable[Case]) -> None:
    with Product(dsn) as product:
        product.connection.execute(_INSTRUMENT)
        product.value("SELECT pg_temp.stage_seconds()")
        product.warm_up()
        print_table(
            "Stages of ingest_and_diff (ms)",
            ["Pair", *STAGES, "other"],
            _stage_rows(product, cases),
        )


def _stage_rows(product: Product, cases: Iterable[Case]) -> Iterator[list[str]]:
    for case in cases:
        runs = []
        for _ in range(3):
            document, _ = product.first_version(case.before)
            product.value("SELECT pg_temp.stage_seconds()")
            total, _ = timed(product.ingest_and_diff, document, case.after)
            spent = json.loads(product.value("SELECT pg_temp.stage_seconds()"))
            runs.append((total, [*(spent[stage] for stage in STAGES), total - sum(spent.values())]))
        yield [case.name, *map(milliseconds, sorted(runs)[1][1])]


def report_contributions(dsn: str, cases: Iterable[Case]) -> None:
    with Product(dsn) as product, Product(dsn) as unanchored:
        unanchored.connection.execute(_NO_ANCHORS)
        for connection in (product, unanchored):
            connection.warm_up()
        header = [
            "Pair",
            "diff",
            "hashing at diff time",
            "without anchors and the walk",
            "its marks",
        ]
        print_table(
            "Contributions (ms)", header, (_ablated(product, unanchored, case) for case in cases)
        )


def _ablated(product: Product, unanchored: Product, case: Case) -> list[str]:
    def diff(connection: Product) -> tuple[float, int]:
        document, before = connection.first_version(case.before)
        seconds, pair_id = timed(connection.diff, before, connection.ingest(document, case.after))
        return seconds, connection.marks(case, pair_id).size

    (seconds, marks), (without, other_marks) = (
        sorted(diff(c) for _ in range(3))[1] for c in (product, unanchored)
    )
    query = "SELECT count(*) FROM redline.diff_text(%b, %b)"
    unstored = sorted(timed(product.value, query, case.before, case.after)[0] for _ in range(3))[1]
    ratio = f"{other_marks / marks:.2f}×" if marks else f"{other_marks:,} for 0"
    return [case.name, *map(milliseconds, (seconds, unstored, without)), ratio]
