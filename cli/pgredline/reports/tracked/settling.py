"""Accepts or rejects the tracked changes that a part of a Word file already has."""

from __future__ import annotations

from lxml.etree import _Element

from pgredline.readers.word.tags import TRACKED, W, child
from pgredline.reports.tracked.elements import PARAGRAPH, remove, rename_text, unwrap

_RANGES = tuple(
    f"{W}{name}Range{end}"
    for name in ("moveFrom", "moveTo", "customXmlIns", "customXmlDel")
    for end in ("Start", "End")
)
_PROPERTY_CHANGES = tuple(
    f"{W}{name}Change"
    for name in ("rPr", "pPr", "tblPr", "tblPrEx", "tblGrid", "trPr", "tcPr", "sectPr", "numbering")
)
_OWNED_BY_THE_PARAGRAPH = (f"{W}rPr", f"{W}sectPr")


def has_revisions(root: _Element) -> bool:
    return next(root.iter(*TRACKED, *_PROPERTY_CHANGES), None) is not None


def settle(root: _Element, *, accept: bool) -> None:
    for change in list(root.iter(*_PROPERTY_CHANGES)):
        _settle_properties(change, accept)
    for marker in list(root.iter(*_RANGES)):
        remove(marker)
    merging = []
    for revision in list(root.iter(*TRACKED)):
        holder = revision.getparent()
        owner = None if holder is None else holder.getparent()
        if holder is None or TRACKED[str(revision.tag)] == accept:
            rename_text(revision, is_deleted=False)
            unwrap(revision)
        elif holder.tag in (f"{W}trPr", f"{W}tcPr") and owner is not None:
            remove(owner)
        else:
            if holder.tag == f"{W}rPr" and owner is not None and owner.tag == f"{W}pPr":
                merging.append(next(owner.iterancestors(PARAGRAPH)))
            remove(revision)
    for table in list(root.iter(f"{W}tbl")):
        if table.find(f".//{W}tr") is None:
            remove(table)
    for paragraph in merging:
        _run_into_next(paragraph)


def _settle_properties(change: _Element, accept: bool) -> None:
    properties = change.getparent()
    remove(change)
    if not accept and properties is not None and len(change):
        kept = [e for e in properties if e.tag in TRACKED or e.tag in _OWNED_BY_THE_PARAGRAPH]
        properties[:] = [*change[0], *kept]


def _run_into_next(paragraph: _Element) -> None:
    """Without its mark a paragraph takes on the next one's properties, as in Word."""
    properties = child(paragraph, "pPr")
    content = [element for element in paragraph if element is not properties]
    following = next(paragraph.itersiblings(PARAGRAPH, f"{W}tbl", f"{W}sdt"), None)
    if following is not None and following.tag == PARAGRAPH:
        at = int(child(following, "pPr") is not None)
        following[at:at] = content
        remove(paragraph)
    elif following is not None and paragraph.find(f".//{W}r") is None:
        paragraph[:] = content  # Its bookmarks stay.
        unwrap(paragraph)
