"""Words that impose, permit, forbid or negate."""

from ..model.regions import Region
from ..text.normalize import fold
from ..text.raw import DIGITS, lazy, look_back, word_set

OBLIGATION_WORDS = word_set(
    """
    shall must may should will would can cannot ought not no never neither nor none
    required prohibited forbidden permitted entitled obligated obliged mandatory optional
    muss muß müssen darf dürfen kann können soll sollen verpflichtet berechtigt verboten
    nicht kein keine keinen keinem keiner keines zulässig unzulässig
    doit doivent devra devront peut peuvent pourra pourront interdit interdite obligatoire
    ne pas jamais aucun aucune
    debe deben deberá deberán puede pueden podrá podrán obligado obligada prohibido prohibida
    nunca ningún ninguna ninguno
    """
)

# The longest Japanese ending, なければなりません, reaches this far from a changed character.
CJK_REACH = 9

_WORD = lazy(r"[A-Za-zÀ-ÿ\u0300-\u036f]++(?:['’]t\b)?")
_CJK_TERM = lazy(
    "应当|应该|應當|必须|必須|不得|可以|禁止|有权|无权|无须|不(?![动動同])|未经|(?<![相适供对响反效])[应须]"
    "|(?<![许認许认])可(?![能])|なければな[らり]|[てで]はな[らり]|ものとす|ものとし|でき|ない|ません|義務"
)
# A longer passage shows its language within this many characters.
LANGUAGE_REACH = 200
_EUROPEAN = word_set("de dem den der des di die da das du la las le les lo los el en et un und une")
_CONTRACTIONS = {"cannot": "can", "can't": "can", "won't": "will", "shan't": "shall"}

# What marks a whole passage as a rule. A negation alone does not.
_ENGLISH_RULES = ("shall", "must", "may", "required to", "prohibited", "SHALL", "MUST", "SHOULD")
_EUROPEAN_RULES = word_set(
    "muss müssen darf dürfen verpflichtet doit doivent peut debe deben deberá deberán podrá podrán"
)
_CJK_RULES = (
    "应当",
    "必须",
    "不得",
    "可以",
    "禁止",
    "ばならな",
    "はならな",
    "ものとす",
    "ことができ",
)


def changes_obligation(before: str, after: str, edit: Region) -> bool:
    old, new = (
        _terms(before, edit.old_start, edit.old_end),
        _terms(after, edit.new_start, edit.new_end),
    )
    # Capitalized, "May" is the month unless it takes the place of another such word.
    if {*old, *new} == {"May"}:
        return False
    return [term.lower() for term in old] != [term.lower() for term in new]


def changes_cjk_obligation(before: str, after: str, edit: Region) -> bool:
    return _cjk_terms(before, edit.old_start, edit.old_end) != _cjk_terms(
        after, edit.new_start, edit.new_end
    )


def states_obligation(text: str) -> bool:
    if "。" in text or "，" in text:
        return any(map(text.__contains__, _CJK_RULES))
    if _has_word(text, _ENGLISH_RULES):
        return True
    opening = text[:LANGUAGE_REACH]
    if " the " in opening or (text != opening and _EUROPEAN.isdisjoint(opening.split())):
        return False
    for mark in ".,;:":
        text = text.replace(mark, " ")
    return not _EUROPEAN_RULES.isdisjoint(text.split())


def _has_word(text: str, words: tuple[str, ...]) -> bool:
    for word in filter(text.__contains__, words):
        start = text.find(word)
        while start >= 0:
            end = start + len(word)
            if not text[start - 1 : start].isalpha() and not text[end : end + 1].isalpha():
                return True
            start = text.find(word, end)
    return False


def _terms(text: str, start: int, end: int) -> list[str]:
    terms: list[str] = []
    for match in _WORD().finditer(text, start, end):
        word = fold(match[0]).lower().replace("’", "'")
        if word in _CONTRACTIONS or word.endswith("n't"):
            terms += (_CONTRACTIONS.get(word, word[:-3]), "not")
        elif word == "t" and look_back(text, match.start(), 2) in ("n'", "n’"):
            terms.append("not")
        elif word in OBLIGATION_WORDS:
            following = text[match.end() : match.end() + 3]
            if match[0] in ("No", "NO", "no") and following[:1] == "." and following[1:].strip():
                continue  # "Docket No. 5"
            if match[0] in ("May", "MAY") and not DIGITS.isdisjoint(following):
                continue
            terms.append("May" if match[0] == "May" else word)
    return terms


def _cjk_terms(text: str, start: int, end: int) -> list[str]:
    matches = _CJK_TERM().finditer(text, max(0, start - CJK_REACH), end + CJK_REACH)
    return [match[0] for match in matches if match.end() > start and match.start() < end]
