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
from .pairing.links import Pairing
from .pairing.rules import pair_passages
from .side import Side
from .tables import Tables


def compare(old: Version, new: Version, work: Work) -> Comparison:
    before, after = Side(old, work), Side(new, work)
    gaps = find_gaps(before, after, work)
    before.load((gap.old_start, gap.old_end) for gap in gaps)
    after.load((gap.new_start, gap.new_end) for gap in gaps)
    pairing = Pairing(before, after, work)
    tables = Tables(pairing)
    pair_passages(pairing, gaps, tables.pair)
    changes = in_context(describe(pairing, gaps, tables), old, new, work)
    markup = compare_markup(old, new, changes, work)
    summary = summarize(changes, tables.events, old, new, work)
    return Comparison(changes, work.degraded, markup, tables.events, summary)
