"""Finds whole words in a text, at one cost however many are sought. They are of Latin-1 letters."""

from functools import lru_cache

_SMALL_LETTERS = bytes(
    ord(character.lower() if character.isalpha() else " ") for character in map(chr, range(256))
)


class WholeWords:
    def __init__(self, *words: str) -> None:
        self._words = frozenset(word.lower().encode("latin-1") for word in words)

    def starts_in(self, text: str) -> list[int]:
        """Where any of them stands, in whatever capitals; in no order."""
        letters, words = _spelled(text)
        starts = []
        for word in self._words.intersection(words):
            spaced, at = b" %b " % word, -1
            while (at := letters.find(spaced, at + 1)) >= 0:
                starts.append(at)
        return starts


@lru_cache(maxsize=1)  # Several grammars search one passage in turn.
def _spelled(text: str) -> tuple[bytes, list[bytes]]:
    """A byte for each character, blank unless it is a letter, between two blanks; and its words."""
    letters = b" %b " % text.encode("latin-1", "replace").translate(_SMALL_LETTERS)
    return letters, letters.split()
