"""Two texts and their edits, written as one string: "The fee is ⟦$5→$6⟧."."""

import re

from pgredline.engine.classify.categories import edit_categories
from pgredline.engine.classify.figures import changed_figures
from pgredline.engine.model.regions import Region


def amended(marked):
    before, after, edits = "", "", []
    for index, part in enumerate(re.split("[⟦⟧]", marked)):
        old, new = part.split("→") if index % 2 else (part, part)
        if index % 2:
            edits.append(Region(len(before), len(before + old), len(after), len(after + new)))
        before, after = before + old, after + new
    return before, after, edits


def categories_of(marked):
    return edit_categories(*amended(marked))


def figures_of(marked):
    return changed_figures(*amended(marked), categories_of(marked))
