"""Edits of a page number in a table of contents."""

from ..grammar.contents import LEADER, LONGEST_ENTRY, PAGE, is_contents_line
from ..model.regions import Region
from ..text.raw import look_back

__all__ = ["changes_page_number", "is_contents_line"]


def changes_page_number(before: str, after: str, edit: Region) -> bool:
    return _is_page_number(after, edit.new_start, edit.new_end) and _is_page_number(
        before, edit.old_start, edit.old_end
    )


def _is_page_number(text: str, start: int, end: int) -> bool:
    following = text[end : end + 1]
    if following == " " and not text[end : end + 2].isspace():
        return False
    tail = text[end : end + LONGEST_ENTRY].partition("\n")[0]
    changed = (text[start:end] + tail).strip(LEADER + "\r\f")
    if not PAGE().fullmatch(changed):
        return False
    lead = look_back(text, start, LONGEST_ENTRY).rpartition("\n")[2]
    return is_contents_line(lead + text[start:end] + tail)
