"""What recognition noise does to the key changes: it is one line, and casts doubt around it."""

from __future__ import annotations

from collections.abc import Sequence

from ...model.changes import Change
from ...model.summary import KeyChange
from ..noise import has_garble
from ..quoting import counted
from .findings import Finding, page_of, page_ranges

# Within this many pages of recognition noise, a finding keeps this share of its weight.
NOISE_REACH = 2
DOUBT = 0.25
# There, so few words are no key change at all if one of them is garbled.
MOST_GARBLED_WORDS = 12


def has_noise(change: Change) -> bool:
    return change.category == "ocr" or any(edit.category == "ocr" for edit in change.edits)


def discount_doubtful(
    found: list[Finding], changes: Sequence[Change], noisy: list[int]
) -> list[Finding]:
    """What stands among recognition noise may be noise too. Gives the other findings."""
    pages = {page_of(changes[index]) for index in noisy}
    near = {page + step for page in pages for step in range(-NOISE_REACH, NOISE_REACH + 1)}
    sure = []
    for finding in found:
        if finding.topic == "pages" or finding.page(changes) not in near:
            sure.append(finding)
        else:
            finding.weight *= DOUBT * (not _is_garbled(finding))
            if finding.topic == "figure" and finding.figure and finding.figure.kind == "number":
                finding.reason = "Number changed"  # Its size may hang on a misread point.
            finding.reason += ", unless misread"
    return sure


def _is_garbled(finding: Finding) -> bool:
    edit = finding.edit
    words = " ".join((edit.removed, edit.inserted) if edit else finding.quote or ()).split()
    return (
        finding.topic != "column"
        and len(words) <= MOST_GARBLED_WORDS
        and has_garble(" ".join(words))
    )


def noise_line(changes: Sequence[Change], noisy: list[int]) -> KeyChange:
    count = sum(sum(e.category == "ocr" for e in changes[i].edits) or 1 for i in noisy)
    pages = [page_of(changes[index]) for index in noisy]
    reason = f"{counted(count, 'difference')} of likely recognition noise on {page_ranges(pages)}"
    ordinals = [index + 1 for index in noisy]
    return KeyChange("ocr", reason, "", "", "", "", count, None, min(pages), None, ordinals)
