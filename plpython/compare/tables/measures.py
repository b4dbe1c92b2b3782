"""The scale and unit that a caption, a column's label and a row's label give to a bare value."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from ...grammar.numerals import EXACT
from ...grammar.vocabulary import SCALES, UNITS
from ...model.changes import FigureChange
from ...structure.tables.scales import stated_scale
from ...text.raw import lazy

_Attributes = Mapping[str, Any]  # of a table

_SIGN = r"[$€£¥¢%]"
_RATE = lazy(rf"(?<![\w/])({_SIGN}|p|c|ct|cents|USD|EUR|GBP)(?: ?/ ?| per )([A-Za-z][\w/]*+)")
_UNIT = lazy(
    rf"[(\[](?:in )?([^()\[\]]{{1,20}})[)\]]|(?<!\S)({_SIGN}|[A-Z]{{3}}|[kMG][WV]\w?)(?!\S)"
)
_SHARES = lazy(
    r"(?i)^shares\b|number of shares|shares (?:outstanding|used)|average\b.{0,30}\bshares|dilutive"
)
_PER_SHARE = lazy(r"(?i)\bper[ -]\w|\bprice\b")
_NOT_MONEY = lazy(r"(?i)\b(?:ratio|percent(?:age)?|in years|number of|employees|headcount)\b")
_OWN_SCALE = lazy(r"(?i)\d ?(?:[a-z]{1,2}\b|(\w{3,}))")


class Measure(NamedTuple):
    scale: int | None = None
    kind: str | None = None
    unit: str | None = None

    def within(self, outer: Measure) -> Measure:
        if self is NO_MEASURE:
            return outer
        scale = self.scale or outer.scale
        return self._replace(scale=scale) if self.kind else outer._replace(scale=scale)


NO_MEASURE = Measure()


def column_measures(
    table: _Attributes, labels: Sequence[str | None], names: Sequence[int]
) -> list[Measure]:
    """The header's first cell speaks for the whole table, as in "$ million | 2030 | 2031"."""
    stated = {**table, **stated_scale(labels[0] or "")}
    currency = stated.get("currency")
    caption = Measure(stated.get("scale"), currency and "amount", currency)
    return [
        label_measure(label, table).within(NO_MEASURE if column in names else caption)
        for column, label in enumerate(labels)
    ]


def label_measure(label: str | None, table: _Attributes) -> Measure:
    if not label:
        return NO_MEASURE
    stated = stated_scale(label)
    if "scale" in stated or "share_scale" in stated:
        currency = stated.get("currency")
        return Measure(
            stated.get("scale") or stated["share_scale"], currency and "amount", currency
        )
    if rate := _RATE().search(label):
        return Measure(1, "percentage" if rate[1] == "%" else "amount", f"{rate[1]}/{rate[2]}")
    for found in _UNIT().finditer(label):
        if named := UNITS.get((found[1] or found[2]).lower()):
            return Measure(None if named[0] == "amount" else 1, *named)
    if "share_scale" in table and _SHARES().search(label):
        return Measure(table["share_scale"], "number", "shares")
    if "scale" in table and _NOT_MONEY().search(label):
        return Measure(1, "number")
    return Measure(1) if "scale" in table and _PER_SHARE().search(label) else NO_MEASURE


def row_measure(label: str | None, table: _Attributes) -> Measure:
    """A row's name is long and seldom holds a unit, so it counts only with a sign of one."""
    is_telling = label and ("(" in label or "/" in label or "scale" in table)
    return label_measure(label, table) if is_telling else NO_MEASURE


def measured(figure: FigureChange, old: Measure, new: Measure) -> FigureChange:
    """What a value says of itself outranks what its labels say."""
    if figure.kind not in ("number", "amount") or old == new == NO_MEASURE:
        return figure
    if figure.kind == "number" and figure.unit:
        return figure
    was = _scaled(figure.old_value, figure.old_text, old)
    now = _scaled(figure.new_value, figure.new_text, new)
    kind, unit, difference = figure.kind, figure.unit, figure.difference
    units = {side.unit for side, text in ((old, figure.old_text), (new, figure.new_text)) if text}
    if difference is not None and was is not None and now is not None:
        difference = EXACT.subtract(now, was)
    if kind == "number" and len(units - {None}) > 1:
        difference = None
    elif kind == "number":
        named = new if new.unit in units - {None} else old
        kind, unit = (named.kind or kind, named.unit) if named.unit in units else (kind, unit)
    return figure._replace(
        kind=kind, old_value=was, new_value=now, difference=difference, unit=unit
    )


def _scaled(value: Decimal | None, text: str | None, measure: Measure) -> Decimal | None:
    if value is None or (measure.scale or 1) == 1:
        return value
    own = _OWN_SCALE().search(text or "")
    if own and (not own[1] or own[1].lower() in SCALES):
        return value
    product = EXACT.multiply(value, measure.scale or 1)
    return whole if (whole := product.to_integral_value()) == product else product
