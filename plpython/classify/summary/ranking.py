"""Ranks a pair's findings by consequence, and quotes the first of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from math import log2

from ...model.changes import Change
from ...model.events import TableChange
from ...model.summary import DefinitionChange, KeyChange, ProvisionChange
from ...model.versions import Version
from ...work import Work
from ..quoting import (
    CONTEXT,
    counted,
    edit_words,
    new_text,
    old_text,
    opening,
    shorten,
    shorten_start,
    surroundings,
)
from . import findings
from .edit_findings import edit_findings
from .findings import Finding, page_of, page_ranges
from .folds import Folding
from .passage_findings import passage_findings
from .table_findings import table_findings

MOST_KEY_CHANGES = 100
# Each finding of a topic costs the next this much, so that no topic fills the first screen.
CROWDING = 2.5
# So few findings in so many passages are what the new version was issued for.
MOST_LONE_EDITS = 3
FEWEST_PASSAGES_AROUND = 20
# Within this many pages of recognition noise, a finding keeps this share of its weight.
NOISE_REACH = 2
DOUBT = 0.25


def key_changes(
    folding: Folding,
    table_changes: Sequence[TableChange],
    provisions: Sequence[ProvisionChange],
    definitions: Sequence[DefinitionChange],
    versions: tuple[Version, Version],
    work: Work,
) -> list[KeyChange]:
    changes, cuts = folding.changes, (versions[0].cut, versions[1].cut)
    noisy = [i for i, change in enumerate(changes) if _has_noise(change)]
    found = [*edit_findings(folding, work), *passage_findings(folding, provisions, cuts, work)]
    _name_definitions(found, definitions, changes)
    found += table_findings(table_changes)
    sure = _discount_doubtful(found, changes, noisy)
    if len(cuts[1].value_ids) >= FEWEST_PASSAGES_AROUND:
        _raise_lone_edits(sure, folding)
    ranked = [_quoted(finding, changes) for finding in _first(found)]
    return [*ranked, _noise(changes, noisy)] if noisy else ranked


def _has_noise(change: Change) -> bool:
    return change.category == "ocr" or any(edit.category == "ocr" for edit in change.edits)


def _discount_doubtful(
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
            finding.weight *= DOUBT
            finding.reason += ", unless misread"
    return sure


def _name_definitions(
    found: list[Finding], definitions: Sequence[DefinitionChange], changes: Sequence[Change]
) -> None:
    """A change's weightiest finding becomes its definition's, so that it is listed once."""
    own: dict[int, Finding] = {}
    for finding in sorted(found, key=lambda finding: finding.weight) if definitions else ():
        if len(finding.indexes) == 1:
            own[finding.indexes[0]] = finding
    for term, kind, ordinal, uses, _ in definitions:
        weight = findings.DEFINITION + min(3 * log2(1 + uses), 24)
        weight -= 0 if kind == "amended" else 24 if kind == "new" else 12
        reason = f"Definition of “{term}” {'added' if kind == 'new' else kind}"
        reason += f", {'still ' * (kind == 'dropped' and uses > 0)}used {counted(uses, 'time')}"
        change = changes[ordinal - 1]
        if ordinal - 1 in own:
            finding = own.pop(ordinal - 1)
            if finding.weight:
                finding.topic, finding.reason = "definition", reason
                finding.weight = max(finding.weight, weight)
        elif change.kind in ("added", "removed"):
            quote = old_text(change), new_text(change)
            found.append(Finding("definition", weight - 8, reason, [ordinal - 1], quote=quote))


def _raise_lone_edits(found: list[Finding], folding: Folding) -> None:
    """An errata's correction stands among the new numbers of its exhibits and of the filing."""
    real = [f for f in found if f.topic != "furniture" and folding.stamps.isdisjoint(f.indexes[:1])]
    telling = [finding for finding in real if finding.weight and not _renames(finding)]
    is_alone = len(real) <= MOST_LONE_EDITS
    for finding in real if is_alone else telling if len(telling) <= MOST_LONE_EDITS else ():
        finding.weight += findings.LONE_EDIT
        if finding.topic in ("wording", "recurring"):
            count, what = (len(real), "edit") if is_alone else (len(telling), "notable edit")
            finding.reason = f"One of only {count} {what}s" if count > 1 else f"The only {what}"


def _renames(finding: Finding) -> bool:
    """Whether it puts one label or code for another."""
    edit = finding.edit
    if not edit or finding.figure or finding.topic == "obligation":
        return False
    return edit.category == "reference" or (edit.inserted.isupper() and not edit.inserted.isalpha())


def _first(found: list[Finding]) -> list[Finding]:
    seen: Counter[str] = Counter()
    weighed = []
    for finding in sorted(found, key=lambda finding: (-finding.weight, finding.indexes[:1])):
        if finding.weight > findings.TRIVIAL and seen[finding.topic] < MOST_KEY_CHANGES:
            weighed.append((finding.weight - CROWDING * min(seen[finding.topic], 12), finding))
            seen[finding.topic] += 1
    return [finding for _, finding in nlargest(MOST_KEY_CHANGES, weighed, key=lambda pair: pair[0])]


def _quoted(finding: Finding, changes: Sequence[Change]) -> KeyChange:
    if event := finding.event:
        said = finding.topic, finding.reason, *(finding.quote or ("", ""))
        return KeyChange(
            *said, "", "", finding.occurrences, event.section, finding.page(changes), None, ()
        )
    change, edit, lead, trail = changes[finding.indexes[0]], finding.edit, "", ""
    page, line = page_of(change), change.after_line or change.before_line
    removed, inserted = map(opening, finding.quote or ("", ""))
    if edit:
        (removed, inserted), (lead, trail) = edit_words(change, edit), surroundings(change, edit)
        page, line = edit.after_page, edit.after_line
        figure = finding.figure
        is_half = figure and figure.column_label and not (removed and inserted)
        if figure and is_half and figure.old_text and figure.new_text:
            removed, inserted = figure.old_text, figure.new_text  # The cell also changed places.
        elif figure and figure.old_text and removed in figure.old_text:
            # The whole figure, where the edit is only a part of it.
            whole, text = figure.new_text or "", lead + inserted + trail
            at = text.find(whole, max(0, len(lead) - len(whole)), len(lead) + len(whole) + 1)
            if inserted and inserted in whole and at >= 0:
                removed, inserted = figure.old_text, whole
                lead, trail = text[:at], text[at + len(whole) :]
        place = figure or edit
        if labels := list(filter(None, (place.row_label, place.column_label))):
            lead, trail = ", ".join(shorten(label, CONTEXT) for label in labels) + ": ", ""
        else:
            lead, trail = shorten_start(lead, CONTEXT), shorten(trail, CONTEXT)
    ordinals = [index + 1 for index in dict.fromkeys(finding.indexes)]
    return KeyChange(
        *(finding.topic, finding.reason, shorten(removed), shorten(inserted), lead, trail),
        *(finding.occurrences, change.section, page, line, ordinals),
    )


def _noise(changes: Sequence[Change], noisy: list[int]) -> KeyChange:
    count = sum(sum(e.category == "ocr" for e in changes[i].edits) or 1 for i in noisy)
    pages = [page_of(changes[index]) for index in noisy]
    reason = f"{counted(count, 'difference')} of likely recognition noise on {page_ranges(pages)}"
    ordinals = [index + 1 for index in noisy]
    return KeyChange("ocr", reason, "", "", "", "", count, None, min(pages), None, ordinals)
