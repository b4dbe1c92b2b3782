"""The kept file, with its changed parts put back and with new ones added."""

from __future__ import annotations

import io
import posixpath
import zipfile

from lxml import etree
from lxml.etree import _Element

from pgredline.readers.office import Package, R
from pgredline.readers.word import Parts
from pgredline.readers.word.tags import W

_CONTENT_TYPES = "[Content_Types].xml"
_CONTENT_TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml.{}+xml"


class WordFile:
    def __init__(self, data: bytes, parts: Parts | None = None) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._package = package = Package(self._archive)
        self.parts = package.parts = parts or {}
        self._main = package.main_part("word/document.xml")

    @property
    def is_strict(self) -> bool:
        return self._package.is_strict

    def stories(self) -> list[_Element]:
        kinds = "footnotes", "endnotes", "header", "footer"
        names = [name for kind in kinds for name in self._package.related(self._main, kind)]
        return [root for root in map(self._package.root, (self._main, *names)) if root is not None]

    def contents(self, kind: str, tag: str) -> list[_Element]:
        root = self._existing(kind)
        return [] if root is None else list(root.iterchildren(tag))

    def _existing(self, kind: str) -> _Element | None:
        return self._package.root(next(self._package.related(self._main, kind), None))

    def part(self, kind: str) -> _Element:
        """Such as the comments or the footnotes. It is made if the file has none."""
        root = self._existing(kind)
        folder, main_name = posixpath.split(self._main)
        name = posixpath.join(folder, f"{kind}-pgredline.xml")
        if root is not None or name in self.parts:
            return self.parts[name] if root is None else root
        self._add_entry(
            _CONTENT_TYPES, "Override", PartName=f"/{name}", ContentType=_CONTENT_TYPE.format(kind)
        )
        self._add_entry(
            posixpath.join(folder, "_rels", f"{main_name}.rels"),
            "Relationship",
            Id=f"pgredline-{kind}",
            Type=f"{R[1:-1]}/{kind}",
            Target=posixpath.basename(name),
        )
        self.parts[name] = etree.Element(W + kind, nsmap={"w": W[1:-1]})
        return self.parts[name]

    def _add_entry(self, name: str, tag: str, **attributes: str) -> None:
        root = self._package.root(name)
        if root is None:
            namespace = "http://schemas.openxmlformats.org/package/2006/relationships"
            empty = etree.Element(f"{{{namespace}}}Relationships", nsmap={None: namespace})
            root = self.parts.setdefault(name, empty)
        etree.SubElement(root, f"{{{etree.QName(root).namespace}}}{tag}", attributes)

    def save(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
            for name in dict.fromkeys((*self._archive.namelist(), *self.parts)):
                if (root := self.parts.get(name)) is None:
                    archive.writestr(name, self._archive.read(name))
                else:
                    archive.writestr(name, etree.tostring(root, encoding="UTF-8", standalone=True))
        return output.getvalue()
