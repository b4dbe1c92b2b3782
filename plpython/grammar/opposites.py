"""Words that reverse the sense of a rule when one takes the other's place."""

from ..text.raw import lazy, word_set

_PAIRS = frozenset(
    frozenset(pair.split("/"))
    for pair in word_set(
        "with/without before/after above/below over/under more/less more/fewer greater/less"
        " greater/lesser higher/lower least/most earlier/later minimum/maximum inside/outside"
        " within/outside plus/minus if/unless mit/ohne vor/nach mindestens/höchstens avec/sans"
        " avant/après con/sin antes/después 上/下 前/后 +/- +/− +/– □/■ ☐/☒"
    )
)
# The rest of the word is the same: "lawful" and "unlawful", "includes" and "excludes".
_PREFIXES = (
    *(("", prefix) for prefix in ("un", "in", "im", "ir", "il", "non", "non-", "dis")),
    ("in", "ex"),
    ("in", "de"),
)
_SHORTEST_REST = 4
_BOUND = lazy(
    r"(?:be )?(?:(?P<upper>[<≤]|at most|up to|(?:less|fewer) than|not (?:to )?exceed(?:ing)?"
    r"|not? (?:be )?(?:more|greater) than|不超过|以下|以内)"
    r"|(?P<lower>[>≥]|at least|(?:more|greater) than|exceed(?:s|ing)?"
    r"|not? (?:be )?(?:less|fewer) than|不低于|不少于|以上))=?"
)


def bound_of(words: str) -> str | None:
    """`upper` or `lower`, for such words as "at most" and ">"."""
    found = _BOUND().fullmatch(words)
    return found.lastgroup if found else None


def are_opposites(old: str, new: str) -> bool:
    """Of two words in lower case, or of two phrases that set a bound."""
    if frozenset((old, new)) in _PAIRS:
        return True
    if bound := bound_of(old):
        return bound_of(new) not in (None, bound)
    return old[-_SHORTEST_REST:] == new[-_SHORTEST_REST:] and any(
        one.startswith(plain) and other == opposite + one[len(plain) :]
        for one, other in ((old, new), (new, old))
        for plain, opposite in _PREFIXES
    )
