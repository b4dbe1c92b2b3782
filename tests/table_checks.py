"""Compares tables with the engine, and checks that every character is accounted for."""

from engine_checks import check_citations, letters, rebuild
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.model.structure import TABLE, Block, Structure
from pgredline.engine.structure.cutting import cut
from pgredline.engine.work import Work


def barred(*rows):
    return "\n".join(" | ".join(map(str, row)) for row in rows) + "\n"


def sheet(text, name, start=0):
    """The block that a reader sends for the rows of a worksheet."""
    return [Block(start, start + len(text) - 1, TABLE, {"label": name, "sheet": True})]


def tables(body, blocks=()):
    """The attributes of each table that is found."""
    return [block.attributes for block in cut(body, blocks, Work()).blocks.of(TABLE)]


class Compared:
    def __init__(self, before, after, blocks=((), ())):
        result = compare_texts(before, after, Work(), tuple(map(Structure, blocks)))
        self.changes, self.table_changes = result.changes, result.table_changes
        check_citations(before, after, self.changes)
        if "\f" not in before + after:
            assert letters(rebuild(before, after, self.changes)) == letters(after)
        self.key_changes = result.summary.key_changes
        folds = zip(self.changes, result.summary.folds, strict=True)
        self.shown = [change for change, fold in folds if not fold]
        self.figures = [figure for change in self.changes for figure in change.figures]

    @property
    def events(self):
        return [(event.kind, event.column_label) for event in self.table_changes]

    @property
    def differences(self):
        """(row, column, old text, new text) of each figure that both sides have."""
        return [
            (f.row_label, f.column_label, f.old_text, f.new_text)
            for f in self.figures
            if f.old_text and f.new_text
        ]
