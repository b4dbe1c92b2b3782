"""What the words beside an edit say is at stake in it."""

from ...grammar.quantity_words import mentions_quantity
from ...grammar.vocabulary import FIGURE_CHARACTERS, FIGURE_WORDS, MEASURING_WORDS, MONTHS
from ...model.changes import Change, Edit
from ...text.raw import DIGITS, lazy, look_back, word_set
from ...text.tokens import bare_words
from ..quoting import new_span, new_text

_NEAR = 24  # characters, as from "$5" to the end of "per residential meter"
_LEAD = 60
_LONGEST_CUE = len("commencements")

_DEADLINE = lazy(
    r"(?i)\b(?:effective|effect|force|later than|by|before|until|through|due|deadline|expires?"
    r"|closing|laps\w+|matur\w+|last day|terminates?|commenc\w+|begin\w*|after"
    r"|bis|ab|avant|compter|antes|hasta)\b[^.;]{0,24}$|自$"
)
_STAMPS = lazy(
    r"(?i)(?:\b(?:as of|ended|dated|revised|updated|printed|issued|published|filed|version"
    r"|modified|reviewed|rev\.?|(?:revision|issue|print) date|edition|stand|vom)(?: on)?|^date):?$"
)
# After other words, as in "cover ceases as of", the date is that of an event.
_DESCRIBED_AS_OF = word_set(
    "current accurate correct complete updated amended prepared code text data information status"
    " outstanding balance balances edition version"
)
_LEADS_TO_DATE = lazy(r"(?:\b[a-z]++|[:：]|(?i:date))$")
_MEASURES = FIGURE_WORDS | MEASURING_WORDS
_UNSPACED_MEASURES = FIGURE_CHARACTERS | frozenset("半每")


def lead_of(change: Change, edit: Edit) -> str:
    return look_back(new_text(change), new_span(change, edit)[0], _LEAD)


def sets_deadline(lead: str) -> bool:
    """Whether a date after these words is a deadline or an effective date."""
    return _DEADLINE().search(lead, len(lead) - _NEAR - _LONGEST_CUE) is not None


def may_stamp(lead: str) -> bool:
    """Whether a date after these words can be the text's own, and not that of something in it."""
    line, words = lead.rpartition("\n")[2], lead.split()
    while words and (words[-1].lower() in MONTHS or not any(map(str.isalpha, words[-1]))):
        words.pop()
    label = " ".join(words)
    if words[-2:] == ["as", "of"] and (word := "".join(words[-3:-2])).isalpha() and word.islower():
        return word in _DESCRIBED_AS_OF and not sets_deadline(lead)
    stands_apart = not words or words[-1] not in line or "   " in line.rpartition(words[-1])[2]
    is_bare = stands_apart and not _LEADS_TO_DATE().search(label)
    return bool(is_bare or _STAMPS().search(label)) and not sets_deadline(lead)


def measures(change: Change, edit: Edit) -> bool:
    """Whether an edit that changes no figure has a number, a unit, a share or a frequency in it."""
    edited = f"{edit.removed} {edit.inserted}"
    if not (DIGITS.isdisjoint(edited) and _MEASURES.isdisjoint(bare_words(edited))):
        return True
    text, (start, end) = new_text(change), new_span(change, edit)
    return not _UNSPACED_MEASURES.isdisjoint(edited + text[max(start - 2, 0) : end + 2])


def qualifies_quantity(change: Change, edit: Edit) -> bool:
    """Words beside an amount or a period can alter it: "per month", "at least", "reduced by"."""
    start, end = new_span(change, edit)
    text = new_text(change)
    beside = look_back(text, start, _NEAR) + edit.removed + " " + text[start : end + _NEAR]
    return mentions_quantity(beside, look_back(text, max(start - _NEAR, 0), _NEAR))
