"""The weight and the reason of an edit that gives a rule force, takes it away or reverses it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...grammar.duties import (
    ADVICE,
    BAN,
    DUTY,
    FORCES,
    FUTURE,
    NEGATION,
    PERMISSION,
    POSSIBILITY,
    states_rule,
    terms_in,
)
from ...model.changes import LOW_CONFIDENCE, Change, Edit
from ...text.raw import lazy, look_back
from ..quoting import both_sides, new_span, new_text
from . import findings
from .folds import Words

LONGEST_REVERSAL = 48  # letters
_SENTENCE = 240

_BINDING = (DUTY, PERMISSION, ADVICE, BAN)
_RULE = "rule"  # whose force cannot be told
_AS_BINDING = {FUTURE: DUTY, POSSIBILITY: PERMISSION}
_NEGATION = lazy(r"(?i)\b(?:no|nor|not|nothing|none|neither|never|cannot)\b")
_SENTENCE_END = lazy(r"[.;:]\s")
_OPENS_BAN = lazy(
    r"(?i)\W*+(?>(?:\w{1,3}\)\W*+)*)(?:no(?! later| more| less)|nothing|none|neither)\b"
)
_FORBIDS = lazy(
    r"(?i)\b(?:shall|must|may) (?:not|never|neither)\b|\b(?:darf|dürfen) (?:nicht|kein)"
)
_GRANTS = lazy(r"(?i)(?:shall|will) (?:be (?:entitled|permitted|free)|have the (?:right|option))")
_LIMIT = lazy(r"(?i)\bnot? (?:later|earlier|more|less|fewer) than\b")
_OWN_SENTENCE = lazy(r"(?:\(\w{1,4}\) )?[A-Z][^.]* (?:[a-z]{3,}|[A-Z][a-z]{4,})\.(?: |$)")
_NAME = lazy(r"(?:Required|Permitted)\s[A-Z]")
_OPENING = lazy(r"\W*+\w++(?:\s++\w++)?")

Weighed = tuple[float, str] | None


def is_rewritten(change: Change, size: int) -> bool:
    """The words of a long edit, or of a doubtful pairing, cannot be set against each other."""
    return size > LONGEST_REVERSAL or _is_doubtful(change)


def _is_doubtful(change: Change) -> bool:
    return (change.confidence or 1) < LOW_CONFIDENCE


class _Side(NamedTuple):
    """The words of one side of an edit, and the forces among them."""

    words: str
    forces: list[str]

    @classmethod
    def of(cls, words: str, text: str, start: int, end: int) -> _Side:
        """A whole limit, such as "not later than", negates nothing."""
        forces = [force for _, force in terms_in(text, start, end)]
        if NEGATION in forces:
            words, limits = _LIMIT().subn("within", words)
            for _ in range(min(limits, forces.count(NEGATION))):
                forces.remove(NEGATION)
        return cls(words, forces)

    def name(self, force: str) -> str:
        """Beside a negation, "may" need be no permission and "required" no duty."""
        if NEGATION not in self.forces:
            return force
        return BAN if _FORBIDS().search(self.words) or _OPENS_BAN().match(self.words) else _RULE

    def first(self) -> str:
        force = next((force for force in self.forces if force != NEGATION), "")
        force = PERMISSION if _GRANTS().match(self.words) else force
        return force and self.name(_AS_BINDING.get(force, force))

    def without_first(self) -> _Side:
        forces = sorted(self.forces, key=NEGATION.__eq__)
        return _Side(self.words, [] if _GRANTS().match(self.words) else forces[1:])

    def opening(self) -> _Side:
        end = found.end() if (found := _OPENING().match(self.words)) else 0
        return _Side.of(self.words[:end], self.words, 0, end)


def weigh_rule(change: Change, edit: Edit, words: Words, size: int, lead: str) -> Weighed:
    """None where no rule gains or loses force, as from "shall" to "must"."""
    old_side, new_side = both_sides(change, edit)
    old, new = _Side.of(words[0], *old_side), _Side.of(words[1], *new_side)
    if not old.forces and not new.forces:
        return None
    if len(old.forces + new.forces) == 1 and _opens_name(change, edit):
        return None
    rewritten = is_rewritten(change, size)
    if any(map(_OWN_SENTENCE().match, words)):  # It reverses nothing around it.
        return _gain(old, new, rewritten) or (None if rewritten else _reversal(old, new, size, ""))
    if rewritten:
        is_comparable = not _is_doubtful(change) and not _rewords_ban(change, edit)
        return (is_comparable and _reversal_at_opening(old, new, lead)) or _gain(old, new, True)
    if _rewords_ban(change, edit):
        return None
    reversal = _reversal(old, new, size, lead)
    if old.first() and new.first():
        if reversal and _is_negated_apart(change, edit):
            return reversal[0], "Rule changed, and so did its negation"
        old, new = old.without_first(), new.without_first()
    return reversal or _gain(old, new, False)


def _opens_name(change: Change, edit: Edit) -> bool:
    """As in "the Required Lenders"."""
    return any(
        _NAME().match(text, start) and look_back(text, start, 2)[:1].islower()
        for text, start, _ in both_sides(change, edit)
    )


def follows_force(change: Change, edit: Edit) -> bool:
    """As the "not" of "may not" does."""
    words = look_back(new_text(change), new_span(change, edit)[0], LONGEST_REVERSAL).split()
    return bool(words) and words[-1].lower() in FORCES


def _reversal(old: _Side, new: _Side, size: int, lead: str) -> Weighed:
    is_binding = any(force in _BINDING for force in old.forces + new.forces)
    was, now = old.first(), new.first()
    if is_binding and was in _BINDING and now in _BINDING and was != now:
        return findings.REVERSED_RULE, f"{was.title()} became {now}"
    negations = new.forces.count(NEGATION) - old.forces.count(NEGATION)
    if not negations or was == now == BAN:
        return None
    is_bare = size <= len("cannot")
    is_rule = is_binding or states_rule(lead[-16:])
    weight = findings.REVERSED_RULE if is_rule else findings.RULE + 12 * is_bare
    return weight, f"Negation {'added' if negations > 0 else 'removed'}"


def _reversal_at_opening(old: _Side, new: _Side, lead: str) -> Weighed:
    """However long an edit is, its first words meet the rule: "may ⟦not, unless it has …⟧ sell"."""
    old, new = old.opening(), new.opening()
    follows_rule = FORCES.get(lead.rstrip().rpartition(" ")[2]) in _BINDING
    is_negated = follows_rule and [NEGATION] in (old.forces, new.forces)
    return _reversal(old, new, 0, lead) if is_negated or (old.first() and new.first()) else None


def _gain(old: _Side, new: _Side, is_rewrite: bool) -> Weighed:
    if old.first() == new.first() == BAN:
        return None
    for force in _BINDING:
        if gained := new.forces.count(force) - old.forces.count(force):
            name = (new if gained > 0 else old).name(force)
            weight = findings.RULE - 12 * (name in (PERMISSION, ADVICE))
            said = f"{name} {'added' if gained > 0 else 'removed'}"
            if is_rewrite and old.words and new.words:
                return weight - 12, f"Rewritten: {said}"
            return weight, said.capitalize()
    return None


def _rewords_ban(change: Change, edit: Edit) -> bool:
    """As among "no tenant shall", "no tenant may", "a tenant shall not" and "a tenant may not"."""
    negations, are_bans = [], []
    for lead, words, rest in _sentences(change, edit):
        negations.append(sorted(_NEGATION().findall((lead + words + rest).lower())))
        are_bans.append(_OPENS_BAN().match(lead + words + rest) or rest.split()[:1] == ["not"])
    was, now = negations
    return len(was) == len(now) and (was != now or all(are_bans))


def _is_negated_apart(change: Change, edit: Edit) -> bool:
    """Whether another edit in the sentence adds or drops a negation, as it does in German."""
    rests = (f"{lead} {rest}" for lead, _, rest in _sentences(change, edit))
    was, now = ([force for _, force in terms_in(rest, 0, len(rest))] for rest in rests)
    return was.count(NEGATION) != now.count(NEGATION)


def _sentences(change: Change, edit: Edit) -> Iterator[tuple[str, str, str]]:
    """Each side's sentence: what precedes the edit, the edit, and what follows."""
    for text, start, end in both_sides(change, edit):
        lead = _SENTENCE_END().split(look_back(text, start, _SENTENCE))[-1]
        yield lead, text[start:end], _SENTENCE_END().split(text[end : end + _SENTENCE], 1)[0]
