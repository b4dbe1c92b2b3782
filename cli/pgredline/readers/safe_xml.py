"""XML parsing that opens no file and no connection."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree
from lxml.etree import _Element


class _NothingOutside(etree.Resolver):
    """libxml2 loads a document's DTD whatever `load_dtd` says, if `collect_ids` is off."""

    def resolve(self, system_url: str | None, public_id: str | None, context: Any, /) -> Any:
        return self.resolve_string("", context)


def parse(data: bytes, encoding: str | None = None) -> _Element:
    """Only entities defined in the document itself expand, within libxml2's limits."""
    parser = etree.XMLParser(
        encoding=encoding,
        resolve_entities="internal",
        load_dtd=False,
        collect_ids=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    parser.resolvers.add(_NothingOutside())
    return etree.fromstring(data, parser)


def stream(data: bytes, tags: Sequence[str]) -> Iterator[_Element]:
    """Each element with one of the tags, emptied once it has been used."""
    events = etree.iterparse(
        io.BytesIO(data), tag=tags, resolve_entities=False, remove_comments=True, remove_pis=True
    )
    for _, element in events:
        yield element
        element.clear()


def local_name(element: _Element) -> str:
    return str(element.tag).rpartition("}")[2]
