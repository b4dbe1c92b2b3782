"""Small operations on the elements of a Word file."""

from __future__ import annotations

from collections.abc import Iterator

from lxml.etree import Element, _Element

from pgredline.readers.word.tags import MATH, W, child

PARAGRAPH, RUN, TEXT = f"{W}p", f"{W}r", f"{W}t"
TABLE, ROW, CELL = f"{W}tbl", f"{W}tr", f"{W}tc"
NOTES = f"{W}footnote", f"{W}endnote"
NOTE_REFERENCES = f"{W}footnoteReference", f"{W}endnoteReference"
_DELETED_NAMES = {TEXT: f"{W}delText", f"{W}instrText": f"{W}delInstrText"}


def new(name: str, *children: _Element, **attributes: str) -> _Element:
    element = Element(W + name, {W + key: value for key, value in attributes.items()})
    element.extend(children)
    return element


def text_run(text: str) -> _Element:
    run = new("r", new("t"))
    set_text(run[0], text)
    return run


def set_text(element: _Element, text: str) -> None:
    element.text = text
    element.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def parent_of(element: _Element) -> _Element:
    parent = element.getparent()
    assert parent is not None, "the element has left its document"
    return parent


def remove(element: _Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def unwrap(element: _Element) -> None:
    if (parent := element.getparent()) is not None:
        for content in list(element):
            element.addprevious(content)
        parent.remove(element)


def rename_text(root: _Element, *, is_deleted: bool) -> None:
    """Deleted text and field codes have elements of their own."""
    for usual, deleted in _DELETED_NAMES.items():
        for element in list(root.iter(usual if is_deleted else deleted)):
            element.tag = deleted if is_deleted else usual


def own(paragraph: _Element, *tags: str) -> Iterator[_Element]:
    """A paragraph's descendants, but not those of its text boxes."""
    return (e for e in paragraph.iter(*tags) if next(e.iterancestors(PARAGRAPH)) is paragraph)


def equations(paragraph: _Element) -> list[_Element]:
    """One on a line of its own has a wrapper, which a revision must stand outside of."""
    found = own(paragraph, f"{MATH}oMathPara", f"{MATH}oMath")
    return [equation for equation in found if parent_of(equation).tag != f"{MATH}oMathPara"]


def properties_of(paragraph: _Element) -> _Element:
    if (properties := child(paragraph, "pPr")) is None:
        paragraph.insert(0, properties := new("pPr"))
    return properties
