"""Elements that are read whole: form controls, pictures, equations and hidden text."""

from __future__ import annotations

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from pgredline.readers import runs
from pgredline.readers.equations import mathml
from pgredline.readers.html.looks import Attributes

UNSEEN = frozenset(
    ("title", "script", "style", "template", "noembed", "datalist", "rp", "ix:header", "xml")
)
_FILES = {
    **dict.fromkeys(("img", "image", "input"), runs.PICTURE),
    **dict.fromkeys(("iframe", "embed", "object", "video", "audio", "source"), runs.EMBEDDED_FILE),
}
_SHAPES = "path,rect,circle,ellipse,line,polyline,polygon,image,use"


def file_point(node: LexborNode, tag: str, attributes: Attributes) -> runs.Run | None:
    """A file that the page does not hold is known only by its address."""
    if tag == "svg":
        shapes = "".join(str(sorted(shape.attributes.items())) for shape in node.css(_SHAPES))
        return runs.point(runs.PICTURE, runs.digest(shapes.encode())) if shapes else None
    if tag not in _FILES:
        return None
    held = attributes.get("srcdoc")
    address = held or next(filter(None, map(attributes.get, ("src", "srcset", "data"))), "")
    if held or address.startswith("data:"):
        address = runs.digest("".join(address.split()).encode())
    return runs.point(_FILES[tag], address) if address else None


def control_text(tag: str, attributes: Attributes) -> str:
    kind = (attributes.get("type") or "text").lower() if tag == "input" else tag
    if kind in ("checkbox", "radio"):
        return "☒" if "checked" in attributes else "☐"
    if kind in ("hidden", "password"):
        return ""
    return attributes.get("value") or attributes.get("placeholder") or ""


def options(select: LexborNode) -> tuple[str, str]:
    """Those that are chosen, and the others."""
    listed = select.css("option")
    chosen = [option for option in listed if "selected" in option.attributes]
    if "multiple" not in select.attributes:
        chosen = chosen[-1:] or listed[:1]
    shown = {option.mem_id for option in chosen}
    others = [option for option in listed if option.mem_id not in shown]
    return "; ".join(map(_label, chosen)), "; ".join(map(_label, others))


def _label(option: LexborNode) -> str:
    return option.attributes.get("label") or option.text()


def equation(node: LexborNode) -> str:
    if node.is_text_node:
        return (node.text_content or "").strip()
    parts = [
        equation(child)
        for child in node.iter(include_text=True)
        if child.is_element_node or (child.text_content or "").strip()
    ]
    return mathml((node.tag or "").rpartition(":")[2], node.attributes.get, parts)


def hidden_text(node: LexborNode) -> str:
    return " ".join(_texts(node))


def _texts(node: LexborNode) -> Iterator[str]:
    waiting = [node]
    while waiting:
        if (node := waiting.pop()).is_text_node:
            yield node.text_content or ""
        elif node.tag not in UNSEEN:
            waiting += reversed(list(node.iter(include_text=True)))
