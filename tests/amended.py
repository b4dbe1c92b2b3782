"""Two texts and their edits, written as one string: "The fee is ⟦$5→$6⟧."."""

import re

from pgredline.engine.classify.edits import classify_edits, classify_passage
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.model.regions import Region
from pgredline.engine.model.structure import Blocks
from pgredline.engine.model.versions import Excerpt
from pgredline.engine.work import Work


def amended(marked):
    before, after, edits = "", "", []
    for index, part in enumerate(re.split("[⟦⟧]", marked)):
        old, new = part.split("→") if index % 2 else (part, part)
        if index % 2:
            edits.append(Region(len(before), len(before + old), len(after), len(after + new)))
        before, after = before + old, after + new
    return before, after, edits


def classified(marked, old_blocks=(), new_blocks=()):
    before, after, edits = amended(marked)
    old, new = Excerpt(before, 0, Blocks(old_blocks)), Excerpt(after, 0, Blocks(new_blocks))
    return classify_edits(old, new, edits, Work())


def categories_of(marked):
    return classified(marked)[0]


def figures_of(marked):
    return classified(marked)[1]


def added(text, blocks=()):
    """The category and figures of a passage that is added whole."""
    return classify_passage("added", Excerpt(text, 0, Blocks(blocks)), Work())


def compared(marked, **options):
    """The whole comparison, in which the engine finds the edits by itself."""
    return compare_texts(*amended(marked)[:2], Work(), **options)
