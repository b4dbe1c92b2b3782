"""Words that reverse the sense of a rule when one takes the other's place."""

from ..text.raw import word_set

_PAIRS = frozenset(
    frozenset(pair.split("/"))
    for pair in word_set(
        "with/without before/after above/below over/under more/less more/fewer greater/less"
        " greater/lesser higher/lower least/most earlier/later minimum/maximum inside/outside"
        " within/outside plus/minus if/unless mit/ohne vor/nach mindestens/höchstens avec/sans"
        " avant/après con/sin antes/después"
    )
)
# The rest of the word is the same: "lawful" and "unlawful", "includes" and "excludes".
_PREFIXES = (
    *(("", prefix) for prefix in ("un", "in", "im", "ir", "il", "non", "non-", "dis")),
    ("in", "ex"),
    ("in", "de"),
)
_SHORTEST_REST = 4


def are_opposites(old: str, new: str) -> bool:
    """Of two words in lower case."""
    if frozenset((old, new)) in _PAIRS:
        return True
    return old[-_SHORTEST_REST:] == new[-_SHORTEST_REST:] and any(
        one.startswith(plain) and other == opposite + one[len(plain) :]
        for one, other in ((old, new), (new, old))
        for plain, opposite in _PREFIXES
    )
