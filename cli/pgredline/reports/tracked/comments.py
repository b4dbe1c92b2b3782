"""Comments in the margin: reviews, and what could not be written as a tracked change."""

from __future__ import annotations

from itertools import count

from lxml.etree import _Element

from pgredline.readers.word.tags import W, child
from pgredline.reports.tracked.elements import new, text_run
from pgredline.reports.tracked.package import WordFile
from pgredline.reports.tracked.revisions import Revisions
from pgredline.reports.typesetting import one_line


class Comments:
    def __init__(self, file: WordFile, revisions: Revisions) -> None:
        self._file, self._revisions = file, revisions
        self._ids: count[int] | None = None

    def add(self, paragraph: _Element, text: str, author: str | None = None) -> None:
        comments = self._file.part("comments")
        if self._ids is None:
            used = (int(comment.get(f"{W}id", 0)) for comment in comments.iter(f"{W}comment"))
            self._ids = count(max(used, default=0) + 1)
        key, stamp = str(next(self._ids)), dict(self._revisions.stamp)
        stamp["author"] = one_line(author) or stamp["author"]
        comments.append(new("comment", new("p", text_run(one_line(text))), id=key, **stamp))
        at = int(child(paragraph, "pPr") is not None)
        paragraph.insert(at, new("commentRangeStart", id=key))
        paragraph.append(new("commentRangeEnd", id=key))
        paragraph.append(new("r", new("commentReference", id=key)))
