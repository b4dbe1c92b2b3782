"""What recognition noise does to the key changes: it is one line, and so is what it may explain."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise, zip_longest

from ...model.changes import Change
from ...model.summary import KeyChange
from ...text.raw import collapse
from ..noise import has_garble
from ..quoting import counted
from . import findings
from .findings import Finding, page_of, page_ranges

# Within this many pages of recognition noise, a finding keeps this share of its weight.
NOISE_REACH = 2
DOUBT = 0.5
# So few pages between two noisy ones belong to the same scan.
LONGEST_GAP = 8
# Recognition drops or garbles up to a line, of this many characters.
LONGEST_MISREADING = 100
# So many doubtful figures are listed one by one.
FEW_FIGURES = 3
# Two readings of the same words have at least this share of their pairs of letters in common.
LEAST_SHARED = 0.25


def noisy_changes(changes: Sequence[Change]) -> list[int]:
    whole = {index for index, change in enumerate(changes) if change.category == "ocr"}
    parts = {i for i, change in enumerate(changes) for e in change.edits if e.category == "ocr"}
    return sorted(whole | parts)


def part_doubtful(
    found: list[Finding], changes: Sequence[Change], noisy: list[int]
) -> tuple[list[Finding], list[Finding]]:
    """Those that stand clear of noise, and the others. Likely misreadings become one finding."""
    if not noisy:
        return found, []
    pages = sorted({page_of(changes[index]) for index in noisy})
    near = {page + step for page in pages for step in range(-NOISE_REACH, NOISE_REACH + 1)}
    near.update(*(range(a, b) for a, b in pairwise(pages) if b - a <= LONGEST_GAP))
    sure: list[Finding] = []
    listed: list[Finding] = []
    figures: list[Finding] = []
    others: list[Finding] = []
    for finding in found:
        if finding.topic == "pages" or finding.page(changes) not in near:
            sure.append(finding)
        elif not _may_be_misread(finding):
            listed.append(finding)
        elif finding.indexes and finding.weight:
            (figures if finding.topic in ("figure", "column") else others).append(finding)
    if len(figures) <= FEW_FIGURES:
        listed, figures = listed + figures, []
    for finding in listed:
        finding.weight *= DOUBT
        if finding.topic == "figure" and finding.figure and finding.figure.kind == "number":
            finding.reason = "Number changed"  # Its size may hang on a misread point.
        finding.reason += ", unless misread"
    return sure, [*listed, _together(figures, others, changes)] if figures or others else listed


def _may_be_misread(finding: Finding) -> bool:
    edit, figure = finding.edit, finding.figure
    old, new = (edit.removed, edit.inserted) if edit else finding.quote or ("", "")
    if figure and figure.old_text and figure.new_text:
        digits = (filter(str.isdigit, text) for text in (figure.old_text, figure.new_text))
        is_close = sum(was != now for was, now in zip_longest(*digits)) <= 1
        is_bare = figure.kind == "number" and finding.topic != "column"
        return is_close or is_bare or has_garble(f"{old} {new}")
    if max(len(collapse(old)), len(collapse(new))) > LONGEST_MISREADING:
        return has_garble(old) and has_garble(new)
    is_slight = finding.weight <= findings.QUANTITY and not _are_other_words(old, new)
    return is_slight or has_garble(f"{old} {new}")


def _are_other_words(old: str, new: str) -> bool:
    """Whether each side has words, and too few letters of the other to be a reading of it."""
    if not all(any(len(w) > 3 and w.isalpha() for w in side.split()) for side in (old, new)):
        return False
    was, now = set(pairwise(old.lower())), set(pairwise(new.lower()))
    return len(was & now) < LEAST_SHARED * min(len(was), len(now))


def _together(figures: list[Finding], others: list[Finding], changes: Sequence[Change]) -> Finding:
    """It quotes the weightiest figure, and lists the changes of figures first."""
    members = sorted(figures, key=lambda finding: -finding.weight) + others
    nouns = (figures, "doubtful figure"), (others, "doubtful wording")
    counts = [counted(sum(f.occurrences for f in part), noun) for part, noun in nouns if part]
    indexes = [index for finding in members for index in finding.indexes]
    pages = page_ranges([page_of(changes[index]) for index in indexes])
    reason = f"{' and '.join(counts)} among recognition noise, on {pages}"
    weight = findings.QUANTITY * DOUBT + 3 if figures else findings.RUNNING_LINE
    first = members[0]
    return Finding("doubtful", weight, reason, indexes, first.edit, first.figure, first.quote)


def noise_line(changes: Sequence[Change], noisy: list[int]) -> KeyChange:
    count = sum(sum(e.category == "ocr" for e in changes[i].edits) or 1 for i in noisy)
    pages = [page_of(changes[index]) for index in noisy]
    reason = f"{counted(count, 'difference')} of likely recognition noise on {page_ranges(pages)}"
    ordinals = [index + 1 for index in noisy]
    return KeyChange("ocr", reason, "", "", "", "", count, None, min(pages), None, ordinals)
