"""Writing that runs from right to left, or down the page."""

from __future__ import annotations

import re
from itertools import groupby, pairwise

from pgredline.engine.text.raw import lazy
from pgredline.readers.pdf.geometry import Rule, Word

_RIGHT_TO_LEFT = "\u0590-\u065f\u066e-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
_EAST_ASIAN = "\u3001-\u9fff\uac00-\ud7a3\uf900-\ufaff\ufe10-\ufe4f\uff01-\uff60"
# Only the places of such characters show their order.
PLACED_SINGLY = re.compile(f"[{_RIGHT_TO_LEFT}{_EAST_ASIAN}]")
RIGHT_TO_LEFT = re.compile(f"[{_RIGHT_TO_LEFT}]")
_LETTER = re.compile(r"[^\W\d_]")
_FORWARD = rf"[^\W_{_RIGHT_TO_LEFT}]"
_FORWARD_RUN = lazy(rf"[%$€£₪]?{_FORWARD}+(?:[.,:/\u066b\u066c-]{_FORWARD}+)*[%$€£₪]?")
_OPENING, _CLOSING = re.compile(r"^[)\]]"), re.compile(r"(?<=.)[(\[](?=\W*$)")
_MIRRORED = str.maketrans("()[]", ")(][")
_DOWNWARD = 3


def _is_east_asian(text: str) -> bool:
    return bool(PLACED_SINGLY.match(text)) and not RIGHT_TO_LEFT.match(text)


def stand_columns_up(pieces: list[Word]) -> None:
    """In vertical writing upright characters are stacked. They become text that runs down."""
    upright = [p for p in pieces if p.turn == 0 and not p.text.isascii()]
    steps = [(a, b) for a, b in pairwise(upright) if _is_east_asian(a.text)]
    stacked = [
        (a, b)
        for a, b in steps
        if abs(a.middle - b.middle) < a.size and 0.3 < (b.baseline - a.baseline) / a.size < 1.6
    ]
    if 2 * len(stacked) <= len(steps):
        return
    for piece in {piece.order: piece for pair in stacked for piece in pair}.values():
        top, side = piece.baseline - piece.size, piece.middle - piece.size / 3
        piece.turn, piece.left, piece.right, piece.baseline = _DOWNWARD, top, piece.baseline, -side


def in_visual_order(pieces: list[Word]) -> list[Word]:
    """Each stretch of a line that has right-to-left letters, from left to right."""
    stretches: list[list[Word]] = []
    for piece in pieces:
        last = stretches[-1][-1] if stretches else None
        if (
            last
            and last.turn == piece.turn
            and abs(last.baseline - piece.baseline) < piece.size / 2
        ):
            stretches[-1].append(piece)
        else:
            stretches.append([piece])
    for stretch in stretches:
        if any(RIGHT_TO_LEFT.search(piece.text) for piece in stretch):
            stretch.sort(key=lambda piece: piece.left)
            for piece, order in zip(stretch, sorted(p.order for p in stretch), strict=True):
                piece.order, piece.spaced = order, False  # Only the gaps can be trusted.
    return [piece for stretch in stretches for piece in stretch]


def spelled(visual: str) -> str:
    """A right-to-left word as it is typed. Digits and Latin letters in it run forward."""
    text = _FORWARD_RUN().sub(lambda run: run[0][::-1], visual[::-1])
    # Programs disagree on whether a bracket is named for its shape or its meaning.
    for bracket in (_OPENING, _CLOSING):
        text = bracket.sub(lambda found: found[0].translate(_MIRRORED), text)
    return text


def punctuated(visual: str) -> str:
    """Among right-to-left words, the stop that follows a number or a Latin word is at its left."""
    word = visual.lstrip(".,:;!?،؛؟")
    return word + visual[: len(visual) - len(word)][::-1]


def is_mostly_right_to_left(words: list[Word]) -> bool:
    text = "".join([word.text for word in words])
    backward = len(RIGHT_TO_LEFT.findall(text))
    return backward > 0 and 2 * backward > len(_LETTER.findall(text))


def mirror(words: list[Word], rules: list[Rule]) -> list[Rule]:
    """Flips the page, after which lines, columns and tables start at the left as usual."""
    for word in words:
        word.left, word.right = -word.right, -word.left
    words.sort(key=lambda word: (round(word.baseline), word.left))
    return [
        rule._replace(start=-rule.end, end=-rule.start)
        if rule.horizontal
        else rule._replace(position=-rule.position)
        for rule in rules
    ]


def in_spoken_order(words: list[Word], mirrored: bool) -> list[Word]:
    """A line's words, with each phrase that runs against the page's direction reversed."""
    against = [
        bool(RIGHT_TO_LEFT.search(word.text)) != mirrored if _LETTER.search(word.text) else None
        for word in words
    ]
    if False not in against:
        return words[::-1] if True in against else words
    ordered = list(words)
    for is_phrase, group in groupby(range(len(words)), key=lambda i: against[i] is not False):
        if is_phrase and (lettered := [index for index in group if against[index]]):
            phrase = slice(lettered[0], lettered[-1] + 1)
            ordered[phrase] = words[phrase][::-1]
    return ordered
