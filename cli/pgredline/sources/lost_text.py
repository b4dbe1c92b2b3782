"""Recognizes a download that has lost nearly all of the document, as an error page has."""

from __future__ import annotations

import re
from itertools import pairwise

_LEAST_KEPT = 0.1
_SHORTEST_JUDGED = 100  # characters; a sentence or two can be rewritten in earnest
# A short text may give way to an unrelated longer one, as a placeholder does.
_LONGEST_PLACEHOLDER = 400

_WORD = re.compile(r"[^\W\d_]+")


def has_lost_its_text(old: str, new: str) -> bool:
    """Figures do not count, so that a table in which all of them changed is still that table."""
    if len(old) < _SHORTEST_JUDGED or len(old) <= min(len(new), _LONGEST_PLACEHOLDER):
        return False
    phrases = _phrases(old)
    kept = len(phrases & _phrases(new))
    return len(new) < _LEAST_KEPT * len(old) or kept < _LEAST_KEPT * len(phrases)


def _phrases(text: str) -> set[int]:
    """Pairs of neighbouring words, because any two texts share many single ones."""
    return set(map(hash, pairwise(word[0] for word in _WORD.finditer(text.casefold()))))
