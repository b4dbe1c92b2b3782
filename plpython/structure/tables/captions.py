"""What the text above a table says of it: its label, its scale, or that it continues."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ...text.raw import lazy
from .scales import stated_scale

LONGEST_LABEL = 120

_NUMBERED_CAPTION = lazy(r"(?i)(?:table|tabelle|tableau|schedule|exhibit) [\dA-Z]{1,4}\b")
_SEVERAL_TABLES = lazy(r"\btables\b")
_CONTINUED = lazy(r"(?i)\bcont(?:inued|'d|’d|\.)")
_SCALE = "scale", "share_scale", "currency"


class Captions:
    """Takes the tables of a version in their order."""

    def __init__(self) -> None:
        self._previous: Mapping[str, Any] = {}
        self._above: Sequence[str] = ()
        self._section = ""
        self._speaks_of_several = False

    def begin(self, above: Sequence[str], section: str) -> None:
        """`above` holds the passages between a run of rows and the one before, nearest first."""
        self._above, self._section = above, section
        if len(above) > 1:
            self._speaks_of_several = any(map(_SEVERAL_TABLES().search, above))

    def complete(
        self, own: dict[str, Any], titles: Sequence[str], part: int, parts: int
    ) -> dict[str, Any]:
        """The attributes of one of the run's tables, given the titles among its own rows."""
        above, earlier, given = self._above, self._previous, own.get("label")
        own |= stated_scale(" ; ".join([*titles, given or "", *above]))
        if label := self._label(given, titles, parts > 1):
            own["label"] = label[:LONGEST_LABEL]
        is_declared = own.pop("continues", False)
        if not part and _is_alike(earlier, own) and (is_declared or self._follows(own)):
            own |= {**earlier, "continues": True}
        elif not given and len(above) <= self._speaks_of_several and "scale" not in own:
            own |= {key: earlier[key] for key in _SCALE if key in earlier}
        self._previous = own
        return own

    def _label(self, given: str | None, titles: Sequence[str], is_one_of_several: bool) -> str:
        title = next(filter(_is_caption, titles), "")
        if given:
            return f"{given}: {title}" if title and is_one_of_several else given
        numbered = next(filter(_NUMBERED_CAPTION().match, self._above[:2]), "")
        nearest = next((text for text in self._above if not text.startswith("(")), "")
        return title or numbered or (nearest if _is_caption(nearest) else self._section)

    def _follows(self, own: Mapping[str, Any]) -> bool:
        above = self._above
        is_next = not above or (len(above) == 1 and _CONTINUED().search(above[0]) is not None)
        return is_next and own.get("columns") in (None, self._previous.get("columns"))


def _is_alike(earlier: Mapping[str, Any], own: Mapping[str, Any]) -> bool:
    return all(earlier.get(key) == own.get(key) for key in ("width", "style", "sheet_name"))


def _is_caption(text: str) -> bool:
    is_short = 2 < len(text) <= LONGEST_LABEL and text[0].isalnum() and not text[0].islower()
    return is_short and text[-1] not in ".,;:" and sum(map(str.isalpha, text)) > len(text) / 2
