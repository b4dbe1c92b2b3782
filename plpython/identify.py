"""Change ids and fingerprints. Stored rows depend on these formats, so they never change."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from hashlib import sha256

from .model.changes import Change


def change_id(before_version: int, after_version: int, ordinal: int, revision: int) -> str:
    suffix = f"-r{revision}" if revision > 1 else ""
    return f"CHG-{before_version}-{after_version}-{ordinal:03d}{suffix}"


def fingerprints(changes: Iterable[Change]) -> Iterator[str]:
    """From kind, text and occurrence among equals, so they are the same in any database."""
    seen: dict[bytes, int] = {}
    for change in changes:
        # NUL cannot occur in stored text, so it separates the fields unambiguously.
        content = f"{change.kind}\0{change.before_text or ''}\0{change.after_text or ''}"
        digest = sha256(content.encode()).digest()
        seen[digest] = occurrence = seen.get(digest, 0) + 1
        yield sha256(b"%b%d" % (digest, occurrence)).hexdigest()[:32]
