"""Clauses and items that come, go and shift, with the labels and references that follow them."""

import pytest

from amended import compared

NEW_SECTION = (
    "1. Scope\n\nIt binds all.\n\n⟦→2. Audit\n\nBooks are open to an auditor.\n\n⟧"
    "⟦2→3⟧. Fees\n\nThey are paid monthly.\n\n⟦3→4⟧. Secrets\n\nThey are kept.\n\n⟦4→5⟧. End\n\n"
)
NEW_ITEM = (
    "1. Services\n\n1.1 The Supplier shall:\n\n⟦→(a) train the users;\n\n⟧⟦(a)→(b)⟧ provide staff;"
    "\n\n⟦(b)→(c)⟧ protect all data.\n\n"
)


def shown(marked):
    found = compared(marked)
    return [c for c, fold in zip(found.changes, found.summary.folds, strict=True) if not fold]


def reasons(marked):
    return [key.reason for key in compared(marked).summary.key_changes]


def provisions(marked):
    return [(p.kind, p.title or p.before_title) for p in compared(marked).summary.provision_changes]


@pytest.mark.parametrize(
    "marked",
    [
        NEW_SECTION + "Sections ⟦2→3⟧ and ⟦3→4⟧ survive the end of the term.",
        NEW_SECTION + "Sections ⟦2→3⟧ (Fees) and ⟦3→4⟧ (Secrets) survive the end of the term.",
        NEW_ITEM + "2. End\n\nA breach of Section 1.1⟦(b)→(c)⟧ ends the agreement at once.",
        NEW_ITEM + "⟦(c)→(d)⟧ Exception.—Subsection ⟦(a)→(b)⟧ does not apply on Sundays.",
        NEW_ITEM + "⟦(c)→(d)⟧ Subsection ⟦(b)→(c)⟧ does not apply on Sundays.",
        NEW_ITEM + "2. End\n\n2.1 Section 1.1⟦(b)→(c)⟧ survives termination.",
    ],
)
def test_only_the_new_text_is_shown_and_ranked(marked):
    assert {change.kind for change in shown(marked)} == {"added"}
    assert len(reasons(marked)) == 1


def test_an_item_that_joins_another_list_is_shown():
    marked = "(a) staff;\n\n(b) on request:\n\n(i) records;\n\n⟦(c)→(ii)⟧ insurance for the site."

    assert reasons(marked) == ["Item changed its level"]


@pytest.mark.parametrize("labels", [("(a)→(1)", "(b)→(2)"), ("(i)→(a)", "(ii)→(b)")])
def test_a_list_that_takes_other_labels_is_only_renumbered(labels):
    assert (
        shown("It has:\n\n⟦{}⟧ enough staff;\n\n⟦{}⟧ insurance for the site.".format(*labels)) == []
    )


@pytest.mark.parametrize(("join", "first"), [("or", []), ("and", ["“or” became “and”"])])
def test_a_join_that_shifts_ranks_only_if_it_is_another(join, first):
    marked = (
        "It ends if the firm:\n\n(a) commits a breach;⟦ or→⟧\n\n"
        f"⟦→(b) gives no security; {join}\n\n⟧⟦(b)→(c)⟧ becomes insolvent."
    )

    assert reasons(marked) == [*first, "Passage added"]


@pytest.mark.parametrize("lead", ["## Not Covered", "The firm does not pay for:"])
def test_items_cross_a_heading_and_not_the_heading_them(lead):
    items = "- Taxis to the airport\n- Airline lounge memberships\n"
    marked = f"## Covered\n\n- Hotel rooms\n⟦{items}→⟧\n{lead}\n\n⟦→{items}⟧- Parking fines\n"

    assert [(c.kind, c.after_text) for c in shown(marked)] == [("moved", items.strip())]


def test_dropping_a_section_s_first_sentence_amends_it():
    marked = "2. Fees\n\n⟦A deposit is due. →⟧Bills are sent monthly by post."

    assert provisions(marked) == [("amended", "2. Fees")]


