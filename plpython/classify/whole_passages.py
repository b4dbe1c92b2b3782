"""The category of a passage that has no counterpart."""

from ..text.raw import lazy
from .contents import LONGEST_ENTRY, is_contents_line
from .obligations import states_obligation
from .punctuation import without_marks
from .row_labels import spaced_row_label

# A passage is judged by this much of its beginning.
PASSAGE_REACH = 2000
# A cell of a table that was extracted one cell to a line is no longer than this.
LONGEST_CELL = 40

_LONE_FIGURE = lazy(r"[-−($€£ ]{0,4}+\d[\d.,/  -]*+(?<!\.)[%)€ ]{0,3}")
_FIGURE_CELL = lazy(
    r"(?:^(?!\d{1,3} \|)|\| )"  # A small number in the first cell counts the rows.
    r"[-−($€£ ]{0,4}+\d[\d.,/-]*+(?<!\.)[%) ]{0,3}+[\w/€]{0,8}+ ?(?:\||$)"
)
_MONEY_SIGNS = ("$", "%", "€", "£", "¥", "％", "¢")
_MONEY_WORDS = (" percent ", " percent.", " percent,", " percent;", " dollars", " cents")
_FOREIGN_MONEY = lazy(r"[\d十百千万亿]\s?(?:EUR|USD|[Ee]uro|Prozent|[元円])|百分之|(?:EUR|USD) ?\d")


def passage_category(text: str) -> str:
    """The category of a passage that was wholly added or removed."""
    text = text.lstrip()[:PASSAGE_REACH].rstrip()
    if not text:
        return "spacing"
    if not text[0].isalnum() and not any(map(str.isalnum, text)) and not without_marks(text):
        return "punctuation"
    is_line = len(text) <= LONGEST_ENTRY
    if is_line and text[-1] not in ".;:," and _is_contents(text):
        return "contents"
    if _states_figure(text, is_line):
        return "figure"
    return "obligation" if states_obligation(text) else "wording"


def _is_contents(text: str) -> bool:
    """One entry, perhaps wrapped, or several."""
    lines = text.splitlines()
    return is_contents_line(lines[-1]) and (
        len(lines) <= 2 or all(is_contents_line(line) for line in lines if line.strip())
    )


def _states_figure(text: str, is_line: bool) -> bool:
    if not any(map(text.__contains__, "1023456789")):
        if text.isascii() or " the " in text:
            return any(map(text.__contains__, _MONEY_WORDS[:-1]))
        return "。" in text and _FOREIGN_MONEY().search(text) is not None
    if any(map(text.__contains__, _MONEY_SIGNS)) or any(map(text.__contains__, _MONEY_WORDS)):
        return True
    if "|" in text and _FIGURE_CELL().search(text):
        return True
    if len(text) <= LONGEST_CELL and _LONE_FIGURE().fullmatch(text):
        return True
    if is_line and spaced_row_label(text.rpartition("\n")[2], len(text)) is not None:
        return True
    has_money = any(map(text.__contains__, ("EUR", "USD", "uro", "Prozent", "元", "円", "百")))
    return has_money and _FOREIGN_MONEY().search(text) is not None
