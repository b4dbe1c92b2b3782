"""Random untidy histories, against answers worked out from scratch."""

import random
from collections import Counter, defaultdict
from contextlib import nullcontext
from datetime import date, timedelta

import psycopg
import pytest

from history.filings import CLAUSES, body, rows, value, withdraw

DAYS = [date(2030, 1, 1) + timedelta(days) for days in range(5)]
WORDINGS = [[clause.format(word) for word in ("ten", "twenty")] for clause in CLAUSES]
USAGE = "clause, document, document_count, first_document, first_version, first_filed_on"
COUNTED = "is_current AND consecutive"


class World:
    def __init__(self, db, rng):
        self.db, self.rng = db, rng
        self.live = {}  # version -> (date, document, clauses)
        self.watched = set()
        self.known = []  # (moment, the live versions then)
        self.horizon = 0  # an index of `known`

    def ingest(self):
        document, day = self.rng.choice("abc"), self.rng.choice(DAYS)
        clauses = [self.rng.choice(pair) for pair in WORDINGS if self.rng.random() < 0.7]
        clauses += self.rng.choices(self.rng.choice(WORDINGS))  # moved, or there twice
        function = self.rng.choice(["ingest", *["ingest_and_diff"] * 4])
        call = f"SELECT redline.{function}(%s, %s, label => %s, filed_on => %s)"
        printed = [self.rng.choice(["", "", "(a) ", "(b) "]) + clause for clause in clauses]
        text, label = body("# Terms", *printed[:3], "# More", *printed[3:]), str(len(self.known))
        self.db.execute(call, [document, text, label, day])
        version = value(self.db, "SELECT max(version_id) FROM redline.versions")
        self.live[version] = day, document, {"# Terms", "# More", *clauses}

    def withdraw(self):
        if self.live:
            version = self.rng.choice(sorted(self.live))
            withdraw(self.db, version)
            del self.live[version]

    def start_totals(self):
        """Writers sample the clauses, and so short a history would leave most without a total."""
        self.db.execute(
            "SELECT redline_private.start_totals('default', turn, ARRAY("
            "SELECT DISTINCT key_hash FROM redline_private.records), 4)"
            " FROM generate_series(1, 20) AS turn"
        )

    def diff_any_two(self):
        if len(self.live) > 1:
            self.db.execute("SELECT redline.diff(%s, %s)", self.rng.sample(sorted(self.live), 2))

    def rediff(self):
        if self.live:
            self.db.execute("SELECT redline.rediff(%s)", [self._some_document()])

    def purge(self):
        if self.live:
            document = self._some_document()
            self.db.execute("SELECT redline.purge(%s, 'retention')", [document])
            for state in (self.live, *(state for _, state in self.known)):
                for version in [v for v, filing in state.items() if filing[1] == document]:
                    del state[version]

    def toggle_watch(self):
        clause = self.rng.choice(self.rng.choice(WORDINGS))
        self.db.execute(f"SELECT redline.{'un' * (clause in self.watched)}watch(%s)", [clause])
        self.watched ^= {clause}

    def compact(self):
        if self.known:
            index = self.rng.randrange(len(self.known))
            self.db.execute("SELECT redline.compact(%s)", [self.known[index][0]])
            self.horizon = max(self.horizon, index)

    def _some_document(self):
        return self.live[self.rng.choice(sorted(self.live))][1]


def expected_usage(live, filed_by):
    latest, first = {}, {}
    for day, version in sorted((filing[0], version) for version, filing in live.items()):
        if day <= filed_by:
            _, document, latest[document] = live[version]
            for clause in latest[document]:
                first.setdefault(clause, (document, version, day))
    counts = Counter(clause for clauses in latest.values() for clause in clauses)
    return sorted(
        (c, doc, counts[c], *first[c]) for doc, clauses in latest.items() for c in clauses
    )


