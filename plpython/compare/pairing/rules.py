"""The pairing rules, in order."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ...model.regions import Region
from .boundaries import mend_boundaries
from .by_words import pair_by_words
from .captions import pair_by_caption, pair_over_paired_text
from .in_place import pair_at_ends, pair_by_position, pair_by_shape, pair_partners
from .links import Pairing
from .moves import pair_doubtful_moves, pair_edited_moves, pair_exact_moves, unique_twins
from .probes import likely_partners
from .replacements import part_replaced

# So much prose, with hardly a phrase in common, is not worth aligning word by word.
UNRELATED_CHARACTERS = 50_000
PROSE_PASSAGE = 100
UNRELATED_SHARE = 0.01


def pair_passages(pairing: Pairing, gaps: Sequence[Region]) -> None:
    """The surest and cheapest rules go first; each sees only what the others left."""
    if twins := unique_twins(pairing, gaps):
        from .exchanges import pair_exchanges

        pair_exchanges(pairing, gaps, twins)
    doubtful_moves = pair_exact_moves(pairing, gaps, twins)
    parts = pairing.open_parts(gaps)
    for part in parts:
        pair_by_caption(pairing, part)
    parts = pairing.open_parts(parts)
    for part in parts:
        pair_by_position(pairing, part)

    partners = likely_partners(pairing, *pairing.free(gaps))
    parts = pairing.open_parts(parts)
    for part in parts:
        pair_partners(pairing, part, partners)
    parts = pairing.open_parts(parts)
    for part in parts:
        if not _is_unrelated(pairing, part, partners):
            pair_by_words(pairing, part)

    pair_doubtful_moves(pairing, doubtful_moves)
    pair_edited_moves(pairing, partners)
    for rule in (pair_by_shape, pair_at_ends):
        parts = pairing.open_parts(parts)
        for part in parts:
            rule(pairing, part)
    for gap in gaps:
        if gap.old_end - gap.old_start + gap.new_end - gap.new_start > 2:
            mend_boundaries(pairing, gap)
    olds, news = pairing.free(gaps)
    if olds and news and not _are_unrelated(pairing, olds, news, len(partners)):
        from .successors import pair_successors

        pair_successors(pairing, olds, news)
        pair_over_paired_text(pairing, olds, set(news))
    part_replaced(pairing, gaps)


def _is_unrelated(pairing: Pairing, gap: Region, partners: Mapping[int, Sequence[int]]) -> bool:
    news = gap.news
    near = sum(j in news for i in pairing.work.each(gap.olds) for j in partners.get(i, ()))
    return _are_unrelated(pairing, gap.olds, news, near)


def _are_unrelated(pairing: Pairing, olds: Sequence[int], news: Sequence[int], near: int) -> bool:
    """`near` counts the passages that have a likely partner."""
    if near >= UNRELATED_SHARE * len(olds):
        return False
    size = min(
        sum(side.size(index, index + 1) for index in pairing.work.each(indexes))
        for side, indexes in ((pairing.before, olds), (pairing.after, news))
    )
    return size >= max(UNRELATED_CHARACTERS, PROSE_PASSAGE * len(olds))
