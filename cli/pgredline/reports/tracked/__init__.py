"""The kept Word file of the after version, with the pair's changes tracked in it."""

from __future__ import annotations

from pgredline.readers.model import ReadOptions
from pgredline.readers.word import read_anchored
from pgredline.reports.model import Notice, Report, Version
from pgredline.reports.tracked.package import WordFile
from pgredline.reports.tracked.redline import Redline
from pgredline.reports.tracked.settling import has_revisions, settle
from pgredline.reports.tracked.sides import Side


def render_tracked(report: Report) -> bytes | None:
    """None, with a remark, if the changes cannot be written into that file."""
    after = _opened(report.after, report)
    if after is None:
        text = (
            f"{report.after.name} is in Strict Open XML, or no longer reads as it was stored,"
            " so the redline is a rebuilt document. `pgredline reread` mends the second."
        )
        report.remarks.append(Notice("REBUILT", text))
        return None
    before = _opened(report.before) if report.before.reader == "docx" else None
    old, old_file = before or (Side.of_text(report.before), None)
    Redline(report, (old, after[0]), (old_file, after[1])).write()
    return after[1].save()


def _opened(version: Version, report: Report | None = None) -> tuple[Side, WordFile] | None:
    """The version's file, with the tracked changes of its own settled as they were on reading."""
    for accept in (True, False):
        options = ReadOptions(markup="accept" if accept else "reject")
        if (data := version.file) is None:
            return None
        anchored = read_anchored(data, options)
        if anchored.extract.text != version.body or anchored.package.is_strict:
            continue
        file = WordFile(data, anchored.package)
        if revised := list(filter(has_revisions, file.parts.values())):
            for root in revised:
                settle(root, accept=accept)
            anchored = read_anchored(data := file.save(), options)
            if anchored.extract.text != version.body:
                return None
            file = WordFile(data, anchored.package)
            if report:
                verb = "accepted" if accept else "rejected"
                text = f"The tracked changes that {version.name} already had are {verb} in it."
                report.remarks.append(Notice("TRACKED", text))
        return Side.of_word_file(anchored), file
    return None
