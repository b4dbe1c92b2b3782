"""Compares two strings that are not stored."""

from __future__ import annotations

from ..model.comparison import Comparison
from ..model.structure import Structure
from ..model.versions import Version
from ..structure.cutting import cut
from ..text.normalize import norm_hash
from ..work import Work
from .pipeline import compare

_UNSTRUCTURED = Structure(), Structure()


def compare_texts(
    before: str,
    after: str,
    work: Work,
    structures: tuple[Structure, Structure] = _UNSTRUCTURED,
    readers: tuple[str | None, str | None] = (None, None),
) -> Comparison:
    values: dict[bytes, int] = {}
    known: dict[bytes, int] = {}
    old, new = (
        _version(body, structure, values, known, work)._replace(reader=reader)
        for body, structure, reader in zip((before, after), structures, readers, strict=True)
    )
    return compare(old, new, work)


def _version(
    body: str, structure: Structure, values: dict[bytes, int], known: dict[bytes, int], work: Work
) -> Version:
    """Both sides share `values`, by normalized hash, and `known`, the same ids by raw hash."""
    cutting = cut(body, structure.blocks, work)
    for index, raw_hash in enumerate(work.each(cutting.raw_hashes)):
        if raw_hash not in known:
            known[raw_hash] = values.setdefault(norm_hash(*cutting.passage(index)), len(values))
            work.spend(3 + cutting.length(index) // 64)
    value_ids = cutting.in_order([known[raw_hash] for raw_hash in cutting.raw_hashes], work)
    return Version(
        cutting.as_cut(cutting.order, value_ids),
        lambda ids: {index: cutting.passage(index) for index in work.each(ids)},
        structure.markup,
    )
