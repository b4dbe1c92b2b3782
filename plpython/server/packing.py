"""Arrays of ids and offsets as bytea: little-endian, 32 bits each."""

from __future__ import annotations

import sys
from array import array
from collections.abc import Iterable


def pack(numbers: Iterable[int]) -> bytes:
    """None may be negative: an unsigned array takes numbers twice as fast."""
    return _little_endian(array("I", numbers)).tobytes()


def unpack(packed: bytes) -> array[int]:
    return _little_endian(array("i", packed))


def _little_endian(numbers: array[int]) -> array[int]:
    if sys.byteorder == "big":
        numbers.byteswap()
    return numbers


def integer_array(numbers: Iterable[int]) -> str:
    """As an SQL literal, which is quicker to pass than a list and can be an array's element."""
    return f"{{{repr(list(numbers))[1:-1]}}}"
