"""Lines of a table of contents, told apart from price lists that also have dot leaders."""

from ..text.raw import lazy
from .cells import is_barred
from .labels import label_at

# A contents entry, with its leader, is no longer than this.
LONGEST_ENTRY = 300

_PAGE = r"(?:[1-9]\d{0,3}|[ivxl]{1,7}|[A-Z]{1,2}-\d{1,3})"
PAGE = lazy(_PAGE)
# What an entry in a schedule of fees or limits says, and a heading seldom does.
_MEASURE = lazy(
    r"[$€£%]|\b(?:fees?|charges?|rates?|prices?|costs?|amounts?|total|subtotal|per|days|number|limit"
    r"|minimum|maximum|deposit|penalty|dollars|cents|percent|kwh?|mwh?|gebühr|betrag|euro?)\b"
)
LEADER = " .…·_\t\xa0"
_TITLE = lazy(
    r"(?i)(?:(?:table|list|index) of (?:contents|authorities|tables|figures|exhibits)|contents"
    r"|index|inhalt(?:sverzeichnis|sübersicht)?|table des matières|sommaire|índice):?"
)
_MOST_TITLE_WORDS = 7
_LEADS_TO_PAGE = lazy(rf"(?m)(?:\. ?\. ?\.|…)[ \t]*+{_PAGE}(?>(?:[,–-] ?\d++)*)[ \t\r]*+$")
# An entry, with the titles above it, is cut into no more passages than this.
MOST_PASSAGES_OF_AN_ENTRY = 5


def is_contents_title(title: str) -> bool:
    return _TITLE().fullmatch(title) is not None


def heads_prices(line: str) -> bool:
    """Whether a line can be the title of a list of fees or limits."""
    is_short = len(line.split()) <= _MOST_TITLE_WORDS and "\n" not in line
    return (
        is_short
        and not label_at(line)
        and not leads_to_page(line)
        and bool(_MEASURE().search(line.lower()))
    )


def leads_to_page(text: str) -> bool:
    """Whether a line ends in a leader and page numbers. So may one of a price list."""
    return len(text) <= 4 * LONGEST_ENTRY and _LEADS_TO_PAGE().search(text) is not None


def is_contents_line(line: str) -> bool:
    line = line.strip()
    page = line[max(map(line.rfind, " .…\t")) + 1 :]
    if not PAGE().fullmatch(page):
        return False
    entry = line[: -len(page)]
    title = entry.rstrip(LEADER)
    leader = entry[len(title) :]
    if is_barred(title) or (title.upper() == title.lower() and title.isascii()):
        return False
    label = label_at(title)
    label = label if label and (label.division or not label.number.isdigit()) else None
    if leader.count(".") + leader.count("·") + 3 * leader.count("…") >= 2:
        return label is not None or not _MEASURE().search(title.lower())
    # Without a leader it takes a section's label, and a gap that only a page number follows.
    if not label or not ("\t" in leader or (label.division and len(leader) > 1)):
        return False
    return not _MEASURE().search(title.lower()) and not title[-1].isdigit()
