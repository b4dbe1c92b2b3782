"""Scores against answers that others published."""

from __future__ import annotations

from pathlib import Path

from . import arxiv_edits, recodification
from .tables import print_table


def report_word_edits(folder: Path) -> None:
    tools = {"pgredline": arxiv_edits.ours, "difflib": arxiv_edits.difflibs}
    rows = (
        [split, name, *(f"{x:.1f}" for x in arxiv_edits.score(folder / f"{split}.json", tool))]
        for split in ("dev", "test", "train")
        for name, tool in tools.items()
    )
    print_table("Exact edits in arXivEdits", ["Split", "Tool", "precision", "recall", "F1"], rows)


def report_recodification(folder: Path) -> None:
    texts = ((folder / f"{side}.txt").read_text("utf-8") for side in ("before", "after"))
    passages, precision, sources, recall = recodification.score(*texts)
    print_table(
        "Successors in a recodified title",
        ["Pair", "paired changes", "precision", "listed sources", "recall"],
        [[folder.name, passages, f"{precision:.1%}", sources, f"{recall:.1%}"]],
    )
