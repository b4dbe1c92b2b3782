"""Turns a cutting into stored passages and a row of redline_private.cuts."""

from __future__ import annotations

from ...model.versions import CUT_RULES
from ...structure.cutting import Cutting, raw_hash
from ...work import Work
from ..database import Row
from ..packing import pack
from . import margins
from .passages import PassageStore


def store_passages(store: PassageStore, cutting: Cutting, work: Work) -> Row:
    """Gives the cut's row. The document must be locked."""
    hashes = list(cutting.raw_hashes)
    taken_out: dict[int, bytes] = {}
    for index, ignored in cutting.ignored.items():
        text, taken_out[index] = margins.take_out(*cutting.passage(index))
        hashes[index] = raw_hash(text, ())
        work.spend(len(ignored))

    def text_of(index: int) -> str:
        raw, ignored = cutting.passage(index)
        return margins.take_out(raw, ignored)[0] if ignored else raw

    passage_ids = store.add(hashes, text_of, work)
    value_ids = store.value_ids(passage_ids, work)
    packed_ids = pack(cutting.in_order(passage_ids, work))
    in_order = (taken_out.get(index, b"") for index in cutting.order)
    return {
        "rules": CUT_RULES,
        "passage_ids": packed_ids,
        "value_ids": packed_ids
        if value_ids == passage_ids
        else pack(cutting.in_order(value_ids, work)),
        "starts": pack(cutting.starts),
        "page_starts": pack(cutting.page_starts),
        "outline": cutting.outline.to_json(),
        "blocks": cutting.blocks.to_json(),
        "margins": margins.compressed(in_order, work) if taken_out else None,
    }
