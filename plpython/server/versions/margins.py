"""Takes the furniture out of a passage, and puts it back. The form is stored, so it never changes.

One new line renumbers and repaginates all that follows. Without its furniture, and the white space
around that, a passage stays the same from version to version and is stored once.
"""

from __future__ import annotations

import re
import zlib
from collections.abc import Iterable, Sequence

from ...model.versions import Passage
from ...text.normalize import HYPHENS, mask
from ...work import Work

# PostgreSQL's text has no NUL, and UTF-8 has no byte FF.
_FIELD_END, _PASSAGE_END = "\0", b"\xff"
_FIELDS = 5  # white space, the length of some text, white space, a rule, and its furniture
_LINE_END = re.compile(r"[ \t]*+[\r\n\f]")


def take_out(raw: str, ignored: Sequence[int]) -> tuple[str, bytes]:
    """The text, which normalizes as the passage does, and its margin."""
    lines: list[str] = []
    fields: list[str] = []
    position, size = 0, len(raw)
    spans = iter([*ignored, size, size, -1])
    for start, end, rule in zip(spans, spans, spans, strict=True):
        piece = raw[position:start]
        text = piece.strip()
        lead, _, trail = piece.partition(text) if text else (piece, "", "")
        fields.append(f"{lead}\0{len(text)}\0{trail}\0{rule}\0{raw[start:end]}")
        if text:
            # A hyphen breaks a word only at the end of a line.
            is_within_line = text[-1] in HYPHENS and not _LINE_END.match(
                mask(raw, ignored), start - len(trail)
            )
            lines += text, " " if is_within_line else "\n"
        position = end
    return "".join(lines), _FIELD_END.join(fields).encode()


def put_back(text: str, margin: bytes) -> Passage:
    parts: list[str] = []
    ignored: list[int] = []
    taken = position = 0
    fields = iter(margin.decode().split(_FIELD_END))
    for lead, length, trail, rule, furniture in zip(*[fields] * _FIELDS, strict=True):
        size = int(length)
        parts += lead, text[taken : taken + size], trail, furniture
        taken += size + bool(size)
        start = position + len(lead) + size + len(trail)
        position = start + len(furniture)
        ignored += start, position, int(rule)
    return "".join(parts), ignored[:-3]


def compressed(margins: Iterable[bytes], work: Work) -> bytes:
    """One margin for each passage of a version, empty where it has no furniture."""
    stream = zlib.compressobj(4)
    parts = [stream.compress(margin + _PASSAGE_END) for margin in work.each(margins, 3)]
    return b"".join([*parts, stream.flush()])


def expanded(margins: bytes) -> list[bytes]:
    return zlib.decompress(margins).split(_PASSAGE_END)[:-1]
