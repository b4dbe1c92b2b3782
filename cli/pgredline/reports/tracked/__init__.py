"""The kept Word file of the after version, with the pair's changes tracked in it."""

from __future__ import annotations

from typing import NamedTuple

from pgredline.readers.model import Extract, ReadOptions
from pgredline.readers.word import read_anchored
from pgredline.reports.model import Notice, Report, Version
from pgredline.reports.tracked.package import WordFile
from pgredline.reports.tracked.redline import Redline
from pgredline.reports.tracked.rejecting import not_restored
from pgredline.reports.tracked.settling import has_revisions, settle
from pgredline.reports.tracked.sides import Side


class _Opened(NamedTuple):
    side: Side
    file: WordFile
    extract: Extract
    settled: str | None  # What was done with its own tracked changes, if it had any.


def render_tracked(report: Report) -> bytes | None:
    """None, with a remark, if the changes cannot be written into that file."""
    after = _opened(report.after)
    if after is None:
        text = (
            f"{report.after.name} is in Strict Open XML, or reads otherwise than when it was stored"
            " (`pgredline reread` mends that), so the redline is a rebuilt document."
        )
        report.remarks.append(Notice("REBUILT", text))
        return None
    if after.settled:
        text = f"The tracked changes that {report.after.name} already had are {after.settled}."
        report.remarks.append(Notice("TRACKED", text))
    before = _opened(report.before) if report.before.reader == "docx" else None
    old = before.side if before else Side.of_text(report.before)
    Redline(report, (old, after.side), (before and before.file, after.file)).write()
    data = after.file.save()
    if before and not report.selection:
        report.remarks += not_restored(before.extract, data, after.file.parts)
    return data


def _opened(version: Version) -> _Opened | None:
    """Its own tracked changes are settled in whichever way gives the stored text."""
    if version.file is None:
        return None
    for accept in (True, False):
        file = WordFile(version.file)
        revised = list(filter(has_revisions, file.stories()))
        for root in revised:
            settle(root, accept=accept)
        options = ReadOptions(markup="accept" if accept else "reject")
        anchored = read_anchored(version.file, options, file.parts)
        if anchored.extract.text == version.body and not file.is_strict:
            settled = ("accepted" if accept else "rejected") if revised else None
            file = WordFile(version.file, anchored.package.parts)
            return _Opened(Side.of_word_file(anchored), file, anchored.extract, settled)
    return None
