"""Leads from one cut of a version to another cut of it."""

from __future__ import annotations

from ..work import Work
from .lineage import Lineage, Side, covered
from .texts import Texts


class Recutting(Lineage):
    """Nothing changed, so a passage becomes those that it overlaps."""

    def __init__(self, before: Texts, after: Texts, work: Work) -> None:
        self.before, self.after = Side(before), Side(after)
        starts = after.cut.starts
        for index in work.each(range(len(after)), 3):
            olds = covered(before.cut.starts, starts[index], starts[index + 1])
            self.before.linked.extend(olds)
            self.after.linked.extend([index] * len(olds))
