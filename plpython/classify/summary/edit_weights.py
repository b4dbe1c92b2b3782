"""How much one edit matters, and the reason in words."""

from __future__ import annotations

from collections.abc import Sequence
from math import log2

from ...grammar import duties
from ...grammar.opposites import are_opposites, bound_of
from ...grammar.vocabulary import MEASURING_WORDS, UNITS
from ...model.changes import Change, Edit, FigureChange
from ...text.raw import DIGITS, is_cjk, lazy, word_set
from ..quoting import both_sides, new_text
from . import findings
from .figure_weights import weigh_adjustments, weigh_figures
from .findings import Finding
from .folds import Words
from .rule_weights import LONGEST_REVERSAL, is_rewritten, weigh_rule
from .stakes import lead_of, qualifies_quantity

_SMALL_WORD, _LONG_WORD = 3, 12
_IN_A_RULE = 10

_REVISION = lazy(r"(?i)effective|issued|revis|original|cancel|supersed")
_ORDINAL = lazy(r"(?i)\b(?:revised|first|second|third|\w+th)\b")
_ADDRESS = lazy(r"[hw@/](?:(?<=h)ttps?\b|(?<=w)ww\.|(?<=\w@)\w|(?<=\w/)\w+/)")
_BASIS = lazy(r"(?:\s++per\s++|/)([^\W\d]++)")
_CONJUNCTIONS = {frozenset(p.split("/")) for p in ("and/or", "und/oder", "et/ou", "y/o", "和/或")}
_SIGNS = frozenset("<>≤≥=≠+-−±×÷/*")
_HALF_DAYS = {"a", "p"}, {"am", "pm"}
_MEASURES = MEASURING_WORDS.union(UNITS)
_SMALL_WORDS = word_set(
    "a an the of to in on at by for as is be are was has had it its he his her she who and or but"
    " der die das dem den des ein im in an auf zu zum zur von vom le la les un une de du au aux"
    " el los las lo al del en y e o u p"
)
_PARTICLES = frozenset("的了之其该該各于於与與及和、。，；：はがをへにのでともや")
_DESCRIBING = {"", "can", "could", "might", "will", "would"}


def edit_finding(
    index: int, change: Change, edit: Edit, words: Words, figures: Sequence[FigureChange]
) -> Finding:
    if edit.category == "furniture":
        is_counted = figures or not DIGITS.isdisjoint("".join(words)) or _ORDINAL().search(words[1])
        if is_counted and _REVISION().search(new_text(change)):
            reason = "Revision or effective date"
            return Finding("furniture", findings.SHEET_REVISION, reason, [index], edit)
        return Finding("furniture", findings.RUNNING_LINE, "Running head or foot", [index], edit)
    lead = lead_of(change, edit)
    is_weighty = figures or edit.category in ("figure", "obligation")
    if is_weighty and (finding := _figure_or_rule(index, change, edit, words, figures, lead)):
        return finding
    if edit.category == "reference":
        return Finding("reference", findings.REFERENCE, "Refers to something else", [index], edit)
    weight, reason = _weigh_words(change, edit, words, lead)
    return Finding("wording", weight, reason, [index], edit)


def _figure_or_rule(
    index: int, change: Change, edit: Edit, words: Words, figures: Sequence[FigureChange], lead: str
) -> Finding | None:
    size = max(map(_size, words))
    are_bounds = all(bound_of(side.lower()) for side in words)  # "not exceed" and "be at most"
    may_bind = edit.category in ("figure", "obligation") and not are_bounds
    rule = weigh_rule(change, edit, words, size, lead) if may_bind else None
    if figures:
        weight, reason, figure = weigh_figures(figures, lead, is_rewritten(change, size))
        weight, reason = weigh_adjustments(figures, words[1]) or (weight, reason)
        reason = _other_basis(change, edit, figure) or reason
        # A bare number that goes with words, as a clause's label does, says less than they do.
        is_aside = figure.kind == "number" and weight < findings.ORDER and _has_words(words, figure)
        if weight >= rule[0] if rule else not is_aside:
            return Finding("figure", weight, reason, [index], edit, figure)
    return Finding("obligation", *rule, [index], edit) if rule else None


