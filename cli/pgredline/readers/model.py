"""What goes into a reader and what comes out."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pgredline.engine.model.structure import Structure
from pgredline.errors import UserError

_CHARACTERS_PER_PART = 40
_LEAST_PARTS = 100_000


class Extract(NamedTuple):
    """What the reader of one format finds."""

    text: str
    structure: Structure = Structure()


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    max_characters: int = 100_000_000
    allow_empty: bool = False
    markup: Literal["accept", "reject"] = "accept"  # Marked text as amended, or as it stood.
    ocr: Literal["auto", "never", "always"] = "auto"
    pages: str | None = None  # such as "1-5,9"
    progress: Callable[[int, int], None] | None = None  # called with (done, total)


@dataclass(frozen=True)
class Reading:
    text: str
    reader: str
    file_name: str
    sha256: str
    warnings: list[str] = field(default_factory=list)
    structure: Structure = field(default_factory=Structure)
    edition: int = 1  # of the reader
    content: bytes = b""  # The file itself.
    options: ReadOptions = ReadOptions()


@dataclass
class Source:
    """One file being read, and the reader's way to speak to the user about it."""

    data: bytes
    name: str
    options: ReadOptions
    media_type: str | None = None
    warnings: list[str] = field(default_factory=list)

    def warn(self, message: str) -> None:
        if message not in self.warnings:
            self.warnings.append(message)

    def report_progress(self, done: int, total: int) -> None:
        if self.options.progress:
            self.options.progress(done, total)

    def check_length(self, characters: int) -> None:
        if characters > self.options.max_characters:
            raise self.too_large()

    def check_count(self, count: int, things: str, each: int = _CHARACTERS_PER_PART) -> None:
        """A tag or a row costs as much memory as `each` characters do."""
        most = max(self.options.max_characters // each, _LEAST_PARTS)
        if count > most:
            raise self.refusal(
                f"is too large: it has {count:,} {things}, and a file may have {most:,}",
                "Split it into several documents.",
            )

    def refusal(self, cause: str, hint: str) -> UserError:
        return UserError(f"{self.name} {cause}.", hint)

    def corrupt(self, kind: str, detail: object) -> UserError:
        return self.refusal(
            f"is corrupt and cannot be read as {kind}: {str(detail).rstrip('.')}",
            "Download or save it again.",
        )

    def too_large(self) -> UserError:
        return self.refusal(
            f"is too large: a version may have {self.options.max_characters:,} characters",
            "Split it into several documents.",
        )
