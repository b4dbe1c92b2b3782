"""Categories that depend on a version's blocks, or on the rest of the pair."""

import pytest

from amended import added, amended, classified, compared
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.model.structure import MARK, METADATA, RECOGNIZED, Block, Structure
from pgredline.engine.work import Work


def categories(marked, **options):
    return [
        edit.category for change in compared(marked, **options).changes for edit in change.edits
    ]


def over(text, words, kind, **attributes):
    return [Block(text.index(words), text.index(words) + len(words), kind, attributes)]


def test_a_page_marker_is_layout_and_sticks_to_no_figure():
    marked = "It lasts at least 3 ⟦→127 STAT. 1201 ⟧days."
    blocks = over(amended(marked)[1], "127 STAT. 1201", METADATA)

    assert classified(marked, (), blocks) == (["layout"], [])


@pytest.mark.parametrize(
    ("marked", "category"),
    [
        ("42 USC ⟦12→13⟧.", "layout"),
        ("Fee: ⟦$25→$75⟧ a visit", "figure"),
        ("Notice: ⟦30→10⟧ days", "figure"),
        ("⟦Customer→Company⟧ must pay", "wording"),
    ],
)
def test_a_side_note_with_money_a_period_or_a_rule_is_no_layout(marked, category):
    blocks = (over(text, text, METADATA, role="side_note") for text in amended(marked)[:2])

    assert classified(marked, *blocks)[0] == [category]


def test_a_figure_changes_under_its_note_mark():
    marked = "The fee is ⟦$5001→$6001⟧ a year."
    mark = [Block(15, 16, MARK, {"role": "note_mark"})]

    _, [figure] = classified(marked, mark, mark)

    assert (figure.old_text, figure.new_text, figure.difference) == ("$500", "$600", 100)


def test_a_clause_number_is_never_a_figure():
    number = [Block(0, 2, MARK, {"role": "clause_number"})]

    assert classified("⟦16→17⟧ days of grace", number, number) == (["renumbering"], [])


def test_metadata_added_whole_is_layout():
    assert added("Saved 2030-01-02", [Block(0, 16, METADATA)]) == ("layout", [])


@pytest.mark.parametrize(
    ("marked", "readers", "category"),
    [
        ("4.2 ⟦Billing Disputes→BILLING DISPUTES⟧", ("docx", "docx"), "layout"),
        ("Notice goes to the ⟦Company→company⟧ in writing.", ("docx", "pdf"), "wording"),
        ("It is sold ⟦as is→AS IS⟧ to the buyer of the lot.", ("docx", "pdf"), "layout"),
        ("It is sold ⟦as is→AS IS⟧ to the buyer of the lot.", ("docx", "docx"), "wording"),
        ("A client ⟦may→MAY⟧ retry the request later.", ("docx", "pdf"), "wording"),
    ],
)
def test_capitals(marked, readers, category):
    assert categories(marked, readers=readers) == [category]


SECTIONS = (
    "1. Fees\n\nThe customer pays the fees in the order form.\n\n"
    "⟦→2. Audit\n\nBooks are open to an auditor on request.\n\n⟧"
    "⟦2→3⟧. Secrets\n\n(a) Each party keeps the other's secrets.\n\n"
    "⟦→(b) Staff sign a pledge when they are hired.\n\n⟧"
    "⟦(b)→(c)⟧ Copies are destroyed at the end of the term.\n\n"
    "⟦3→4⟧. Liability\n\nThe cap on liability does not apply under "
)


@pytest.mark.parametrize(
    ("reference", "category"),
    [
        ("section ⟦2→3⟧.", "renumbering"),
        ("section ⟦2(b)→3(c)⟧.", "renumbering"),
        ("sections 1 and ⟦2→3⟧.", "renumbering"),
        ("section ⟦2→1⟧.", "reference"),
        ("section ⟦1→2⟧.", "reference"),
        ("section ⟦2(a)→3(c)⟧.", "reference"),
        ("section 1⟦(b)→(c)⟧.", "reference"),
        ("section ⟦2→3⟧ of the Water Act.", "reference"),
        ("Table ⟦2→3⟧.", "reference"),
        ("section ⟦2→3⟧ (Rent) of the Master Lease.", "reference"),
        ("ERISA Section ⟦2→3⟧.", "reference"),
        ("§ ⟦2→3⟧ Einkommensteuergesetz.", "reference"),
        ("Master Lease Section ⟦2→3⟧.", "reference"),
        ("Section ⟦2→3⟧, Penal Code.", "reference"),
        ("Section ⟦2→3⟧, as amended, of the Penal Code.", "reference"),
        ("Section ⟦2→3⟧ under the Securities Act.", "reference"),
        ("Exhibit B, Section ⟦2→3⟧.", "reference"),
        ("l'article ⟦2→3⟧ C. com.", "reference"),
        ("sections 1 through ⟦2→3⟧.", "reference"),
        ("sections ⟦2→3⟧ through ⟦3→4⟧.", "renumbering"),
    ],
)
def test_a_reference_is_a_renumbering_only_if_it_names_the_same_provision(reference, category):
    assert compared(SECTIONS + reference).changes[-1].category == category


