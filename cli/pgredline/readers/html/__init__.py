"""HTML and inline XBRL, as a browser shows them without scripts or linked style sheets."""

from __future__ import annotations

import re
from html import escape
from itertools import accumulate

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
# The parser looks through all open blocks at each tag, and opens each distinct unclosed font
# again in every later paragraph. At these numbers either takes a few seconds.
_DEEPEST_BLOCK, _MOST_OPEN_FONTS = 30_000, 1000
_BLOCK_TAG = re.compile(r"<(/?)(?:div|[oud]l|blockquote|center|section|article)\b", re.I)
_FONT_TAG = re.compile(r"</?(?:font|[bisu]|em|strong|small|big|tt|code)(?=[\s>])[^<>]*+>", re.I)


def read(source: Source) -> Extract:
    markup = _as_html(markup_of(source))
    if _is_too_deep(markup):
        raise source.refusal(
            "has its tags nested too deeply to be read", "Close the tags that are left open."
        )
    tree = LexborHTMLParser(markup)
    cascade = Cascade(tree, source)
    return render(read_amended(source, lambda marked: Page(cascade, marked).blocks(tree.body)))


def _as_html(markup: str) -> str:
    """In HTML, XHTML's <title/> would swallow the page, and a CDATA section is a comment."""
    if _XHTML.search(markup, 0, _HEAD_CHARACTERS):
        markup = _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", markup)
    if "<![CDATA[" in markup:
        markup = _CDATA.sub(lambda found: found[0] if found[1] else escape(found[2]), markup)
    return markup


def _is_too_deep(markup: str) -> bool:
    depths = accumulate(-1 if closes else 1 for closes in _BLOCK_TAG.findall(markup))
    fonts: list[str] = []
    for tag in _FONT_TAG.findall(markup):
        if tag[1] == "/":
            del fonts[-1:]
        else:
            fonts.append(tag)
    return max(depths, default=0) > _DEEPEST_BLOCK or len(set(fonts)) > _MOST_OPEN_FONTS
