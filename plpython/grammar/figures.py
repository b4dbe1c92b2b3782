"""Finds the whole figures that an edit touches."""

import re

from ..model.regions import Region
from ..text.raw import DIGITS, LONGEST_GAP, LONGEST_WORD, lazy, look_back, word_set
from ..text.tokens import is_grouped_number
from .conventions import Conventions
from .dates import cjk_date, day_first_date, month_first_date, numeric_date
from .names import is_name
from .numerals import digits_value
from .quantities import Figure, cjk_quantity, digit_quantity, word_quantity
from .references import citation_around
from .units import NUMBER
from .vocabulary import CJK_NUMERALS, FIGURE_WORDS, MONTHS, NUMBER_WORDS

# "one hundred and twenty-five thousand five hundred dollars ($125,500)" has nine.
MOST_WORDS_IN_A_FIGURE = 14
LONGEST_REPLACEMENT = 48
LONGEST_GROUP = 4  # The -100 of "-100 000".

_CANDIDATE = lazy(rf"(?=\S)(?:{NUMBER}|(?P<word>[A-Za-zÀ-ÿ]++)|[{CJK_NUMERALS}])")
_JOINING_WORDS = word_set("and of de del et y $ € £ ( per") | FIGURE_WORDS
_GROUPED = lazy(r"\d[,.]\d{3}[,.]\d|\d,\d{3}")
_CELL_END = lazy(r"[ \r]*+(?:\n|\Z)|\t|  | [($-]*+\d")
_NOUN = lazy(rf"\s{{1,{LONGEST_GAP}}}+([a-zà-ÿ]{{3,}}+)")
_NOT_NOUNS = word_set(
    "and the for from that which with shall may was were are through above below und oder des der"
)
_OPENING_WORDS = frozenset((*NUMBER_WORDS, "half", "hundert", "tausend", "mille"))


class Scan:
    """One change's figures, read once for its categories and for their values."""

    def __init__(self, before: str, after: str) -> None:
        self.before, self.after = before, after
        self._touched: dict[Region, tuple[list[Figure], list[Figure]]] = {}
        self.conventions = Conventions(before, after)

    def touched_by(self, edit: Region) -> tuple[list[Figure], list[Figure]]:
        if edit not in self._touched:
            self._touched[edit] = _touched(self.before, self.after, edit, self.conventions)
        return self._touched[edit]


def lone_figure(text: str, conventions: Conventions) -> Figure | None:
    """The one figure that fills a text, such as a cell. It is never weak, and never a label."""
    if is_grouped_number(text):  # Whatever blanks recognition has strewn in it.
        return Figure(0, len(text), "number", digits_value(text, conventions, None))
    match = _CANDIDATE().match(text)
    figure = match and _figure_at(text, match, conventions)
    return figure._replace(weak=False) if figure and figure.end == len(text) else None


def _touched(
    before: str, after: str, edit: Region, conventions: Conventions
) -> tuple[list[Figure], list[Figure]]:
    """The figures of each side, whole even where the edit covers only a part of one."""
    before_start, before_end, after_start, after_end = edit
    old = figures_in(before, before_start, before_end, conventions)
    new = figures_in(after, after_start, after_end, conventions)
    # "$5" became "$5 million": the edit lies beside the old figure, not in it.
    old = _with_shared(before, before_start, before_end, old, new, edit[2:], conventions)
    new = _with_shared(after, after_start, after_end, new, old, edit[:2], conventions)
    # A weak figure counts only where another takes its place, as none does in a long rewriting.
    is_long = max(before_end - before_start, after_end - after_start) > LONGEST_REPLACEMENT
    if is_long or not (old and new):
        return [f for f in old if not f.weak], [f for f in new if not f.weak]
    return old, new


def _with_shared(
    text: str,
    start: int,
    end: int,
    own: list[Figure],
    other: list[Figure],
    other_span: tuple[int, int],
    conventions: Conventions,
) -> list[Figure]:
    """Adds the figures in unchanged text that the other side's figures reach into."""
    if not other:
        return own
    wide_start, wide_end = start, end
    if other[0].start < other_span[0] and not (own and own[0].start < start):
        lead = look_back(text, start, LONGEST_GAP)
        wide_start = max(0, start - len(lead) + len(lead.rstrip()) - 1)
    if other[-1].end > other_span[1] and not (own and own[-1].end > end):
        tail = text[end : end + LONGEST_GAP]
        wide_end = min(len(text), end + len(tail) - len(tail.lstrip()) + 1)
    if (wide_start, wide_end) == (start, end):
        return own
    return figures_in(text, wide_start, wide_end, conventions)


