"""Whether two pieces of text can be two readings of the same print."""

from __future__ import annotations

from functools import lru_cache
from itertools import pairwise

from ..grammar.duties import FORCES
from ..text.raw import lazy

# Characters that recognition takes for each other. No two digits are in one class.
_ALIKE = ("1lIit!|jfLT", "0OoceQCE", "5Ss$", "3J", "8B", "vyrVY", "2Zz", "nu")
_CLASSES = {ord(character): group[0] for group in _ALIKE for character in group}
_AS_DIGITS = str.maketrans("lIOoSBJ", "1100583")
_ZEROS = str.maketrans("123456789", "0" * 9)
_SPLIT_LETTERS = (("rn", "m"), ("ur", "m"), ("rt", "tt"), ("fl", "n"), ("\\'", "v"), ("\\·", "v"))
# In small print, a bracket is one more upright stroke.
_AS_STROKES = str.maketrans(dict.fromkeys("(){}<>/J", "1"))

_SPECKS = lazy(r"[\W_]+")
_IN_A_WORD = r"[a-z][\d·•:!]++[a-z]|[A-Z]\d[a-z]"
_GARBLED_WORD = lazy(_IN_A_WORD)
_GARBLED = lazy(
    rf"{_IN_A_WORD}|[a-z][A-Z]|[A-Z]{{2}}[a-z]{{3}}|\w[,)]\w*[^\W\d]"  # in a word
    r"|\d,\d{4}|\d\.?\)\d|[~\\{}^_·•!]|[<>]\w|\w[<>]|[-,.:;']{2}"  # in a number, and specks
)
# Their capitals are no garble.
_UNITS = r"/?(?:[kmMGT](?:Wh?|V|VA[Rr]?|Hz|Pa|J)|MMBtu|dBA?)(?:[/-][a-z]++)?(?!\w)"
_UNIT = lazy(_UNITS)
_BESIDE_A_NUMBER = lazy(rf"(?<=\d){_UNITS}|(?<!\S)[<>](?=\$?\d[\d.,]*+%?(?!\S))")
_NUMBER = lazy(r"[-−($€£]*+\d[\d.,/:-]*+[%)]*+")
_CLEAN_NUMBER = lazy(r"[-−($€£]*+(?:\d{1,3}(?>(?:[.,]\d{3})+)(?!\d)|\d++)(?:\.\d++|,\d\d?)?[%)]*+")
_FOUR = lazy(r"(?<=\d)-[1t']|(?<=\d[.,])-1")  # A 4 falls apart into a dash and a stroke.
_SIGN = lazy(r"[<>≤≥=+%&§€£]|(?<!\w)[-−](?=\$?\d)")
_SEPARATOR = lazy(r"[.,](?=\d{3}(?!\d))")
_EDGES = "\"'“”‘’.,;:?[]*"
# Of a word's pairs of letters, this share must be in a garbled reading of it.
_LEAST_SHARED = 0.5
_SHORTEST_PHRASE = 8


def swaps_separators(old: str, new: str) -> bool:
    """True of 33,026 and 33.026."""
    return old != new and len(old) == len(new) and _joined(old) == _joined(new)


def shows_noise(old: str, new: str) -> bool:
    """Whether an edit is one that no author makes."""
    if len(old) <= 2 or abs(len(old) - len(new)) > 1:
        return False
    if old.translate(_CLASSES) == new.translate(_CLASSES):
        return old.lower() != new.lower()
    if old.count(" ") != new.count(" ") and _joined(old) == _joined(new):
        return _SEPARATOR().search("".join(old.split())) is not None
    is_one_garbled = bool(_GARBLED_WORD().search(old)) != bool(_GARBLED_WORD().search(new))
    return is_one_garbled and may_be_noise(old, new)


def reads_alike(old: str, new: str) -> bool:
    """Whether they differ only by specks, blanks and characters that look alike."""
    if _joined(old) == _joined(new):
        return True
    shapes = [(_shape(text), _shape(_FOUR().sub("4", text))) for text in (old, new)]
    if shapes[0][0] != shapes[1][0] and shapes[0][1] != shapes[1][1]:
        return False
    olds, news = _tokens(old), _tokens(new)
    is_grade = len(old) == len(new) == 1 and old.isupper() and new.isupper()  # "Class C"
    if is_grade or _changes_number(olds, news):
        return False
    if any(map(_is_garbled, olds + news)):
        return True
    return _SIGN().findall(old) == _SIGN().findall(new) and old.lower() != new.lower()


