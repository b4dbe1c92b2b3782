"""How much a changed figure matters, and the reason in words."""

from __future__ import annotations

from collections.abc import Sequence
from math import log10
from typing import TYPE_CHECKING

from ...grammar.duties import states_rule
from ...model.changes import FigureChange
from ...text.raw import lazy
from ..quoting import counted
from . import findings
from .stakes import sets_deadline

if TYPE_CHECKING:
    from decimal import Decimal

_NUMBERS_A_DOCUMENT = lazy(
    r"(?i)(?:(?:\b(?:pages?|pp?|nos?|number|version|rev|lines?)\b|#)\W*|\w[-/])$"
)
_ADJUSTS = lazy(r"\b(increased|reduced|decreased) by\b")
_REDUCES = lazy(r"\b(?:reduced|decreased) by\s+\S*$")
_NOUNS = {"amount": "Amount", "percentage": "Percentage", "duration": "Period", "date": "Date"}
_YEAR = 365.25  # days
_SIGNS = {"$": "$", "¥": "¥", "EUR": "€", "GBP": "£"}


def weigh_figures(
    figures: Sequence[FigureChange], lead: str, is_rewritten: bool
) -> tuple[float, str, FigureChange]:
    """By the weightiest figure of an edit. `lead` is the text before the edit."""
    weights = [_weigh(figure, lead) for figure in figures]
    weight, reason = max(weights)
    figure = figures[weights.index((weight, reason))]
    if figure.old_text and figure.new_text:
        # In a rewritten sentence, the new figure need not be the old one's successor.
        return weight - 16 * is_rewritten, reason, figure
    text = figure.new_text or figure.old_text
    alike = sum(
        f.kind == figure.kind and bool(f.new_text) == bool(figure.new_text) for f in figures
    )
    if alike > 1 and figure.kind == "amount":
        reason = f"{alike} amounts {'added' if figure.new_text else 'removed'}, the largest {text}"
    return weight, reason, figure


def weigh_adjustments(figures: Sequence[FigureChange], inserted: str) -> tuple[float, str] | None:
    """By their sum, if all that an edit states is "increased by" or "reduced by" some amounts."""
    ways = _ADJUSTS().findall(inserted)
    values = [f.new_value for f in figures if f.kind == "amount" and f.new_value and not f.old_text]
    if not len(ways) == len(values) == len(figures) or len({f.unit for f in figures}) > 1:
        return None
    signed = [v if way == "increased" else -v for way, v in zip(ways, values, strict=True)]
    net = sum(signed[1:], signed[0])
    if not net:
        return findings.MONEY - 8, f"{len(values)} adjustments that cancel out"
    reason = f"Amount {_movement(figures[0], net)}"
    reason += f", in {len(values)} adjustments" * (len(values) > 1)
    return findings.MONEY + money_weight(net), reason


def _weigh(figure: FigureChange, lead: str) -> tuple[float, str]:
    noun, is_replaced = _NOUNS.get(figure.kind, "Number"), figure.old_text and figure.new_text
    share = min(abs(share_of(figure) or 0), 1)
    if figure.kind == "amount":
        size = figure.difference if is_replaced else figure.new_value or figure.old_value
        weight = findings.MONEY + money_weight(size) + 10 * share**0.5
        noun = "Reduction" if _REDUCES().search(lead) else noun
    elif figure.kind == "date":
        is_deadline = sets_deadline(lead)
        weight = findings.RULE if states_rule(lead) else findings.DATE
        weight = findings.DEADLINE if is_deadline else weight
        noun = "Deadline or effective date" if is_deadline else noun
    elif figure.kind == "number":
        is_named = any(map(str.isalpha, figure.row_label or ""))
        is_quantity = figure.unit or is_named or "," in (figure.new_text or "")
        if not is_quantity and _NUMBERS_A_DOCUMENT().search(lead):
            return findings.TRIVIAL, "Number changed"
        if not is_quantity and is_replaced:  # It is as often a name or a year as a quantity.
            return findings.WORDING + 10 * share - 8 * (not figure.difference), "Number changed"
        weight = (findings.QUANTITY if is_quantity else findings.WORDING) + 10 * share
    else:
        weight = (
            findings.PERIOD if figure.kind == "duration" else findings.PERCENTAGE
        ) + 10 * share
    if not is_replaced:
        reason = f"{noun} added: {figure.new_text}" if figure.new_text else None
        return weight - (4 if figure.kind == "amount" else 24), (
            reason or f"{noun} removed: {figure.old_text}"
        )
    if figure.difference is None and figure.kind != "date":  # The units or the kinds differ.
        return weight, f"{figure.old_text} became {figure.new_text}"
    if not figure.difference:
        return weight - 8, f"{noun} changed"
    return weight, f"{noun} {_movement(figure, figure.difference)}"


def money_weight(amount: Decimal | None) -> float:
    """From 0, to 25 for ten billion."""
    return min(2.5 * log10(1 + abs(float(amount or 0))), 25)


def share_of(figure: FigureChange) -> float | None:
    if figure.difference is None or not figure.old_value:
        return None
    return float(figure.difference) / abs(float(figure.old_value))


def _movement(figure: FigureChange, difference: Decimal) -> str:
    size, unit, is_up = f"{difference.copy_abs():,f}", figure.unit or "", difference > 0
    if figure.kind == "date":
        return f"moved {_interval(abs(int(difference)))} {'later' if is_up else 'earlier'}"
    unit = "points" if unit == "%" else unit
    unit = unit.removesuffix("s") if size == "1" else unit
    amount = _SIGNS[unit] + size if unit in _SIGNS else f"{size} {unit}".rstrip()
    if figure.kind == "duration":
        return f"{'lengthened' if is_up else 'shortened'} by {amount}"
    share = None if figure.kind == "percentage" else share_of(figure)
    return f"{'rose' if is_up else 'fell'} by {amount}" + (
        f" ({percent(abs(share))})" if share else ""
    )


def _interval(days: int) -> str:
    years = round(days / _YEAR)
    if years and abs(days - years * _YEAR) < 1:
        return counted(years, "year")
    return f"about {years} years" if days > 2 * _YEAR else counted(days, "day")


def percent(share: float) -> str:
    return f"{share:,.1%}" if share >= 0.001 else "under 0.1%"
