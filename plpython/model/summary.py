"""What to read first in a pair, and what can wait. A change is named by its ordinal, from 1."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple


class KeyChange(NamedTuple):
    topic: str  # such as figure, obligation, provision or recurring
    reason: str  # Why it matters, in a few words for the reader.
    removed: str
    inserted: str
    lead: str  # The words before the edit at its first place; for a cell, its row and column.
    trail: str
    occurrences: int
    section: str | None
    page: int | None
    line: int | None
    change_ordinals: Sequence[int]


class ProvisionChange(NamedTuple):
    kind: str  # new, dropped, amended, retitled, renumbered or moved
    section: str | None  # Its path in the after version.
    before_section: str | None
    title: str | None
    before_title: str | None
    depth: int
    before_page: int | None
    after_page: int | None
    change_ordinals: Sequence[int]


class DefinitionChange(NamedTuple):
    term: str
    kind: str  # new, dropped or amended
    change_ordinal: int
    use_count: int
    sections: Sequence[str]  # Where it is used.


class Summary(NamedTuple):
    folds: Sequence[str | None]  # For each change, why it is folded.
    key_changes: Sequence[KeyChange] = ()  # The most important first.
    provision_changes: Sequence[ProvisionChange] = ()
    definition_changes: Sequence[DefinitionChange] = ()