def may_be_noise(old: str, new: str) -> bool:
    """Whether they read alike, or each side's legible words are in the other, however garbled."""
    if reads_alike(old, new):
        return True
    olds, news = _tokens(old), _tokens(new)
    if not any(map(_is_garbled, olds + news)) or all(_own_numbers(olds, news)):
        return False
    if old.translate(_ZEROS) == new.translate(_ZEROS):
        return False  # Whatever stands around them, only digits became other digits.
    return _are_in(olds, news) and _are_in(news, olds)


def misreads_brackets(old: str, new: str) -> bool:
    """True of "(5,318}" and "(5.3181", but not of "(5)" and "151", which are both clean."""
    olds, news = _tokens(old), _tokens(new)
    if len(olds) != len(news):
        return False
    return all(
        reads_alike(was, now)
        or (
            not (_is_clean_number(was) and _is_clean_number(now))
            and not (was + now).isalpha()
            and _shape(was.translate(_AS_STROKES)) == _shape(now.translate(_AS_STROKES))
        )
        for was, now in zip(olds, news, strict=True)
    )


def is_scribble(text: str) -> bool:
    """What recognition makes of a signature or a stamp: mostly specks, and no word to speak of."""
    tokens = _tokens(text)
    legible = list(filter(_is_legible, tokens))
    is_slight = all(
        len(word) <= 3 and word.isupper() and word.lower() not in FORCES for word in legible
    )
    return is_slight and 2 * sum(map(_is_garbled, tokens)) >= len(tokens) > 0


def is_within(text: str, other: str) -> bool:
    """Whether a phrase, however misread, is a part of another text."""
    shape, tokens = _shape(text), _tokens(text)
    has_word = any(word.isalpha() and len(word) > 3 for word in tokens)
    binds = any(word.lower() in FORCES and word != "No" for word in tokens)
    return len(shape) >= _SHORTEST_PHRASE and has_word and not binds and shape in _shape(other)


def has_garble(text: str) -> bool:
    return any(map(_is_garbled, _tokens(text)))


def _changes_number(olds: list[str], news: list[str]) -> bool:
    """Whether a clean number became another clean one, if only by a point or a sign."""
    was, now = _own_numbers(olds, news)
    if len(olds) == len(news) == 1:
        return bool(was and now)
    return not {*map(_shape, was)}.isdisjoint(map(_shape, now))


def _own_numbers(olds: list[str], news: list[str]) -> tuple[set[str], set[str]]:
    """The clean numbers that only one side has."""
    was, now = ({_joined(word) for word in side if _is_clean_number(word)} for side in (olds, news))
    return was - now, now - was


def _tokens(text: str) -> list[str]:
    parted = _BESIDE_A_NUMBER().sub(r" \g<0> ", text)
    return [token for word in parted.split() if (token := word.strip(_EDGES))]


def _joined(text: str) -> str:
    return _SEPARATOR().sub(",", "".join(text.split()))


def _are_in(words: list[str], others: list[str]) -> bool:
    shape, own_size = _shape("".join(others)), len(_shape("".join(words)))
    is_comparable = abs(own_size - len(shape)) <= max(1, len(shape) // 6)
    is_garbled = any(map(_is_garbled, others))
    for word in filter(_is_legible, words):
        sought = _shape(word)
        if sought in shape:
            continue
        if not (is_garbled and is_comparable) or word.lower() in FORCES:
            return False
        pairs = ["".join(pair) for pair in pairwise(sought)]
        if not pairs or sum(pair in shape for pair in pairs) < _LEAST_SHARED * len(pairs):
            return False
        if _is_number(word) and any(
            len(_shape(o)) == len(sought) for o in filter(_is_number, others)
        ):
            return False
    return True


def _is_clean_number(word: str) -> bool:
    is_balanced = word.count("(") == word.count(")")
    return is_balanced and _CLEAN_NUMBER().fullmatch(word) is not None


def _is_number(word: str) -> bool:
    """Also "$9OO", whose digits are beyond doubt."""
    return not word.isalpha() and _NUMBER().fullmatch(word.translate(_AS_DIGITS)) is not None


def _is_garbled(word: str) -> bool:
    return _GARBLED().search(word) is not None and not _UNIT().fullmatch(word)


def _is_legible(word: str) -> bool:
    if _is_garbled(word):
        return False
    return len(_shape(word)) > 2 or word.isdigit() or word.lower() in FORCES or not word.isascii()


@lru_cache(maxsize=1024)  # The same words are judged alone, with their neighbours and as signs.
def _shape(text: str) -> str:
    for parts, letter in _SPLIT_LETTERS:
        text = text.replace(parts, letter)
    return _SPECKS().sub("", text.translate(_CLASSES)).lower()
