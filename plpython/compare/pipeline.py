"""The stages of a comparison, in order."""

from __future__ import annotations

from ..classify.context import in_context
from ..classify.summary import summarize
from ..model.comparison import Comparison
from ..model.versions import Version
from ..work import Work
from .changes import describe
from .gaps import find_gaps
from .markup import compare_markup
from .notes.labels import note_gaps
from .pairing.links import Pairing
from .pairing.rules import pair_passages
from .realigning import realigned
from .regrouping import pair_regrouped
from .restacking import pair_restacked
from .side import sides_of
from .tables import Tables


def compare(old: Version, new: Version, work: Work) -> Comparison:
    before, after = sides_of(old, new, work)
    pairing = Pairing(before, after, work)
    in_text, in_notes = find_gaps(before, after, work), note_gaps(pairing)
    before.load((gap.old_start, gap.old_end) for gap in in_text + in_notes)
    after.load((gap.new_start, gap.new_end) for gap in in_text + in_notes)
    gaps = realigned(pairing, in_text) + in_notes
    if old.reader != new.reader:
        pair_restacked(pairing, gaps)
    tables = Tables(pairing)
    gaps = tables.pair(gaps)
    pair_regrouped(pairing, gaps)
    pair_passages(pairing, gaps)
    tables.settle(gaps)
    changes = in_context(describe(pairing, gaps, tables), old, new, work)
    markup = compare_markup(old, new, changes, work)
    events = tables.events(changes)
    summary = summarize(changes, events, old, new, work)
    return Comparison(changes, work.degraded, markup, events, summary)
