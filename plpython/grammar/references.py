"""Cross-references: a number after "section" or the like is a name, not a quantity."""

import re
from functools import lru_cache

from ..text.raw import DASHES, DIGITS, LONGEST_GAP, LONGEST_WORD, is_cjk, lazy, look_back, word_set
from .vocabulary import MONTHS, SCALES, UNITS

LONGEST_LABEL = 32
# How far back "sections 1, 2, 3 and 4" is followed to its first word.
LIST_REACH = 64

_REFERENCE_WORDS = word_set(
    """
    § ¶ section sec subsection subsec article art paragraph para par subparagraph subpar clause
    subclause cl chapter ch chap subchapter part subpart pt title subtitle appendix annex
    subdivision artikel absatz abs satz nummer nr buchstabe abschnitt anlage kapitel teil absatzes
    hauptabschnitt
    alinéa chapitre titre annexe artículo apartado párrafo capítulo sección título anexo
    """
)
# In lower case these are as likely verbs or plain nouns: "shall schedule 3 inspections".
_CAPITALIZED_REFERENCE_WORDS = word_set(
    "Exhibit Schedule Attachment Table Figure Fig Item Rule Note Footnote Division"
)
_LIST_WORDS = word_set(
    """
    §§ ¶¶ sections secs subsections subsecs articles arts paragraphs pars subparagraphs clauses
    chapters parts titles appendices exhibits schedules tables absätze absätzen sätze nummern
    alinéas artículos apartados
    """
)
_LIST_JOINS = word_set("and or through to und oder bis et ou à y o a")
AFTER_A_FIGURE = frozenset((*UNITS, *SCALES, *MONTHS, "business", "calendar", "per")) - {"may"}

ROMAN = r"(?=[ivx])x{0,3}(?:ix|iv|v?i{0,3})|(?=[IVXL])(?:XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_REFERENCE = lazy(
    rf"(?:(?:\d{{1,5}}[A-Za-z]{{0,3}}|[A-Z]\d{{0,4}}|{ROMAN})(?:[-.–]\d{{1,5}}[A-Za-z]{{0,2}}){{0,6}}"
    r"|[A-Z]{2,5}-\d{1,3}[A-Z]?|(?=\())(?:\([A-Za-z\d]{1,5}\)){0,6}"
)
NEXT_WORD = lazy(rf"(\s{{0,{LONGEST_GAP}}}+)([^\W\d_]++|\S?)")
CHUNK = lazy(r"\S+")
_REPORTERS = r"U\.?S\.?C|C\.?F\.?R|Stat\.|FR\b|Fed\. ?Reg"
_NAME = lazy(
    r"\d++(?:(?!MW|GW|K[WV]|MM|[AP]M|EUR|USD)[A-Z]{2,}+\b|-[A-Z]\b"  # 3PAO, 10-Q
    r"|\.\d++(?:-\d++(?![.,]\d|\s?%| [a-z]++s\b)| ?\([a-z]\))"  # 52.212-4, 515.408(d)
    r"|(?:\.\d++)?(?![KMBVW])[A-Z]\b(?![-+]\d)"  # Exhibit 2.1D, but not 5M or 1.2E+3
    rf"|\s++(?:{_REPORTERS}))"
    # Each part of a telephone number.
    r"|\(?\d{3}(?:\) ?|-)\d{3}-\d{4}|(?<=\d{3}\) )\d{3}-\d{4}|(?<=\d{3}\) \d{3}-)\d{4}"
    r"|(?<=\d{3}-\d{3}-)\d{4}"
)
_CITATIONS = ("U.S.C.", " USC", "C.F.R.", "CFR", " Stat.", " FR", "Fed. Reg.", "Pub. L.")


def may_be_label(text: str, start: int) -> bool:
    """A quick test that rules out most numbers in prose and in tables."""
    words = look_back(text, start, LONGEST_GAP).rsplit(None, 1)
    if not words:
        return True
    word = words[-1]
    if word == "|":
        return False
    return (
        not word.isalpha() or not text[start - 1].isspace() or word in _LIST_JOINS or _refers(word)
    )


