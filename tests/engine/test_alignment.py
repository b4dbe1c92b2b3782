import random

from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import LCSseq

from pgredline.engine.align.chain import heaviest_chain
from pgredline.engine.align.lcs import lcs
from pgredline.engine.align.runs import between
from pgredline.engine.align.sequences import PASSAGES, WORDS, match
from pgredline.engine.work import Work

items = st.lists(st.integers(0, 6), max_size=60)


def matched(a, b, runs):
    i = j = 0
    for x, y, length in runs:
        assert x >= i and y >= j and length > 0
        assert a[x : x + length] == b[y : y + length]
        i, j = x + length, y + length
    return sum(length for _, _, length in runs)


@given(items, items)
def test_word_alignment_keeps_most_of_an_independent_lcs(a, b):
    longest = LCSseq.similarity(a, b)
    assert matched(a, b, lcs(a, b, Work())) == longest
    assert 0.75 * longest <= matched(a, b, match(a, b, WORDS, Work())) <= longest


@given(st.lists(st.integers(0, 40), max_size=200), st.lists(st.integers(0, 40), max_size=200))
def test_passage_runs_are_equal_and_in_order(a, b):
    assert matched(a, b, match(a, b, PASSAGES, Work())) <= LCSseq.similarity(a, b)


def test_one_replacement_in_a_run_of_repeats_is_one_gap():
    a, b = [7] * 5000, [7] * 2000 + [8] + [7] * 2999
    runs = match(a, b, PASSAGES, Work())
    assert list(between(runs, (0, 5000, 0, 5000))) == [(2000, 2001, 2000, 2001)]


def test_scattered_edits_without_any_anchor_lose_nothing():
    rng = random.Random(1)
    a = rng.choices(range(30), k=20_000)
    b = [item for index, item in enumerate(a) if index % 211]
    work = Work()
    assert matched(a, b, match(a, b, PASSAGES, work)) == len(b)
    assert not work.degraded


def test_noise_too_long_for_an_exact_answer_says_that_it_is_degraded():
    rng = random.Random(1)
    a, b = (rng.choices(range(2), k=12_000) for _ in range(2))
    b = [item + 2 * (index % 3 == 0) for index, item in enumerate(b)]
    work = Work()
    assert matched(a, b, match(a, b, PASSAGES, work)) > 4000
    assert work.degraded


def test_the_chain_prefers_weight_to_count():
    assert heaviest_chain([5, 1, 2, 3, 6], [10, 1, 1, 1, 1], Work()) == [0, 4]
