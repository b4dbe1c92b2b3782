"""What a change's own text says about how it writes numbers and dates."""

from ..text.raw import lazy

# Evidence is sought once per change, in this many characters of each side.
EVIDENCE_REACH = 4000

# Each pattern starts with a literal, which `re` finds fastest.
_POINT_EVIDENCE = lazy(
    r"\.(?:(?<=\d,\d{3}\.)\d|(?<=\b0\.)\d|(?<=\d\.)(?<!\.\d\.)(?<!\.\d\d\.)\d\d(?!\.?\d))"
)
_POINT_GROUPING = lazy(r",(?<=\d,)\d{3},\d{3}(?!\d)")
_COMMA_EVIDENCE = lazy(r",(?:(?<=\d\.\d{3},)\d|(?<=\b0,)\d|(?<=\d,)\d\d(?!,?\d))")
_COMMA_GROUPING = lazy(r"\.(?<=\d\.)\d{3}\.\d{3}(?!\.?\d)")
_NUMERIC_DATE = lazy(r"(\d(?<![\d/-]\d)\d?)([/-])(\d\d?)\2\d{4}")

_ENGLISH = (" the ", "The ", " of ", " is ", " and ", " shall ", " to ")
_GERMAN = (" der ", " die ", "Die ", "Der ", " und ", " von ", " bis ", "ü", "ä", "ß")
_ROMANCE = (" de ", " la ", " le ", " les ", " el ", " est ", "é", "ó", "í")

# These currencies are written with a decimal point wherever their sign comes first.
_POINT_UNITS = frozenset(("$", "USD", "GBP", "CAD", "AUD"))


class Conventions:
    """Gathers its evidence only when a figure can be read two ways."""

    __slots__ = ("_after", "_before", "_day_first", "_language", "_marks")

    def __init__(self, before: str, after: str) -> None:
        self._before, self._after = before, after
        self._marks: set[str] | None = None
        self._day_first: set[bool] | None = None
        self._language: str | None = None

    def decimal_mark(self, separator: str, unit: str | None) -> str | None:
        """The decimal mark, for a numeral such as 1.234 or 1,234 with this separator."""
        if unit in _POINT_UNITS and (separator == "," or self.language() in ("english", "")):
            return "."
        if self._marks is None:
            text, self._marks = self._text(), set()
            if _POINT_EVIDENCE().search(text) or _POINT_GROUPING().search(text):
                self._marks.add(".")
            if _COMMA_EVIDENCE().search(text) or _COMMA_GROUPING().search(text):
                self._marks.add(",")
        if self._marks:
            return min(self._marks) if len(self._marks) == 1 else None
        language = self.language()
        if language == "german":
            return ","
        if language == "english":
            return "." if separator == "," or unit not in (None, "EUR") else None
        # A bare row of "4,800" is thousands: three decimals after a comma need some sign of Europe.
        return "." if separator == "," and not language and unit != "EUR" else None

    def day_first(self) -> bool | None:
        """Settled by any date in the change with a day past the twelfth."""
        if self._day_first is None:
            dates = [(int(a), int(b)) for a, _, b in _NUMERIC_DATE().findall(self._text())]
            self._day_first = {a > 12 for a, b in dates if min(a, b) <= 12 < max(a, b) <= 31}
        return min(self._day_first) if len(self._day_first) == 1 else None

    def language(self) -> str:
        """`english`, `german`, `romance`, or empty when no common word tells."""
        if self._language is None:
            has = self._text().__contains__
            self._language = (
                "english"
                if any(map(has, _ENGLISH))
                else "german"
                if any(map(has, _GERMAN))
                else "romance"
                if any(map(has, _ROMANCE))
                else ""
            )
        return self._language

    def _text(self) -> str:
        return f"{self._before[:EVIDENCE_REACH]}\n{self._after[:EVIDENCE_REACH]}"
