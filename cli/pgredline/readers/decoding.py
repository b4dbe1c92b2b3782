"""Bytes to characters, for every format that is stored as text."""

from __future__ import annotations

import re

from w3lib.encoding import (
    html_body_declared_encoding,
    html_to_unicode,
    http_content_type_encoding,
    to_unicode,
)

from pgredline.readers.model import Source

_NAME_IT = "Name its encoding with --encoding, such as --encoding utf-16-le or shift_jis."
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_SAMPLE_CHARACTERS = 1 << 20
# Text extracted from a PDF with a broken font has up to 5% control characters on its worst
# pages. Random bytes have 10%, and ASCII in UTF-16 has 50%.
_BINARY_SHARE = 0.08
_STRAY_CONTROLS = 3


def decode(source: Source) -> str:
    """By --encoding, a byte-order mark or a declaration, or else as UTF-8 or Windows-1252."""
    if named := source.options.encoding:
        return _unless_binary(source, _decode_as(source, named))
    encoding, text = html_to_unicode(source.media_type, source.data)
    if not encoding.startswith("utf") and not _is_declared(source):
        # The library's guess is not used: it reads £40 as Ł40, or as Japanese.
        text = to_unicode(source.data, "cp1252")
        source.warn(
            "The file is not UTF-8 and was read as windows-1252. "
            "If accents or symbols look wrong, name its encoding with --encoding."
        )
    elif lost := text.count("\ufffd") - source.data.count("\ufffd".encode()):
        source.warn(f"{lost:,} character(s) are not valid {encoding} and read as U+FFFD.")
    return _unless_binary(source, text)


def _is_declared(source: Source) -> bool:
    served = http_content_type_encoding(source.media_type)
    return bool(served or html_body_declared_encoding(source.data))


def _decode_as(source: Source, encoding: str) -> str:
    try:
        return source.data.decode(encoding).removeprefix("\ufeff")
    except LookupError:
        raise source.refusal(
            f"cannot be read: {encoding!r} is not a known encoding", _NAME_IT
        ) from None
    except UnicodeError as error:
        raise source.refusal(
            f"is not valid {encoding}: {error}", "Correct --encoding, or leave it out."
        ) from None


def _unless_binary(source: Source, text: str) -> str:
    sample = text[:_SAMPLE_CHARACTERS]
    if len(_CONTROL.findall(sample)) > max(_STRAY_CONTROLS, _BINARY_SHARE * len(sample)):
        raise source.refusal(
            "is a binary file, UTF-32, or UTF-16 without a byte-order mark",
            "If it is text, name its encoding, such as --encoding utf-16-le.",
        )
    return text