@pytest.mark.parametrize(("article", "category"), [(0, "reference"), (1, "renumbering")])
def test_only_an_article_that_numbers_anew_means_its_own_numbers(article, category):
    ends = ["", ""]
    ends[article] = "A member who breaks Section ⟦1→2⟧ is expelled.\n\n"
    marked = (
        "Article I Members\n\nSection 1. Dues\n\nDues are paid in advance.\n\n"
        f"Section 2. Fines\n\nArrears are fined.\n\n{ends[0]}Article II Meetings\n\n"
        "⟦→Section 1. Notice\n\nNotice is sent by mail.\n\n⟧"
        f"Section ⟦1→2⟧. Quorum\n\nTwenty members form a quorum.\n\n{ends[1]}"
    )

    changes = compared(marked).changes

    assert [c.category for c in changes if "expelled" in c.after_text] == [category]


@pytest.mark.parametrize(("place", "category"), [(0, "reference"), (1, "renumbering")])
def test_only_an_annex_means_its_own_numbers(place, category):
    sentences = ["It binds both parties.", "It is open on weekdays."]
    sentences[place] = "Liability under Section ⟦2→3⟧ has no limit."
    changes = compared(
        f"# 1. Scope\n\n{sentences[0]}\n\n# 2. Fees\n\nFees are paid in advance.\n\n"
        "# 3. Term\n\nIt lasts until either party ends it.\n\n"
        f"# Schedule A\n\n## 1. Hours\n\n{sentences[1]}\n\n"
        "⟦→## 2. Language\n\nHelp is given in English.\n\n⟧"
        "## ⟦2→3⟧. Escalation\n\nDisputed tickets go to the manager."
    ).changes

    assert [c.category for c in changes if "Liability" in c.after_text] == [category]


@pytest.mark.parametrize(("parent", "category"), [("a", "reference"), ("b", "renumbering")])
def test_an_item_is_followed_only_within_its_own_list(parent, category):
    changes = compared(
        f"# 1. Scope\n\nA breach of Section 2({parent})⟦(ii)→(iii)⟧ ends the lease.\n\n"
        "# 2. Duties\n\n(a) The tenant shall:\n\n(i) pay the rent;\n\n(ii) sweep the yard;\n\n"
        "(iii) lock the gate.\n\n(b) The owner shall:\n\n(i) mend the roof;\n\n"
        "⟦→(ii) paint all the walls;\n\n⟧⟦(ii)→(iii)⟧ insure the house against fire."
    ).changes

    assert changes[0].category == category


@pytest.mark.parametrize(
    ("marked", "category"),
    [
        ("Price:\n\n⟦2.5→3.5⟧ Million Dollars in all", "figure"),
        ("Staff:\n\n⟦2.5→3.5⟧ FTE in the first year", "figure"),
        ("Rates:\n\n⟦8.1→8.2⟧ Cents by day\n\n⟦8.2→8.3⟧ Cents at night", "figure"),
        ("⟦4.2→4.3⟧ The tenant sweeps the yard.", "renumbering"),
        ("⟦4→5⟧. Care\n\n⟦4.1→5.1⟧ Tenant sweeps.\n\n⟦4.2→5.2⟧ Owner mends it.", "renumbering"),
        ("1. Scope\n\nAll wards.\n\n2. Staff\n\n⟦2.0→1.0⟧ FTE on each shift", "figure"),
        ("⟦→4.2 Late Fees\n\nNone is owed.\n\n⟧⟦4.2→4.3⟧ Hours of Work", "renumbering"),
    ],
)
def test_a_decimal_before_a_capital_is_a_label_only_if_it_is_displaced(marked, category):
    assert compared(marked).changes[-1].category == category


