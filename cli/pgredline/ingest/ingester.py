"""Stores a document's files one transaction each, carrying on past those that are refused."""

from __future__ import annotations

from dataclasses import dataclass

import psycopg
from psycopg.rows import DictRow

from pgredline.errors import UserError
from pgredline.failures import as_reason
from pgredline.ingest import repeats
from pgredline.ingest.filings import Filing, find_digests
from pgredline.ingest.progress import IngestProgress
from pgredline.ingest.storing import storable, store_reading
from pgredline.readers import Reading, ReadOptions
from pgredline.retrying import is_caused_by_the_file, with_retries

_HISTORY = """
SELECT tenant, document, proceeding, version_id, position, filed_on, file_name, file_sha256,
       body_sha256, read_options
FROM redline.versions WHERE tenant = %s AND document = %s ORDER BY position
"""
_REFUSED = """
SELECT subject FROM redline.attention WHERE tenant = %s AND document = %s AND kind = 'ingest'
"""
# Ingesting the latest text again changes only the proceeding.
_SET_PROCEEDING = """
SELECT redline.ingest(%(document)s, redline.body(%(version_id)s, %(tenant)s), proceeding => %(to)s,
                      tenant => %(tenant)s, options => '{"allow_empty": true}')
"""
_PAIR_UP = "SELECT * FROM redline.pair_up(%s, %s, %s)"


@dataclass
class Ingester:
    connection: psycopg.Connection[DictRow]
    tenant: str
    proceeding: str | None
    use_queue: bool
    keep_files: bool
    options: ReadOptions
    progress: IngestProgress

    def ingest(self, document: str, filings: list[Filing], *, is_folder: bool) -> None:
        key = self.tenant, document
        history = self.connection.execute(_HISTORY, key).fetchall()
        refused = {row["subject"] for row in self.connection.execute(_REFUSED, key)}
        if history and not filings[0].label:  # The database recognizes a repeated label itself.
            self.progress.begin(document)
            find_digests(filings, history, self.options)
            if is_folder:
                repeats.match_by_name(filings, history)
            elif filings[0].filed_on:
                repeats.match_by_date(filings, history)
            else:
                repeats.match_the_end(filings, history, refused)
            repeats.leave_markup_to_the_database(filings, history)
        current = [version for version in history if version["position"]]
        if current and self.proceeding not in (None, current[-1]["proceeding"]):
            self.connection.execute(_SET_PROCEEDING, {**current[-1], "to": self.proceeding})
        known = {version["version_id"] for version in history}
        for filing in filings:
            self.progress.begin(str(filing.path))
            try:
                self._ingest_file(document, filing, known, filing.name in refused)
            except UserError as error:
                self._refuse(document, filing, error)
            except psycopg.Error as error:
                if not is_caused_by_the_file(error):  # Going on would leave a gap in the history.
                    raise UserError(
                        f"Stopped at {filing.path}: {as_reason(error)}",
                        "The files before it are stored. Repeat the command to go on.",
                    ) from error
                self._refuse(document, filing, error)

    def _ingest_file(
        self, document: str, filing: Filing, known: set[int], was_refused: bool
    ) -> None:
        if filing.is_late:
            raise UserError(
                f"{filing.path} comes before a file that is already stored.",
                "Ingest it alone: with --filed-on it takes its place by date, and without,"
                " it becomes the latest version.",
            )
        reading = None if filing.stored_as else filing.take_reading(self.options)
        version, pairs = with_retries(lambda: self._store(document, filing, reading, was_refused))
        is_new = version not in known
        known.add(version)
        warnings = reading.warnings if reading and is_new else []
        self.progress.stored(document, filing.name, version, is_new, pairs, warnings)

    def _store(
        self, document: str, filing: Filing, reading: Reading | None, was_refused: bool
    ) -> tuple[int, list[DictRow]]:
        """One transaction, so that no interruption leaves a version without its pair."""
        with self.connection.transaction():
            if reading:
                version = store_reading(
                    self.connection,
                    document,
                    reading,
                    label=filing.label,
                    proceeding=self.proceeding,
                    filed_on=filing.filed_on,
                    tenant=self.tenant,
                    keep_file=self.keep_files,
                )
            elif filing.stored_as:
                version = filing.stored_as["version_id"]
            arguments = version, self.use_queue, self.tenant
            pairs = self.connection.execute(_PAIR_UP, arguments).fetchall()
            if was_refused:
                self.connection.execute(
                    "SELECT redline.dismiss(%s, %s, %s, %s)",
                    [document, filing.name, f"stored as version {version}", self.tenant],
                )
        return version, pairs

    def _refuse(self, document: str, filing: Filing, error: Exception) -> None:
        """The failed transaction stored any record with it, so this is a second one."""
        reason = as_reason(error)
        self.progress.refused(document, filing.name, reason)
        try:
            self.connection.execute(
                "SELECT redline.record_refusal(%s, %s, %s, %s, %s)",
                [document, filing.name, storable(reason), self.proceeding, self.tenant],
            )
        except psycopg.Error as failure:
            if failure.sqlstate != "RL001":  # With a bad name there is no document to put it on.
                raise
