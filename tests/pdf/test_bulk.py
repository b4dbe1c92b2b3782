"""Asking pdfium in bulk gives what asking one by one does."""

import random

import pypdfium2.raw as raw
import pytest

from pdf_samples import OWN, at, font_of, pdf
from pgredline.readers.pdf import bulk, opened

# pdfium leaves out, replaces, mirrors or splits each of the odd ones.
LETTERS = "abc-\x00\x02\x03\x93\ufffe\uffff\xadﬁא(𝔸"


@pytest.mark.parametrize("seed", range(40))
def test_a_page_has_one_character_for_each_index(seed):
    rng = random.Random(seed)
    font = font_of(["a", "-", *rng.sample(LETTERS, 2)])
    lines = ("".join(rng.choices("AABCD ", k=9)) + "AB" for _ in range(4))
    data = pdf("".join(at(72, 700 - 12 * n, s, font=OWN) for n, s in enumerate(lines)), **font)

    with opened(data) as document:
        page = document[0].get_textpage()
        codes = [raw.FPDFText_GetUnicode(page, index) for index in range(page.count_chars())]

        assert list(map(ord, bulk.text(page.raw))) == codes
        assert len(codes) > 20
