"""XML of bills, codes and regulations, read as the printed provision is, and XML of data."""

from __future__ import annotations

import re
from html.entities import html5

from lxml import etree

from pgredline.readers import safe_xml
from pgredline.readers.amendments import read_amended
from pgredline.readers.formats import HTML
from pgredline.readers.model import Extract, Source
from pgredline.readers.render import render
from pgredline.readers.tagged import markup_of
from pgredline.readers.xml.document import Document
from pgredline.readers.xml.vocabulary import name_of

_NAMED_ENTITY = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(\w+;)", re.S)
_DECLARED_ENTITY = re.compile(r"<!ENTITY\s+(\w+)")


def read(source: Source) -> Extract:
    markup = _spell_entities(markup_of(source).lstrip())
    try:
        root = safe_xml.parse(markup.encode(errors="replace"), "utf-8")
    except etree.XMLSyntaxError as error:
        if "Entity" in error.msg and "not defined" in error.msg:
            raise source.refusal(
                f"uses an entity defined outside it, which is never loaded: {error.msg}",
                "Expand the entities first, as with `xmllint --noent --loaddtd`.",
            ) from None
        raise source.corrupt("XML", error.msg) from None
    if name_of(root) == "html":
        return HTML.read(source)
    return render(read_amended(source, lambda marked: Document(root, marked).blocks()))


def _spell_entities(markup: str) -> str:
    """Stand in for the unloaded DTD, which defines &sect; and its kin as HTML does."""
    declared = {f"{name};" for name in _DECLARED_ENTITY.findall(markup)}

    def spell(match: re.Match[str]) -> str:
        if match[1] in declared or match[1] not in html5:
            return match[0]
        return "".join(f"&#{ord(character)};" for character in html5[match[1]])

    return _NAMED_ENTITY.sub(spell, markup)
