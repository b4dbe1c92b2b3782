"""Decides, once for every report, what folds and what leads."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.changes import Change
from ...model.events import TableChange
from ...model.summary import Summary
from ...model.versions import Version
from ...work import Work
from .definitions import definition_changes
from .folds import Folding
from .provisions import provision_changes
from .ranking import key_changes


def summarize(
    changes: Sequence[Change],
    table_changes: Sequence[TableChange],
    before: Version,
    after: Version,
    work: Work,
) -> Summary:
    """Reads only what is stored, so that an upgrade can summarize an earlier release's pairs."""
    folding = Folding(changes, before, after, work)
    provisions = provision_changes(folding, before.cut, after.cut, work)
    definitions = definition_changes(folding, before, after, work)
    ranked = key_changes(folding, table_changes, provisions, definitions, (before, after), work)
    return Summary(folding.folds, ranked, provisions, definitions)
