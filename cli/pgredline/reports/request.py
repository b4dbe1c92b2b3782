"""What the user asked to see, checked before any work is done."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from pgredline.engine.classify.categories import CATEGORIES
from pgredline.errors import UserError


class Format(StrEnum):
    TEXT = "text"
    HTML = "html"
    DOCX = "docx"
    PDF = "pdf"
    XLSX = "xlsx"
    CSV = "csv"
    JSON = "json"


class Table(StrEnum):
    CHANGES = "changes"
    EDITS = "edits"
    FIGURES = "figures"
    MARKUP = "markup"
    PROVISIONS = "provisions"


Category = StrEnum("Category", CATEGORIES)  # type: ignore[misc]


class Kind(StrEnum):
    MODIFIED = "modified"
    ADDED = "added"
    REMOVED = "removed"
    MOVED = "moved"


class Status(StrEnum):
    ACCEPTED = "accepted"
    FLAGGED = "flagged"
    UNREVIEWED = "unreviewed"


_SUFFIXES = {f".{name}": name for name in Format} | {".htm": Format.HTML}
_NOT_WRITTEN = (".doc", ".xls", ".odt", ".ods", ".rtf")
_BINARY = (Format.DOCX, Format.PDF, Format.XLSX)


class Filter(NamedTuple):
    categories: Sequence[str] = ()
    kinds: Sequence[str] = ()
    statuses: Sequence[str] = ()
    section: str | None = None


class Needs(NamedTuple):
    """What a format needs loaded, and how."""

    whole: bool = False  # the two bodies and their paragraph breaks
    files: bool = False  # the kept files
    words: bool = False  # before_words and after_words
    streamed: bool = False  # A change's details come through `Report.with_details` alone.


class Request(NamedTuple):
    format: Format | None = None
    output: Path | None = None
    filter: Filter = Filter()
    unfold: bool = False
    stat: bool = False
    brief: bool = False
    context: int | None = None
    table: Table | None = None
    author: str | None = None
    for_sending: bool = False
    page_images: bool = False
    no_pager: bool = False
    exit_code: bool = False

    @property
    def needs(self) -> Needs:
        whole = self.format in (Format.HTML, Format.DOCX, Format.PDF) and not self.brief
        return Needs(
            whole=whole,
            files=whole and (self.format != Format.HTML or self.page_images),
            words=self.format == Format.JSON,
            streamed=self.format in (Format.XLSX, Format.CSV, Format.JSON),
        )

    def checked(self, inputs: Sequence[Path] = ()) -> Request:
        """With its format settled."""
        suffix = self.output.suffix.lower() if self.output else ""
        if not self.format and suffix in _NOT_WRITTEN:
            raise UserError(
                f"pgredline does not write {suffix} files.", f"The formats are {', '.join(Format)}."
            )
        output = None if self.output == Path("-") else self.output
        request = self._replace(
            output=output, format=self.format or _SUFFIXES.get(suffix, Format.TEXT)
        )
        request._check_options()
        request._check_output(inputs)
        return request

    def _check_options(self) -> None:
        uses = {
            "--stat": (self.stat, [Format.TEXT]),
            "--brief": (self.brief, [Format.TEXT, Format.HTML, Format.DOCX]),
            "--context": (self.context is not None, [Format.TEXT]),
            "--table": (self.table is not None, [Format.CSV]),
            "--author": (self.author is not None, [Format.DOCX, Format.PDF]),
            "--for-sending": (self.for_sending, [Format.DOCX, Format.PDF]),
            "--page-images": (self.page_images, [Format.HTML]),
        }
        for option, (is_given, formats) in uses.items():
            if is_given and self.format not in formats:
                raise UserError(
                    f"{option} does not apply to the {self.format} format.",
                    f"It applies to: {', '.join(formats)}.",
                )
        if self.brief and (self.stat or self.page_images):
            other = "--stat" if self.stat else "--page-images"
            raise UserError(f"{other} does not apply to a memo.", "Leave out it or --brief.")

    def _check_output(self, inputs: Sequence[Path]) -> None:
        output = self.output
        if output is None:
            if self.format in _BINARY and sys.stdout.isatty():
                raise UserError(
                    f"A terminal cannot show the {self.format} format.",
                    f"Add --output redline.{self.format}.",
                )
        elif output.is_dir():
            raise UserError(f"{output} is a directory.", "Give --output the name of a file.")
        elif not output.parent.is_dir():
            raise UserError(f"The folder {output.parent} does not exist.", "Create it first.")
        elif output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
            raise UserError(
                f"{output} is one of the files to compare, and would be overwritten.",
                "Give --output another name.",
            )