@pytest.mark.parametrize(
    "marked",
    [
        "14.2 Clause ⟦9→11⟧ (Liability) shall survive the end of the term.",
        "These are repealed:\n\n(1) Section ⟦101→205⟧.",
        "Article ⟦101→102⟧ TFEU applies to every such agreement.",
        "It is due under Art.⟦12→47⟧ of the Regulation.",
        "The deposit is $500.⟦¹→²⟧\n\n¹ Refundable in full.\n\n² Not refundable.",
        "The key costs $50⟦→¹⟧ at the desk.\n\nThe hall costs $900.¹\n\n¹ Waived in May.",
        "The premium is P × (1 + r)⟦⁵→¹⁰⟧ in all.",
    ],
)
def test_a_number_that_names_something_else_is_no_label(marked):
    assert [change.category for change in compared(marked).changes] == ["reference"]


def test_a_number_in_brackets_follows_its_reference():
    changes = compared(
        "Guests are counted on arrival ⟦[1]→[2]⟧.\n\n"
        "⟦→[1] Ames, The Harbor Rules.\n\n⟧⟦[1]→[2]⟧ Bell, Counting Guests at Sea."
    ).changes

    assert changes[0].category == "renumbering"


def test_the_work_of_following_items_grows_with_their_number():
    def spent(count):
        text = "# 1. Terms\n\n" + "".join(
            f"({n}) Term {n} covers:\n\n(A) the boats of ward {n};\n\n⟦(B) old carts {n};\n\n→⟧"
            f"⟦(C)→(B)⟧ the piers of ward {n} and its yards.\n\n"
            f"Ward {n} is liable under section 1({n})⟦(C)→(B)⟧ for its piers.\n\n"
            for n in range(1, count)
        )
        compare_texts(*amended(text)[:2], work := Work())
        return work.spent

    assert spent(240) < 3 * spent(120)


@pytest.mark.parametrize(("word", "category"), [("Step", "renumbering"), ("Year", "wording")])
def test_an_automatic_label_that_tells_a_time_is_shown(word, category):
    blocks = [Block(0, len("Step 1:"), MARK, {"role": "clause_number"})]

    assert classified(f"{word} ⟦1→2⟧: The rent is $900.", blocks, blocks)[0] == [category]


def test_a_mark_that_follows_its_note_folds():
    folds = compared(
        "The deposit is $500.⟦¹→²⟧\n\n⟦→¹ Keys are given at noon.\n\n⟧⟦¹→²⟧ Refundable in full."
    ).summary.folds

    assert folds[0] == "layout"


@pytest.mark.parametrize(
    "marked",
    [
        "The price is:\n\nBase Price\n⟦+→-⟧ Cost of Transport",
        "The tenant pays for:\n\n⟦□→■⟧ Electricity",
        "Power is paid by:\n\n⟦○→●⟧ The tenant",
        "The season ends on Dec.⟦15→31⟧",
        "Notice is given in writing. ⟦[10]→[20]⟧ days later the lease ends.",
    ],
)
def test_signs_boxes_and_figures_are_no_bullets_or_marks(marked):
    assert compared(marked).summary.folds == [None]


LISTED = "Late Payment .......... ⟦25→50⟧\nMoving Out .......... 75\n\nIt binds all tenants."


@pytest.mark.parametrize(
    ("marked", "category"),
    [
        (f"Schedule of Sums\n\n{LISTED}", "figure"),
        (f"Contents\n\n{LISTED}", "contents"),
        (f"Contents\n\nSums ..... 2\n\n# Schedule of Fees\n\n{LISTED}", "figure"),
        (f"Contents\n\nThe costs that the owner claims for the\nold piers\n\n{LISTED}", "contents"),
        (f"# Contents\n\nWe insure your contents up to these sums:\n\n{LISTED}", "figure"),
        (f"Keys ..... 5\n{LISTED}\n\n# Moving Out\n\nKeys are handed back.", "figure"),
        (f"{LISTED}\n\n# Section 1. Moving Out\n\nKeys are handed back.", "contents"),
        (f"{LISTED}\n\n# Moving Out\n\nKeys are handed back.", "contents"),
    ],
)
def test_leaders_lead_to_pages_only_under_a_title_or_before_their_headings(marked, category):
    [change] = compared(marked).changes

    assert change.category == category
    assert [figure.difference for figure in change.figures] == [25] * (category == "figure")


