"""Edits of spacing and punctuation alone."""

from ..model.regions import Region
from ..text.raw import DASHES, lazy, look_back

# Signs that carry meaning, such as $ % < = + & §, are not among these.
PUNCTUATION = (
    DASHES + "―.,;:!?¡¿'\"`´‘’‚“”„«»‹›()[]{}/\\…·•▪◦●○■□◆➢►*_#"
    "～〜、。，．；：！？（）「」『』【】《》〈〉・"
)
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
_WITHOUT_PUNCTUATION = dict.fromkeys(map(ord, PUNCTUATION + _INVISIBLE))
_PLAIN = {ord(dash): "-" for dash in DASHES} | dict.fromkeys(map(ord, _INVISIBLE))

# Only a space that may part two numbers, or a sign from its number, matters.
_TELLING_SPACE = lazy(r"\d[ \t\r\n]++(?=\d)|(?<![\w)-])-(?=[$€£]?\d)")
_GRADE_REACH = 40
_GRADE = lazy(r"(?:\b([A-D])\1\1?|\b[Rr]at(?:ed|ings?)\b[^.]*\b[A-D])$")


def is_notch(old: str, new: str, after: str, edit: Region) -> bool:
    """The sign that comes or goes after a credit rating, as in "BBB-"."""
    sign, following = old + new, after[edit.new_end : edit.new_end + 1]
    is_lone = len(sign) == 1 and sign in DASHES and not following.isalnum()
    return is_lone and _GRADE().search(look_back(after, edit.new_start, _GRADE_REACH)) is not None


def without_spaces(text: str) -> str:
    return "".join(text.split())


def without_marks(text: str) -> str:
    return without_spaces(text).translate(_WITHOUT_PUNCTUATION)


def is_same_wording(old: str, new: str) -> bool:
    """Whether only capitals, spaces or punctuation differ."""
    return without_marks(old).casefold() == without_marks(new).casefold()


def respacing_changes_number(before: str, after: str, edit: Region) -> bool:
    """True of "10 15" to "1015", and not of OCR's "9,051 ,192" to "9,051,192"."""
    old, new = (
        _TELLING_SPACE().split(text[max(0, start - 1) : end + 1].translate(_PLAIN))
        for text, start, end in (
            (before, edit.old_start, edit.old_end),
            (after, edit.new_start, edit.new_end),
        )
    )
    return list(map(without_spaces, old))[:-1] != list(map(without_spaces, new))[:-1]
