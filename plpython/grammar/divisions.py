"""The words that name a part of a document, such as "section" or "Anlage"."""

from typing import NamedTuple

# What a word can head. The others are only cited.
ANNEX, DIVISION, SECTION, CAPTION = "annex", "division", "section", "caption"


class Division(NamedTuple):
    name: str  # The word in full and in the singular.
    kind: str  # Words of one kind name the same things: "§ 4" may be cited as "clause 4".
    heads: str | None
    is_plural: bool
    is_abbreviated: bool


# A slash parts a word from its abbreviations, and a comma the kinds.
_WORDS = {
    ANNEX: "appendix/app anhang, annex anlage annexe anexo allegato приложение,"
    " schedule, exhibit, attachment",
    DIVISION: "title titre título titel, subtitle, division/div, part/pt teil partie parte,"
    " subpart, chapter/ch/chap kapitel chapitre capítulo capitolo hoofdstuk глава,"
    " subchapter, book buch livre libro,"
    " abschnitt раздел, unterabschnitt, hauptabschnitt",
    SECTION: "section/sec § clause/cl rule sección, article/art artikel artículo articolo artigo"
    " статья стаття المادة مادة, item",
    CAPTION: "table, figure/fig, note footnote",
    None: "section subsection/subsec subclause, subdivision, satz, nummer/nr, buchstabe,"
    " paragraph/para/par ¶ subparagraph/subpar absatz/abs absatzes alinéa apartado párrafo",
}
_PLURALS = {"§": "§§", "¶": "¶¶", "appendix": "appendices", "annex": "annexes"}
_PLURALS |= {"absatz": "absätze absätzen", "satz": "sätze", "nummer": "nummern"}
# In lower case these are as likely verbs or plain nouns: "shall schedule 3 inspections".
_ONLY_CAPITALIZED = frozenset(
    ("exhibit", "schedule", "attachment", "table", "figure", "item", "rule", "note", "division")
) | {"book", "livre", "libro", "partie", "parte"}


def _divisions() -> dict[str, Division]:
    found: dict[str, Division] = {}
    for heads, kinds in _WORDS.items():
        for words in kinds.split(","):
            spellings = [word.split("/") for word in words.split()]
            for name, *abbreviations in spellings:
                for word in (name, *abbreviations):
                    singular = Division(name, spellings[0][0], heads, False, word != name)
                    found.setdefault(word, singular)
                    for plural in _PLURALS.get(word, f"{word}s").split():
                        found.setdefault(plural, singular._replace(is_plural=True))
    return found


DIVISIONS = _divisions()


def cited_division(word: str) -> Division | None:
    """What a word names where it stands before a number in a sentence."""
    division = DIVISIONS.get(word.lower().removesuffix("."))
    if not division or (word.endswith(".") and not division.is_abbreviated):
        return None  # The end of a sentence.
    is_plain_word = division.name in _ONLY_CAPITALIZED and word.islower()
    return None if is_plain_word and not division.is_plural else division
