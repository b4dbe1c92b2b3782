"""A version's numbered provisions, and what a cross-reference names among them."""

from __future__ import annotations

from typing import NamedTuple

from ..grammar.cells import is_barred
from ..grammar.labels import ROMAN, Head, head_of
from ..grammar.references import Reference
from ..text.normalize import normalize
from ..text.raw import lazy
from ..work import Work
from .texts import Texts

_CAPTIONS = ("table", "figure", "note")
# These can hold numbering that starts again from 1.
_SCOPES = ("article", "chapter", "part", "title", "appendix", "annex", "schedule", "exhibit")
_IN_CONTENTS = lazy(r"(?:\. ?){4}\s*+\w{1,5}\s*+\Z|(?:\.\s?){8}")
_ROMAN = lazy(ROMAN)
# A contents entry and its heading agree in at least so many characters.
_TITLE_OPENING = 12


class Provision(NamedTuple):
    first: int  # the index of its first passage
    kind: str
    path: tuple[str, ...]  # "4", "b", "2" for section 4(b)(2)
    label: str
    citation: str
    text: str  # of the first passage, after the label
    is_heading: bool
    parent: Provision | None
    scope: int  # the index of the article, schedule or the like that it is in


class Provisions:
    def __init__(self, texts: Texts, work: Work) -> None:
        self.texts = texts
        self.by_index: dict[int, Provision] = {}
        self.enclosing: list[Provision | None] = []  # the innermost, for each passage
        self._by_name: dict[tuple[str, tuple[str, ...]], list[Provision]] = {}
        self._open: list[tuple[str, Provision]] = []  # with the style of each label
        self._scope = -1
        self._resolved: dict[object, Provision | None] = {}
        for index in work.each(range(len(texts)), 10):
            text = texts[index]
            if (head := head_of(text)) and not (_IN_CONTENTS().search(text) or is_barred(text)):
                self._add(index, head, normalize(text[head.end :]))
            self.enclosing.append(self._open[-1][1] if self._open else None)

    def named_by(self, reference: Reference, index: int) -> tuple[Provision, int] | None:
        """The provision, and how many labels of its path the reference spells out.

        Items that run on within a passage are no provisions, so it may be one that holds them.
        """
        _, _, kind, number, items = reference
        here = self.enclosing[index]
        names = (number, *items) if number else items
        scope = here.scope if here else -1
        starts: list[tuple[str, tuple[str, ...]]] = []
        while here and (number is None or kind == "paragraph"):
            starts.append((here.kind, here.path))
            here = here.parent
        if number:
            starts.append((kind, ()))
            if kind in ("article", "paragraph") or "." in number:
                starts.append(("section", ()))
        for start_kind, stem in starts:
            for length in range(len(names), 0, -1):
                if found := self._only((start_kind, stem + names[:length]), scope):
                    return found, length
        return None

    def _only(self, name: tuple[str, tuple[str, ...]], scope: int) -> Provision | None:
        """None where several bear the name and nothing tells them apart."""
        if (name, scope) not in self._resolved:
            found = self._by_name.get(name, [])
            found = [p for p in found if p.is_heading] or found
            if len({p.text[:_TITLE_OPENING].casefold() for p in found}) == 1 and len(found) == 2:
                found = found[-1:]
            found = found if len(found) == 1 else [p for p in found if p.scope == scope]
            self._resolved[name, scope] = found[0] if len(found) == 1 else None
        return self._resolved[name, scope]

    def _add(self, index: int, head: Head, text: str) -> None:
        outline, start = self.texts.cut.outline, self.texts.cut.starts[index]
        is_heading = outline.section_at(start) is not outline.section_at(start - 1)
        if not (is_heading or head.is_set_off or head.kind in _CAPTIONS):
            return
        if head.kind in _SCOPES:
            self._scope = index
        alone = Provision(
            *(index, head.kind or "section", head.names, head.label, head.label),
            *(text, is_heading, None, self._scope),
        )
        if head.kind in _CAPTIONS:
            self._register(alone)
        elif head.kind or self._is_section(head.label, is_heading):
            self._open = [("", self._register(alone))]
        else:
            for name in head.names:
                self._add_item(alone._replace(path=(name,), citation=f"({name})"))

    def _add_item(self, item: Provision) -> None:
        style, styles = self._style(item.path[0], item.label), [style for style, _ in self._open]
        if style in styles:
            del self._open[styles.index(style) :]
        if self._open:
            parent = self._open[-1][1]
            path, citation = parent.path + item.path, parent.citation + item.citation
            item = item._replace(kind=parent.kind, path=path, citation=citation, parent=parent)
        self._open.append((style, self._register(item)))

    def _is_section(self, label: str, is_heading: bool) -> bool:
        """A bare "3." is one, unless it starts or continues a list in the open provision."""
        if not label.isdigit():
            return is_heading and label.isalpha() and label.isupper()
        last = {style: opened.path[-1] for style, opened in self._open}
        starts_list = label == "1" and last.get("", "0") != "0"
        return is_heading or not (starts_list or last.get(".1") == str(int(label) - 1))

    def _register(self, provision: Provision) -> Provision:
        self.by_index.setdefault(provision.first, provision)
        self._by_name.setdefault((provision.kind, provision.path), []).append(provision)
        return provision

    def _style(self, name: str, label: str) -> str:
        """Items of one style are siblings. After "(h)", "(i)" is a letter and not a Roman one."""
        form = label[0] if label[0] == "(" else "."
        if name[0].isdigit():
            return f"{form}1"
        letter, roman = (f"{form}{mark.upper() if name.isupper() else mark}" for mark in "ai")
        follows_letter = any(
            style == letter and opened.path[-1] == chr(ord(name[0]) - 1) * len(name)
            for style, opened in self._open
        )
        return roman if _ROMAN().fullmatch(name.lower()) and not follows_letter else letter
