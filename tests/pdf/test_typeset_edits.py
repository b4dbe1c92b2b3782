"""Seeded properties of whole PDFs, with heads, feet, line numbers and footnotes."""

import random
import re

import pytest

from pdf_samples import FIXED, at, pdf, read
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.work import Work
from typesetter import annotated, dress, typeset


def printed(text):
    pages = (enumerate(page.split("\n")) for page in text.split("\f")[:-1])
    drawn = ([at(40, 760 - 12 * n, line, font=FIXED) for n, line in page] for page in pages)
    return read(pdf(*map("".join, drawn)))


@pytest.mark.parametrize("seed", range(6))
def test_one_word_edited_anywhere_in_a_pdf_is_shown(seed):
    rng = random.Random(seed)
    text = typeset(*annotated(16, seed), dress(rng), rng, rng.choice([0, 1, 5]))
    before, words = printed(text), list(re.finditer(r"[A-Za-z]{2,}", text))
    breaks = [found.start() for found in re.finditer("\f", text)]
    at_edges = [word for word in words if any(abs(word.start() - end) < 70 for end in breaks)]
    for word in rng.sample(words, 2) + rng.sample(at_edges, 4):
        after = printed(text[: word.start()] + "nay" + text[word.end() :])
        structures = before.structure, after.structure
        result = compare_texts(before.text, after.text, Work(), structures, ("pdf", "pdf"))
        folds = zip(result.changes, result.summary.folds, strict=True)
        assert any("nay" in (change.after_text or "") for change, fold in folds if not fold), word
