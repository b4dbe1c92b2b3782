"""Findings among passages that came, went or moved whole. A run of them is one finding."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import log2

from ...grammar.duties import states_rule
from ...grammar.labels import head_of
from ...model.changes import Change
from ...model.summary import ProvisionChange
from ...model.versions import Cut
from ...work import Work
from ..quoting import LONGEST_QUOTE, counted, new_text, old_text
from . import findings
from .figure_weights import money_weight
from .findings import Finding, page_of, page_ranges
from .folds import Folding

# This many unchanged passages, such as a repeated caption, do not end a run.
MOST_INTERRUPTING = 1
FEWEST_PAGES = 3
_WHOLE = {"new": "added", "dropped": "removed"}
_RETITLINGS = {"retitled": "Retitled", "dropped": "Repealed", "new": "Reserved number used"}
_SENTENCE = 100  # characters
_LARGEST_SIZE = 6  # Beyond about 2 ** 6 sentences, more text adds no weight.


def passage_findings(
    folding: Folding, provisions: Sequence[ProvisionChange], cuts: tuple[Cut, Cut], work: Work
) -> Iterator[Finding]:
    headed = {
        index: provision
        for provision in provisions
        if provision.kind in _WHOLE
        for index in _first_of_kind(folding, provision.change_ordinals, _WHOLE[provision.kind])
    }
    removals, additions = (
        [
            _run_finding(
                folding.changes, run, {index: headed[index] for index in run if index in headed}
            )
            for run in _runs(folding, kind, cut, work)
        ]
        for kind, cut in zip(("removed", "added"), cuts, strict=True)
    )
    replaced = {finding.indexes[-1] + 1: finding for finding in removals}
    for addition in additions:
        if (first := min(addition.indexes)) in replaced:
            _merge(replaced.pop(first), addition)
    yield from (*replaced.values(), *additions)
    for index, change in folding.substantial():
        if change.kind == "moved":
            if any(figure.row_label for figure in change.figures):
                continue  # The row's figures are findings, and a re-sort is an event.
            quote = "", new_text(change)
            yield Finding("move", findings.ORDER - 10, "Moved", [index], quote=quote)
        elif change.category == "furniture" and change.kind != "modified":
            quote = old_text(change), new_text(change)
            reason = f"Running head or foot {change.kind}"
            yield Finding("furniture", findings.RUNNING_LINE, reason, [index], quote=quote)
    for provision in provisions:
        # A repeal by whole passages is a run already.
        is_edited = folding.changes[provision.change_ordinals[0] - 1].edits
        is_retitled = provision.kind in _RETITLINGS and (is_edited or provision.kind == "retitled")
        if is_retitled and provision.title and provision.before_title:
            reason = _RETITLINGS[provision.kind]
            titles = provision.before_title, provision.title
            indexes = [provision.change_ordinals[0] - 1]
            yield Finding("provision", findings.RETITLING, reason, indexes, quote=titles)


def _first_of_kind(folding: Folding, ordinals: Sequence[int], kind: str) -> list[int]:
    return [ordinal - 1 for ordinal in ordinals if folding.changes[ordinal - 1].kind == kind][:1]


def _merge(removal: Finding, addition: Finding) -> None:
    """Text that takes other text's place is one finding."""
    assert removal.quote and addition.quote
    addition.quote = removal.quote[0], addition.quote[1]
    addition.reason += f", in place of {counted(len(set(removal.indexes)), 'passage')}"
    addition.weight = max(addition.weight, removal.weight)
    addition.indexes += removal.indexes


def _runs(folding: Folding, kind: str, cut: Cut, work: Work) -> Iterator[list[int]]:
    run: list[int] = []
    reach = 0  # The index of the passage after the run.
    for index, change in enumerate(work.each(folding.changes, 2)):
        if change.kind != kind or change.category == "furniture":
            continue
        end = change.after_end if kind == "added" else change.before_end
        following = bisect_left(cut.starts, end or 0)
        if run and not 0 <= following - reach <= 1 + MOST_INTERRUPTING:
            yield run
            run = []
        reach = following
        if not folding.folds[index] and change.category != "punctuation":
            run.append(index)
    if run:
        yield run


def _run_finding(
    changes: Sequence[Change], run: list[int], provisions: dict[int, ProvisionChange]
) -> Finding:
    members = [changes[index] for index in run]
    kind, texts = members[0].kind, [new_text(c) or old_text(c) for c in members]
    size = min(log2(1 + sum(map(len, texts)) / _SENTENCE), _LARGEST_SIZE)
    amounts = [f.new_value or f.old_value for c in members for f in c.figures if f.kind == "amount"]
    has_rule = any(
        change.category == "obligation" or (change.category == "figure" and states_rule(text))
        for change, text in zip(members, texts, strict=True)
    )
    first, last = page_of(members[0]), page_of(members[-1])
    topic, weight = "passage", findings.WORDING + 3 * size
    what = counted(len(run), "passage") if len(run) > 1 else "Passage"
    if last - first + 1 >= FEWEST_PAGES:
        topic, weight = "pages", findings.PROVISION + 2 * size
        what = counted(last - first + 1, "page")
    elif has_rule:
        topic, weight = "obligation", findings.RULE + 2 * size
    elif any(change.category == "figure" for change in members):
        topic, weight = "figure", findings.QUANTITY - 10 + 2 * size
    if amounts:
        weight = max(weight, findings.MONEY - 8 + max(map(money_weight, amounts)))
        topic = "figure" if topic == "obligation" else topic
    if provisions:
        depth = min(provision.depth for provision in provisions.values())
        count = sum(provision.depth == depth for provision in provisions.values())
        named = counted(count, "provision") if count > 1 else "Provision"
        what = named if topic != "pages" or 2 * count > last - first else what
        topic, weight = "provision", max(weight, findings.PROVISION - 8 + 2 * size) + 6 * has_rule
        # A numbered section is the law itself, where another heading may be over commentary.
        opener = provisions[min(provisions)]
        head = head_of(opener.title or opener.before_title or "")
        weight += 6 * bool(head and head.kind)
    reason = f"{what} {kind}"
    if last - first + 1 >= FEWEST_PAGES:
        reason += f" ({page_ranges(list(range(first, last + 1)))})"
    if held := " and ".join(["a rule"] * has_rule + ["an amount"] * bool(amounts)):
        reason += f", stating {held}"
    # It is quoted from its first heading, and cited there.
    lead = run.index(min(provisions)) if provisions else 0
    words = " ".join(text[: 2 * LONGEST_QUOTE] for text in texts[lead : lead + 4])
    run = [run[lead], *run] if lead else run
    return Finding(
        topic, weight, reason, run, quote=("", words) if kind == "added" else (words, "")
    )
