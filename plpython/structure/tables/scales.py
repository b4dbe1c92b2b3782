"""The scale and the currency that a caption or a label gives to the values under it."""

from __future__ import annotations

from typing import Any

from ...grammar.vocabulary import CURRENCIES, SCALE_LETTERS, SCALES
from ...text.raw import lazy

LONGEST_LEAD = 60

_CURRENCY = r"[$€£¥]|usd|eur|gbp|chf|dollars|euros?"
_WORD = r"thousand|million|billion|tsd|tausend|mio|millionen|mrd"
_SCALE_WORD = lazy(_WORD)
_STATEMENT = lazy(
    rf"(?:(?P<lead>{_CURRENCY}|\bshares?\b[^.;()]{{0,40}}?) ?)?(?:\bin |(?<=[($€£])|(?<=[$€£] ))"
    rf"(?:(?P<sign>{_CURRENCY}) ?)?(?P<word>{_WORD})s?\b\.?"
    rf"(?: (?:of )?(?:us |u\.s\. )?(?P<tail>{_CURRENCY}))?(?= ?(?:[),;:.]|except|and\b|unless|\Z))"
)
_SHORTHAND = lazy(
    r"(?=[$€£(ueg])(?:(?P<sign>[$€£]|\b(?:usd|eur|gbp)) ?|\((?=['’]?000))"
    r"(?P<word>['’]?000|bn|mm|m|k)s?(?![\w,.])"
)
_SHARES_EXCEPTED = lazy(r"except[^.;()]{0,40}?(?<!per )(?<!per-)\bshares?\b")


def stated_scale(text: str) -> dict[str, Any]:
    """Those of a table's attributes `scale`, `share_scale` and `currency` that the text states."""
    text = " ".join(text.lower().split())
    stated: dict[str, Any] = {}
    word = _SCALE_WORD().search(text)
    statements = _STATEMENT().finditer(text, max(0, word.start() - LONGEST_LEAD)) if word else ()
    for found in [*statements, *_SHORTHAND().finditer(text)]:
        parts = found.groupdict()
        power = SCALES.get(parts["word"]) or SCALE_LETTERS.get(parts["word"], 3)
        lead = parts.get("lead") or ""
        is_of_shares = lead.startswith("share") and ("scale" in stated or "per" not in lead)
        stated.setdefault("share_scale" if is_of_shares else "scale", 10**power)
        if currency := CURRENCIES.get(parts["sign"] or parts.get("tail") or lead):
            stated.setdefault("currency", currency)
    if "scale" in stated and _SHARES_EXCEPTED().search(text):
        stated.setdefault("share_scale", 1)
    return stated
