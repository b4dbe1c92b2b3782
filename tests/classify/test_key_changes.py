"""Each thing that happened is one key change, under a name that says what it is."""

import pytest

from amended import compared

OFFICES = ["harbor", "forest", "archive", "railway", "governor", "library"]
FILLER = "\n\n".join(f"The clerk of ward {n} keeps the books of that ward." for n in range(30))
LONG = "Every ferry is inspected in spring, " * 6 + "by the ⟦master→pilot⟧."


def keys(marked):
    return compared(marked).summary.key_changes


def test_several_new_provisions_are_named_by_their_titles():
    new = (
        "\n\nSection 2. Tolls\n\nEach wagon shall pay at the bridge."
        "\n\nSection 3. Lamps\n\nPiers shall be lit from dusk."
    )

    [key] = keys(f"Section 1. Books\n\n{FILLER}⟦→{new}⟧")

    assert key.reason == "2 provisions added, stating a rule"
    assert key.inserted == "Section 2. Tolls; Section 3. Lamps"


def test_a_new_heading_over_old_text_is_no_new_provision():
    [key] = keys(f"Section 1. Books\n\n{FILLER}\n\n⟦→Section 2. Ferries\n\n⟧Ferries run daily.")

    assert key.reason == "Heading added"


def test_an_amended_paragraph_parts_two_runs():
    found = keys(f"{FILLER}\n\n⟦→Tolls shall be paid.\n\n⟧{LONG}⟦→\n\nPiers shall be lit.⟧")

    assert [key.inserted for key in found] == [
        "Tolls shall be paid.",
        "Piers shall be lit.",
        "pilot",
    ]


def test_many_passages_that_give_way_to_one_line_are_a_removal():
    rules = "\n\n".join(f"The {office} office shall publish its accounts." for office in OFFICES)

    [key] = keys(f"{FILLER}\n\n⟦{rules}→(Nothing applies here.)⟧")

    assert key.reason == "6 passages removed, stating a rule, replaced by 1 passage"


def test_a_sentence_that_goes_to_another_paragraph_is_one_move():
    sentence = " Dogs must be kept on a lead."
    first, last = (
        f"The {place} is open to all from dawn, " * 4 + "daily." for place in ("pier", "park")
    )

    [key] = keys(f"{first}⟦{sentence}→⟧\n\n{FILLER}\n\n{last}⟦→{sentence}⟧")

    assert (key.reason, key.inserted, key.change_ordinals) == ("Moved", sentence.strip(), [2, 1])


def test_a_retitling_is_listed_once_and_not_again_in_the_contents():
    contents = (
        "Contents\n\n1. Books of the Wards ........ 1\n\n2. Ferry ⟦Tolls→Permits⟧ ........ 2\n\n"
        "3. Lamps on Piers ........ 3\n\n"
    )
    body = (
        f"1. Books of the Wards\n\n{FILLER}\n\n2. Ferry ⟦Tolls→Permits⟧\n\nFerries run daily.\n\n"
        "3. Lamps on Piers\n\nA lamp costs ⟦$4→$5⟧, a wick ⟦$1→$2⟧ and a glass ⟦$6→$8⟧."
    )

    assert [key.reason for key in keys(contents + body) if key.topic != "figure"] == ["Retitled"]


def test_one_passage_does_not_fill_the_first_screen():
    found = keys(
        "Lamps cost ⟦$400→$500⟧ new, or ⟦$300→$380⟧ used, or ⟦$200→$260⟧ broken.\n\n"
        "A copy of the rules costs ⟦$40→$45⟧ at any office."
    )

    assert [key.change_ordinals for key in found] == [[1], [2], [1], [1]]


def test_a_date_that_moves_by_years_says_so():
    [key] = keys("The committee terminates on September 30, ⟦2030→2040⟧.")

    assert key.reason == "Deadline or effective date moved 10 years later"


def test_a_definition_that_goes_with_its_items_is_dropped():
    gone = "“Ferry boat” means a vessel that is—\n\n(a) decked; and\n\n(b) licensed.\n\n"

    summary = compared(f"1. Definitions\n\n⟦{gone}→⟧2. Runs\n\nEach ferry boat runs daily.").summary

    assert [(d.term, d.kind, d.use_count) for d in summary.definition_changes] == [
        ("Ferry boat", "dropped", 1)
    ]


def test_adjustments_of_an_amount_rank_by_their_sum():
    found = keys(
        "For the patrol, $900,000⟦→ (reduced by $500,000) (increased by $500,000)⟧, for boats.\n\n"
        "For the forests, $700,000⟦→ (increased by $3,000) (reduced by $30,000)⟧, for roads."
    )

    assert [key.reason for key in found] == [
        "Amount fell by $27,000, in 2 adjustments",
        "2 adjustments that cancel out",
    ]


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("The price is ⟦US→NZ⟧$100 for each unit.", "US$100 became NZ$100"),
        ("Pay within five ⟦Business→Banking⟧ Days.", "five Business Days became five Banking Days"),
        ("The plant burns ⟦gas→oil⟧ in winter.", "Reworded"),
        ("税费由⟦卖→买⟧方承担。", "Reworded"),
        ("The bank is rated BBB⟦-→⟧ or better.", "Sign or time of day changed"),
        ("It needs the ⟦Required Lenders→Agent⟧ to agree.", "Reworded"),
    ],
)
def test_a_short_edit_or_one_of_a_name_has_its_own_reason(marked, reason):
    assert [key.reason for key in keys(marked)] == [reason]


def test_a_new_ban_and_a_lifted_duty_are_two_items():
    found = keys("The agent may ⟦→not ⟧resign.\n\nThe lessee is ⟦→not ⟧required to paint.")

    assert [key.occurrences for key in found] == [1, 1]
