"""Drops what looks like a heading by itself, but not among its neighbours."""

from collections import Counter

from .captions import title_of
from .nesting import CAPITALS, LAST_LEVEL, NUMBERED, STATEMENT, Heading
from .run_in import stray_run_ins

# A sequence goes on past this many numbers that had no caption.
MOST_SKIPPED = 2
# Lists restart within lists no deeper than this.
MOST_OPEN_SEQUENCES = 3
# An excerpt with no more headings than this cannot show a sequence.
FEW_HEADINGS = 8
# This many lines of capitals in a row are a cover page or the column heads of a table.
BLOCK_OF_CAPITALS = 4
FEWEST_ENTRIES = 2
# "IV. RATES (Cont'd.)" repeats "IV. RATES".
_SAME_BEGINNING = 8
_ROMAN = {"I": 1, "V": 5, "X": 10}

Found = dict[int, Heading]  # by passage number


def screened(found: Found) -> Found:
    """The headings to cite, in order."""
    found = dict(sorted(found.items()))
    _drop_contents(found)
    _drop_bold_paragraphs(found)
    found = dict(sorted(_with_capitals_joined(found).items()))
    _settle_letters(found)
    _drop_repeats(found)
    is_excerpt = len(found) <= FEW_HEADINGS
    for style in ("letter",) if is_excerpt else ("letter", "roman", "decimal1"):
        _keep_sequences(found, style)
    for place in stray_run_ins(found):
        del found[place]
    return found


def _drop_contents(found: Found) -> None:
    """Headings that follow each other without text, and come again later, list the contents."""
    names = {place: heading.title.casefold().rstrip(". ") for place, heading in found.items()}
    last_places = {name: place for place, name in names.items()}
    runs: list[dict[str, int]] = []
    previous = -1
    for place, name in names.items():
        if last_places[name] > place:
            if not runs or place - previous > MOST_SKIPPED + 2 or name in runs[-1]:
                runs.append({})
            runs[-1][name] = previous = place
    for run in runs:
        places = list(run.values())
        entries = [place for place in places if place + 1 in names]
        if len(entries) >= FEWEST_ENTRIES and 2 * len(entries) > len(places):
            styles = Counter(found[place].style for place in entries)
            if max(styles.values()) >= FEWEST_ENTRIES:  # And not a title, its part and its chapter.
                for place in places:
                    del found[place]


def _drop_bold_paragraphs(found: Found) -> None:
    """A bold sentence is a caption only if ordinary text follows it."""
    statements = {place for place, heading in found.items() if heading.rank == STATEMENT}
    for place in statements:
        if place - 1 in statements or place + 1 in statements:
            del found[place]


def _settle_letters(found: Found) -> None:
    """After "H.", "I." is a letter and not a Roman one, unless "II." follows."""
    labels = [(place, h) for place, h in found.items() if h.style in ("letter", "roman")]
    letter = "@"
    for index, (place, heading) in enumerate(labels):
        if heading.style == "letter":
            letter = heading.number
        elif len(heading.number) == 1 and 0 <= ord(heading.number) - ord(letter) <= 2:
            following = [later.number for _, later in labels[index + 1 : index + 2]]
            if following != [heading.number + "I"]:
                found[place], letter = heading._replace(style="letter"), heading.number


def _with_capitals_joined(found: Found) -> Found:
    """Two or three lines of capitals are one heading; more, or lone words, are none."""
    found = {place: heading for place, heading in found.items() if not _is_paragraph(heading)}
    blocks: list[list[int]] = []
    for place, heading in sorted(found.items()):
        if heading.rank == CAPITALS:
            if not blocks or blocks[-1][-1] != place - 1 or found[place - 1].has_text:
                blocks.append([])
            blocks[-1].append(place)
    for block in blocks:
        if len(block) == 1:
            continue
        headings = [found.pop(place) for place in block]
        titles = [heading.title for heading in headings]
        if len(block) < BLOCK_OF_CAPITALS and all(" " in title for title in titles):
            found[block[0]] = headings[0]._replace(title=title_of(" ".join(titles)))
        elif block == [0, 1] and len(blocks) > 2:  # A title, and the first of several headings.
            found[1] = headings[1]
    return found


def _is_paragraph(heading: Heading) -> bool:
    """Its first line was bold or large, but it goes on."""
    title = heading.title
    return heading.rank == CAPITALS and title.endswith(("…", ".")) and not title.isupper()


def _drop_repeats(found: Found) -> None:
    """A running head or a trail of titles repeats an open heading, and opens nothing."""
    opened: dict[str, Heading] = {}  # by style, outermost first
    for place, heading in list(found.items()):
        if heading.rank == CAPITALS:
            continue
        previous = opened.get(heading.style)
        if previous and heading.rank > LAST_LEVEL and _is_repeat(previous, heading):
            del found[place]
            continue
        while heading.style in opened:
            opened.popitem()
        opened[heading.style] = heading


def _is_repeat(previous: Heading, heading: Heading) -> bool:
    if not heading.number or heading.number != previous.number:
        return False
    old, new = previous.title.casefold(), heading.title.casefold()
    if heading.rank < NUMBERED:
        return len(old) > len(heading.number) + _SAME_BEGINNING or old == new
    return old.startswith(new[: len(heading.number) + _SAME_BEGINNING])


def _keep_sequences(found: Found, style: str) -> None:
    """A lone "S. Smith" is no heading, and the 1, 2, 3 between 6 and 7 are inside 6."""
    sequences: list[list[int]] = []
    opened: list[tuple[int, list[int]]] = []  # the last number and the places of each
    for place in [place for place, heading in found.items() if heading.style == style]:
        number = _ordinal(found[place])
        steps = [(number - last, -depth) for depth, (last, _) in enumerate(opened)]
        step, depth = min((s for s in steps if s[0] > 0), default=(MOST_SKIPPED + 2, 0))
        if step > MOST_SKIPPED + 1:
            sequences.append([place])
            opened = [*opened[1 - MOST_OPEN_SEQUENCES :], (number, sequences[-1])]
            continue
        (_, places), *inner = opened[-depth:]
        for _, enclosed in inner:
            found.update({at: found[at]._replace(style=f"inner {style}") for at in enclosed})
        places.append(place)
        opened[-depth:] = [(number, places)]
    for places in sequences:
        if len(places) == 1:
            del found[places[0]]


def _ordinal(heading: Heading) -> int:
    if heading.style == "letter":
        return ord(heading.number)
    if heading.style == "roman":
        values = [_ROMAN[letter] for letter in heading.number]
        return sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
    return int(heading.number)
