"""Lines of a table of contents, told apart from price lists that also have dot leaders."""

from ..grammar.cells import is_barred
from ..grammar.labels import label_at
from ..model.regions import Region
from ..text.raw import lazy, look_back

# A contents entry, with its leader, is no longer than this.
LONGEST_ENTRY = 300

_PAGE = lazy(r"(?:[1-9]\d{0,3}|[ivxl]{1,7}|[A-Z]{1,2}-\d{1,3})")
# What an entry in a schedule of fees or limits says, and a heading seldom does.
_MEASURE = lazy(
    r"[$€£%]|\b(?:fees?|charges?|rates?|prices?|costs?|amounts?|total|subtotal|per|days|number|limit"
    r"|minimum|maximum|deposit|penalty|dollars|cents|percent|kwh?|mwh?|gebühr|betrag|euro?)\b"
)
_LEADER = " .…·_\t\xa0"


def is_contents_line(line: str) -> bool:
    line = line.strip()
    page = line[max(map(line.rfind, " .…\t")) + 1 :]
    if not _PAGE().fullmatch(page):
        return False
    entry = line[: -len(page)]
    title = entry.rstrip(_LEADER)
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


def changes_page_number(before: str, after: str, edit: Region) -> bool:
    return _is_page_number(after, edit.new_start, edit.new_end) and _is_page_number(
        before, edit.old_start, edit.old_end
    )


def _is_page_number(text: str, start: int, end: int) -> bool:
    following = text[end : end + 1]
    if following == " " and not text[end : end + 2].isspace():
        return False
    tail = text[end : end + LONGEST_ENTRY].partition("\n")[0]
    changed = (text[start:end] + tail).strip(_LEADER + "\r\f")
    if not _PAGE().fullmatch(changed):
        return False
    lead = look_back(text, start, LONGEST_ENTRY).rpartition("\n")[2]
    return is_contents_line(lead + text[start:end] + tail)
