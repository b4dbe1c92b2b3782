"""Words that impose, permit, forbid or negate, and the force of each."""

from ..text.normalize import fold
from ..text.raw import DIGITS, lazy, look_back
from ..text.whole_words import WholeWords

DUTY, PERMISSION, ADVICE, BAN, NEGATION = "duty", "permission", "advice", "prohibition", "negation"
# "can" and "will" mostly describe. They bind only where they take another such word's place.
POSSIBILITY, FUTURE = "possibility", "future"

FORCES = {
    word: force
    for force, words in (
        (DUTY, "shall must required obligated obliged mandatory muss muß müssen verpflichtet"),
        (
            DUTY,
            "doit doivent devra devront obligatoire debe deben deberá deberán obligado obligada",
        ),
        (PERMISSION, "may permitted entitled optional darf dürfen kann können berechtigt zulässig"),
        (PERMISSION, "peut peuvent pourra pourront puede pueden podrá podrán"),
        (ADVICE, "should ought soll sollen"),
        (BAN, "prohibited forbidden verboten unzulässig interdit interdite prohibido prohibida"),
        (NEGATION, "not no never neither nor none nicht kein keine keinen keinem keiner keines"),
        (NEGATION, "weder ne pas jamais aucun aucune nunca ningún ninguna ninguno"),
        (POSSIBILITY, "can cannot would"),
        (FUTURE, "will"),
    )
    for word in words.split()
}
_CONTRACTIONS = {"cannot": "can", "can't": "can", "won't": "will", "shan't": "shall"}
_WORD = lazy(r"[A-Za-zÀ-ÿ\u0300-\u036f]++(?:['’]t\b)?")

_CJK_FORCES = {
    BAN: "不得|禁止|无权|[てで]はな[らり]",
    DUTY: "应当|应该|應當|必须|必須|(?<![相适供对响反效])[应须]"
    "|なければな[らり]|ものとす|ものとし|義務",
    PERMISSION: "可以|有权|无须|(?<![許认许])可(?![能])|でき",
    NEGATION: "不(?![动動同])|未(?!来)|ない|ません",
}
_CJK_TERM = lazy("|".join(f"(?P<{force}>{terms})" for force, terms in _CJK_FORCES.items()))
# The longest Japanese ending, なければなりません, reaches this far from a changed character.
_CJK_REACH = 9

# What marks a whole passage as a rule. A negation alone does not.
_ENGLISH_RULES = "shall|must|may|required to|prohibited|SHALL|MUST|SHOULD"
_EUROPEAN_RULES = (
    "muss|müssen|darf|dürfen|verpflichtet|doit|doivent|peut|debe|deben|deberá|deberán|podrá|podrán"
)
_RULE_OPENINGS = WholeWords(
    *(rule.split()[0] for rule in f"{_ENGLISH_RULES}|{_EUROPEAN_RULES}".split("|"))
)
_RULE = lazy(rf"(?:(?P<english>{_ENGLISH_RULES})|{_EUROPEAN_RULES})(?![^\W\d_])")
_CJK_RULE = lazy("应当|必须|不得|可以|禁止|ばならな|はならな|ものとす|ことができ")

Term = tuple[str, str]  # the word in lower case, and its force


def terms_in(text: str, start: int, end: int) -> list[Term]:
    """Those in a span. Without word spaces, those that it touches."""
    terms = _spaced_terms(text, start, end)
    if not text.isascii():
        matches = _CJK_TERM().finditer(text, max(0, start - _CJK_REACH), end + _CJK_REACH)
        terms += [(m[0], m.lastgroup or "") for m in matches if m.end() > start and m.start() < end]
    return terms


def states_rule(text: str) -> bool:
    if "。" in text or "，" in text:
        return _CJK_RULE().search(text) is not None
    rules = (_RULE().match(text, start) for start in _RULE_OPENINGS.starts_in(text))
    return any(rule and (rule["english"] or " the " not in text) for rule in rules)


def _spaced_terms(text: str, start: int, end: int) -> list[Term]:
    found: list[str] = []
    for match in _WORD().finditer(text, start, end):
        word = (match[0] if match[0].isascii() else fold(match[0])).lower()
        if word in _CONTRACTIONS or word.endswith("n't"):
            found += (_CONTRACTIONS.get(word, word[:-3]), "not")
        elif word == "t" and look_back(text, match.start(), 2) in ("n'", "n’"):
            found.append("not")
        elif word in FORCES:
            following = text[match.end() : match.end() + 3]
            if word == "no" and following[:1] == "." and following[1:].strip():
                continue  # "Docket No. 5"
            if match[0] in ("May", "MAY") and not DIGITS.isdisjoint(following):
                continue
            found.append(word)
    return [(word, FORCES[word]) for word in found if word in FORCES]
