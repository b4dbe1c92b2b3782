"""Sets paragraphs with footnotes on pages, in a layout that a seed chooses."""

import re
import textwrap
from typing import NamedTuple

from engine_checks import prose

HEADS = [
    lambda n, total: "Northfield Water Tariff\nIssued under Order 77",
    lambda n, total: f"Northfield Water Tariff    Page {n} of {total}",
    lambda n, total: f"{n}   WATER BOARD RULES" if n % 2 else f"TERMS OF SERVICE   {n}",
    lambda n, total: f"Northfield Water\nSecond Revised Sheet No. {n + 20}",
]
FEET = [
    lambda n, total: f"- {n} -",
    lambda n, total: f"Effective 2 March 2030\nPage {n} of {total}",
    lambda n, total: f"This charge is not refundable\n{n}",
]
MARK = re.compile(r"\.(\d+)\b")


class Dress(NamedTuple):
    head: object
    foot: object


def dress(rng):
    return Dress(rng.choice(HEADS), rng.choice(FEET))


def annotated(count, seed, every=3):
    """Paragraphs in which {} stands for a note's mark, and the notes."""
    paragraphs = prose(count, seed, words=55)
    for index in range(0, count, every):
        words = paragraphs[index].split()
        paragraphs[index] = f"{' '.join(words[:20])}.{{}} {' '.join(words[20:]).capitalize()}"
    return paragraphs, prose(len(range(0, count, every)), seed + 1000, words=22)


def typeset(paragraphs, notes, dress, rng, numbered=0):
    """`numbered` is 1 or 5 if every line, or every fifth, has its number in the margin."""
    width, length = rng.randint(52, 84), rng.randint(20, 36)
    text = "\n".join(paragraphs).format(*range(1, len(notes) + 1))
    lines = [line for each in text.split("\n") for line in (*textwrap.wrap(each, width), "")]
    pages, left_over = [], []
    for first in range(0, len(lines), length):
        body = lines[first : first + length]
        foot = list(left_over)
        for mark in MARK.findall("\n".join(body)):
            foot += textwrap.wrap(f"{mark} {notes[int(mark) - 1]}", width)
        is_parted = foot and first + length < len(lines) and foot[-1][0].islower()
        left_over = [foot.pop()] if is_parted and not left_over and rng.random() < 0.5 else []
        if numbered:
            body = [f"{'' if n % numbered else n:>2}  {line}" for n, line in enumerate(body, 1)]
        pages.append("\n".join([*body, *(["", "", *foot] if foot else [])]))
    return "".join(
        f"{dress.head(n, len(pages))}\n\n{page}\n\n{dress.foot(n, len(pages))}\n\f"
        for n, page in enumerate(pages, 1)
    )
