import unicodedata

import pytest

from engine_checks import changes, edits
from pgredline.engine.text.normalize import norm_hash
from pgredline.engine.text.tokens import tokenize
from pgredline.engine.work import Work


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Dues are\u00a0paid  yearly.", "Dues are paid\nyearly."),
        ("A cafe\u0301 pays less.", "A café pays less."),
        ("The staﬀ certiﬁes it.", "The staff certifies it."),
        ("A “tenant’s” share — none.", 'A "tenant\'s" share - none.'),
        ("A ``tenant'' pays--or not.", "A “tenant” pays—or not."),
        ("Inter\u00adconnection is zero\u200b cost.", "Interconnection is zero cost."),
        ("Off-\npeak and inter-\nruptible use.", "Off-peak and interruptible use."),
        ("Off-\r\n   peak use, off-peak price.", "Off-peak use, off-\npeak price."),
    ],
)
def test_typography_is_no_change(before, after):
    assert changes(before, after) == []
    assert edits(f"{before} Fee: $1", f"{after} Fee: $2") == [("$1", "$2")]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("$1,250,000", "$1,350,000"),
        ("re-cover", "recover"),
        ("20-\n30", "2030"),
        ("−4.5", "4.5"),
        ("$75²", "$752"),
        ("Board", "board"),
        ("resume", "résumé"),
        ("any way", "anyway"),
        ("(b)", "(c)"),
        ("2030-07-11", "2031-10-02"),
    ],
)
def test_a_real_difference_is_marked_as_whole_tokens(old, new):
    assert edits(f"It says {old} in the rule.", f"It says {new} in the rule.") == [(old, new)]


def test_scripts_without_spaces_get_fine_edits():
    assert edits("利用者は五日前までに通知する。", "利用者は九日前までに通知する。") == [
        ("五", "九")
    ]


def test_an_inserted_sentence_slides_to_its_own_bounds():
    before = "Bills are monthly. The meter is sealed at all times."
    after = "Bills are monthly. The fee is waived. The meter is sealed at all times."
    assert edits(before, after) == [("", "The fee is waived.")]


def test_a_stray_match_inside_a_rewritten_phrase_is_absorbed():
    frame = "A customer whose service was ended for any lawful reason may {} within ten days."
    old, new = "write a letter to our regional office", "appeal in person to the state commission"
    assert edits(frame.format(old), frame.format(new)) == [(old, ""), ("", new)]


def test_a_clause_that_gives_way_to_another_is_a_removal_and_an_insertion():
    frame = "A customer whose service was ended for any lawful reason, {}, is told of it by mail."
    old, new = "such as a debt that stays unpaid", "wherever it lives"
    assert edits(frame.format(old), frame.format(new)) == [(old, ""), ("", new)]


def test_a_clause_that_is_reworded_stays_one_edit():
    frame = "A customer whose service was ended for any lawful reason, {}, is told of it by mail."
    old, new = "such as a debt that stays unpaid", "like old debts"
    assert edits(frame.format(old), frame.format(new)) == [(old, new)]


@pytest.mark.parametrize(
    ("old", "new", "marked"),
    [
        ("late fees of gas users", "final bills of all tenants", None),
        (
            "late fees must stay low",
            "final bills must be paid",
            [("late fees", "final bills"), ("stay low", "be paid")],
        ),
    ],
)
def test_the_shorter_a_shared_word_the_sooner_it_counts_as_chance(old, new, marked):
    frame = "The Commission has said again that {} under the tariff now in force."
    assert edits(frame.format(old), frame.format(new)) == (marked or [(old, new)])


def test_a_rewritten_clause_keeps_its_figure_beside_the_old_one():
    frame = "A customer whose service was ended for any lawful reason, {}, is told of it by mail."
    old, new = "such as a debt that passes $500 unpaid", "owing $900"
    (change,) = changes(frame.format(old), frame.format(new))
    assert [(figure.old_text, figure.new_text) for figure in change.figures] == [("$500", "$900")]


def test_two_corrections_a_word_apart_stay_two():
    found = edits("Owners shall pay the fee each May.", "Owners shall refund the tax each May.")
    assert found == [("pay", "refund"), ("fee", "tax")]


