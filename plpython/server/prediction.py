"""Bounds how much of a pair can have changed, from its versions' integers and without any text."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, compress, pairwise
from operator import sub
from typing import Any

from ..align.runs import common_prefix, common_suffix
from ..work import Work
from .database import Database
from .versions import load_stored


def disturbed(plpy: Any, tenant: str, before_version: int, after_version: int) -> tuple[int, int]:
    """Characters and passages, of both sides. The versions must be of one document.

    A passage is undisturbed if it lies in the common start or end, or if it follows the same
    passage equally often on both sides. It is then unchanged, or within a block that moved whole.
    """
    db = Database(plpy)
    work = db.work()
    sides = [load_stored(db, tenant, version).cut for version in (before_version, after_version)]
    a, b = (side.value_ids for side in sides)
    shorter = min(len(a), len(b))
    head = common_prefix(a, 0, b, 0, shorter)
    tail = common_suffix(a, len(a), b, len(b), shorter - head)
    middles = [values[head : len(values) - tail] for values in (a, b)]
    old, new = (Counter(_steps(middle, work)) for middle in middles)
    characters = passages = 0
    for side, middle in zip(sides, middles, strict=True):
        is_disturbed = [old[step] != new[step] for step in _steps(middle, work)]
        lengths = map(sub, side.starts[head + 1 :], side.starts[head:])
        characters += sum(compress(lengths, is_disturbed))
        passages += sum(is_disturbed)
    return characters, passages


def _steps(values: Sequence[int], work: Work) -> Iterator[tuple[int, int]]:
    return pairwise(chain([-1], work.each(values)))
