"""What folds, what leads, and why."""

import pytest

from amended import compared
from pgredline.engine.classify.summary import summarize
from pgredline.engine.model.changes import Change, Edit, FigureChange
from pgredline.engine.model.events import TableChange
from pgredline.engine.model.outline import Outline
from pgredline.engine.model.structure import Blocks
from pgredline.engine.model.versions import Cut, Version
from pgredline.engine.work import Work

OFFICES = ["harbor", "forest", "archive", "railway", "governor", "library"]
FILLER = "\n\n".join(f"The clerk of ward {n} keeps the books of that ward." for n in range(30))


def for_each_office(sentence):
    return "\n\n".join(sentence.format(office) for office in OFFICES)


def keys(marked):
    return compared(marked).summary.key_changes


def quoted(key):
    return key.removed, key.inserted


@pytest.mark.parametrize(
    "sentence",
    [
        "The {} office gets $9,000⟦→ (increased by $2,000)⟧ for its work.",
        "The {} office ⟦shall→may⟧ publish its accounts.",
        "The {} office answers within ⟦30→45⟧ days.",
        "The {} office keeps ⟦5%→6%⟧ of the fees.",
        "The {} office is limited to ⟦766550→806500⟧ in loans.",
        "The {} office shall report by ⟦March→July⟧ 1, 2030.",
        "The {} rates are effective ⟦March→July⟧ 1, 2030.",
        "The {} office charges $5 per ⟦meter→customer⟧ for its work.",
        "The {} office takes at ⟦least→most⟧ 30 days to answer.",
        "The {} office may enter ⟦with→without⟧ notice.",
        "The {} office is exempt under section ⟦4→9⟧.",
        "The {} office shall ⟦→use its best efforts to ⟧publish its accounts.",
        "The {} office ⟦agrees→has the option⟧ to publish its accounts.",
        "The {} office gives ⟦a written→an oral⟧ notice of it.",
        "The {} office is billed ⟦monthly→annually⟧ for its rooms.",
        "The {} office pays ⟦half→all⟧ of the costs of its rooms.",
        "The {} office answers within a ⟦week→fortnight⟧ of the request.",
        "The {} office serves every load ⟦>→<⟧ 500 kW.",
        "The {} plant follows the curve 60-S0⟦→.5⟧ for its life.",
        "Last offers to the {} office: ⟦March→January⟧ 31, 2030",
        "Maturity Date of the {} bond: ⟦March→January⟧ 31, 2030",
        "The {} office answers by ⟦Friday→Monday⟧ at the latest.",
        "Bids to the {} office close ⟦March→January⟧ 31, 2030",
        "The {} office pays CHF 500 for each ⟦site→user⟧.",
        "The {} office pays ₹500 to each ⟦Tenant→Guest⟧.",
        "The {} office answers within thirty days of the ⟦Invoice→Shipment⟧.",
        "The {} office answers within 30 Business Days of the ⟦Invoice→Shipment⟧.",
        "The {} office gives 30 days’ notice of ⟦Renewal→Termination⟧.",
        "The {} loan is a ⟦Permitted→Required⟧ Prepayment.",
        "Cover of the {} office ceases as of March 1, ⟦2030→2028⟧.",
        "The {} office has the ⟦right→obligation⟧ to renew the lease.",
        "The {} bank is rated BBB⟦-→⟧ or better by the agency.",
        "{}承租人应当负责⟦清洁→更换⟧电梯。",
        "{}办公室每⟦月→年⟧向董事会提交报告。",
        "{}办公室应当⟦→尽力⟧向董事会提交报告。",
    ],
)
def test_money_duties_deadlines_and_references_never_fold_as_repeats(sentence):
    assert compared(for_each_office(sentence)).summary.folds == [None] * 6


