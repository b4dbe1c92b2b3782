"""Bytes to text: each reader keeps all the text that a person sees in the document."""

from __future__ import annotations

import hashlib
import re
import sys
from contextlib import nullcontext
from pathlib import Path

from pgredline.errors import UserError
from pgredline.readers.formats import PDF, SUFFIXES, choose_format
from pgredline.readers.model import Extract, Reading, ReadOptions, Source

__all__ = ["SUFFIXES", "ReadOptions", "Reading", "read_bytes", "read_file"]

_DEFAULTS = ReadOptions()
_HEAD_BYTES = 4096
_WORD_CHARACTER = re.compile(r"[^\W_]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def read_file(path: Path, options: ReadOptions = _DEFAULTS) -> Reading:
    """Read a file, or "-" for standard input, or raise a UserError that names it and the cause."""
    is_stdin = str(path) == "-"
    name = "stdin" if is_stdin else str(path)
    try:
        if not is_stdin and path.is_dir():
            raise UserError(f"{name} is a directory, not a file.", "Name a file inside it.")
        with nullcontext(sys.stdin.buffer) if is_stdin else path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
            so_far = Source(head, name, options)
            limit = choose_format(so_far).byte_limit(options)
            if not is_stdin and path.stat().st_size > limit:
                raise so_far.too_large()
            # A pipe has no size, so the read is bounded as well.
            data = head
            while len(data) <= limit and (more := file.read(max(len(data), 1 << 24))):
                data += more
    except FileNotFoundError:
        raise UserError(f"{name} does not exist.", "Check the path.") from None
    except OSError as error:
        raise UserError(
            f"{name} cannot be opened: {error.strerror}.", "Check the path and its permissions."
        ) from None
    return _read(Source(data, name, options), Path(name).name, None)


def read_bytes(
    data: bytes, name: str, options: ReadOptions = _DEFAULTS, media_type: str | None = None
) -> Reading:
    """Read a download. `media_type` is its Content-Type header, which outranks the suffix."""
    return _read(Source(data, name, options), name, media_type)


def _read(source: Source, file_name: str, media_type: str | None) -> Reading:
    chosen = choose_format(source, media_type)
    if len(source.data) > chosen.byte_limit(source.options):
        raise source.too_large()
    source.media_type = media_type
    if source.options.pages and chosen is not PDF:
        source.warn("--pages applies only to PDF files, so all of this file was read.")
    text, structure = chosen.read(source) if source.data else Extract("")
    source.check_length(len(text))
    if not source.options.allow_empty and not _WORD_CHARACTER.search(text):
        raise source.refusal(
            "has no words" if source.data else "is empty, so it has no words",
            "Pass --allow-empty if this version really is blank.",
        )
    return Reading(
        text=_storable(text, source),
        reader=chosen.name,
        file_name=_SURROGATE.sub("\ufffd", file_name),
        sha256=hashlib.sha256(source.data).hexdigest(),
        warnings=source.warnings,
        structure=structure,
        edition=chosen.edition,
        content=source.data,
        options=source.options,
    )


def _storable(text: str, source: Source) -> str:
    """Replace what PostgreSQL cannot hold, one for one, so that offsets stay right."""
    if nuls := text.count("\0"):
        source.warn(f"{nuls:,} NUL character(s) became U+FFFD, as PostgreSQL cannot store NUL.")
        text = text.replace("\0", "\ufffd")
    if not text.isascii():
        text, surrogates = _SURROGATE.subn("\ufffd", text)
        if surrogates:
            source.warn(f"{surrogates:,} invalid character(s) became U+FFFD.")
    return text
