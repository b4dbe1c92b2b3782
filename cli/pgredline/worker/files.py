"""Reads and stores the files that were submitted from SQL."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.rows import DictRow

from pgredline.commands.shared.listing import one_line
from pgredline.errors import UserError
from pgredline.failures import as_reason
from pgredline.ingest.storing import READ_OPTIONS, store_reading
from pgredline.readers import Reading, ReadOptions
from pgredline.retrying import is_caused_by_the_file, with_retries
from pgredline.worker.child_reader import read_in_child

_CLAIM = "SELECT *, metadata::text AS metadata_json FROM redline.claim_file(%s)"
_FINISH = "SELECT FROM redline.finish_file(%s, %s, %s, %s, %s)"
_CLAIM_LOST = "RL101"


def file_outcome(claim: DictRow, result: int | str | None) -> str:
    if result is None:
        said = "not finished; taken over or put back"
    else:
        said = f"REFUSED: {result}" if isinstance(result, str) else f"stored as version {result}"
    return one_line(f"{claim['document']}: {claim['file_name']}: {said}")


class FileQueue:
    def __init__(
        self, connection: psycopg.Connection[DictRow], should_stop: Callable[[], bool]
    ) -> None:
        self._connection, self._should_stop = connection, should_stop

    def claim(self, tenant: str | None) -> DictRow:
        with self._connection.transaction():
            return self._connection.execute(_CLAIM, [tenant], binary=True).fetchall()[0]

    def work_on(self, claim: DictRow) -> int | str | None:
        """The file's version, or why it was refused, or None if it is left to another worker."""
        try:
            return self._store_or_refuse(claim)
        except psycopg.Error as error:
            if error.sqlstate == _CLAIM_LOST:
                return None
            with suppress(psycopg.Error):  # Failing that, the claim lapses.
                self._finish(claim)
            raise

    def _store_or_refuse(self, claim: DictRow) -> int | str | None:
        options = dict(claim["options"] or {})
        keep_file = options.pop("keep_file", True)
        try:
            if reading := self._read(claim, options):
                return with_retries(lambda: self._store(claim, reading, keep_file))
            refusal = None
        except (UserError, psycopg.Error) as error:
            if isinstance(error, psycopg.Error) and not is_caused_by_the_file(error):
                raise
            refusal = as_reason(error)
        with_retries(lambda: self._finish(claim, refusal=refusal))
        return refusal

    def _read(self, claim: DictRow, options: dict[str, Any]) -> Reading | None:
        if unknown := sorted(options.keys() - {"allow_empty", *READ_OPTIONS}):
            raise UserError(
                f"The worker is older than the server, and does not know option {unknown[0]}.",
                "Upgrade pgredline where the worker runs, and submit the file again.",
            )
        if claim["outcome"] == "out_of_attempts":
            raise UserError(
                f"Each attempt to read {claim['file_name']} was lost with its worker.",
                "Submit it again, or raise file_lease_seconds if it is slow to read.",
            )
        file = claim["content"], claim["file_name"]
        return read_in_child(*file, ReadOptions(**options), claim["media_type"], self._should_stop)

    def _store(self, claim: DictRow, reading: Reading, keep_file: bool) -> int:
        """The version, its queued pairs and the end of the claim commit together."""
        with self._connection.transaction():
            version = store_reading(
                self._connection,
                claim["document"],
                reading,
                label=claim["label"],
                filed_on=claim["filed_on"],
                metadata=claim["metadata_json"],
                tenant=claim["tenant"],
                keep_file=keep_file,
            )
            self._finish(claim, version)
        return version

    def _finish(
        self, claim: DictRow, version: int | None = None, refusal: str | None = None
    ) -> None:
        arguments = claim["submission_id"], claim["attempt"], version, refusal, claim["tenant"]
        with self._connection.transaction():
            self._connection.execute(_FINISH, arguments)
