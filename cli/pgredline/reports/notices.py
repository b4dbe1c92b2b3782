"""Whatever limits how far a report can be relied on."""

from __future__ import annotations

from collections.abc import Iterator

from pgredline.reports.model import Notice, Report
from pgredline.reports.typesetting import one_line
from pgredline.reports.wording import plural

_PLAIN_READERS = {None, "text", "markdown", "csv", "tsv"}  # Their files hold nothing but text.


def notices(report: Report) -> list[Notice]:
    """The gravest first."""
    found = [*_of_the_pair(report), *_of_the_versions(report), *report.remarks]
    found += [Notice("ATTENTION", text) for text in report.attention]
    if report.selection and report.compared:
        found.append(Notice("FILTERED", _what_is_shown(report)))
    return [Notice(heading, one_line(text)) for heading, text in found]


def is_difference_unexplained(report: Report) -> bool:
    """Whether the files or their texts differ although nothing was found."""
    before, after, pair = report.before, report.after, report.pair
    is_found = pair.change_count or pair.markup_change_count or report.table_changes
    is_same = (before.body_sha256, before.file_sha256) == (after.body_sha256, after.file_sha256)
    return report.compared and not is_found and not is_same


def _of_the_pair(report: Report) -> Iterator[Notice]:
    pair = report.pair
    if not report.compared:
        reason = f" ({pair.reason})" if pair.reason else ""
        text = f"the comparison's status is {pair.status}{reason}. The versions may differ."
        yield Notice("NOT COMPARED", text)
    elif pair.degraded:
        yield Notice("DEGRADED", f"{pair.reason}. No change is missing.")
    if is_difference_unexplained(report):
        yield Notice("SET ASIDE", " ".join(_what_was_set_aside(report)))


def _of_the_versions(report: Report) -> Iterator[Notice]:
    before, after = report.before, report.after
    for version in (before, after):
        if version.withdrawn_reason is not None:
            yield Notice("WITHDRAWN", f"{version.name}: {version.withdrawn_reason}")
        for warning in (version.warnings or "").splitlines():
            yield Notice("WARNING", f"{version.name}: {warning}")
    if (
        before.reader
        and before.reader == after.reader
        and before.reader_edition != after.reader_edition
    ):
        yield Notice(
            "READER",
            f"{before.name} and {after.name} were read by different editions of the"
            f" {after.reader} reader, so a change may come from the reading and not from the"
            " document. `pgredline reread` reads both with today's.",
        )
    if scans := [version.name for version in (before, after) if version.recognized]:
        yield Notice(
            "OCR",
            f"text of {' and '.join(scans)} was recognized from images. A misread word can"
            " invent or hide a change, so check what matters against the page.",
        )


def _what_was_set_aside(report: Report) -> Iterator[str]:
    before, after = report.before, report.after
    if before.body_sha256 == after.body_sha256:
        yield "the files differ, but the text read from them is identical."
    else:
        yield "the texts differ only in what is no change: wrapping, spacing, typography or pages."
        if rules := dict.fromkeys([*before.set_aside, *after.set_aside]):
            counts = (
                f"{rule.replace('_', ' ')}s ({before.set_aside.get(rule, 0):,} before,"
                f" {after.set_aside.get(rule, 0):,} after)"
                for rule in rules
            )
            yield f"Set aside as page furniture: {', '.join(counts)}."
    if {before.reader, after.reader} <= _PLAIN_READERS:
        return
    if report.pair.markup_change_count is None:
        yield "Not compared: formatting, links, pictures, page design and file properties."
    else:
        yield "Not compared: typefaces, most colours, drawings, page design and file properties."


def _what_is_shown(report: Report) -> str:
    pair = report.pair
    shown = f"{len(report.changes):,} of {plural(pair.change_count or 0, 'change')}"
    text = f"only the {shown} with {report.selection}."
    if left_out := (pair.markup_change_count or 0) - len(report.markup_changes):
        text += f" Also left out: {plural(left_out, 'markup change')}."
    return text