def _other_basis(change: Change, edit: Edit, figure: FigureChange) -> str | None:
    """From "$5 per MWh" to "$0.006 per kWh", the amounts alone say nothing of the direction."""
    rates, amounts = [], (figure.old_text, figure.new_text)
    for (text, start, _), amount in zip(both_sides(change, edit), amounts, strict=True):
        at = text.find(amount, max(0, start - len(amount))) if amount else -1
        if at < 0 or not (basis := _BASIS().match(text, at + len(amount or ""))):
            return None
        rates.append((basis[1].lower(), f"{amount} per {basis[1]}"))
    (was, old), (now, new) = rates
    return None if was == now else f"{old} became {new}"


def _has_words(words: Words, figure: FigureChange) -> bool:
    stated = f"{figure.old_text} {figure.new_text}"
    return any(
        len(word) > _SMALL_WORD and word.isalpha() and word not in stated
        for word in " ".join(words).split()
    )


def _is_sign(old: str, new: str, lead: str) -> bool:
    """Such as "≥", or the half of the day that a time is in."""
    is_time = (
        lead.rstrip()[-1:] in DIGITS and {old.replace(".", ""), new.replace(".", "")} in _HALF_DAYS
    )
    return is_time or (_SIGNS.issuperset(old + new) and (bool(old and new) or lead[-1:].isupper()))


def _is_slight(old: str, new: str) -> bool:
    """Of short words. "gas" for "oil" is not, nor is any Chinese or Japanese word."""
    if any(map(is_cjk, old + new)):
        return _PARTICLES.issuperset(old + new)
    are_names = old.isalpha() and new.isalpha() and _SMALL_WORDS.isdisjoint((old, new))
    return DIGITS.isdisjoint(old + new) and not are_names


def _size(text: str) -> int:
    """In letters, of which a Chinese or Japanese character is worth three."""
    return len(text) if text.isascii() else len(text) + 2 * sum(map(is_cjk, text))


def _weigh_words(change: Change, edit: Edit, words: Words, lead: str) -> tuple[float, str]:
    old, new = words[0].lower(), words[1].lower()
    size = max(len(old), len(new))
    reason = "Reworded" if old and new else "Words added" if new else "Words removed"
    pair = frozenset((old, new))
    if "(" in old + new and edit.after_start == change.after_start:
        from ..renumbering import relabelled  # Late, because it loads the grammar of references.

        if relabelled(change, edit):
            return findings.QUALIFIER, "Item changed its level"
    if pair in _CONJUNCTIONS:
        return findings.QUALIFIER, f"“{old}” became “{new}”"
    if are_opposites(old, new):
        return findings.OPPOSITE, "Sense reversed"
    if size <= len("p.m.") and edit.category == "wording" and _is_sign(old, new, lead):
        return findings.QUALIFIER, "Sign or time of day changed"
    if len(pair) == 2 and pair <= _MEASURES:
        return findings.QUALIFIER, "Unit, share or frequency changed"
    is_slight = size <= _SMALL_WORD and _is_slight(old, new) and not edit.column_label
    if is_slight or edit.category == "punctuation" or old == new or pair <= _DESCRIBING:
        return findings.TRIVIAL, reason
    if " " not in old + new and _ADDRESS().search(f"{lead.rpartition(' ')[2]}{old} {new}"):
        return findings.TRIVIAL, reason
    if size <= LONGEST_REVERSAL and old and new and qualifies_quantity(change, edit):
        return findings.QUALIFIER, "Reworded beside an amount or a period"
    weight = findings.WORDING + min(log2(1 + size), 10)
    if size > _LONG_WORD and duties.states_rule(lead):
        return weight + _IN_A_RULE, f"{reason} in a rule"
    return weight, reason
