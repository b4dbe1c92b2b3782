"""A pair's stored result: how it is packed, hashed, written and read back."""

from typing import NamedTuple


class PairKey(NamedTuple):
    tenant: str
    pair_id: int
    before_version: int
    after_version: int
    revision: int
