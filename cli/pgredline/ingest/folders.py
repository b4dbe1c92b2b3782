"""Finds the documents in a folder tree: a folder is a document, and its files are the versions."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from natsort import natsort_keygen, ns

from pgredline.ingest.storing import storable
from pgredline.readers.formats import DOCUMENT_SUFFIXES

# Hidden files, Office's lock files, and what macOS adds to an archive.
_CLUTTER = (".", "~$", "__MACOSX")
_natural_order = natsort_keygen(alg=ns.IGNORECASE)  # v2 comes before v10.


@dataclass
class Tree:
    documents: dict[str, list[Path]] = field(default_factory=dict)
    ignored: list[Path] = field(default_factory=list)
    unreadable: list[OSError] = field(default_factory=list)


def find_documents(root: Path, prefix: str | None) -> Tree:
    """A document's name is `prefix`, then its folder's path below the root."""
    tree = Tree()
    for parent, folders, names in os.walk(root, onerror=tree.unreadable.append):
        folders[:] = sorted((n for n in folders if not n.startswith(_CLUTTER)), key=_natural_order)
        folder = Path(parent)
        tree.ignored += [folder / name for name in folders if (folder / name).is_symlink()]
        below = folder.relative_to(root).parts
        document = str(PurePosixPath(prefix or "", *below)) if below else prefix
        for name in sorted(names, key=lambda name: (_natural_order(Path(name).stem), name)):
            path = folder / name
            if name.startswith(_CLUTTER):
                continue
            if path.suffix.lower() in DOCUMENT_SUFFIXES and not path.is_fifo():
                key = storable(document or root.resolve().name)
                tree.documents.setdefault(key, []).append(path)
            else:
                tree.ignored.append(path)
    return tree
