"""What an element says outside its text: its look, its marks of amendment, and its values."""

from __future__ import annotations

import re
from functools import lru_cache

from lxml.etree import _Element

from pgredline.readers import runs
from pgredline.readers.safe_xml import local_name
from pgredline.readers.tagged import Inherited
from pgredline.readers.xml.vocabulary import INLINE, ROW, STRIKES, is_known, is_legal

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
_STYLE_WORD = re.compile(r"\b(?:bold|italic|superscript|subscript)\b")
_NEVER_DATA = (
    "style|href|id|ID|GUID|changed|{http://www.w3.org/(?:XML/|1999/xlink|.*schemaLocation).*"
)
_IDENTIFIER = ".*(?:style|href|[a-z]Id|[-_]id)|identifier|display.*|{.*"
_GRID = "(?:row|col)span|morerows|colname|name(?:st|end)|spanname|marker"
_PRESENTATION = (
    "class|commented|indent|v?align|width|(?:row|col)sep|frame|cols|leader.*|stub.*|parsable-cite|legal-doc"
    "|.*-(?:type|level)|idref|[A-Z]"
)
# In other vocabularies than the legal ones, these may well be data.
_LEGAL = (
    "label|target.*|role|name|level|reftype|type|styleType|(?:start|end)Quote|term|from|upTo"
    "|.*Num|appendixLetter"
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
    for word in _STYLE_WORD.findall(styled):
        state = state.having(*_LOOKS[word])
    if name in STRIKES or (styled and _STRUCK.search(styled)):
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
    if name in _SETTINGS or (is_structural and not values(element, name, in_law=True)):
        return ""
    items = [(key, value) for key, value in element.items() if key != "id" and key[0] != "{"]
    return f"{local_name(element)} ({_listed(items)})" if items else local_name(element)


def values(element: _Element, name: str, *, in_law: bool) -> str:
    """The attributes that may hold data. In a law, most give the place or look of a provision."""
    if not (items := element.items()) or name in _SETTINGS:
        return ""
    legal = is_legal(element)
    kept = [item for item in items if not _is_bookkeeping(item[0], is_known(name), legal, in_law)]
    is_empty = not (len(element) or element.text)
    if in_law and (legal or name in ("num", "date")) and not is_empty:
        kept = [item for item in kept if item[0] not in ("value", "date")]  # The text says them.
    return _listed(items if is_empty and not (kept or in_law or is_known(name)) else kept)


@lru_cache(maxsize=1024)
def _is_bookkeeping(key: str, is_structural: bool, legal: bool, in_law: bool) -> bool:
    patterns = [_NEVER_DATA, *[_GRID] * (is_structural or legal)]
    if in_law or legal:
        patterns += [_IDENTIFIER, *[_PRESENTATION] * (is_structural or legal), *[_LEGAL] * legal]
    return any(re.fullmatch(pattern, key) for pattern in patterns)


def _listed(attributes: list[tuple[str, str]]) -> str:
    return "; ".join(f"{key.rpartition('}')[2]}: {value}" for key, value in sorted(attributes))
