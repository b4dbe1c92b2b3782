"""Tells a database error that a file caused from one that the moment caused."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TypeVar

import psycopg
from psycopg import errors

T = TypeVar("T")

# SQLSTATEs of our checks of the input, of bad data, of the engine, and of size limits.
_CAUSED_BY_THE_FILE = ("RL0", "22", "38", "54")
_PASSING = (errors.LockNotAvailable, errors.DeadlockDetected, errors.SerializationFailure)
PAUSES_SECONDS = (0.2, 1, 3)


def is_caused_by_the_file(error: psycopg.Error) -> bool:
    """Any other error says nothing about the file, and must not be recorded against it."""
    return str(error.sqlstate).startswith(_CAUSED_BY_THE_FILE)


def with_retries(transaction: Callable[[], T]) -> T:
    """Runs it again, a few times, after it has lost to another transaction."""
    for pause in PAUSES_SECONDS:
        try:
            return transaction()
        except _PASSING:
            time.sleep(pause)
    return transaction()
