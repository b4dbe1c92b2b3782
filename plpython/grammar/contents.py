"""Lines of a table of contents, told apart from price lists that also have dot leaders."""

from ..text.raw import lazy
from .cells import is_barred
from .labels import label_at

# A contents entry, with its leader, is no longer than this.
LONGEST_ENTRY = 300

PAGE = lazy(r"(?:[1-9]\d{0,3}|[ivxl]{1,7}|[A-Z]{1,2}-\d{1,3})")
# What an entry in a schedule of fees or limits says, and a heading seldom does.
_MEASURE = lazy(
    r"[$€£%]|\b(?:fees?|charges?|rates?|prices?|costs?|amounts?|total|subtotal|per|days|number|limit"
    r"|minimum|maximum|deposit|penalty|dollars|cents|percent|kwh?|mwh?|gebühr|betrag|euro?)\b"
)
LEADER = " .…·_\t\xa0"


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
