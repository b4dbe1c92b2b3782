"""Runs of passages that came or went whole, and what each weighs."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container, Iterator, Mapping, Sequence
from math import log2

from ...grammar.duties import states_rule
from ...grammar.labels import head_of, split_title
from ...model.changes import Change
from ...model.summary import ProvisionChange
from ...model.versions import Cut
from ...work import Work
from ..quoting import LONGEST_QUOTE, counted, new_text, old_text
from . import findings
from .figure_weights import money_weight
from .findings import Finding, page_of, page_ranges
from .folds import Folding

# This many passages that both versions have, such as a repeated caption, do not end a run...
MOST_INTERRUPTING = 1
# ...unless one is an amended paragraph of this many characters...
PARAGRAPH = 200
# ...or opens another section before the run has this many passages.
LONG_RUN = 6
FEWEST_PAGES = 3
QUOTED_OF_A_PASSAGE = 2 * LONGEST_QUOTE  # characters, with their padding
_SENTENCE = 100  # characters
_GONE = 3  # What a text now says comes before what it no longer says.
_LARGEST_SIZE = 6  # Beyond about 2 ** 6 sentences, more text adds no weight.


def runs_of(
    folding: Folding, kind: str, cut: Cut, told: Container[int], work: Work
) -> Iterator[list[int]]:
    """The indexes of their changes, except those that are `told` in another way."""
    changes = folding.changes
    run: list[int] = []
    reach = 0  # The index of the passage after the run.
    for index, change in enumerate(work.each(changes, 2)):
        if run and change.kind == "modified" and len(new_text(change)) >= PARAGRAPH:
            yield run
            run = []
        if change.kind != kind or change.category == "furniture":
            continue
        end = change.after_end if kind == "added" else change.before_end
        following = bisect_left(cut.starts, end or 0)
        is_new_topic = 0 < len(run) < LONG_RUN and change.section != changes[run[-1]].section
        if run and not 0 <= following - reach <= 1 + MOST_INTERRUPTING * (not is_new_topic):
            yield run
            run = []
        reach = following
        if not folding.folds[index] and change.category != "punctuation" and index not in told:
            run.append(index)
    if run:
        yield run


def parted(
    changes: Sequence[Change], run: list[int], headed: Mapping[int, ProvisionChange]
) -> list[list[int]]:
    """Paragraphs before a run's first provision amend the one before it, and are a run apart."""
    first = next((place for place, index in enumerate(run) if index in headed), 0) if headed else 0
    size = sum(len(new_text(changes[i]) or old_text(changes[i])) for i in run[:first])
    return [run[:first], run[first:]] if size >= 2 * PARAGRAPH else [run]


def run_finding(
    changes: Sequence[Change], run: list[int], headed: Mapping[int, ProvisionChange]
) -> Finding:
    """`headed` has the provisions that came or went, by their first changes."""
    members = [changes[index] for index in run]
    kind, texts = members[0].kind, [new_text(c) or old_text(c) for c in members]
    size = min(log2(1 + sum(map(len, texts)) / _SENTENCE), _LARGEST_SIZE)
    amounts = [f.new_value or f.old_value for c in members for f in c.figures if f.kind == "amount"]
    rules = (
        place
        for place, change in enumerate(members)
        if change.category == "obligation"
        or (change.category == "figure" and states_rule(texts[place]))
    )
    first_rule = next(rules, None)
    has_rule = first_rule is not None
    first, last = page_of(members[0]), page_of(members[-1])
    topic, weight = "passage", findings.WORDING + 7 * size**0.5
    what = counted(len(run), "passage") if len(run) > 1 else "Passage"
    if last - first + 1 >= FEWEST_PAGES:
        topic, weight = "pages", findings.PROVISION + 2 * size
        what = counted(last - first + 1, "page")
    elif has_rule:
        topic, weight = "obligation", findings.RULE - 3 + 3 * size
    elif any(change.category == "figure" for change in members):
        topic, weight = "figure", findings.QUANTITY - 10 + 2 * size
    elif (head := head_of(texts[0])) and not texts[0][head.end : head.end + 1].isdigit():
        # An item is a part of the rule that its list belongs to.
        weight = findings.QUALIFIER + 3 * size
    if amounts:
        weight = max(weight, findings.MONEY - 8 + max(map(money_weight, amounts)))
        topic = "figure" if topic == "obligation" else topic
    titles = _titles(run, texts[-1], headed)
    if titles:
        named = counted(len(titles), "provision") if len(titles) > 1 else "Provision"
        what = named if topic != "pages" or 2 * len(titles) > last - first else what
        topic, weight = "provision", max(weight, findings.PROVISION - 8 + 2 * size) + 3 * has_rule
        # A numbered section is the law itself, where another heading may be over commentary.
        weight += 6 * any(map(_kind_of, titles.values()))
    elif len(run) == 1 and run[0] in headed:
        what, weight = "Heading", findings.WORDING
    weight -= _GONE * (kind == "removed")
    reason = f"{what} {kind}"
    if last - first + 1 >= FEWEST_PAGES:
        reason += f" ({page_ranges(list(range(first, last + 1)))})"
    if held := " and ".join(["a rule"] * has_rule + ["an amount"] * bool(amounts)):
        reason += f", stating {held}"
    # It is quoted from its first heading or else its first rule, and cited there.
    is_titled = topic == "pages" or _kind_of(texts[0])
    lead = run.index(min(titles)) if titles else 0 if is_titled else first_rule or 0
    if len(titles) > 1 and all(split_title(title)[1] for title in titles.values()):
        words = "; ".join(title.rstrip(".") for title in titles.values())
    else:
        words = " ".join(text[:QUOTED_OF_A_PASSAGE] for text in texts[lead : lead + 4])
    quote = ("", words) if kind == "added" else (words, "")
    return Finding(topic, weight, reason, [run[lead], *run] if lead else run, quote=quote)


def _titles(
    run: list[int], last_text: str, headed: Mapping[int, ProvisionChange]
) -> dict[int, str]:
    """Of a run's main provisions, by their first changes. Numbered sections go before others."""
    titles = {i: headed[i].title or headed[i].before_title or "" for i in run if i in headed}
    if run[-1] in titles and len(last_text.strip("#* .")) <= len(titles[run[-1]]):
        del titles[run[-1]]  # A new heading over old text is no new provision.
    sections = {i: title for i, title in titles.items() if _kind_of(title) == "section"}
    titles = sections or titles
    depth = min((headed[index].depth for index in titles), default=0)
    return {index: title for index, title in titles.items() if headed[index].depth == depth}


def _kind_of(title: str) -> str | None:
    head = head_of(title)
    return head.kind if head else None
