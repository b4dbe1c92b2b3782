"""What elements are, by the names that the common legal vocabularies share.

No schema is required. An element inside running text is inline and any other is a paragraph;
the names here refine that.
"""

from __future__ import annotations

import re
from functools import lru_cache

from lxml.etree import _Element

from pgredline.engine.model.structure import CONTENTS, METADATA, NOTE

STRIKES = ("s", "strike", "strikethrough", "strikeout", "line-through")
INLINE = re.compile(
    f"a|b|i|u|e|em|strong|span|bold|italic|emphasis|underline|{'|'.join(STRIKES)}"
    "|superior|inferior|su[pb]?|(?:sub|super)script"
    "|inline|quote|quotedtext|term|def|r?ref|(?:external-|internal-)?xref|proviso|short-?title"
    "|ins|del|(?:added|deleted)(?:-phrase|text)|br|linebreak|pagebreak|prtpage|ftref|eo[lp]"
    "|fr|fraction|footnote-?ref|noteref"
)
ALWAYS_BLOCK = re.compile(
    "p|fp|para|(?:sub)?(?:paragraph|section|clause|item)|li|list|line|quotedcontent|graphic|callout"
)
QUOTED_BLOCK = re.compile("quoted-block|quotedstructure")
NUMBER = re.compile("enum|num|sectno|pnumber|enbez|sectionnum|appendixletter|designator")
SORT_KEYS = ("sectionnum", "appendixletter")  # which the caption beside them repeats
HEADING = re.compile("head|header|heading|he?d|subject|title|titel|appendixtitle")
# The caption of a provision this small runs into its text.
RUN_IN_PARENT = re.compile("subsection|(?:sub)?(?:paragraph|clause|item)")
# Bill XML leaves these words to the style sheet.
DIVISION = re.compile("(?:sub)?(?:title|division|chapter|part)")
PROVISION = re.compile(
    "(?:sub)*(?:section|paragraph|clause|title|division|chapter|part|article)"
    "|subitem|level|hcontainer|point|indent|alinea|rule|schedule|tblock"
)
TABLE = re.compile("table|gpotable|informaltable")
ROW = re.compile("tr|row|boxhd|columnheaderrow")
PICTURE = re.compile("graphic|img|image|imagedata|gph")
_TYPESETTING = re.compile("colspec|spanspec|col|colgroup|endorsement|toc|dash|hr|.*break")
_CONTAINER = re.compile(
    "text|content|chapeau|continuation(?:-text)?|intro|wrapup|block|mod|label|note|footnote"
    "|t[dhr]|ent|entry|ched|cell|column|t(?:head|body|foot|group)|date|amendingaction|toc-?(?:entry|item)"
    "|(?:legis-)?body|main|referenceitem|appropriations.*|(?:interp|analysis|appendix|tocsec|tocapp).*"
)
_KNOWN = re.compile(
    "|".join(
        names.pattern
        for names in (
            *(INLINE, ALWAYS_BLOCK, QUOTED_BLOCK, NUMBER, HEADING, PROVISION, TABLE),
            *(PICTURE, _TYPESETTING, _CONTAINER),
        )
    )
)
_NOTE = re.compile("footnote|ftnt|authorialnote")
_LEGAL_NAMESPACE = re.compile("/uslm|/akn/|{eregs}")
_CACHED_NAMES = 1024
_LAWS = ("bill", "resolution", "amendment-doc", "plaw", "uscdoc", "cfrgranule", "norm")
_OTHER_LAWS = ("cfrdoc", "fedreg", "dlpstextclass", "ecfr", "dokumente", "legislation")
_FILE_METADATA = ("meta", "metadata", "fdsys", "metadaten", "slugline", "endmarker")


def name_of(element: _Element | None) -> str:
    return "" if element is None else _name(str(element.tag))


@lru_cache(maxsize=_CACHED_NAMES)
def _name(tag: str) -> str:
    return tag.rpartition("}")[2].lower()


@lru_cache(maxsize=_CACHED_NAMES)
def is_known(name: str) -> bool:
    """Whether the name says only what part of a document the element is."""
    return _KNOWN.fullmatch(name) is not None


def is_legal(element: _Element) -> bool:
    return _LEGAL_NAMESPACE.search(str(element.tag)) is not None


def is_law(root: _Element) -> bool:
    return is_legal(root) or name_of(root) in (*_LAWS, *_OTHER_LAWS)


def is_quoted(element: _Element, name: str) -> bool:
    """Bill XML leaves the quotation marks around a defined term to the style sheet."""
    return name == "quote" or (element.tag == "term" and name_of(element.getparent()) == "text")


def has_own_text(element: _Element) -> bool:
    if (text := element.text) and not text.isspace():
        return True
    return any((tail := child.tail) and not tail.isspace() for child in element)


def is_heading(element: _Element, name: str) -> bool:
    """<title> is a caption in one vocabulary, a division in another, and a field in metadata."""
    return (
        HEADING.fullmatch(name) is not None
        and (has_own_text(element) or all(map(_is_within_a_line, element)))
        and name_of(element.getparent()) != "cfr"
    )


def _is_within_a_line(element: _Element) -> bool:
    name = name_of(element)
    return bool(INLINE.fullmatch(name) or region_of(element, name))


def region_of(element: _Element, name: str) -> tuple[str, dict[str, object]] | None:
    """The kind of block and its attributes, for an element that stands outside the main text."""
    # In a file of data, <meta> may hold anything, and a change in it must not be folded away.
    if name in _FILE_METADATA and (is_legal(element) or name_of(element.getparent()) in _LAWS):
        return METADATA, {"role": "file"}
    if name == "page" and "uslm" in str(element.tag):
        return METADATA, {"role": "page_marker"}
    if name in ("sidenote", "legislativehistory") or (
        name == "authorialnote" and element.get("placement") in ("side", "left", "right")
    ):
        return METADATA, {"role": "side_note"}
    if _NOTE.fullmatch(name) or (name == "note" and _is_footnote(element)):
        return NOTE, {}
    if name in ("toc", "tableofcontents", "cfrtoc") or element.tag == "CONTENTS":
        return CONTENTS, {}
    return None


def _is_footnote(note: _Element) -> bool:
    in_metadata = any(name_of(outer) == "meta" for outer in note.iterancestors())
    return in_metadata or note.get("type") in ("footnote", "endnote")
