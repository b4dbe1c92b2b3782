"""Puts a version's notes after its main text, and joins what a page's foot had parted."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate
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
    main, notes = ([[index] for index in work.each(stream)] for stream in streams_of(cut))
    continuing = _continuing(cut)
    main, notes = _joined(main, continuing), _joined(notes, continuing)
    ids, values, starts, sizes = array("i"), array("i"), array("i"), array("i")
    pieces: dict[int, Sequence[int]] = {}
    for group in work.each([*main, [], *notes], 2):
        if len(group) == 1:
            passage_id, value = cut.passage_ids[group[0]], cut.value_ids[group[0]]
        elif group:
            pieces[passage_id := DIVIDER - 1 - len(pieces)] = group
            key = tuple(cut.value_ids[index] for index in group)
            value = joined_values.setdefault(key, DIVIDER - 1 - len(joined_values))
        else:
            pieces[passage_id := DIVIDER] = ()
            value = DIVIDER
        ids.append(passage_id)
        values.append(value)
        starts.append(cut.starts[group[0] if group else -1])
        sizes.append(sum([cut.starts[index + 1] - cut.starts[index] for index in group]))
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


def _joined(stream: list[list[int]], continuing: set[int]) -> list[list[int]]:
    groups: list[list[int]] = []
    for group in stream:
        if groups and group[0] in continuing:
            groups[-1] += group
        else:
            groups.append(group)
    return groups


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
