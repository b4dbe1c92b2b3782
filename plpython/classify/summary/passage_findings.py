"""Findings among passages that came, went or moved whole. A run of them is one finding."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, filterfalse

from ...grammar.labels import caption, head_of, is_void, split_title
from ...model.changes import Change
from ...model.outline import Outline
from ...model.summary import ProvisionChange
from ...model.versions import Cut
from ...structure.headings.recognition import is_only_title
from ...work import Work
from ..quoting import counted, new_text, old_text
from . import findings
from .findings import Finding
from .folds import Folding
from .runs import parted, run_finding, runs_of

# A provision takes the place only of so few passages, such as "[Reserved]". More are other text.
MOST_REPLACED = 2
FEWEST_ALIKE = 3  # headings
_WHOLE = {"new": "added", "dropped": "removed"}
_RETITLINGS = {"retitled": "Retitled", "dropped": "Repealed", "new": "Reserved number used"}


def passage_findings(
    folding: Folding, provisions: Sequence[ProvisionChange], cuts: tuple[Cut, Cut], work: Work
) -> Iterator[Finding]:
    headed = {
        index: provision
        for provision in provisions
        if provision.kind in _WHOLE
        for index in _first_of_kind(folding, provision.change_ordinals, _WHOLE[provision.kind])
    }
    titles = {index for provision in provisions for index in _title_changes(folding, provision)}
    removals, additions = (
        [
            run_finding(folding.changes, part, headed)
            for run in runs_of(folding, kind, cut, titles, work)
            for part in parted(folding.changes, run, headed)
        ]
        for kind, cut in zip(("removed", "added"), cuts, strict=True)
    )
    for runs, cut in zip((removals, additions), cuts, strict=True):
        _lower_commentary(runs, headed, cut.outline, folding.changes)
    replaced = {
        next(filterfalse(titles.__contains__, count(finding.indexes[-1] + 1))): finding
        for finding in removals
    }
    for addition in additions:
        removal = replaced.get(first := min(addition.indexes))
        if removal and _replaces(addition, removal):
            yield _merged(replaced.pop(first), addition)
        else:
            yield addition
    yield from replaced.values()
    for index, change in folding.substantial:
        if change.kind == "moved":
            if any(figure.row_label for figure in change.figures):
                continue  # The row's figures are findings, and a re-sort is an event.
            yield Finding("move", findings.MOVE, "Moved", [index], quote=("", new_text(change)))
        elif change.category == "furniture" and change.kind != "modified":
            quote = old_text(change), new_text(change)
            reason = f"Running head or foot {change.kind}"
            yield Finding("furniture", findings.RUNNING_LINE, reason, [index], quote=quote)


def retitlings(folding: Folding, provisions: Sequence[ProvisionChange]) -> Iterator[Finding]:
    for provision in provisions:
        index = provision.change_ordinals[0] - 1
        # A repeal by whole passages is a run already.
        is_edited = provision.kind == "retitled" or folding.changes[index].edits
        if (
            provision.kind in _RETITLINGS
            and is_edited
            and provision.title
            and provision.before_title
        ):
            reason, titles = _RETITLINGS[provision.kind], (provision.before_title, provision.title)
            indexes = _title_changes(folding, provision) or [index]
            yield Finding("provision", findings.RETITLING, reason, indexes, quote=titles)


def _title_changes(folding: Folding, provision: ProvisionChange) -> list[int]:
    """A retitled provision's new heading and its old one, where these came and went whole."""
    if provision.kind != "retitled":
        return []
    return [
        index
        for kind, title in (("added", provision.title), ("removed", provision.before_title))
        for index in _first_of_kind(folding, provision.change_ordinals, kind)
        if title and _is_title(folding.changes[index], title)
    ]


def _is_title(change: Change, title: str) -> bool:
    """What a title leaves out must hold no figure and no rule."""
    is_told = change.category == "wording" or not title.endswith("…")
    return is_told and is_only_title(new_text(change) or old_text(change), title)


def _lower_commentary(
    runs: Sequence[Finding],
    headed: Mapping[int, ProvisionChange],
    outline: Outline,
    changes: Sequence[Change],
) -> None:
    """Text under an earlier provision's number and caption discusses or repeats that one. So does
    text under a heading that many provisions have, such as "Amendments" or "Notes"."""
    counts, seen = Counter(outline.titles if runs else ()), set()
    for finding in runs:
        provision = headed.get(finding.indexes[0]) if finding.topic == "provision" else None
        title = (provision and (provision.title or provision.before_title)) or ""
        if head := head_of(title):
            if (head.names, caption(title)) in seen:
                finding.weight = min(finding.weight, findings.RULE)
            elif caption(title):
                seen.add((head.names, caption(title)))
        elif counts[title] >= FEWEST_ALIKE:
            figures = (figure for index in finding.indexes for figure in changes[index].figures)
            if not any(figure.kind == "amount" for figure in figures):
                finding.weight = findings.ORDER


def _first_of_kind(folding: Folding, ordinals: Sequence[int], kind: str) -> list[int]:
    return [ordinal - 1 for ordinal in ordinals if folding.changes[ordinal - 1].kind == kind][:1]


def _replaces(addition: Finding, removal: Finding) -> bool:
    fewer = min(len(set(finding.indexes)) for finding in (addition, removal))
    return fewer <= MOST_REPLACED or "provision" not in (addition.topic, removal.topic)


def _merged(removal: Finding, addition: Finding) -> Finding:
    """Text that takes other text's place is one finding, named after its weightier side."""
    assert removal.quote and addition.quote
    is_bare = len(addition.indexes) == 1 and addition.topic != "figure"
    is_vacated = is_bare and is_void(split_title(addition.quote[1])[1])
    if addition.weight >= removal.weight and not is_vacated:
        main, other, relation = addition, removal, "in place of"
    else:
        main, other, relation = removal, addition, "replaced by"
    main.quote = removal.quote[0], addition.quote[1]
    passages = counted(len(set(other.indexes)), "passage")
    main.reason += ", leaving only a number" if is_vacated else f", {relation} {passages}"
    main.indexes += other.indexes
    return main
