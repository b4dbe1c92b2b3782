"""Word's element names, and the values that its properties hold."""

from __future__ import annotations

from lxml.etree import _Element

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
VAL = f"{W}val"
OFF = ("0", "false", "off")
# Whether each kind of tracked change inserts.
TRACKED = {
    **dict.fromkeys((f"{W}ins", f"{W}moveTo", f"{W}cellIns"), True),
    **dict.fromkeys((f"{W}del", f"{W}moveFrom", f"{W}cellDel"), False),
}


def child(element: _Element | None, *path: str) -> _Element | None:
    for name in path:
        if element is None:
            break
        element = next(element.iterchildren(W + name), None)
    return element


def value(element: _Element | None, *path: str) -> str | None:
    """The w:val of the descendant at `path`."""
    found = child(element, *path)
    return None if found is None else found.get(VAL)


def is_on(element: _Element | None) -> bool:
    return element is not None and element.get(VAL) not in OFF
