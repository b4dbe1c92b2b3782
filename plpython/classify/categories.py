"""The categories, by how much an analyst should care."""

from collections.abc import Sequence

# Most important first.
CATEGORIES = (
    "figure",
    "obligation",
    "reference",
    "wording",
    "furniture",
    "punctuation",
    "renumbering",
    "spacing",
    "contents",
    "layout",
    "ocr",
)
# These leave what a document says as it was, so they fold.
MINOR = ("renumbering", "spacing", "contents", "layout", "ocr")

_RANKS = {category: rank for rank, category in enumerate(CATEGORIES)}


def change_category(categories: Sequence[str]) -> str:
    """The most important one. A change without edits, such as a move, is `wording`."""
    return min(categories, key=_RANKS.__getitem__, default="wording")
