"""Finds the amounts, percentages, periods and dates that a whole passage states.

Each has a sign, a unit or a month, so only the text around those is read.
"""

from ..text.raw import is_cjk, lazy
from ..text.whole_words import WholeWords
from ..work import Work
from .conventions import Conventions
from .figures import figures_in
from .quantities import Figure
from .vocabulary import CURRENCIES, CURRENCY_SIGNS, DURATIONS, MONTHS, PERCENTAGES

_UNITS = [spelling.split()[-1] for spelling in (*CURRENCIES, *PERCENTAGES, *DURATIONS, *MONTHS)]
_WORDS = WholeWords(*(unit for unit in _UNITS if unit.isalpha() and not is_cjk(unit[0])))
_SIGNS = CURRENCY_SIGNS + "%¢％‰"
_SIGN = lazy(f"[{_SIGNS}]")
_UNSPACED = lazy("|".join(("分[之の]", *(unit for unit in _UNITS if is_cjk(unit[0])))))
_NUMERIC_DATE = lazy(r"/(?<=\d/)\d\d?/\d\d|-(?<=\d{4}-)\d\d-\d\d")


def stated_figures(text: str, work: Work) -> list[Figure]:
    figures: list[Figure] = []
    conventions, end = Conventions(text, ""), 0
    for anchor in work.each(sorted(_anchors(text)), 20):
        if anchor >= end:
            for figure in figures_in(text, anchor, anchor + 1, conventions):
                if figure.start >= end and figure.kind != "number" and not figure.weak:
                    figures.append(figure)
                    end = figure.end
    return figures


def _anchors(text: str) -> list[int]:
    anchors = _WORDS.starts_in(text)
    if any(map(text.__contains__, _SIGNS)):
        anchors += [found.start() for found in _SIGN().finditer(text)]
    if "/" in text or "-" in text:
        anchors += [found.start() for found in _NUMERIC_DATE().finditer(text)]
    if not text.isascii() and " the " not in text:
        anchors += [found.start() for found in _UNSPACED().finditer(text)]
    return anchors