@pytest.mark.parametrize(
    "sentence",
    [
        "The {} office serves the ⟦Library→Lesser⟧ board.",
        "At the {} office, the ⟦subscriber→customer⟧ shall sign the book.",
        "{}的⟦租户→住客⟧应当签署登记簿。",
        "The {} office keeps ⟦such→those⟧ books as it needs.",
        "The {} page. Last modified: ⟦2030→2031⟧-01-08",
        "The {} code as of ⟦2030→2031⟧-01-08",
    ],
)
def test_a_renamed_term_or_a_date_stamp_is_shown_once(sentence):
    summary = compared(for_each_office(sentence)).summary

    assert summary.folds == [None] + ["repeated"] * 5
    assert [(key.topic, key.occurrences) for key in summary.key_changes] == [("recurring", 6)]


@pytest.mark.parametrize(
    ("others", "folded"),
    [("The Buyer agrees.", 0), ("The Seller agrees.", 0), ("The parties agree.", 5)],
)
def test_a_name_is_no_renamed_term_while_either_is_in_use(others, folded):
    text = for_each_office("The ⟦Seller→Buyer⟧ shall insure the {} office.")

    assert compared(f"{others}\n\n{text}").summary.folds.count("repeated") == folded


def test_a_longer_name_is_no_respelling():
    text = for_each_office("The ⟦Trust→Trustee⟧ shall insure the {} office.")

    assert compared(f"The Trustee runs the Trust.\n\n{text}").summary.folds == [None] * 6


def test_a_repeat_with_another_edit_is_shown():
    text = for_each_office("The {} office serves the ⟦Library→Lesser⟧ board on weekdays.")

    folds = compared(text.replace("weekdays.", "⟦weekdays→Sundays⟧.", 3)).summary.folds

    assert folds == [None] * 3 + ["repeated"] * 3


def test_consequence_orders_the_key_changes_and_each_has_its_reason():
    found = keys(
        "Notices go to the ⟦clerk→secretary⟧ of the board.\n\n"
        "A copy of the rules costs ⟦$4→$5⟧ at any office.\n\n"
        "An appeal is due within ⟦30→10⟧ days of the order.\n\n"
        "The fund is capped at ⟦$4,800,000→$4,300,000⟧ a year.\n\n"
        "The board ⟦shall→may⟧ hold a hearing on request."
    )

    assert [key.reason for key in found] == [
        "Duty became permission",
        "Period shortened by 20 days",
        "Amount fell by $500,000 (10.4%)",
        "Amount rose by $1 (25.0%)",
        "Reworded",
    ]
    assert [key.change_ordinals for key in found] == [[5], [3], [4], [2], [1]]


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("The company shall ⟦→not ⟧disconnect service.", "Negation added"),
        ("The company ⟦can→must⟧ refund the deposit.", "Permission became duty"),
        ("Smoking is ⟦permitted→prohibited⟧ on the pier.", "Permission became prohibition"),
        ("公司⟦可以→应当⟧设立分公司。", "Permission became duty"),
        ("The company ⟦shall→must⟧ refund the deposit.", "Reworded"),
        ("Storms ⟦can affect→have damaged⟧ the northern lines.", "Reworded"),
        (
            "It takes effect on ⟦March 1→March 8⟧, 2030.",
            "Deadline or effective date moved 7 days later",
        ),
        ("The cap ⟦excludes→includes⟧ claims for injury.", "Sense reversed"),
        ("The deposit is ⟦refundable→non-refundable⟧ after that.", "Sense reversed"),
        ("Such a sale is ⟦unlawful→lawful⟧ in the state.", "Sense reversed"),
        ("It serves each load ⟦≥→≤⟧ the limit.", "Sense reversed"),
        ("The load shall ⟦not exceed→be at least⟧ the limit in the order.", "Sense reversed"),
        ("The load shall ⟦not exceed→be at most⟧ the limit in the order.", "Reworded"),
        ("The owner ⟦may→shall be entitled to⟧ inspect the house and the yard.", "Reworded"),
        ("Offers close at 5:00 ⟦p→a⟧.m. on that day.", "Sign or time of day changed"),
        ("The rent is paid ⟦monthly→annually⟧ in advance.", "Unit, share or frequency changed"),
        ("It gets $900 (reduced by ⟦$100→$300⟧) for it.", "Reduction rose by $200 (200.0%)"),
        ("It will cost ⟦$5→$7⟧ to $10 million in all.", "Amount rose by $2,000,000 (40.0%)"),
        ("The fee is $⟦[200]→[300]⟧ for each meter.", "Amount rose by $100 (50.0%)"),
        ("It is due in ⟦[30]→[90]⟧ days at the latest.", "Period lengthened by 60 days"),
        ("The fund holds ⟦$2 bn→$900 mn⟧ in all.", "Amount fell by $1,100,000,000 (55.0%)"),
        ("The cap is ⟦$1.5 mil→$900,000⟧ in all.", "Amount fell by $600,000 (40.0%)"),
        ("It lasts ⟦2→3⟧ years and ⟦6 months→1 month⟧ in all.", "Period lengthened by 7 months"),
        ("Send it by post ⟦and→or⟧ by hand.", "“and” became “or”"),
        ("The return is ⟦9.5%→9.75%⟧ on equity.", "Percentage rose by 0.25 points"),
    ],
)
def test_reasons(marked, reason):
    assert [key.reason for key in keys(marked)] == [reason]