def test_the_clauses_after_a_split_one_are_only_renumbered():
    marked = (
        "2.1 Invoices. They are sent monthly. ⟦→\n\n2.2 Payment. ⟧Each is paid by transfer.\n\n"
        "⟦2.2→2.3⟧ Late Payment. Overdue sums bear interest.\n\n"
        "⟦2.3→2.4⟧ Sales Tax. Fees exclude it."
    )

    assert [change.category for change in shown(marked)] == ["wording"]


def test_a_clause_that_is_reserved_is_a_removal():
    marked = (
        "1. Terms\n\n1.1 Either party may end it.\n\n"
        "1.2 ⟦A charge of 1.5% applies to any unpaid balance.→[Reserved]⟧\n\n"
        "1.3 Notices are written."
    )

    assert reasons(marked) == ["Passage removed, leaving only a number"]
    assert provisions(marked) == [("amended", "1. Terms")]


def test_a_bold_caption_after_its_number_is_a_provision():
    marked = "1.1 **Staff.** They are trained.\n\n⟦→1.2 **Audit.** Books are open to the buyer.⟧"

    assert provisions(marked) == [("new", "1.2 Audit")]


def test_a_short_heading_moves_with_its_text():
    bills = "Bills are mailed monthly and show the reading with its date.\n\n"
    deposits = (
        "A deposit is held apart and earns interest.\n\nIt is repaid after one whole year.\n\n"
    )
    marked = f"⟦1. Billing\n\n{bills}2→1⟧. Deposits\n\n{deposits}⟦→2. Billing\n\n{bills}⟧"
    marked += "3. End\n\nIt ends."

    assert {change.kind for change in shown(marked)} == {"moved"}


def test_an_item_goes_on_in_its_hanging_lines():
    marked = (
        "(b) A landlord shall give the tenant a receipt within ten days of payment.\n"
        "    The receipt shall name the ⟦bank→fund⟧ that holds the deposit, and the tenant\n"
        "    may ask for a duplicate.\n"
    )

    assert [change.after_start for change in shown(marked)] == [0]


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        (
            "⟦2.5→1.5⟧ Million Dollars of cover is required.\n\nIt is kept in force.\n\n"
            "Claims follow Section ⟦2.4→2.5⟧ of the Policy.",
            "Amount fell",
        ),
        ("Each insurer must be rated at least A⟦-→⟧ by the agency.", "Sign"),
        (
            "It pays:\n\n(a) $500 on signing⟦, or→;⟧\n\n(b) $600 on delivery.\n\n"
            "⟦→Notice goes:\n\n(a) by post; or\n\n(b) by hand.⟧",
            "Reworded beside an amount",
        ),
        (NEW_SECTION + "It follows Section ⟦2→3⟧, Labor Law, in all things.", "Refers to"),
        (NEW_SECTION + "Of Sections 1 (Scope) and 9 (Tax), ⟦2→3⟧ copies are sent.", "Number"),
        (
            NEW_ITEM.replace("shall:", "shall be kind to all.\n\nThe Buyer shall:")
            + "See Section 1.1⟦(b)→(c)⟧.",
            "Refers to",
        ),
    ],
)
def test_what_only_looks_like_a_consequence_still_ranks(marked, reason):
    assert any(found.startswith(reason) for found in reasons(marked))


def test_numbers_that_stay_in_a_list_are_no_edits():
    [change] = shown("It covers lots ⟦12, 47, 83→47, 83, 95⟧ of the plan of the estate.")

    assert [(edit.removed, edit.inserted) for edit in change.edits] == [("12,", ""), ("", ", 95")]


def test_a_section_with_text_is_new_whatever_its_caption():
    marked = "# Parking\n\nIt is free.\n\n⟦→# Reserved\n\nA named space costs $200 a month.⟧"

    assert provisions(marked) == [("new", "Reserved")]
