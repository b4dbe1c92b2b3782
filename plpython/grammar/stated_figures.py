"""Finds the amounts, percentages, periods and dates that a whole passage states.

Each has a sign, a unit or a month, so only the text around those is read.
"""

from ..text.raw import is_cjk, lazy, lowered
from ..work import Work
from .conventions import Conventions
from .figures import figures_in
from .quantities import Figure
from .vocabulary import CURRENCIES, DURATIONS, MONTHS, PERCENTAGES

_UNITS = [spelling.split()[-1] for spelling in (*CURRENCIES, *PERCENTAGES, *DURATIONS, *MONTHS)]
_WORDS = frozenset(unit for unit in _UNITS if unit.isalpha() and not is_cjk(unit[0]))
_SIGNS = ("$", "%", "€", "£", "¥", "￥", "¢", "％", "‰")
_UNSPACED = lazy("|".join(("分[之の]", *(unit for unit in _UNITS if is_cjk(unit[0])))))
_NUMERIC_DATE = lazy(r"/(?<=\d/)\d\d?/\d\d|-(?<=\d{4}-)\d\d-\d\d")
_BLANKED = bytes.maketrans(b".,;:()-\"'0123456789", b" " * 19)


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
    blanked = lowered(text).encode().translate(_BLANKED).decode()
    anchors = []
    for sought in (*_WORDS.intersection(blanked.split()), *filter(text.__contains__, _SIGNS)):
        at = blanked.find(sought)
        while at >= 0:
            end = at + len(sought)
            if sought in _SIGNS or not (blanked[at - 1 : at] + blanked[end : end + 1]).strip():
                anchors.append(at)
            at = blanked.find(sought, end)
    if "/" in text or "-" in text:
        anchors += [found.start() for found in _NUMERIC_DATE().finditer(text)]
    if not text.isascii() and " the " not in text:
        anchors += [found.start() for found in _UNSPACED().finditer(text)]
    return anchors