NOISE = (
    "The ⟦Total→To1al⟧ of all sales is listed by month.\n\n"
    "Each ⟦System→Syslem⟧ is listed with its own margin.\n\n"
    "The margin was ⟦601,503→601 ,503⟧ in the first year.\n\n"
)


@pytest.mark.parametrize(
    ("edit", "category"),
    [
        ("⟦33,026→33.026⟧", "ocr"),
        ("⟦2024→202-1⟧", "ocr"),
        ("⟦$500→$5OO⟧", "ocr"),
        ("⟦$5→$8⟧/kW", "figure"),
        ("⟦$1.5→$15⟧/kW", "figure"),
        ("50 ⟦kW→MW⟧", "figure"),
        ("Class ⟦C→E⟧", "wording"),
        ("⟦revenue→re\\'enue⟧", "ocr"),
        ("⟦support→suppo1i⟧", "ocr"),
        ("⟦(5,318}→15,318}⟧", "ocr"),
        ("⟦33,026→38,026⟧", "figure"),
        ("⟦(5)→151⟧", "figure"),
        ("⟦To1al 500→Total 5000⟧", "figure"),
        ("⟦To1al 1,250,000→Total 250,000⟧", "figure"),
        ("⟦1.5→15⟧", "figure"),
        ("⟦$500→$9OO⟧", "figure"),
        ("⟦5→-5⟧", "figure"),
        ("⟦10-15→10-20⟧", "figure"),
        ("⟦1/2/2030→3/4/2030⟧", "figure"),
        ("⟦sha11→shall not⟧", "obligation"),
        ("⟦1awful→unlawful⟧", "wording"),
        ("⟦lessor→lessee⟧", "wording"),
        ("⟦in→on⟧", "wording"),
        ("⟦<→>⟧", "wording"),
        ("⟦Company→company⟧", "wording"),
        ("⟦→net ⟧", "wording"),
    ],
)
def test_among_noise_only_noise_folds(edit, category):
    changes = compared(f"{NOISE}The ledger gives {edit} entries for the last year.").changes

    assert [change.category for change in changes] == ["ocr"] * 3 + [category]


@pytest.mark.parametrize(
    ("phrase", "is_noise"),
    [("Revenue Requirement", True), ("shall not apply", False), ("1,234,567,890", False)],
)
def test_among_noise_a_phrase_may_be_read_at_another_place(phrase, is_noise):
    text = (
        f"The first ledger ⟦{phrase} →⟧lists every sale.\n\n"
        f"A second book of the firm ⟦→{phrase} ⟧has costs."
    )

    *_, first, second = compared(NOISE + text).changes

    assert [first.category == "ocr", second.category == "ocr"] == [is_noise] * 2


def test_the_blanks_that_align_a_row_do_not_make_it_too_long_for_noise():
    old, new = (
        (" " * 90).join(cells)
        for cells in (("To1al", "3-4,027", "(5,318}"), ("Tota1", "34,027", "(5.3181"))
    )

    assert set(categories(f"{NOISE}⟦{old}→{new}⟧")) == {"ocr"}


def test_noise_is_summed_up_last_with_its_pages():
    text = "The ⟦Brown→Cane Run⟧ plant is retired.\n\f" + NOISE.replace("\n\n", "\n\f", 1)

    first, last = compared(text).summary.key_changes

    assert first.inserted == "Cane Run"
    assert last.reason == "3 differences of likely recognition noise on pages 2–3"


def test_one_look_alike_is_noise_only_in_recognized_text():
    marked = "The ⟦Total→To1al⟧ of all sales."
    recognized = Structure([Block(0, 23, RECOGNIZED)])

    assert categories(marked) == ["wording"]
    assert categories(marked, structures=(Structure(), recognized)) == ["ocr"]


def test_identifiers_are_no_noise():
    ids = [("a3f9c1e", "b7d2a4c"), ("c8e1d5b", "e2a6f3d"), ("f4b7e9a", "d1c3b8e")]
    text = "\n\n".join(f"Record {n} has the key ⟦{a}→{b}⟧ on file." for n, (a, b) in enumerate(ids))

    assert categories(text) == ["wording"] * 3
