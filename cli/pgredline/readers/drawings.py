"""Pictures, charts, diagrams and embedded files, as Word files and workbooks both hold them."""

from __future__ import annotations

from lxml.etree import _Element

from pgredline.readers.blocks import Paragraph
from pgredline.readers.flow import Flow
from pgredline.readers.office import Package
from pgredline.readers.runs import EMBEDDED_FILE, LINK, PICTURE, Run, digest, one_line, point
from pgredline.readers.safe_xml import local_name

_REFERENCES = {
    **{"blip": PICTURE, "imagedata": PICTURE},
    **dict.fromkeys(("OLEObject", "oleObject", "objectEmbed", "objectLink"), EMBEDDED_FILE),
    **dict.fromkeys(("altChunk", "subDoc", "contentPart"), EMBEDDED_FILE),
}


def read_graphic(element: _Element, package: Package, part: str, flow: Flow) -> bool:
    """Read the element if it is one of these, and say whether it was."""
    name = local_name(element)
    if name in _REFERENCES:
        links = (package.link(part, element, attribute) for attribute in ("embed", "link", "id"))
        if link := next(filter(None, links), None):
            flow.put(point(_REFERENCES[name], package.digest(link)))
    elif name == "hlinkClick":  # A picture's link is named twice.
        link = package.link(part, element)
        if link and any(local_name(outer) == "docPr" for outer in element.iterancestors()):
            flow.put(point(LINK, link.target))
    elif name == "chart":
        if (chart := _referenced(element, "id", package, part)) is not None:
            flow.put(point(PICTURE, f"chart {_chart_digest(chart)}"))
    elif name == "relIds":  # SmartArt
        if (diagram := _referenced(element, "dm", package, part)) is not None:
            for paragraph in diagram.iter("{*}p"):
                read_graphic(paragraph, package, part, flow)
    elif name == "p":
        _caption("".join(text.text or "" for text in element.iter("{*}t")), flow)
    elif name == "textpath":  # WordArt, such as a watermark
        _caption(element.get("string", ""), flow)
    else:
        return False
    return True


def _referenced(element: _Element, attribute: str, package: Package, part: str) -> _Element | None:
    link = package.link(part, element, attribute)
    return package.root(link.target) if link else None


def _caption(text: str, flow: Flow) -> None:
    if text := one_line(text):
        flow.note([Paragraph([Run(text)])])


def _chart_digest(chart: _Element) -> str:
    """Of its kinds, words and values: the rest of the part differs each time it is saved."""
    kinds = [local_name(plot) for plot in chart.iterfind(".//{*}plotArea/*")]
    words = "".join(text.text or "" for text in chart.iter("{*}t"))
    values = [value.text or "" for value in chart.iter("{*}v")]
    shown = [*(kind for kind in kinds if kind.endswith("Chart")), words, *values]
    return digest("\n".join(shown).encode())
