"""Decides which line ends also end a passage.

A wrong guess costs only granularity: the diff compares words across passage boundaries.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ...grammar.cells import is_barred, is_row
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


def passage_starts(lines: Sequence[str], work: Work) -> Iterator[int]:
    """In a paragraph-like run of lines, none blank, those after the first that start a passage."""
    texts = [line.strip() for line in lines]
    width = max(NARROWEST_WRAP, min(max(map(len, texts)), WIDEST_WRAP))
    is_listing = 3 * sum(text.endswith(_SENTENCE_ENDS) for text in texts) > 2 * len(texts)
    barred = list(map(is_barred, lines))
    work.spend(3 * len(lines))
    for index in range(1, len(texts)):
        above, below = texts[index - 1], texts[index]
        if barred[index] or barred[index - 1]:
            yield index
        elif below[0].islower() and not (above[-1].isdigit() and below[-1].isdigit()):
            if above.endswith(_ITEM_ENDS) and _opens_item(below):
                yield index
        elif not breaks_word(above, below) and (
            _stands_apart(above, below, width)
            or (ends_sentence(above) and (is_listing or _is_indented(lines, index)))
        ):
            yield index


def _stands_apart(above: str, below: str, width: int) -> bool:
    if _RULE.fullmatch(below):
        return len(above) > 100 or "  " in above  # Otherwise it underlines a heading.
    if _always_opens(below) or above[0] == "#" or len(above) > WIDEST_WRAP:
        return True
    if (above.endswith(_ITEM_ENDS) or _opens_item(above)) and _opens_item(below):
        return True
    if above[-1].isdigit() and below[-1].isdigit() and _opens_alike(above, below):
        return True
    if above.isupper() != below.isupper() and ends_sentence(above):
        return True
    next_word = len(below.split(None, 1)[0]) if below.isascii() or " " in below else 1
    is_running_on = above[-1] == "," or below[0].islower()
    if len(above) + next_word < SHORT_LINE * width and not is_running_on:
        return True
    return is_row(above) and is_row(below)


def _always_opens(line: str) -> bool:
    """A dash or a label may also open a line by chance, where a sentence is wrapped."""
    if line[0].isalnum() and line[0] not in "QA":
        return line[0] == "第" and label_at(line) is not None
    return bool(_TURN.match(line) or (line[0] not in "-–" and bullet_end(line)))


def _opens_item(line: str) -> bool:
    label = label_at(line)
    return is_item(label) if label else line.startswith(("- ", "– "))


def _opens_alike(above: str, below: str) -> bool:
    """Rows begin with the same kind of character; a wrapped citation rarely does so twice."""
    return above[0].isupper() == below[0].isupper() and above[0].isdigit() == below[0].isdigit()


def _is_indented(lines: Sequence[str], index: int) -> bool:
    above, below = lines[index - 1], lines[index]
    return len(below) - len(below.lstrip()) > len(above) - len(above.lstrip()) + 1
