"""Finds the terms that a passage defines."""

from typing import NamedTuple

from ..text.raw import lazy, look_back, word_set
from ..text.unwrap import words

MOST_WORDS_IN_A_TERM = 8
_REACH = 160

_VERB = lazy(
    r"""mean(?:s\b|\b(?<=shall mean)|\b(?<=["”] mean)(?![^.]{0,80}\?)"""
    r"|ing(?<=the meaning)|ing(?<=same meaning))"
)
_OTHER_VERB = lazy(r"""["”’'](?:\s++(?:includes|shall\s++include|refers\s++to|is\s++defined))""")
_AUXILIARY = lazy(r"(?:,? (?:shall|ha(?:s|ve) the(?: same)?))*,?$")
_QUOTED = lazy(
    r"""(?:["“‘`'«]++ ?)(?P<term>[^\W_][^"“”‘`«»]{0,79}?)[,.]? ?["”’'»]++"""
    r"(?: \([^()]{1,40}\)|,? (?:as used|when used|with respect|in relation|for purposes)[^.;]*+)?$"
)
_UNQUOTED = lazy(r"(?:^|[.:—)] )\**+(?P<term>[A-Z][\w/&'’ -]{1,79}?)\**+(?: \([^()]{1,40}\))?$")
_OTHER_FORM = lazy(r"""(?<=["”’']) (?:or|and) ["“‘'][^"”’']{1,80}["”’']$""")
# The entry of a glossary, or an item after such words as "Im Sinne dieses Gesetzes ist".
_ENTRY = lazy(
    r"""\s*+(?:\(?\w{1,3}[.)]\s++)?\**+["“]([A-Z][^"”]{0,59})["”]\**+(?::| [–—])\s"""
    r"|\s*+\d{1,3}[a-z]?\.\s++„([^“]{1,60})“(?!\s+(?:ist|sind|bezeichnet|bedeutet))"
)
_FOREIGN = lazy(
    r"「([^」]{1,30})」とは|所称的?“?([^，。”]{1,20})”?，?是指|(?<=）)([^，。）]{1,20})，是指"
    r"|(?:entend\s+par|entiende\s+por|entenderá\s+por)\s+[«\"“]\s*([^»\"”]{1,60}?)\s*[»\"”]"
    r"|[«“]\s*([^»”]{1,60}?)\s*[»”]\s+(?:(?:signifie|désigne)(?:nt)?|significan?)\b"
    r"|„([^“]{1,60})“\s+(?:ist|sind|bezeichnet|bedeutet)"
)
# "This means that" and "by means of" define nothing.
_NOT_IN_A_TERM = word_set(
    "this that it which these by other any such the a an is are no all as through what also"
)


class Definition(NamedTuple):
    term: str
    offset: int  # of the word that defines it
    is_quoted: bool


def may_define(text: str) -> bool:
    """A quick test, which few passages pass."""
    return not text.isascii() or '"' in text or "mean" in text or ("'" in text and "term" in text)


def definitions_in(text: str) -> list[Definition]:
    found = []
    if "mean" in text:
        for verb in _VERB().finditer(text):
            lead = _AUXILIARY().sub("", words(look_back(text, verb.start(), _REACH)), 1)
            lead = lead.rstrip("*_| ")  # Markdown's emphasis, or the end of a cell.
            if quoted := _QUOTED().search(_OTHER_FORM().sub("", lead)):
                found.append(Definition(quoted["term"], verb.start(), True))
            elif (plain := _UNQUOTED().search(lead)) and _is_term(plain["term"], text, verb.end()):
                found.append(Definition(plain["term"], verb.start(), False))
    if any(map(text.__contains__, "\"”’'")) and ("term" in text or text[:1] in '"“'):
        for verb in _OTHER_VERB().finditer(text):
            if quoted := _QUOTED().search(words(look_back(text, verb.start() + 1, _REACH))):
                found.append(Definition(quoted["term"], verb.start(), True))
    if not found and (entry := _ENTRY().match(text)):
        found.append(Definition(entry[entry.lastindex or 0], entry.end(), True))
    if not text.isascii() and " the " not in text:
        found += [Definition(m[m.lastindex or 0], m.end(), True) for m in _FOREIGN().finditer(text)]
    found = [definition for definition in found if definition.term.strip()]
    return sorted(found, key=lambda definition: definition.offset)


def _is_term(term: str, text: str, verb_end: int) -> bool:
    parts = term.lower().split()
    is_clause = text[verb_end : verb_end + 8].split()[:1] in (["that"], ["of"], ["to"], ["for"])
    return len(parts) <= MOST_WORDS_IN_A_TERM and _NOT_IN_A_TERM.isdisjoint(parts) and not is_clause
