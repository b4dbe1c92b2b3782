"""The work follows the amendments, not the document. Counted inside the backend."""

import json

from engine_checks import document, prose
from queries import value

# Counts queries, fetched passages and normalizations while one statement runs.
COUNTER = """
CREATE FUNCTION pg_temp.cost(statement text) RETURNS text LANGUAGE plpython3u AS $$
import collections, json, sys
counts = collections.Counter()
def observe(frame, event, result):
    name = frame.f_code.co_qualname
    if event == "return" and name in ("Database.rows", "normalize", "PassageStore.fetch"):
        if name == "PassageStore.fetch":
            counts["fetched"] += len(result)
        elif frame.f_back.f_code.co_name != "tick":
            counts[name] += 1
sys.setprofile(observe)
try:
    plpy.execute(statement)
finally:
    sys.setprofile(None)
return json.dumps(counts)
$$
"""


def costs(db, size):
    """Of the second ingest and of the diff, for five amendments among `size` passages."""
    before = prose(size, words=8)
    after = [f"{p} Amended." if n % (size // 5) == 7 else p for n, p in enumerate(before)]
    name = f"of {size}"
    db.execute("SELECT redline.ingest(%s, %s)", [name, document(*before)])
    statements = (
        f"SELECT redline.ingest('{name}', $body${document(*after)}$body$)",
        "SELECT redline.diff(previous_version, version_id) FROM redline.versions"
        f" WHERE document = '{name}' AND position = 2",
    )
    query = "SELECT pg_temp.cost(%s)"
    return [json.loads(db.execute(query, [s]).fetchone()["cost"]) for s in statements]


def test_five_edits_among_20000_passages_touch_a_few_dozen_in_a_fixed_number_of_queries(db):
    db.execute(COUNTER)
    (_, small), (ingest, large) = costs(db, 200), costs(db, 20_000)
    assert [row["change_count"] for row in db.execute("TABLE redline.pairs")] == [5, 5]
    assert 5 <= ingest["normalize"] <= 36
    assert large["fetched"] == 10
    assert large.get("normalize", 0) <= 36
    assert large["Database.rows"] == small["Database.rows"] <= 25


def test_the_backend_lets_go_of_a_body_once_it_is_stored(db):
    db.execute("""
        CREATE FUNCTION pg_temp.longest_text() RETURNS integer LANGUAGE plpython3u AS $$
            import gc
            items = gc.get_referents(*gc.get_objects())
            return max(len(item) for item in items if isinstance(item, str))
        $$""")
    db.execute("SELECT redline.ingest('tariff', repeat(E'The fee is due.\\n\\n', 100000))")

    assert value(db, "SELECT pg_temp.longest_text()") < 1_000_000
