"""HTML and inline XBRL, as a browser shows them without scripts or linked style sheets."""

from __future__ import annotations

import re
from html import escape

from selectolax.lexbor import LexborHTMLParser

from pgredline.readers.amendments import read_amended
from pgredline.readers.html.page import Page
from pgredline.readers.html.style_sheets import Cascade
from pgredline.readers.model import Extract, Source
from pgredline.readers.render import render
from pgredline.readers.tagged import markup_of

_VOID = "area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr"
_SELF_CLOSED = re.compile(rf"<(?!(?:{_VOID})\b)([a-z][\w:.-]*+)([^<>]*+)(?<=/)>", re.I)
_CDATA = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)|<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.I | re.S)
_XHTML = re.compile(r"<\?xml|/1999/xhtml")
_HEAD_CHARACTERS = 4096


def read(source: Source) -> Extract:
    tree = LexborHTMLParser(_as_html(markup_of(source)))
    cascade = Cascade(tree, source)
    return render(read_amended(source, lambda marked: Page(cascade, marked).blocks(tree.body)))


def _as_html(markup: str) -> str:
    """In HTML, XHTML's <title/> would swallow the page, and a CDATA section is a comment."""
    if _XHTML.search(markup, 0, _HEAD_CHARACTERS):
        markup = _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", markup)
    if "<![CDATA[" in markup:
        markup = _CDATA.sub(lambda found: found[0] if found[1] else escape(found[2]), markup)
    return markup
