"""Ranks a pair's findings by consequence, and quotes the first of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from heapq import nlargest
from itertools import chain, islice
from math import log2
from operator import attrgetter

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
from .doubts import noise_line, noisy_changes, part_doubtful
from .duplicates import own_events, with_moves_joined, with_retitlings
from .edit_findings import edit_findings
from .findings import Finding, page_of
from .folds import Folding
from .passage_findings import passage_findings, retitlings
from .table_findings import table_findings

MOST_KEY_CHANGES = 100
# Each finding of a topic costs the next this much, so that no topic fills the first screen.
CROWDING = 2.5
# So does each finding in a section, and far more each one in a passage or a table.
IN_A_SECTION, IN_A_PASSAGE = 3, 10
# So few findings in so many passages are what the new version was issued for.
MOST_LONE_EDITS = 3
FEWEST_PASSAGES_AROUND = 20


def key_changes(
    folding: Folding,
    table_changes: Sequence[TableChange],
    provisions: Sequence[ProvisionChange],
    definitions: Sequence[DefinitionChange],
    versions: tuple[Version, Version],
    work: Work,
) -> list[KeyChange]:
    changes, cuts = folding.changes, (versions[0].cut, versions[1].cut)
    noisy = noisy_changes(changes)
    found = [*edit_findings(folding, work), *passage_findings(folding, provisions, cuts, work)]
    found = with_moves_joined(found, work)
    found = with_retitlings(found, list(retitlings(folding, provisions)), changes, versions, work)
    _name_definitions(found, definitions, changes)
    found += table_findings(own_events(table_changes, found, changes), changes, work)
    sure, doubtful = part_doubtful(found, changes, noisy)
    if len(cuts[1].value_ids) >= FEWEST_PASSAGES_AROUND:
        _raise_lone_edits(sure, folding, are_all=len(sure) == len(found))
    ranked = [_quoted(finding, changes) for finding in _first(sure + doubtful, changes)]
    return [*ranked, noise_line(changes, noisy)] if noisy else ranked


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
        elif change.kind in ("added", "removed") and uses > (kind == "new"):
            quote = old_text(change), new_text(change)
            found.append(Finding("definition", weight - 8, reason, [ordinal - 1], quote=quote))


def _raise_lone_edits(found: list[Finding], folding: Folding, are_all: bool) -> None:
    """An errata's correction stands among the new numbers of its exhibits and of the filing."""
    edits = (
        f for f in found if f.topic != "furniture" and folding.stamps.isdisjoint(f.indexes[:1])
    )
    real = list(islice(edits, MOST_LONE_EDITS + 1))
    notable = (f for f in chain(real, edits) if f.weight and f.topic != "move" and not _renames(f))
    telling = list(islice(notable, MOST_LONE_EDITS + 1))
    is_alone = are_all and len(real) <= MOST_LONE_EDITS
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


def _first(found: list[Finding], changes: Sequence[Change]) -> list[Finding]:
    topics, sections, passages = Counter[str](), Counter[str | None](), Counter[object]()
    weighed = []
    in_order = sorted(found, key=lambda finding: finding.indexes[0] if finding.indexes else -1)
    for finding in sorted(in_order, key=attrgetter("weight"), reverse=True):
        if finding.weight > findings.TRIVIAL and topics[finding.topic] < MOST_KEY_CHANGES:
            section = (finding.event or changes[finding.indexes[0]]).section
            passage = finding.table or finding.event or finding.indexes[0]
            cost = CROWDING * min(topics[finding.topic], 12)
            cost += IN_A_SECTION * min(sections[section], 4) + IN_A_PASSAGE * passages[passage]
            topics[finding.topic] += 1
            sections[section] += section is not None
            passages[passage] += 1
            weighed.append((finding.weight - cost, finding))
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
