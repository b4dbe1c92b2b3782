"""Parts two headings that were paired, if one provision has only taken the other's place.

Captions are written to a pattern, so theirs can be alike although they have no text in common.
"""

from __future__ import annotations

from collections.abc import Sequence

from ...grammar.labels import is_void, split_title
from ...model.changes import RELATED
from ...model.regions import Region
from ...structure.headings.captions import title_of
from ...text.raw import lazy
from .links import Link, Pairing
from .resemblance import STEM

# A provision is still the same one if this share of the shorter text has a counterpart.
LEAST_KEPT = 0.2
# A shorter word, such as "of" or "and", does not change what a caption is about.
_WORD = lazy(r"[^\W\d_]{4,}")
# A word tells the subject if at most this share of the other captions have it,
RARE = 0.02
# and so many passages at the start of the text do.
OPENING = 4


def part_replaced(pairing: Pairing, gaps: Sequence[Region]) -> None:
    old, new = pairing.leads
    for gap in gaps:
        if gap.old_end - gap.old_start < 2:
            continue
        for i in pairing.work.each(old.headings(gap.olds), 5):
            link = pairing.a_links.get(i)
            if not (link and link.edits and link.is_one_to_one) or i in pairing.settled:
                continue
            j = link.b_first
            if not new.is_heading(j) or old.caption(i) == new.caption(j):
                continue
            olds, news = old.under(i), new.under(j)
            # Text that reaches out of the gap is unchanged.
            if not (olds and news and olds.stop <= gap.old_end):
                continue
            texts = Region(olds.start, olds.stop, news.start, news.stop)
            links = [own for own in pairing.links(texts) if own.b_first in news]
            if (
                old.stands_alone(i)
                and new.stands_alone(j)
                and not _keeps_text(pairing, texts, links)
                and not _keeps_subject(pairing, link, texts)
            ):
                for own in (link, *links):
                    pairing.remove(own)


def _keeps_text(pairing: Pairing, texts: Region, links: Sequence[Link]) -> bool:
    size = pairing.before.size
    kept = sum(size(link.a_first, link.a_last) for link in links if link.confidence >= RELATED)
    shorter = min(size(*texts[:2]), pairing.after.size(*texts[2:]))
    return kept >= LEAST_KEPT * shorter or any(link.a_first in pairing.settled for link in links)


def _keeps_subject(pairing: Pairing, heading: Link, texts: Region) -> bool:
    """Whether a caption only grew or shrank, or the two share a telling word with their texts."""
    before, after = pairing.before, pairing.after
    captions = [
        split_title(text.strip())[1]
        for text in (before.text(heading.a_first), after.text(heading.b_first))
    ]
    old, new = map(_stems, captions)
    if old <= new or new <= old or any(map(is_void, captions)):
        return True
    shared = _stems(title_of(captions[0])) & _stems(title_of(captions[1]))
    for side, span in ((before, texts.olds), (after, texts.news)):
        span = span[:OPENING]
        side.load([(span.start, span.stop)])
        shared &= _stems(" ".join(map(side.text, span)))
        pairing.work.spend(side.size(span.start, span.stop) // 20)
    titles = after.cut.outline.titles if shared else ()
    pairing.work.spend(len(titles) // 4)
    everything = " ".join(titles).lower()
    return any(everything.count(stem) <= 1 + RARE * len(titles) for stem in shared)


def _stems(text: str) -> set[str]:
    return {word[:STEM] for word in _WORD().findall(text.lower())}
