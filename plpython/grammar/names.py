"""Digits that name something and count nothing: "Q3", "Form 10-Q", "42 U.S.C. 502"."""

from ..text.raw import DASHES, DIGITS, LONGEST_WORD, is_cjk, lazy, look_back
from .references import AFTER_A_FIGURE, citation_around, word_after

_REPORTERS = r"U\.?S\.?C|C\.?F\.?R|Stat\.|FR\b|Fed\. ?Reg"
_CITES = lazy(
    r"\d++\.\d++(?:-\d++(?![.,]\d|\s?%)| ?\([a-z]\))"  # 52.212-4, 515.408(d)
    rf"|\d++\s++(?:{_REPORTERS})"
)
_NAME = lazy(
    r"\d++(?:(?!MW|GW|K[WV]|MM|[AP]M|EUR|USD)[A-Z]{2,}+\b|-[A-Z]\b"  # 3PAO, 10-Q
    r"|(?:\.\d++)?(?![KMBVW])[A-Z]\b(?![-+]\d))"  # 2.1D, but not 5M or 1.2E+3
    # Each part of a telephone number.
    r"|\(?\d{3}(?:\) ?|-)\d{3}-\d{4}|(?<=\d{3}\) )\d{3}-\d{4}|(?<=\d{3}\) \d{3}-)\d{4}"
    r"|(?<=\d{3}-\d{3}-)\d{4}"
)
_REPORTER_ENDS = ("U.S.C.", " USC", "C.F.R.", "CFR", " Stat.", " FR", "Fed. Reg.", "Pub. L.")
_NUMBER_SIGNS = (" No.", " Nos.", " NO.", "RFC")


def cites_source(text: str, start: int) -> bool:
    """Whether the digits at `start` cite a law or a rule, without a word such as "section"."""
    lead = look_back(text, start, LONGEST_WORD).rstrip()
    cited = _CITES().match(text, start)
    return bool(cited and word_after(text, cited.end()) not in AFTER_A_FIGURE) or lead.endswith(
        _REPORTER_ENDS
    )


def is_name(text: str, start: int) -> bool:
    """Whether the digits at `start` are part of a name or of a cross-reference."""
    if _NAME().match(text, start) or cites_source(text, start):
        return True
    previous = text[start - 1 : start]
    if not previous:
        return False
    if previous.isspace():
        if look_back(text, start, LONGEST_WORD).rstrip().endswith(_NUMBER_SIGNS):
            return True
    elif is_cjk(previous):
        return previous == "第"
    elif previous.isalpha() or previous == ")" or (text[start] == "(" and previous in DIGITS):
        return True
    else:
        word = look_back(text, start, LONGEST_WORD).rsplit(None, 1)[-1]
        is_code = previous in DASHES and word[:1].isupper() and word.isupper()
        is_path = "/" in word and any(map(str.isalpha, word.rpartition("/")[0][-12:]))
        if is_code or word.startswith(("§", "#", "http")) or (is_path and word.count("/") > 1):
            return True
    return citation_around(text, start, start + 1) is not None