def expected_edits(db):
    made = defaultdict(dict)
    for removed, inserted, document, *where in rows(
        db,
        "SELECT coalesce(removed_words, ltrim(before_text, '(ab) '), '') AS old,"
        " coalesce(inserted_words, ltrim(after_text, '(ab) '), '') AS new,"
        " c.document, c.after_version, c.version_date, c.change_id"
        " FROM redline.changes AS c LEFT JOIN redline.edits AS e USING (change_id)"
        " WHERE c.is_current AND c.consecutive AND (e.ordinal IS NOT NULL OR kind <> 'moved')"
        " ORDER BY c.version_date, c.after_version, c.ordinal",
    ):
        made[removed.strip(), inserted.strip()].setdefault(document, (document, *where))
    return sorted(
        (*edit, document, change_id, len(makers), *next(iter(makers.values()))[:3])
        for edit, makers in made.items()
        for document, _, _, change_id in makers.values()
        if len(makers) > 1
    )


def check_present(db, world):
    usage = rows(db, f"SELECT {USAGE} FROM redline.clause_usage")
    assert sorted(usage) == expected_usage(world.live, date.max)

    columns = "removed, inserted, document, change_id, document_count, first_document"
    edits = rows(db, f"SELECT {columns}, first_version, first_filed_on FROM redline.common_edits")
    assert sorted(edits) == expected_edits(db)

    columns = "document, section, change_count, pair_count, first_changed_on, last_changed_on"
    assert rows(db, f"SELECT {columns} FROM redline.section_activity ORDER BY 1, 2") == rows(
        db,
        "SELECT document, section, count(*), count(DISTINCT pair_id) AS n, min(version_date),"
        f" max(version_date) FROM redline.changes WHERE {COUNTED} GROUP BY 1, 2 ORDER BY 1, 2",
    )

    texts = (
        f"SELECT change_id, concat(before_text, after_text) FROM redline.changes WHERE {COUNTED}"
    )
    hits = [(c, change) for change, text in rows(db, texts) for c in world.watched if c in text]
    assert sorted(rows(db, "SELECT clause, change_id FROM redline.watch_hits")) == sorted(hits)

    order = defaultdict(list)
    for _, version in sorted((filing[0], version) for version, filing in world.live.items()):
        order[world.live[version][1]].append(version)
    places = (
        "SELECT version_id, position, previous_version FROM redline.versions WHERE position > 0"
    )
    assert set(rows(db, places)) == {
        (version, position + 1, versions[position - 1] if position else None)
        for versions in order.values()
        for position, version in enumerate(versions)
    }
    return Counter(edits=len(edits), hits=len(hits))


def check_time_grid(db, world):
    query = f"SELECT {USAGE} FROM redline.clause_usage_as_of(%s, %s)"
    for index, (moment, live) in enumerate(world.known):
        for day in [DAYS[0] - timedelta(1), *DAYS]:
            if index >= world.horizon:
                assert sorted(rows(db, query, day, moment)) == expected_usage(live, day)
            else:
                with pytest.raises(psycopg.Error) as refusal:
                    rows(db, query, day, moment)
                assert refusal.value.sqlstate == "RL502"


@pytest.mark.parametrize("seed", range(3))
def test_every_answer_equals_brute_force(db, seed):
    world, seen = World(db, random.Random(seed)), Counter()
    steps = [world.ingest] * 20 + [world.withdraw, world.toggle_watch, world.diff_any_two] * 5
    steps += [world.rediff, world.compact, world.start_totals] * 2 + [world.purge]
    world.rng.shuffle(steps)
    for step in steps:
        if step == world.compact:
            check_time_grid(db, world)
        # At this level a writer leaves its batch unfolded, as if another held the totals.
        with db.transaction() if (defers := world.rng.random() < 0.3) else nullcontext():
            if defers:
                db.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
            step()
        world.known.append((value(db, "SELECT clock_timestamp()"), dict(world.live)))
        seen += check_present(db, world)
    check_time_grid(db, world)
    assert seen["edits"] and seen["hits"]
