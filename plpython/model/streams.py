"""The main text and the notes are compared apart, so that where a note lands is no change."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import chain

from .structure import NOTE, Block
from .versions import Cut


def are_apart(before: Cut, after: Cut) -> bool:
    """Notes that only one version names may still be in the other, unrecognized and in place."""
    return bool(before.blocks.of(NOTE) and after.blocks.of(NOTE))


def note_passages(cut: Cut) -> Iterator[tuple[Block, range]]:
    done = 0
    for note in cut.blocks.of(NOTE):
        first = max(done, cut.passage_at(note.start))
        done = max(first, bisect_left(cut.starts, note.end))
        yield note, range(first, done)


def streams_of(cut: Cut) -> tuple[list[int], list[int]]:
    """The indexes of the main text's passages, and of the notes'."""
    main: list[int] = []
    notes: list[int] = []
    done = 0
    for _, indexes in note_passages(cut):
        main += range(done, indexes.start)
        notes += indexes
        done = indexes.stop
    main += range(done, len(cut.passage_ids))
    return main, notes


def stream_order(before: Cut, after: Cut) -> tuple[Sequence[int], Sequence[int]]:
    """Each side's passage indexes, ordered so that the unchanged text of both reads alike."""
    if not are_apart(before, after):
        return range(len(before.passage_ids)), range(len(after.passage_ids))
    return list(chain(*streams_of(before))), list(chain(*streams_of(after)))
