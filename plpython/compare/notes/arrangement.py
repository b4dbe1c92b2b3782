"""Puts a version's notes after its main text, and joins what a page's foot had parted."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate, compress, count
from operator import sub
from typing import NamedTuple

from ...model.streams import note_passages, streams_of
from ...model.versions import Cut, Passage, Version
from ...work import Work

# The id and value of the empty passage between the streams, which no gap or link can cross.
DIVIDER = -1


class Arrangement(NamedTuple):
    """Passages in the order in which they are compared. A joined one has a negative id."""

    ids: Sequence[int]
    values: Sequence[int]
    starts: Sequence[int]  # in the body, and then its length
    sizes: Sequence[int]  # of all the passages before each, and then of all
    divider: int  # its index, or the number of passages if there is only one stream
    pieces: Mapping[int, Sequence[int]]  # of each joined passage by its id, as indexes in the cut


def straight(cut: Cut) -> Arrangement:
    return Arrangement(
        cut.passage_ids, cut.value_ids, cut.starts, cut.starts, len(cut.passage_ids), {}
    )


def apart(cut: Cut, joined_values: dict[tuple[int, ...], int], work: Work) -> Arrangement:
    """Both sides share `joined_values`."""
    continuing, end = _continuing(cut), len(cut.passage_ids)
    groups: dict[int, list[int]] = {}  # of the joined passages, by their first
    main, notes = (_firsts(stream, continuing, groups) for stream in streams_of(cut))
    order = [*main, end, *notes]
    work.spend(end)
    ids, values, starts, sizes = (
        array("i", map(own.__getitem__, order))
        for own in (
            [*cut.passage_ids, DIVIDER],
            [*cut.value_ids, DIVIDER],
            cut.starts,
            [*map(sub, cut.starts[1:], cut.starts), 0],
        )
    )
    pieces: dict[int, Sequence[int]] = {DIVIDER: ()}
    for place in work.each(compress(count(), map(groups.__contains__, order)), 5):
        ids[place] = DIVIDER - len(pieces)
        pieces[ids[place]] = group = groups[order[place]]
        key = tuple(cut.value_ids[index] for index in group)
        values[place] = joined_values.setdefault(key, DIVIDER - 1 - len(joined_values))
        sizes[place] = sum(cut.starts[index + 1] - cut.starts[index] for index in group)
    starts.append(cut.starts[-1])
    return Arrangement(ids, values, starts, list(accumulate(sizes, initial=0)), len(main), pieces)


def _continuing(cut: Cut) -> set[int]:
    """The passages that go on from the one before them in their stream."""
    continuing, done, is_interrupted = set(), 0, False
    for note, indexes in note_passages(cut):
        if is_interrupted and indexes.start > done:
            continuing.add(done)
            is_interrupted = False
        if note.attributes.get("continued") and indexes:
            continuing.add(indexes.start)
        is_interrupted |= bool(note.attributes.get("interrupts"))
        done = indexes.stop
    return continuing | {done} if is_interrupted else continuing


def _firsts(stream: Iterable[int], continuing: set[int], groups: dict[int, list[int]]) -> list[int]:
    """The passages that go on from no other. The rest are entered in `groups`."""
    firsts: list[int] = []
    for index in stream:
        if index in continuing and firsts:
            groups.setdefault(firsts[-1], [firsts[-1]]).append(index)
        else:
            firsts.append(index)
    return firsts


def fetch_arranged(
    version: Version, arrangement: Arrangement, wanted: Collection[int]
) -> Mapping[int, Passage]:
    """A joined passage has blanks where the other stream's text stands between its pieces."""
    cut = version.cut
    joined = {key: group for key, group in arrangement.pieces.items() if key in wanted}
    stored = {cut.passage_ids[index] for group in joined.values() for index in group}
    passages = dict(version.fetch(stored.union(wanted).difference(joined)))
    for key, group in joined.items():
        text, ignored = "", list[int]()
        for index in group:
            raw, own = passages[cut.passage_ids[index]]
            origin = cut.starts[index] - cut.starts[group[0]]
            text = text.ljust(origin) + raw
            ignored += [n if at % 3 == 2 else origin + n for at, n in enumerate(own)]
        passages[key] = text, ignored
    return passages