@pytest.mark.parametrize(
    ("before", "after", "marked"),
    [
        ("The fee is due.", "In May the fee is due.", [("", "In May"), ("The", "the")]),
        (
            "We use meters.",
            "All of the staff uses meters.",
            [("We", "All of the staff"), ("use", "uses")],
        ),
        (
            "Ask the local represantative for it.",
            "Ask the representative for it.",
            [("local", ""), ("represantative", "representative")],
        ),
        (
            "It covers the old meter in town and no more.",
            "It covers the meters and no more.",
            [("old", ""), ("meter", "meters"), ("in town", "")],
        ),
        ("Only off peak use counts.", "Only off-peak use counts.", [("off peak", "off-peak")]),
        ("The non-exclusive right.", "The exclusive right.", [("non-exclusive", "exclusive")]),
        ("It is a long-term loan.", "It is a cost-free loan.", [("long-term", "cost-free")]),
        ("It was not ever paid.", "It was ever not paid.", [("not ever", "ever not")]),
        ("As held in [12] last year.", "As held in [14] last year.", [("[12]", "[14]")]),
    ],
)
def test_edits_are_the_ones_that_a_person_would_mark(before, after, marked):
    assert edits(before, after) == marked


def test_a_kept_phrase_outweighs_more_words_that_match_here_and_there():
    before = "Rates of gas, of oil or of coal follow the published winter schedule."
    after = "Rates follow the published winter schedule of June, of July or of May."
    assert edits(before, after) == [
        ("of gas, of oil or of coal", ""),
        ("", "of June, of July or of May"),
    ]


def test_text_in_capitals_aligns_with_the_same_words_in_small_letters():
    before, after = (
        "THE SELLER GIVES NO WARRANTY, EVER.",
        "The seller gives a limited warranty, ever.",
    )
    assert edits(before, after) == [
        ("THE SELLER GIVES", "The seller gives"),
        ("NO", "a limited"),
        ("WARRANTY, EVER", "warranty, ever"),
    ]


def test_confidence_is_the_share_of_characters_that_match():
    (change,) = changes("aaaa bbbb cccc dddd", "aaaa bbbb cccc eeee")
    assert change.confidence == 0.75


# A restore recomputes the stored column, so these can never change.
GOLDEN = {
    "Plain words.": "31670ac263e0840d308b88990db485d7",
    " Two\r\n\tlines.\x0c": "49cd42ee084abba6214e9323d4362446",
    "\u201cO\ufb03ce\u201d \u2013 it\u2019s \u22121\u2026": "f65ac3e8c0a4137ac54bb9d1250f400e",
    "trans-\n  fer 10-\n15": "58bdf55abcba8a82e03d9abb33555b66",
    "e\u0301 \u212b $500\xb9": "9de9cb0edfa07d074dc438cc29526aa9",
    "so\xadft\u200b\ufeff": "f5f445528f4a0134354c891fbd95fd07",
    "\u6599\u91d1\u3000\U0001f7e5": "965301d298c462265c84fc12c688cd91",
    "\U00011f00\U00011f41 \U000105d2\u0307": "822699f8bb2476227c7492caabf813a4",
}


@pytest.mark.parametrize("raw", GOLDEN)
def test_normalization_is_frozen(raw):
    assert norm_hash(raw, ()).hex() == GOLDEN[raw]


def test_furniture_is_left_out_of_the_hash():
    assert norm_hash("7  Rates ap-\n8  ply.", (0, 1, 0, 13, 14, 0)) == norm_hash("Rates apply.", ())


def test_a_long_text_has_the_same_tokens_as_its_parts():
    part = "Off-\n  peak use costs $1,200.50, or 料金。 "
    one, many = tokenize(part, Work()), tokenize(part * 3000, Work())
    assert many.keys == one.keys * 3000
    assert many.ends[-1] == len(part) * 3000 - 1


@pytest.mark.parametrize(
    ("old", "new", "category"), [("Gîné", "Gené", "wording"), ("dürfen", "müssen", "obligation")]
)
def test_decomposed_accents_give_the_same_category(old, new, category):
    texts = [unicodedata.normalize("NFD", f"Alle Kunden {word} zahlen.") for word in (old, new)]
    assert [change.category for change in changes(*texts)] == [category]


def test_a_figure_that_ocr_broke_up_is_replaced_whole_in_its_column():
    before, after = "Plant    4,100    1,2 04,000", "Plant    4,100    1,2 04,500"

    assert edits(before, after) == [("1,2 04,000", "1,2 04,500")]
