"""Text as it is quoted: on one line, with the words mended that line ends broke."""

import re

from .normalize import HYPHENS, LETTER, LINE_END_HYPHEN, SOFT_HYPHEN
from .raw import LONGEST_WORD, collapse, lazy, look_back

_BROKEN_WORD = lazy(rf"{LINE_END_HYPHEN}(?=({LETTER}++[{HYPHENS}]?))")
_UNSPACED = "[\u3001-\u30ff\u4e00-\u9fff\uff01-\uff5e]"
_UNSPACED_LINE_END = lazy(rf"\n(?<={_UNSPACED}\n)\s*+(?={_UNSPACED})")
# The hyphen after these is a real one wherever the line ends.
_PREFIXES = ("non", "self", "cross", "third", "long", "short", "one", "full", "well")
_SUFFIXES = ("based", "related", "owned", "specific", "wide", "party", "term", "year", "day")
_CONJUNCTIONS = ("and", "or", "und", "oder")  # as in "pre- and post-sale"


def words(text: str) -> str:
    """`text` has its furniture blanked."""
    if "\n" in text or "\f" in text:
        if "-" in text or not text.isascii():
            text = _BROKEN_WORD().sub(_joint, text)
        if not text.isascii():
            text = _UNSPACED_LINE_END().sub("", text)
    return collapse(text)


def _joint(broken: re.Match[str]) -> str:
    hyphen, rest = broken[0][0], broken[1]
    if rest.lower() in _CONJUNCTIONS and hyphen != SOFT_HYPHEN:
        return hyphen + " "
    start = look_back(broken.string, broken.start(), LONGEST_WORD).rsplit(None, 1)[-1]
    is_compound = (
        "-" in start + rest
        or (rest[0].isupper() and start[-1].islower())
        or (rest[0].islower() and start[-2:].isupper() and len(start) > 1)
        or start.lower() in _PREFIXES
        or rest.lower() in _SUFFIXES
    )
    return hyphen if is_compound and hyphen != SOFT_HYPHEN else ""
