"""The ZIP container of Office files, checked before any of it is parsed."""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from pgredline.readers.model import Extract, Source

# Office XML takes several bytes per character of text, and a blank document about 1 MB.
_BYTES_PER_CHARACTER = 5
_BOILERPLATE_BYTES = 4 << 20
_PARSED_SUFFIXES = (".xml", ".rels", ".vml")
_ENCRYPTED_FLAG = 0x1
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, SyntaxError, LookupError)


def read(source: Source) -> Extract:
    """An archive that is neither a Word document nor a workbook holds nothing to compare."""
    raise source.refusal(
        "is a ZIP archive (a binary file), not a document", "Unpack it and name a file inside."
    )


def expansion_limit(source: Source) -> int:
    return source.options.max_characters * _BYTES_PER_CHARACTER + _BOILERPLATE_BYTES


@contextmanager
def open_archive(source: Source, kind: str) -> Iterator[zipfile.ZipFile]:
    """Open the archive; damage met inside the block becomes a refusal too."""
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
            _check_members(source, archive.infolist())
            yield archive
    except (*_DAMAGE, ValueError) as error:
        raise source.corrupt(kind, error) from None


def _check_members(source: Source, members: list[zipfile.ZipInfo]) -> None:
    if any(member.flag_bits & _ENCRYPTED_FLAG for member in members):
        raise source.refusal("is encrypted", "Save a copy without the password.")
    # zipfile never yields more than a member's declared size, so the index can be trusted.
    # Pictures are never unpacked, and hardly shrink; anything else counts.
    expanded = sum(
        member.file_size
        for member in members
        if member.filename.endswith(_PARSED_SUFFIXES) or member.file_size > 2 * member.compress_size
    )
    if expanded > (limit := expansion_limit(source)):
        raise source.refusal(
            f"expands to {expanded:,} bytes, past the limit of {limit:,}",
            "Split it into several documents.",
        )
