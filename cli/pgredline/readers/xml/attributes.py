"""What an element says outside its text: its look, its marks of amendment, and its values."""

from __future__ import annotations

import re
from functools import lru_cache

from lxml.etree import _Element

from pgredline.readers import runs
from pgredline.readers.safe_xml import local_name
from pgredline.readers.tagged import Inherited
from pgredline.readers.xml.vocabulary import INLINE, ROW, is_known, is_legal

_BOLD, _ITALIC = (runs.BOLD, runs.ON), (runs.ITALIC, runs.ON)
_RAISED, _LOWERED = (runs.POSITION, runs.RAISED), (runs.POSITION, runs.LOWERED)
_LOOKS = {
    **dict.fromkeys(("b", "bold", "strong"), _BOLD),
    **dict.fromkeys(("i", "italic", "em", "emphasis"), _ITALIC),
    **dict.fromkeys(("su", "sup", "superscript", "superior"), _RAISED),
    **dict.fromkeys(("sub", "subscript", "inferior"), _LOWERED),
}
# The typeface codes of the CFR and the Federal Register, as in <E T="51">.
_TYPEFACES = {"02": _BOLD, "03": _ITALIC, "51": _RAISED, "53": _RAISED, "52": _LOWERED}
_TYPEFACES["54"] = _LOWERED
_INSERTS = {
    **dict.fromkeys(("ins", "added", "added-phrase", "addedtext"), True),
    **dict.fromkeys(("del", "deleted", "deleted-phrase", "deletedtext"), False),
}
_SETTINGS = ("colspec", "spanspec", "col", "prtpage", "pagebreak", "toc", "endorsement")
_STYLES = ("class", "style", "role", "rend")
_ADDRESSES = ("href", "{http://www.w3.org/1999/xlink}href", "src", "fileref", "file")
_MEANINGFUL = {"changed", *_STYLES, *_ADDRESSES}
_STRUCK = re.compile(r"line-through|\bstrike(?:-?(?:through|out))?\b|\bstricken\b")
_IDENTIFIER = re.compile(
    ".*(?:style|href|[a-z]Id|[-_]id)|id|ID|GUID|identifier|label|target|display.*"
)
_BOOKKEEPING = re.compile(
    "[ewx]?id|idref|guid|.*-id|(?-i:.*[a-z]Id)|identifier|class|style|label|marker|target.*|href|role|name"
    "|display.*|.*-?style.*|changed|commented|indent|level|reftype|type|.*-type|(?:row|col)span"
    "|morerows|colname|name(?:st|end)|spanname|v?align|width|.*sep|frame|cols|leader.*|stub.*"
    "|parsable-cite|legal-doc|(?:start|end)quote|.*-level|term|from|upto|.*num|appendixletter|[a-z]|{.*",
    re.I,
)


def inherit(outer: Inherited, element: _Element, name: str) -> Inherited:
    state = outer
    given = {key: value for key, value in element.items() if key in _MEANINGFUL}
    if not given and not INLINE.fullmatch(name):
        return state
    if look := _TYPEFACES.get(element.get("T", "")) if name == "e" else _LOOKS.get(name):
        state = state.having(*look)
    if is_note_mark(element, name):
        state = state.having(*_RAISED)
    if name in _INSERTS and name not in ("added", "deleted"):
        state = state._replace(is_inserted=_INSERTS[name] and outer.is_inserted is not False)
    elif changed := given.get("changed"):
        state = state._replace(is_inserted=_INSERTS.get(changed))
    styled = " ".join(filter(None, map(given.get, _STYLES))).lower()
    if name in ("s", "strike", "strikethrough") or (styled and _STRUCK.search(styled)):
        # <s> is a sentence in some vocabularies, and there it does not stand within other text.
        state = state._replace(is_struck=name != "s" or _has_text_beside(element))
    if name in ("u", "underline") or "underline" in styled:
        state = state.having(runs.UNDERLINE, runs.ON)._replace(is_underlined=True)
    if (address := address_of(element)) and not address.startswith("#"):
        state = state.having(runs.LINK, address)
    return state


def _has_text_beside(element: _Element) -> bool:
    before, parent = element.getprevious(), element.getparent()
    earlier = before.tail if before is not None else None if parent is None else parent.text
    return bool((earlier or "").strip() or (element.tail or "").strip())


def is_note_mark(element: _Element, name: str) -> bool:
    return name in ("footnote-ref", "footnoteref", "noteref") or (
        name == "ref" and "footnoteRef" in element.get("class", "")
    )


def address_of(element: _Element) -> str:
    return next((value for key, value in element.items() if key in _ADDRESSES), "")


def as_text(element: _Element, name: str) -> str:
    """An empty element such as <rate class="A" amount="5"/> says everything in its tag."""
    is_structural = is_known(name) or (ROW.fullmatch(name) and not element.keys())
    if name in _SETTINGS or (is_structural and not values(element, name)):
        return ""
    listed = _listed([(key, value) for key, value in element.items() if key != "id"])
    return f"{local_name(element)} ({listed})" if listed else local_name(element)


def values(element: _Element, name: str) -> str:
    """The attributes that may hold data, and not only the place or the look of a provision."""
    if not element.keys():
        return ""
    if not is_known(name) and not is_legal(element):
        return _listed([item for item in element.items() if not _is_identifier(item[0])])
    restated = ("value", "date") if name in ("num", "date") or is_legal(element) else ()
    kept = [item for item in element.items() if not _is_bookkeeping(item[0])]
    return _listed([item for item in kept if item[0] not in restated]) if kept else ""


@lru_cache(maxsize=1024)
def _is_bookkeeping(key: str) -> bool:
    return _BOOKKEEPING.fullmatch(key) is not None


def _is_identifier(key: str) -> bool:
    return _IDENTIFIER.fullmatch(key) is not None


def _listed(attributes: list[tuple[str, str]]) -> str:
    return "; ".join(f"{key}: {value}" for key, value in sorted(attributes) if key[0] != "{")
