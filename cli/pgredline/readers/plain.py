"""Plain text and Markdown, passed through unchanged."""

from __future__ import annotations

from pgredline.readers.decoding import decode
from pgredline.readers.model import Extract, Source


def read(source: Source) -> Extract:
    return Extract(decode(source))
