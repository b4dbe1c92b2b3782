"""Runs the engine as plain Python, checks its promises, and prints results compactly."""

import random
import re
import unicodedata

from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.model.structure import NOTE, Block, Structure
from pgredline.engine.structure.cutting import cut
from pgredline.engine.structure.furniture.rules import RULE_NAMES
from pgredline.engine.work import Work

TYPOGRAPHY = re.compile("[-\\s'\"`\u00ad\u200b\u2010-\u2015\u2018-\u201f\u2212]")


def furniture(body, blocks=()):
    """(start, end, rule) of everything that is set aside."""
    cutting = cut(body, blocks, Work())
    found = []
    for index, start in zip(cutting.order, cutting.starts, strict=False):
        flat = cutting.passage(index)[1]
        for first, last, rule in zip(flat[::3], flat[1::3], flat[2::3], strict=True):
            found.append((start + first, start + last, RULE_NAMES[rule]))
    return found


def passages(body, blocks=()):
    cutting = cut(body, blocks, Work())
    return [cutting.passage(index)[0] for index in cutting.order]


def notes(body, blocks=()):
    return cut(body, blocks, Work()).blocks.of(NOTE)


def blanked(body, blocks=()):
    return without(body, furniture(body, blocks))


def without(body, spans):
    characters = list(body)
    for start, end, *_ in spans:
        characters[start:end] = " " * (end - start)
    return "".join(characters)


def letters(text):
    return TYPOGRAPHY.sub("", unicodedata.normalize("NFKD", text))


def changes(before, after, blocks=((), ())):
    """The changes, once they are shown to be sound."""
    found = compare_texts(before, after, Work(), tuple(map(Structure, blocks))).changes
    check_citations(before, after, found)
    old, new = blanked(before, blocks[0]), blanked(after, blocks[1])
    in_text = [change for change in found if not is_set_aside(change, old, new)]
    spans = notes(before, blocks[0]), notes(after, blocks[1])
    pairs = zip(streams(old, spans[0]), streams(new, spans[1]), strict=True)
    for old_stream, new_stream in pairs if all(spans) else [(old, new)]:
        assert letters(rebuild(old_stream, new_stream, in_text)) == letters(new_stream)
    return found


def streams(body, spans):
    """The main text and the notes, each with the other blanked."""
    main = without(body, spans)
    return main, "".join(" " if kept != " " else own for kept, own in zip(main, body, strict=True))


def is_set_aside(change, old, new):
    if change.after_start is None:
        return old[change.before_start].isspace()
    return new[change.after_start].isspace()


def check_citations(before, after, found):
    for change in found:
        if change.kind != "added":
            assert before[change.before_start : change.before_end] == change.before_text
        if change.kind != "removed":
            assert after[change.after_start : change.after_end] == change.after_text
        assert bool(change.edits) == (change.kind == "modified") or change.kind == "moved"
        for edit in change.edits:
            assert before[edit.before_start : edit.before_end] == edit.removed
            assert after[edit.after_start : edit.after_end] == edit.inserted
            assert change.before_start <= edit.before_start <= edit.before_end <= change.before_end
            assert change.after_start <= edit.after_start <= edit.after_end <= change.after_end
            assert edit.removed.split() != edit.inserted.split()


def rebuild(before, after, found):
    """The after side, from the before side and only such after text as the changes quote."""

    def amended(start, end, edits):
        parts = []
        for first, last, text in sorted(edits, key=lambda edit: edit[:2]):
            assert start <= first
            parts += [before[start:first], text]
            start = last
        return "".join([*parts, before[start:end]])

    def replacements(change):
        return [
            (e.before_start, e.before_end, after[e.after_start : e.after_end]) for e in change.edits
        ]

    in_place = [edit for c in found if c.kind == "modified" for edit in replacements(c)]
    gone = [(c.before_start, c.before_end, "") for c in found if c.kind in ("removed", "moved")]
    text = letters(amended(0, len(before), in_place + gone))
    arrivals = [change for change in found if change.kind in ("added", "moved")]
    for change in sorted(arrivals, key=lambda change: change.after_start):
        if change.kind == "added":
            arriving = after[change.after_start : change.after_end]
        else:
            arriving = amended(change.before_start, change.before_end, replacements(change))
        at = len(letters(after[: change.after_start]))
        text = text[:at] + letters(arriving) + text[at:]
    return text


def edits(before, after):
    return [(e.removed, e.inserted) for change in changes(before, after) for e in change.edits]


def kinds(before, after):
    return [change.kind for change in changes(before, after)]


def prose(count, seed=0, words=40):
    """Paragraphs of made-up words, no two alike."""
    rng = random.Random(seed)
    vocabulary = ["".join(rng.choices("bcdfghaeiou", k=rng.randint(4, 9))) for _ in range(3000)]
    return [" ".join(rng.choices(vocabulary, k=words)).capitalize() + "." for _ in range(count)]


def document(*paragraphs):
    return "\n\n".join(paragraphs) + "\n"


def named(*pieces):
    """A body and a reader's blocks, from texts and (text, kind, attributes) triples."""
    body, blocks = "", []
    for piece in pieces:
        text, *rest = (piece,) if isinstance(piece, str) else piece
        if rest:
            blocks.append(Block(len(body), len(body) + len(text.rstrip()), *rest))
        body += text
    return body, blocks