def figures_in(text: str, start: int, end: int, conventions: Conventions) -> list[Figure]:
    figures = []
    position = _phrase_start(text, start)
    search = _CANDIDATE().search
    limit = end + 2 * LONGEST_WORD
    while position < end and (match := search(text, position, limit)) and match.start() < end:
        figure = _figure_at(text, match, conventions)
        position = max(match.end(), figure.end) if figure else match.end()
        if figure and figure.end > start and figure.start < end:
            figures.append(figure)
    return figures


def _phrase_start(text: str, position: int) -> int:
    """Steps back over words that could belong to the figure at `position`."""
    for _ in range(MOST_WORDS_IN_A_FIGURE):
        window = look_back(text, position, LONGEST_GAP)
        lead = window.rstrip()
        if not lead:
            break
        word = lead[-LONGEST_WORD:].rsplit(None, 1)[-1]
        gap = len(window) - len(lead)
        if gap:
            if DIGITS.isdisjoint(word):
                last = word.rpartition("-")[2].strip("(),.") or word.strip("-")
                if last.lower() not in _JOINING_WORDS:
                    break
            elif _is_column_before(word, gap, text[position : position + 2]):
                break
        position -= gap + len(word)
        if len(word) == LONGEST_WORD:
            break
    return position


def _is_column_before(word: str, gap: int, following: str) -> bool:
    """A wide gap may also be a line's end in "10 (ten)", "5 million" or "May 1, 2030"."""
    if gap > 2 and word[-1] not in ",.-":
        return not (following.lstrip("(")[:1].isalpha() or following[:1] in "%€)")
    return len(word) > LONGEST_GROUP and following[:1] in DIGITS and word[-1] in DIGITS


def _figure_at(text: str, match: re.Match[str], conventions: Conventions) -> Figure | None:
    start = match.start()
    if match["digits"]:
        return _digit_figure(text, match, conventions)
    if not match["word"]:
        if text[start - 1 : start] == "第" or (start and text[start - 1] in CJK_NUMERALS):
            return None
        if reading := cjk_date(text, start):
            return Figure(start, reading[1], "date", day=reading[0])
        return cjk_quantity(text, start)
    word = match["word"].lower()
    if word in MONTHS:
        day, end = month_first_date(text, start, match.end())
        capitalized = match["word"][0].isupper()
        if end > match.end() and (capitalized or word not in ("may", "march", "mar", "sept")):
            return Figure(start, end, "date", day=day)
        if capitalized:
            return Figure(start, match.end(), "date", weak=True)
    if word in _OPENING_WORDS and not citation_around(text, start, match.end()):
        return word_quantity(text, start, conventions)
    return None


def _digit_figure(text: str, match: re.Match[str], conventions: Conventions) -> Figure | None:
    start, end = match.span("digits")
    if not match["currency"]:
        following = text[end : end + 2]
        reading = None
        if following.strip()[:1] >= "\u3040":
            reading = cjk_date(text, start)
        elif following[1:].isdigit() or match["digits"].count(".") == 2:
            reading = numeric_date(text, start, conventions)
        elif end - start <= 2:
            reading = day_first_date(text, start)
        is_plain_date = reading and following[:1] == "/" and not text[start - 1 : start].strip()
        if not is_plain_date and is_name(text, match.start()):
            return None
        if reading:
            return Figure(start, reading[1], "date", day=reading[0])
    figure = digit_quantity(text, match, conventions)
    return figure if figure.unit or _counts(text, figure) else figure._replace(weak=True)


def _counts(text: str, figure: Figure) -> bool:
    """A number with no unit is as likely a label, a page or a note's mark, unless it is large, is
    a table's cell, or has a noun after it."""
    if figure.value is not None and _GROUPED().search(text, figure.start, figure.end):
        return True
    lead = look_back(text, figure.start, 2)
    opens_cell = not lead.strip() or lead[-1] in "\n\t" or lead[0] in "0123456789)%"
    if opens_cell and _CELL_END().match(text, figure.end):
        return True
    noun = _NOUN().match(text, figure.end)
    return noun is not None and text[figure.end - 1] != ")" and noun[1] not in _NOT_NOUNS
