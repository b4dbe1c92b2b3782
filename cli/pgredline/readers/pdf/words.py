"""Pieces into words."""

from __future__ import annotations

import re
from collections import Counter
from itertools import pairwise

from pgredline.readers import runs
from pgredline.readers.markers import DENOMINATOR, RAISED_ROMAN, superscript
from pgredline.readers.pdf import scripts
from pgredline.readers.pdf.geometry import SAME_LINE, Box, Frame, Word

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
RAISED = RAISED_DIGITS + RAISED_ROMAN
LEVELLED = str.maketrans(RAISED, "0123456789ivxl")

_IS_RAISED = (runs.POSITION, runs.RAISED)
_LONGEST_STAMP = 120  # characters
_LONGEST_LIGATURE = 3
_PROOF_OF_SPACING = 6
# In font sizes:
_KERNING = 0.1  # pdfium guesses a space in gaps narrower than any real one
_WORD_GAP = 0.2  # letters this far apart are not one word
_LEAST_RISE = 0.15
_MARK_GAP = 0.6
_SUPERSCRIPT_SIZE = 0.9
_NUMBER = re.compile(r"[-−+]?[0-9]+(?:[-−,.][0-9]+)*|^[ivxl]+$")
_FRACTION = re.compile(rf"([{RAISED_DIGITS}]+){DENOMINATOR.pattern}")


def frame_of(pieces: list[Word], box: Box, rotation: int) -> Frame:
    weights: Counter[int] = Counter()
    for turn in {piece.turn for piece in pieces}:
        if turn is not None:
            weights[turn] = sum([len(piece.text) for piece in pieces if piece.turn == turn])
    # A stamp up the margin must not turn a nearly empty page.
    if weights[own := rotation // 90] or not weights:
        weights[own] = max(weights[own], _LONGEST_STAMP)
    return Frame(max(sorted(weights), key=weights.__getitem__), box)


def to_words(pieces: list[Word]) -> list[Word]:
    """Rejoins what touches: small capitals, kerned letters, a footnote number."""
    backward = scripts.RIGHT_TO_LEFT.search("".join([piece.text for piece in pieces]))
    words: list[Word] = []
    end_of_last = -1
    tracked = _letter_spaced(pieces)
    for piece in scripts.in_visual_order(pieces) if backward else pieces:
        # Letters that are written backward are placed one by one.
        adjacent = piece.order == end_of_last or backward or piece.order in tracked
        end_of_last = piece.order + len(piece.text)
        if not words or piece.turn != (last := words[-1]).turn:
            words.append(piece)
            continue
        if piece.size != last.size:
            raise_marks(last, piece)
            # Justifying a line may open a gap before a mark.
            if piece.text[0] in RAISED and _join(last, piece, _MARK_GAP):
                continue
        if piece.spaced or not _join(last, piece, _WORD_GAP if adjacent else _KERNING):
            words.append(piece)
    if backward:
        is_mirrored = scripts.is_mostly_right_to_left(words)
        for word in words:
            if scripts.RIGHT_TO_LEFT.search(word.text):
                word.text = scripts.spelled(word.text)
            elif is_mirrored:
                word.text = scripts.punctuated(word.text)
    return words


def _letter_spaced(pieces: list[Word]) -> set[int]:
    """The orders of letters that are spaced out, where pdfium guesses a space between each.

    Words can stand as close, so it takes several single letters to prove a line's spacing.
    """
    steps = [
        (a, b)
        for a, b in pairwise(pieces)
        if not b.spaced and len(a.text) <= _LONGEST_LIGATURE >= len(b.text)
        if _KERNING * b.size <= b.left - a.right < _WORD_GAP * b.size
    ]
    proof: Counter[float] = Counter()
    for a, b in steps:
        if len(both := a.text + b.text) == 2:
            proof[b.baseline] += 2 if both.isalpha() else 1  # Single digits are often words.
    return {b.order for _, b in steps if proof[b.baseline] >= _PROOF_OF_SPACING}


def raise_marks(left: Word, right: Word) -> None:
    """Of two neighbours, writes one that is small and stands high as a superscript."""
    mark, main = (left, right) if left.size < right.size else (right, left)
    if (
        mark.size < _SUPERSCRIPT_SIZE * main.size
        and _LEAST_RISE < (main.baseline - mark.baseline) / main.size <= SAME_LINE
        and -main.size < right.left - left.right < _MARK_GAP * main.size
    ):
        mark.text = _NUMBER.sub(lambda number: superscript(number[0]), mark.text)
        if mark.text.isascii() and mark.text.isalpha() and _IS_RAISED not in mark.style:
            mark.style += (_IS_RAISED,)


def _join(last: Word, piece: Word, widest_gap: float) -> bool:
    size = max(last.size, piece.size)
    gap, drop = piece.left - last.right, piece.baseline - last.baseline
    if abs(drop) > SAME_LINE * size or not -size < gap < widest_gap * size:
        return False
    follows_raised = last.text[-1] in RAISED_DIGITS
    if follows_raised and piece.text.isdecimal() and gap < -piece.size / 3:
        piece.text = "/" + piece.text  # the lower half of a stacked fraction
    if piece.deleted == last.deleted:
        last.text += piece.text
    elif last.deleted:
        last.text, last.style, last.deleted = piece.text, piece.style, False
    if not last.text.isascii():
        last.text = _FRACTION.sub(lambda top: f" {top[1].translate(LEVELLED)}/", last.text).lstrip()
    if piece.size > last.size:
        last.baseline, last.size, last.style = piece.baseline, piece.size, piece.style
    elif _IS_RAISED in piece.style and _IS_RAISED not in last.style:
        last.style += (_IS_RAISED,)
    last.right = max(last.right, piece.right)
    return True
