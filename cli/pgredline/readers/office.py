"""The parts of a Word file or a workbook, and the relationships that name them."""

from __future__ import annotations

import posixpath
import zipfile
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from lxml.etree import _Element

from pgredline.readers import safe_xml
from pgredline.readers.blocks import CELL_SEPARATOR
from pgredline.readers.model import Source
from pgredline.readers.runs import digest

R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_CHARACTERS_PER_TAG = 8  # Word spends more tags on its text than a page does.
# "Strict Open XML" has the same elements in other namespaces.
_STRICT_PREFIX = b"http://purl.oclc.org/ooxml/"
_STRICT = {
    _STRICT_PREFIX + b"%s/%s" % names: b"http://schemas.openxmlformats.org/%s/2006/%s" % names
    for names in (
        (b"wordprocessingml", b"main"),
        (b"spreadsheetml", b"main"),
        (b"officeDocument", b"relationships"),
        (b"officeDocument", b"math"),
    )
}


class Link(NamedTuple):
    kind: str
    target: str  # a part's name, or an address
    is_external: bool


class Package:
    def __init__(self, archive: zipfile.ZipFile, source: Source | None = None) -> None:
        """With a `source`, a part that is far over its limits is refused before it is parsed."""
        self._source = source
        self._archive = archive
        self._members = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
        self._links: dict[str, dict[str, Link]] = {}
        self._digests: dict[str, str] = {}
        self.parts: dict[str, _Element] = {}  # those parsed so far, by their names in the archive
        self.is_strict = False

    def main_part(self, usual_name: str) -> str:
        name = next(self.related("", "officeDocument"), None)
        if name and not self.has(name):
            raise zipfile.BadZipFile(f"{name} is missing")
        return name or usual_name

    def has(self, name: str) -> bool:
        return name.lower() in self._members

    def _markup(self, name: str) -> bytes | None:
        """A part's XML, in the usual namespaces."""
        if (member := self._members.get(name.lower())) is None:
            return None
        data = self._archive.read(member)
        if _STRICT_PREFIX in data:
            self.is_strict = True
            for strict, usual in _STRICT.items():
                data = data.replace(strict, usual)
        return data

    def root(self, name: str | None) -> _Element | None:
        if (member := self._members.get((name or "").lower())) is None:
            return None
        if member not in self.parts:
            data = self._markup(name or "") or b""
            if self._source:
                self._source.check_count(data.count(b"<"), "tags", _CHARACTERS_PER_TAG)
            self.parts[member] = safe_xml.parse(data)
        return self.parts[member]

    def stream(self, name: str, *tags: str) -> Iterator[_Element]:
        """The elements of a part that may be too large to hold as one tree."""
        data = self._markup(name) or b""
        if self._source:
            self._source.check_length(data.count(b"<v>") * (1 + len(CELL_SEPARATOR)))
        return safe_xml.stream(data, tags) if data else iter(())

    def related(self, name: str, kind: str) -> Iterator[str]:
        links = self._links_of(name).values()
        return (link.target for link in links if link.kind == kind and not link.is_external)

    def link(self, name: str, element: _Element, attribute: str = "id") -> Link | None:
        """What an element of the named part refers to."""
        return self._links_of(name).get(element.get(R + attribute, ""))

    def digest(self, link: Link) -> str:
        """What stands for a picture or a file: the digest of its bytes, or else its address."""
        member = None if link.is_external else self._members.get(link.target.lower())
        if member is None:
            return link.target
        if member not in self._digests:
            self._digests[member] = digest(self._archive.read(member))
        return self._digests[member]

    def _links_of(self, name: str) -> dict[str, Link]:
        if name not in self._links:
            folder, file_name = posixpath.split(name)
            data = self._markup(posixpath.join(folder, "_rels", f"{file_name}.rels"))
            elements = safe_xml.parse(data) if data else ()
            self._links[name] = {link.get("Id", ""): _link(link, folder) for link in elements}
        return self._links[name]


def _link(element: _Element, folder: str) -> Link:
    kind, target = element.get("Type", "").rpartition("/")[2], element.get("Target", "")
    if element.get("TargetMode") == "External" or kind == "hyperlink":
        return Link(kind, unquote(target), is_external=True)
    path = posixpath.normpath(posixpath.join("/", folder, unquote(target)))
    return Link(kind, path.lstrip("/"), is_external=False)
