"""Decides which line ends also end a passage.

A wrong guess costs only granularity: the diff compares words across passage boundaries.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat

from ...grammar.labels import bullet_end, is_item, label_at
from ...text.normalize import HYPHENS
from ...work import Work

# Text is hardly ever wrapped narrower than the first, or wider than the second.
NARROWEST_WRAP = 45
WIDEST_WRAP = 200
# A line that could have taken the next word and still fill only this much was ended on purpose.
SHORT_LINE = 0.7
# Text is double-spaced if this share of its blank lines stands in mid-sentence.
DOUBLE_SPACED_SHARE = 0.25
# Lines are judged against the widest of this many.
_MOST_LINES = 2_000
_LONGEST_LABEL = 24

_CLOSERS = "\"')]*_’”»"
_SENTENCE_ENDS = tuple(".!?:。！？：")
_ITEM_ENDS = (*_SENTENCE_ENDS, ";", "；", ", and", "; and", ", or", "; or", " -", "—", "--")
# A Markdown heading, or a question or an answer in testimony.
_TURN = re.compile(r"(?:#{1,6}|[QA]\d{0,3}[.:])\s")
_RULE = re.compile(r"={3,}|-{3,}")


def ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_SENTENCE_ENDS)


def breaks_word(line: str, following: str) -> bool:
    """Not for a marker such as "-NOTE-", which also ends in a letter and a hyphen."""
    is_hyphenated = line[-1] in HYPHENS and line[-2:-1].isalpha() and following[0].isalpha()
    return is_hyphenated and (line[0] != "-" or " " in line)


def is_double_spaced(lines: Sequence[str]) -> bool:
    """`lines` are stripped."""
    gaps = [
        (above, below)
        for above, blank, below in zip(lines, lines[1:], lines[2:], strict=False)
        if above and below and not blank
    ]
    broken = sum(
        below[0].islower() and 30 < len(above) < WIDEST_WRAP and not above.endswith(_ITEM_ENDS)
        for above, below in gaps
    )
    return broken >= max(2, DOUBLE_SPACED_SHARE * len(gaps))


def opening_lines(lines: Sequence[str], work: Work) -> list[int]:
    """The indexes of the lines of a paragraph, after its first, that start a passage."""
    texts = list(map(str.strip, lines))
    width = max(NARROWEST_WRAP, min(max(map(len, texts[:_MOST_LINES])), WIDEST_WRAP))
    is_listing = None
    found = []
    for index in work.each(range(1, len(texts))):
        above, below = texts[index - 1], texts[index]
        if not (above and below):
            continue
        if below[0].islower() and not (above[-1].isdigit() and below[-1].isdigit()):
            if above.endswith(_ITEM_ENDS) and _opens_item(below):
                found.append(index)
        elif breaks_word(above, below):
            continue
        elif _stands_apart(above, below, width):
            found.append(index)
        elif ends_sentence(above):
            is_listing = _are_sentences(texts) if is_listing is None else is_listing
            is_indented = lines[index].index(below[0]) > lines[index - 1].index(above[0]) + 1
            if is_listing or (is_indented and not _opens_item(above)):  # An item's lines hang.
                found.append(index)
    return found


def _are_sentences(texts: Sequence[str]) -> bool:
    """Whether most lines are whole sentences."""
    sample = texts[:_MOST_LINES]
    return 3 * sum(map(str.endswith, sample, repeat(_SENTENCE_ENDS))) > 2 * len(sample)


def _stands_apart(above: str, below: str, width: int) -> bool:
    if below[0] in "=-" and _RULE.fullmatch(below):
        return len(above) > 100 or "  " in above  # Otherwise it underlines a heading.
    if above[0] == "#" or len(above) > WIDEST_WRAP or _always_opens(below):
        return True
    room = SHORT_LINE * width - len(above)
    if room > 0 and above[-1] != "," and not below[0].islower() and _first_word(below) < room:
        return True
    if _opens_item(below) and (above.endswith(_ITEM_ENDS) or _opens_item(above)):
        return True
    if above[-1].isdigit() and below[-1].isdigit() and _opens_alike(above, below):
        return True
    return above.isupper() != below.isupper() and ends_sentence(above)


def _first_word(line: str) -> int:
    """Its length. Text without spaces may be wrapped after any character."""
    return len(line.split(None, 1)[0]) if line.isascii() or " " in line else 1


def _always_opens(line: str) -> bool:
    """A dash or a label may also open a line by chance, where a sentence is wrapped."""
    if line[0].isalnum() and line[0] not in "QA":
        return line[0] == "第" and label_at(line) is not None
    return bool(_TURN.match(line) or (line[0] not in "-–" and bullet_end(line)))


def _opens_item(line: str) -> bool:
    word = line[:_LONGEST_LABEL].split(None, 1)[0]
    return len(word) < len(line) and not word.isalnum() and _is_item_label(word)


@lru_cache(maxsize=1024)
def _is_item_label(word: str) -> bool:
    label = label_at(word)
    return is_item(label) if label else word in ("-", "–")


def _opens_alike(above: str, below: str) -> bool:
    """Rows begin with the same kind of character; a wrapped citation rarely does so twice."""
    return above[0].isupper() == below[0].isupper() and above[0].isdigit() == below[0].isdigit()
