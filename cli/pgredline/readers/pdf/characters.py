"""A page's characters, measured in pieces: the part of a word that is on one baseline."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import cache
from itertools import accumulate, chain, pairwise, starmap
from typing import Any

import pypdfium2.raw as raw

from pgredline.readers.markers import symbol
from pgredline.readers.pdf import bulk
from pgredline.readers.pdf.fonts import Setting, font_name, setting
from pgredline.readers.pdf.geometry import Box, Word
from pgredline.readers.pdf.scripts import PLACED_SINGLY

# pdfium swaps a hyphen at a line end for a marker and omits the line break after it.
_TOKEN = re.compile("[^ \t\r\n\xa0\x02\ufffe]+[\x02\ufffe]?|[\x02\ufffe]")
_UNUSUAL = re.compile("[\x00-\x1f\xad\uf020-\uf0ff\ufffe\uffff]")
_UNREADABLE = re.compile("[\x80-\x9f\ue000-\uefff\ufffd]")
_CHARACTER = re.compile("[\ud800-\udbff][\udc00-\udfff]|.", re.S)  # Beyond U+FFFF, one is two.
_FEWEST_GARBLED = 4  # different characters; fewer may be bullets and ornaments
# In font sizes:
_F_ADVANCE = 0.33  # the box of an f overhangs the space after it
_WIDEST_LETTERS = 1.1

Range = tuple[int, int]


class Characters:
    def __init__(self, text_page: Any, page_box: Box) -> None:
        self._handle, self._page_box = text_page, page_box
        self._text = bulk.text(text_page)
        self.objects: dict[int, int] = {}  # the text object of each piece, by the piece's order
        self._font_name = cache(font_name)  # An address means nothing on another page.
        self._has_unreadable = bool(_UNREADABLE.search(self._text))

    def pieces(self) -> list[Word]:
        """In drawing order, each in the frame of its own direction of writing."""
        ranges = list(map(re.Match.span, _TOKEN.finditer(self._text)))
        counts = bulk.object_counts(
            self._handle, [a for a, _ in ranges], [b - a for a, b in ranges]
        )
        parts = {
            token: self._by_object(*token)
            for token in self._uneven([r for r, n in zip(ranges, counts, strict=True) if n > 1])
        }
        if PLACED_SINGLY.search(self._text):
            singly = (token for token in ranges if PLACED_SINGLY.search(self._text, *token))
            parts |= {token: self._each_character(*token) for token in singly}
        if parts:
            ranges = [part for token in ranges for part in parts.get(token) or [token]]
        return self._measure(ranges)

    def letters(self, piece: Word) -> list[Word]:
        """The piece as one for each of its characters."""
        end = piece.order + len(piece.text.encode("utf-16-le")) // 2
        return self._measure(self._each_character(piece.order, end))

    def garbled(self, pieces: list[Word]) -> list[Word]:
        """The pieces in fonts that do not say which letters their glyphs are."""
        if not self._has_unreadable:
            return []
        by_font = defaultdict(list)
        fonts = map(bulk.object_font, [self.objects[piece.order] for piece in pieces])
        for piece, font in zip(pieces, fonts, strict=True):
            by_font[font].append(piece)
        lost = {p.order for group in by_font.values() if self._is_garbled(group) for p in group}
        return [piece for piece in pieces if piece.order in lost]

    def _is_garbled(self, pieces: list[Word]) -> bool:
        text = "".join(piece.text for piece in pieces)
        codes = {c for p in pieces for c in self._text[p.order : p.order + len(p.text)]}
        if len(codes) < _FEWEST_GARBLED:
            return False
        if 3 * len(_UNREADABLE.findall(text)) > len(text):
            return True
        # For want of a map pdfium gives the glyphs' numbers, which in some fonts are the letters.
        unmapped = sum(raw.FPDFText_HasUnicodeMapError(self._handle, p.order) == 1 for p in pieces)
        return 2 * unmapped > len(pieces) and 2 * sum(map(str.islower, text)) < len(text)

    def _objects(self, indexes: list[int] | range) -> list[int]:
        return bulk.ask(bulk.TEXT_OBJECT, self._handle, indexes)

    def _each_character(self, start: int, end: int) -> list[Range]:
        return [found.span() for found in _CHARACTER.finditer(self._text, start, end)]

    def _uneven(self, tokens: list[Range]) -> list[Range]:
        """Those whose characters are not all at one height."""
        _, heights = bulk.origins(self._handle, list(chain.from_iterable(starmap(range, tokens))))
        places = pairwise(accumulate([end - start for start, end in tokens], initial=0))
        return [t for t, (a, b) in zip(tokens, places, strict=True) if len(set(heights[a:b])) > 1]

    def _by_object(self, start: int, end: int) -> list[Range]:
        objects = enumerate(pairwise(self._objects(range(start, end))), start + 1)
        return list(pairwise([start, *(index for index, (a, b) in objects if a != b), end]))

    def _settings(self, starts: list[int]) -> list[Setting]:
        objects = self._objects(starts)
        self.objects.update(zip(starts, objects, strict=True))
        samples = dict(zip(objects, starts, strict=True))
        indexes = list(samples.values())
        found = map(
            setting,
            *bulk.matrices(self._handle, indexes),
            bulk.ask(bulk.FONT_SIZE, self._handle, indexes),
            map(self._font_name, map(bulk.object_font, samples)),
            map(bulk.render_mode, samples),
            bulk.fill_colours(list(samples)),
        )
        return list(map(dict(zip(samples, found, strict=True)).__getitem__, objects))

    def _measure(self, ranges: list[Range]) -> list[Word]:
        """Asks about the ends of each piece only. Pieces off the page are left out."""
        handle, page_text = self._handle, self._text
        page_left, page_bottom, page_right, page_top = self._page_box
        starts = [start for start, _ in ranges]
        pieces = []
        for (start, end), how, generated, x, y, x0, y0, x1, y1 in zip(
            ranges,
            self._settings(starts),
            bulk.ask(bulk.IS_GENERATED, handle, [start - 1 for start in starts]),
            *bulk.origins(handle, starts),
            *bulk.boxes(handle, [end - 1 for _, end in ranges]),
            strict=True,
        ):
            size, turn, dx, dy, style, font = how
            if not (page_left - size < x < page_right and page_bottom - size < y < page_top + size):
                continue
            if dx == 1:
                left, baseline, last_left, right, height = x, -y, x0, x1, y0 - y1
            else:
                left, baseline = x * dx + y * dy, x * dy - y * dx
                last_left, right = sorted((x0 * dx + y0 * dy, x1 * dx + y1 * dy))
                height = y0 - y1 if dx else x1 - x0
            if height > 3 * size:  # Type 3 fonts declare any size they like.
                size = height / 3
            text = page_text[start:end]
            if text[-1] == "f" and right - last_left < size / 2:
                right = min(right, last_left + _F_ADVANCE * size)
            if not text.isprintable():
                text = self._repair(text, start, font)
            # After an overhanging letter pdfium knows the gap better than the boxes show it.
            spaced = page_text[start - 1] in " \t\xa0" and (
                not generated or page_text[start - 2] in "fﬀ"
            )
            piece = Word(text, left, right, baseline, size, start, turn, spaced, style)
            if len(text) > 1 and not -size < last_left - left < _WIDEST_LETTERS * size * (
                len(text) - 1
            ):
                pieces += self.letters(piece)  # They stand apart.
            elif not text.isspace():
                pieces.append(piece)
        return pieces

    def _repair(self, text: str, start: int, font: str) -> str:
        def replace(match: re.Match[str]) -> str:
            index, character = start + match.start(), match[0]
            if character == "\xad" or raw.FPDFText_IsHyphen(self._handle, index) == 1:
                return "-"  # it was drawn, whatever it is called
            if "\uf020" <= character <= "\uf0ff":
                return symbol(ord(character), font)
            self._has_unreadable = True
            return "\ufffd"

        text = _UNUSUAL.sub(replace, text)
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