LEASE = "The lease runs for the whole term and binds the heirs of both parties to it."
CONSENT = "without the prior written consent of the owner and the agent,"


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        (f"The tenant ⟦may→shall not⟧ sublet. {LEASE}", "Permission became prohibition"),
        (f"The tenant ⟦must not→may⟧ sublet. {LEASE}", "Prohibition became permission"),
        (f"The tenant ⟦shall not→is prohibited to⟧ sublet. {LEASE}", "Reworded"),
        (f"The tenant may ⟦→not, {CONSENT} ⟧sublet. {LEASE}", "Negation added"),
        (f"The tenant ⟦may→shall not, {CONSENT}⟧ sublet. {LEASE}", "Permission became prohibition"),
        (f"{LEASE}⟦→ The tenant may not, {CONSENT} sublet.⟧", "Prohibition added"),
        (f"The tenant ⟦may→shall not later than noon⟧ pay. {LEASE}", "Permission became duty"),
        (f"{LEASE}⟦→ No tenant may smoke.⟧", "Prohibition added"),
        (f"{LEASE}⟦ The tenant is not required to insure the house or the yard.→⟧", "Rule removed"),
        (f"{LEASE}⟦→ Deposits are not refundable.⟧", "Negation added"),
    ],
)
def test_a_negated_rule_is_named_by_what_it_comes_to(marked, reason):
    assert [key.reason for key in keys(marked)] == [reason]


def test_amounts_of_different_units_are_given_no_direction():
    found = keys("Power costs ⟦$5→$0.006⟧ per ⟦MWh→kWh⟧ at night in all zones.")

    assert found[0].reason == "$5 per MWh became $0.006 per kWh"


def test_a_duty_that_becomes_a_ban_in_two_edits_is_called_no_permission():
    found = keys("Der Mieter ⟦muss→darf⟧ die Wohnung im Sommer ⟦→nicht ⟧an Gäste vermieten.")

    assert found[0].reason == "Rule changed, and so did its negation"


@pytest.mark.parametrize("caption", ["Notice not required.", "Notice Not Required."])
def test_a_caption_with_a_negation_ranks_below_a_shorter_period(caption):
    found = keys(f"⟦→{caption} ⟧{LEASE}\n\nAn appeal is due within ⟦30→10⟧ days.")

    assert [key.reason for key in found] == ["Period shortened by 20 days", "Rule added"]


@pytest.mark.parametrize(
    "marked",
    [
        "The forms are at ⟦http→https⟧://example.org/forms for all.",
        "Delays ⟦can→could⟧ occur on the northern lines.",
        "The study is found on page ⟦12→14⟧ of the report.",
        "This is document 2017-⟦16301→20417⟧ of the register.",
    ],
)
def test_addresses_and_numbers_of_pages_or_documents_are_no_key_changes(marked):
    assert keys(marked) == []


