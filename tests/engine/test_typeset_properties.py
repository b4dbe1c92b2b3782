"""Seeded properties of whole typeset documents, with heads, feet, line numbers and footnotes."""

import random
import re
import textwrap

import pytest

from engine_checks import changes, prose
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.work import Work
from typesetter import annotated, dress, typeset

SEEDS = range(12)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_same_words_typeset_twice_give_no_change(seed):
    rng = random.Random(seed)
    text, look = annotated(30, seed), dress(rng)
    before, after = (typeset(*text, look, rng, rng.choice([0, 1, 5])) for _ in range(2))
    assert changes(before, after) == []


@pytest.mark.parametrize("seed", SEEDS)
def test_one_word_edited_anywhere_is_marked_and_not_folded(seed):
    rng = random.Random(seed)
    before = typeset(*annotated(24, seed), dress(rng), rng, rng.choice([0, 1, 5]))
    words = list(re.finditer(r"[A-Za-z]{2,}", before))
    breaks = [found.start() for found in re.finditer("\f", before)]
    at_edges = [word for word in words if any(abs(word.start() - at) < 70 for at in breaks)]
    for word in rng.sample(words, 4) + rng.sample(at_edges, 8):
        new = rng.choice(["forthwith", f"never {word[0]}", ""])
        after = before[: word.start()] + new + before[word.end() :]
        result = compare_texts(before, after, Work())
        folds = zip(result.changes, result.summary.folds, strict=True)
        shown = [change for change, fold in folds if not fold]
        if new:
            marks = [(e.after_start, e.after_end) for c in shown for e in c.edits or [c]]
        else:
            marks = [(e.before_start, e.before_end) for c in shown for e in c.edits or [c]]
        spans = [(start, end) for start, end in marks if start is not None]
        assert any(start <= word.start() < end for start, end in spans), (word, new)


@pytest.mark.parametrize("seed", SEEDS)
def test_amendments_are_sound_wherever_the_notes_land(seed):
    rng = random.Random(seed)
    (paragraphs, notes), look = annotated(30, seed), dress(rng)
    amended = list(paragraphs)
    for index in rng.sample([n for n in range(30) if n % 3], 8):
        words = amended[index].split()
        first = rng.randrange(len(words))
        words[first : first + rng.randint(0, 30)] = ["forthwith"] * rng.randint(1, 20)
        amended[index] = " ".join(words)
    amended.insert(rng.randrange(28), amended.pop(rng.choice([1, 13, 28])))
    numbered = rng.choice([0, 1])
    found = changes(*(typeset(text, notes, look, rng, numbered) for text in (paragraphs, amended)))
    assert found
    assert not [change for change in found if change.note_label or change.category == "furniture"]


@pytest.mark.parametrize("step", [1, 5])
@pytest.mark.parametrize("seed", range(4))
def test_line_numbers_that_an_extractor_strews_between_the_lines_are_no_change(step, seed):
    rng = random.Random(seed)
    text, look = annotated(30, seed), dress(rng)
    before, numbered = (typeset(*text, look, rng, every) for every in (0, step))
    after = re.sub(r"(?m)^ ?(\d+)  (?! )", lambda found: f"\n{found[1]}\n\n", numbered)
    assert changes(before, after) == []


@pytest.mark.parametrize("seed", range(4))
def test_notes_that_follow_the_text_with_no_gap_are_a_stream_too(seed):
    def page(body, notes):
        return "\n".join([*textwrap.wrap(" ".join(body), 70), *notes]) + "\n\f"

    words = " ".join(prose(6, seed, words=55)).split()
    notes = [f"{number}See the order of {1990 + number}." for number in (1, 2, 3)]
    for number, place in enumerate((20, 120, 260), 1):
        words[place] += f".{number}"
    before = page(words[:100], notes[:1]) + page(words[100:], notes[1:])
    after = page(words[:200], notes[:2]) + page(words[200:], notes[2:])
    assert changes(before, after) == []
