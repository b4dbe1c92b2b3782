"""Whether two pieces of text can be two readings of the same print."""

from __future__ import annotations

from itertools import pairwise

from ..grammar.duties import FORCES
from ..text.raw import lazy

# Characters that recognition takes for each other. No two digits are in one class.
_ALIKE = ("1lIit!|jLT", "0OoceQCE", "5Ss$", "3J", "8B", "vyVY", "2Zz", "nu")
_CLASSES = {ord(character): group[0] for group in _ALIKE for character in group}
_DIGIT_LOOKALIKES = str.maketrans("lIOoSBJ", "1100583")
_SPLIT_LETTERS = (("rn", "m"), ("rt", "tt"), ("fl", "n"), ("\\'", "v"), ("\\·", "v"), ("-1", "4"))

_SPECKS = lazy(r"[\W_]+")
_GARBLE = lazy(r"[~\\{}^]|[a-z][\d·•:!]++[a-z]|[a-z]{2}[A-Z][a-z]*+\d|[A-Z][a-z]{1,2}[A-Z]{2}")
_CLEAN_WORD = lazy(r"(?:[^\W\d_][a-zà-ÿ]++|[A-ZÀ-Þ]{2,}+)(?:['’]s)?|[^\x00-\u036f\W]++")
_NUMBER = r"[-−(]?[$€£]?\(?(?:\d{1,3}(?>(?:,\d{3})+)|\d++)(?:\.\d++)?%?\)?"
_CLEAN_NUMBER = lazy(_NUMBER)
_SIGN = lazy(r"[<>≤≥=+%&§€£]|[-−](?=\$?\d)")
_PLAIN = lazy(rf"\(?(?>(?:[^\W\d_]++[-/'’]?)+)\)?|{_NUMBER}|[-–—$<>≤≥=+%&§€£]")
_SEPARATOR = lazy(r"[.,](?=\d{3}(?!\d))")
_DIGIT_BY_BLANK = lazy(r"\d ?[,.] \d{3}\b|\d [,.]\d|[,.]\d\d? \d")
_EDGES = "\"'“”‘’.,;:!?[]*"
# Of a word's pairs of letters, this share must be in a garbled reading of it.
_LEAST_SHARED = 0.5


def swaps_separators(old: str, new: str) -> bool:
    """True of 33,026 and 33.026."""
    return (
        old != new
        and len(old) == len(new)
        and _SEPARATOR().sub(",", old) == _SEPARATOR().sub(",", new)
    )


def shows_noise(old: str, new: str) -> bool:
    """Whether an edit is one that no author makes."""
    if len(old) > 2 < len(new) and old.translate(_CLASSES) == new.translate(_CLASSES):
        return old.lower() != new.lower()
    return bool(_GARBLE().search(f"{old} {new}") or _DIGIT_BY_BLANK().search(f"{old}|{new}"))


def may_be_noise(old: str, new: str) -> bool:
    """Whether each side's legible words and numbers are in the other, however misread."""
    if _joined(old) == _joined(new):
        return True
    olds, news = ([word.strip(_EDGES) for word in side.split()] for side in (old, new))
    olds, news = list(filter(None, olds)), list(filter(None, news))
    if all(map(_CLEAN_NUMBER().fullmatch, olds + news)):
        return olds == news
    if not all(map(_PLAIN().fullmatch, olds + news)):
        return _shape(old) == _shape(new) or (_are_in(olds, news) and _are_in(news, olds))
    # Nothing is garbled, so it takes letters that look alike.
    is_recased = old != new and old.lower() == new.lower()
    has_same_signs = _SIGN().findall(old) == _SIGN().findall(new)
    return _shape(old) == _shape(new) and has_same_signs and not is_recased


def _joined(text: str) -> str:
    return _SEPARATOR().sub(",", "".join(text.split()))


def _are_in(words: list[str], others: list[str]) -> bool:
    shape = _shape("".join(others))
    is_garbled = not all(map(_is_legible, others))
    own_size = len(_shape("".join(words)))
    is_comparable = abs(own_size - len(shape)) <= max(1, len(shape) // 6)
    for word in filter(_is_legible, words):
        sought = _shape(word)
        if sought in shape:
            continue
        if not (is_garbled and is_comparable) or word.lower() in FORCES:
            return False
        if _CLEAN_NUMBER().fullmatch(word) and _read_as_numbers(others):
            return False
        pairs = ["".join(pair) for pair in pairwise(sought)]
        if not pairs or sum(pair in shape for pair in pairs) < _LEAST_SHARED * len(pairs):
            return False
    return True


def _read_as_numbers(words: list[str]) -> bool:
    """Whether, as in "$9OO", the digits are beyond doubt."""
    joined = _joined("".join(words).translate(_DIGIT_LOOKALIKES))
    return _CLEAN_NUMBER().fullmatch(joined) is not None


def _is_legible(word: str) -> bool:
    if _CLEAN_NUMBER().fullmatch(word) or word.lower() in FORCES:
        return True
    parts = word.strip("()").split("-")
    return (len(word) > 2 or not word.isascii()) and all(map(_CLEAN_WORD().fullmatch, parts))


def _shape(text: str) -> str:
    for parts, letter in _SPLIT_LETTERS:
        text = text.replace(parts, letter)
    return _SPECKS().sub("", text.translate(_CLASSES)).lower()