def test_an_increase_is_not_counted_as_a_reduction():
    found = keys(
        "For the harbor patrol, $90,000,000⟦→ (reduced by $20,000,000)⟧, for two boats.\n\n"
        "For the state forests, $70,000,000⟦→ (increased by $20,000,000)⟧, for new roads."
    )

    assert [(key.inserted, key.occurrences) for key in found] == [
        ("(reduced by $20,000,000)", 1),
        ("(increased by $20,000,000)", 1),
    ]


def test_an_item_quotes_the_edit_that_was_made():
    [misread] = keys("The year ended JUNE ⟦30→JO⟧, 2024 for the company.")
    [whole] = keys("A bond of $5 ⟦million→billion⟧ is posted.")

    assert (misread.lead, *quoted(misread)) == ("The year ended JUNE ", "30", "JO")
    assert (whole.lead, *quoted(whole)) == ("A bond of ", "$5 million", "$5 billion")


def test_the_lone_edit_of_a_long_document_leads_however_slight():
    [key] = keys(f"{FILLER}\n\nLosses are recovered ⟦in→by⟧ rates.")

    assert (key.reason, *quoted(key)) == ("The only edit", "in", "by")


def test_an_erratas_correction_leads_its_new_exhibit_numbers():
    exhibits = "".join(
        f"\n\nThe {office} study is Exhibit ⟦2.{n}→6.{n}⟧." for n, office in enumerate(OFFICES)
    )

    first, *rest = keys(
        f"{FILLER}{exhibits}\n\nIt recovers its losses⟦ are recoverable→⟧ in rates."
    )

    assert (first.reason, first.removed) == ("The only notable edit", "are recoverable")
    assert {key.topic for key in rest} == {"reference"}


def test_a_run_of_pages_is_one_item():
    pages = "".join(
        f"\fThe {office} levy is due yearly.\n\nIt funds the {office}.\n" for office in OFFICES
    )

    [key] = keys(f"{FILLER}\n⟦→{pages}⟧")

    assert key.reason == "6 pages added (pages 2–7)"
    assert len(key.change_ordinals) == 12


def summary_of(changes, events=()):
    version = Version(Cut([], [], [0], [], Outline([], [], []), Blocks()), lambda ids: {})
    return summarize(changes, events, version, version, Work())


def replaced(category, old, new, lead="", figures=(), kind="modified"):
    places = [(len(lead), len(lead + text), 1, None) for text in (old, new)]
    edit = Edit(category, *places[0], *places[1], old, new)
    spans = [(0, end, 1, None) for _, end, _, _ in places]
    return Change(
        kind, category, None, 1, *spans[0], *spans[1], lead + old, lead + new, [edit], figures
    )


def test_a_column_is_one_item_and_none_of_its_rows_folds():
    def row(name, old, new):
        values = old, new, None, None, new - old, None
        figure = FigureChange(0, "number", str(old), str(new), *values, name, "GSE limit")
        return replaced("figure", str(old), str(new), f"{name} | ", [figure])

    rows = [row(office, 1000, 1050) for office in OFFICES] + [row("pier", 1000, 1200)]
    event = TableChange(
        "column_removed", None, "VA", None, "Column VA is removed.", 0, 1, 0, 1, None
    )

    summary = summary_of(rows, [event])

    assert summary.folds == [None] * 7
    assert {key.reason for key in summary.key_changes} == {
        "GSE limit rose in 7 rows, by 5.0% to 20.0%",
        "Column VA is removed",
    }


def test_a_sheets_revision_is_never_folded_and_outranks_a_fee():
    revisions = [replaced("furniture", "3rd", "4th", "Revised Sheet: ")] * 5
    fee = compared("A copy costs ⟦$4→$5⟧ at any office.").changes

    summary = summary_of(fee + revisions)

    assert summary.folds == [None] * 6
    assert summary.key_changes[0].reason == "Revision or effective date"


@pytest.mark.parametrize(("category", "fold"), [("renumbering", None), ("layout", "layout")])
def test_a_move_folds_only_as_presentation(category, fold):
    assert summary_of([replaced(category, "1", "2", kind="moved")]).folds == [fold]
