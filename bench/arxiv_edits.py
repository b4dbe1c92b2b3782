"""Word edits against those that people marked in arXivEdits (Jiang, Xu and Stevens, 2022)."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from pgredline.engine.compare.words.edits import word_edits
from pgredline.engine.compare.words.rewrites import parted_rewrites
from pgredline.engine.model.regions import Region
from pgredline.engine.work import Work

Span = tuple[int, int] | None  # in the data's own tokens
Edits = set[tuple[Span, Span]]


class Sentence(NamedTuple):
    before: list[str]
    after: list[str]
    answers: list[Edits]  # People accepted up to three ways to mark it.


class Score(NamedTuple):
    precision: float
    recall: float
    f1: float


def sentences(path: Path) -> Iterator[Sentence]:
    for entry in json.loads(path.read_text("utf-8")).values():
        answers = [
            {
                (_span(edit["sentence-1-token-indices"]), _span(edit["sentence-2-token-indices"]))
                for edit in entry[f"edits-combination-{number}"].values()
            }
            for number in range(3)
        ]
        tokens = entry["sentence-1"].split(), entry["sentence-2"].split()
        yield Sentence(*tokens, [answer for answer in answers if answer] or [set()])


def _span(indices: list[int] | None) -> Span:
    return (indices[0], indices[1]) if indices and indices[0] < indices[1] else None


def ours(before: list[str], after: list[str]) -> Edits:
    texts = " ".join(before), " ".join(after)
    edits = parted_rewrites(*texts, word_edits(*texts, Work()))
    whole = (_in_whole_tokens(*texts, edit) for edit in edits)
    return {(_tokens(before, a, b), _tokens(after, c, d)) for a, b, c, d in whole}


def _in_whole_tokens(before: str, after: str, edit: Region) -> Region:
    """The data cannot name part of a token: a stop added to "Eq" is "Eq" replaced by "Eq."."""
    a, b, c, d = edit
    if _is_inside_token(before, a) or _is_inside_token(after, c):
        a, c = len(before[:a].rstrip()[:-1]), len(after[:c].rstrip()[:-1])
    if _is_inside_token(before, b) or _is_inside_token(after, d):
        b, d = len(before) - len(before[b:].lstrip()[1:]), len(after) - len(after[d:].lstrip()[1:])
    return Region(a, b, c, d)


def _is_inside_token(text: str, at: int) -> bool:
    return 0 < at < len(text) and " " not in text[at - 1 : at + 1]


def _tokens(tokens: list[str], start: int, end: int) -> Span:
    starts = list(accumulate((len(token) + 1 for token in tokens), initial=0))
    return (bisect_right(starts, start) - 1, bisect_left(starts, end)) if start < end else None


def difflibs(before: list[str], after: list[str]) -> Edits:
    opcodes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return {(_span([a, b]), _span([c, d])) for kind, a, b, c, d in opcodes if kind != "equal"}


def score(path: Path, tool: Callable[[list[str], list[str]], Edits]) -> Score:
    """An edit counts only if both its spans are exact. Each sentence takes its closest answer."""
    right = marked = wanted = 0
    for before, after, answers in sentences(path):
        found = tool(before, after)
        answer = max(answers, key=lambda edits: len(edits & found) / (len(edits) + len(found) or 1))
        right, marked, wanted = (
            right + len(answer & found),
            marked + len(found),
            wanted + len(answer),
        )
    return Score(100 * right / marked, 100 * right / wanted, 200 * right / (marked + wanted))
