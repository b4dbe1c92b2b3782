"""Ties what is not text to the words of a page: links, comments, pictures and places."""

from __future__ import annotations

from typing import NamedTuple

from pgredline.readers import runs
from pgredline.readers.pdf.annotations import Annotations
from pgredline.readers.pdf.drawing import Picture
from pgredline.readers.pdf.geometry import Area, Frame, Word

# These two attributes are not markup, and do not leave the reader.
POINT = "point"  # Its value is an index into the page's points.
PLACE = "place"

_TYPED_SIZE = 10
_LETTER_WIDTH = 0.5  # in font sizes
_AFTER_ALL_DRAWN = 1 << 40


class Point(NamedTuple):
    """Markup that belongs to no word. It stands before the nearest one."""

    attribute: str
    value: str
    area: Area


class Place(NamedTuple):
    """Where a word is printed."""

    page: int
    turn: int
    area: Area


def typed_words(annotations: Annotations, frame: Frame) -> list[Word]:
    words = []
    for order, (box, text, _) in enumerate(annotations.typed, _AFTER_ALL_DRAWN):
        area = frame.area(box)
        size = max(min(_TYPED_SIZE, area.bottom - area.top), 1)
        right = max(min(area.right, area.left + _LETTER_WIDTH * size * len(text)), area.left)
        baseline = min((area.top + area.bottom) / 2, area.top + 1.5 * size) + size / 3
        if text:
            words.append(Word(text, area.left, right, baseline, size, order, frame.turn))
    return words


def attach(
    words: list[Word], annotations: Annotations, pictures: list[Picture], frame: Frame
) -> list[Point]:
    points = [Point(runs.PICTURE, digest, area) for area, digest in pictures]
    if not (points or annotations.links or annotations.markup or annotations.values):
        return []
    kept = [word for word in words if not word.deleted and word.turn == frame.turn]
    for box, target, _ in [link for link in annotations.links if link.text]:
        area = frame.area(box)
        if not (linked := list(filter(area.holds, words))):  # as on a picture
            points.append(Point(runs.LINK, target, area))
        for word in linked:
            if all(attribute != runs.LINK for attribute, _ in word.style):
                word.style += ((runs.LINK, target),)
    unseen = []  # A field's stored value need not be the one that it shows.
    for value in annotations.values:
        shown = "".join(word.text for word in filter(frame.area(value.box).holds, kept))
        if "".join(value.text.split()) not in shown:
            unseen.append(value)
    points += [
        Point(name, text, frame.area(box)) for box, text, name in annotations.markup + unseen
    ]
    points.sort(key=lambda point: (point.area.top, point.area.left))
    for index, point in enumerate(points if kept else ()):
        _nearest(kept, point.area).style += ((POINT, index),)
    return points


def _nearest(words: list[Word], area: Area) -> Word:
    """Of the first line that is level with the area or below it."""
    below = [word for word in words if word.baseline > area.top] or words[-1:]
    return min(below, key=lambda word: (round(word.baseline), abs(word.left - area.left)))


def locate(words: list[Word], page: int) -> None:
    for word in words:
        word.style += ((PLACE, Place(page, word.turn or 0, word.area)),)
