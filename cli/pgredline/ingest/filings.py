"""A file on its way to becoming a version."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import date
from hashlib import file_digest, sha256
from pathlib import Path

from psycopg.rows import DictRow

from pgredline.errors import UserError
from pgredline.ingest.storing import storable
from pgredline.readers import Reading, ReadOptions, read_file

# Text that was read ahead is kept up to this much, and past that read again.
KEPT_CHARACTERS = 200_000_000
STDIN = Path("-")


@dataclass
class Filing:
    path: Path
    label: str | None = None
    filed_on: date | None = None
    digest: str | None = None  # of its text; None if that is unknown or cannot be read
    file_sha256: str | None = None  # None unless it is a file that can be read twice
    stored_as: DictRow | None = None  # its row of the history
    is_late: bool = False  # it belongs before a file that is stored already
    reading: Reading | UserError | None = None

    @property
    def name(self) -> str:
        return "stdin" if self.path == STDIN else storable(self.path.name)

    def take_reading(self, options: ReadOptions) -> Reading:
        reading, self.reading = self.reading, None
        if isinstance(reading, UserError):
            raise reading
        return reading or read_file(self.path, options)


def find_digests(filings: list[Filing], history: list[DictRow], options: ReadOptions) -> None:
    """A file whose very bytes were stored before, and read in the same way, is not read again."""
    is_usual = replace(options, allow_empty=False, progress=None) == ReadOptions()
    known = {
        v["file_sha256"]: v["body_sha256"] for v in history if is_usual and not v["read_options"]
    }
    kept = 0
    for filing in filings:
        filing.file_sha256 = _file_sha256(filing.path)
        if filing.file_sha256 and filing.file_sha256 in known:
            filing.digest = known[filing.file_sha256]
            continue
        try:
            reading = read_file(filing.path, options)
        except UserError as error:
            filing.reading = error
            continue
        filing.digest = sha256(reading.text.encode()).hexdigest()
        kept += len(reading.text) + len(reading.content)
        if kept <= KEPT_CHARACTERS or filing.file_sha256 is None:
            filing.reading = reading


def _file_sha256(path: Path) -> str | None:
    """None for a pipe, which can be read only once. The reader will explain an error."""
    try:
        if path == STDIN or not path.is_file():
            return None
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