def follows_reference(text: str, start: int) -> bool:
    """Whether "section" or the like comes just before `start`, and no unit just after."""
    words = look_back(text, start, LIST_REACH).rsplit(None, 1)
    if not words or not _refers(words[-1]):
        return False
    chunk = CHUNK().match(text, start, start + LONGEST_LABEL)
    return chunk is not None and not _is_quantity(text, chunk)


@lru_cache(maxsize=1024)
def _refers(word: str) -> bool:
    word = word.lstrip("([\"“'").rpartition("'")[2].rpartition("’")[2]
    if word.endswith("."):
        word = word[:-1]
        if (len(word) > 4 and not word.lower().startswith("sub")) or word.lower() in (
            "part",
            "rule",
        ):
            return False  # The end of a sentence, not an abbreviation.
    lower = word.lower()
    if lower in _REFERENCE_WORDS or lower in _LIST_WORDS:
        return True
    return word[:1].isupper() and word.title() in _CAPITALIZED_REFERENCE_WORDS


def _is_quantity(text: str, chunk: re.Match[str]) -> bool:
    """The 30 of "under this section 30 days remain", or of "in part 30%"."""
    if "%" in chunk[0] or chunk[0].startswith(("$", "€", "£")):
        return True
    unit = chunk[0].rpartition("-")[2] if chunk[0][0].isdigit() and "-" in chunk[0] else ""
    following = NEXT_WORD().match(text, chunk.end())
    if not unit.isalpha() and following and chunk[0][-1].isdigit():
        unit = following[2]
    # A capitalized one is a caption: "Section 4 Business Hours".
    return not unit.istitle() and unit.lower() in AFTER_A_FIGURE


def is_name_or_reference(text: str, start: int) -> bool:
    """Whether the digits at `start` are part of "Q3", "OCS-2D" or "section 4(b)(2)"."""
    if _NAME().match(text, start):
        return True
    if not start or text[start - 2 : start] == "| ":
        return False
    previous = text[start - 1]
    if previous.isspace():
        lead = look_back(text, start, LIST_REACH).rstrip()
        if not lead or lead[-1] in DIGITS:
            return False
        return lead.endswith(_CITATIONS) or follows_reference(text, start)
    if is_cjk(previous):
        return previous == "第"
    if previous.isalpha():
        return True
    word = look_back(text, start, LONGEST_WORD).rsplit(None, 1)[-1]
    if previous in DASHES and word[:1].isupper() and word.isupper():
        return True
    if previous == ")" or (text.startswith("(", start) and previous in DIGITS):
        return True
    return word.startswith(("§", "#", "http")) or follows_reference(text, start - len(word))


def is_reference(text: str, chunk: re.Match[str]) -> bool:
    label = chunk[0].rstrip(".,;:]\"”'*")
    if label.count(")") > label.count("("):
        label = label[:-1].rstrip(".")
    unsigned = label.lstrip("(").lstrip("§¶") if "§" in label or "¶" in label else label
    if not unsigned or not _REFERENCE().fullmatch(unsigned):
        return False
    if unsigned != label or follows_reference(text, chunk.start()):
        return True
    return not _is_quantity(text, chunk) and _continues_list(text, chunk.start(), label)


def _continues_list(text: str, start: int, label: str) -> bool:
    """The 6 of "sections 4, 5 and 6". After a singular, a bare number could be a quantity."""
    words = look_back(text, start, LIST_REACH).split()
    if words and words[-1] in _LIST_JOINS:
        words.pop()
    elif not words or not words[-1].endswith(","):
        return False
    count = len(words)
    while words and _REFERENCE().fullmatch(words[-1].rstrip(",")):
        words.pop()
    if not words or len(words) == count:
        return False
    return words[-1].lower().strip("(.") in _LIST_WORDS or ("(" in label and _refers(words[-1]))
