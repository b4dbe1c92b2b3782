"""What leads in tables, on scanned pages, around covers and contents, and in long rewrites."""

from itertools import permutations

import pytest

from amended import compared
from pgredline.engine.structure.cutting import cut
from pgredline.engine.work import Work

OFFICES = ["harbor", "forest", "archive", "railway", "governor", "library"]
FILLER = "\n\n".join(f"The clerk of ward {n} keeps the books of that ward." for n in range(30))
NOISE = (
    "The ⟦Total→To1al⟧ of all sales is listed by month.\n\n"
    "Each ⟦System→Syslem⟧ is listed with its own margin.\n\n"
    "The margin was ⟦601,503→601 ,503⟧ in the first year.\n\n"
)


def keys(marked):
    return compared(marked).summary.key_changes


def fates(marked):
    provisions = compared(marked).summary.provision_changes
    return [(p.kind, p.title or p.before_title) for p in provisions]


def table(title, columns, *cells, names=OFFICES):
    """Each of `cells` is a column's, as a function of the row's number."""
    rows = [" | ".join([name, *(cell(n) for cell in cells)]) for n, name in enumerate(names, 1)]
    return f"# {title}\n\n" + "\n".join([" | ".join(["Office", *columns]), *rows]) + "\n\n"


def rising(by):
    return lambda n: f"⟦{100 * n}→{100 * n + by * n}⟧"


def test_the_rows_of_a_column_add_up():
    cells = "⟦10→12⟧", "⟦20→25⟧", "⟦30→28⟧", "⟦40→44⟧", "⟦50→—⟧", "60"

    [key] = keys(table("Fees", ["Fee"], lambda n: cells[n - 1]))

    assert key.reason.startswith("Fee changed in 5 rows (3 up, 1 down, 1 otherwise)")


def test_columns_and_tables_that_change_alike_are_one_item():
    [key] = keys(
        table("Limits", ["Low", "High"], rising(5), rising(5))
        + table("Extract", ["Low"], rising(5), names=[name.upper() + " ROAD" for name in OFFICES])
    )

    assert key.reason == "Low and High rose in 6 rows, by 5.0%; the same in 1 other table"
    assert len(key.change_ordinals) == 12


def test_each_table_has_its_turn_and_the_first_leads():
    found = keys(
        table("Main", ["Day", "Night", "Peak"], rising(5), rising(6), rising(7))
        + table("Annex", ["Toll"], rising(9), names=[name.upper() + " ROAD" for name in OFFICES])
    )

    assert [key.section for key in found] == ["Main", "Annex", "Main", "Main"]


def test_a_statement_quotes_its_first_total():
    names = ["Boats", "Cars", "Total sales", "Wages", "Fuel", "Total costs"]

    [key] = keys(table("Income", ["Amount"], rising(5), names=names))

    assert (key.lead, key.removed, key.inserted) == ("Total sales, Amount: ", "300", "315")


def test_the_columns_that_a_table_gains_are_one_item():
    rows = "".join(f"{name} | {n}00⟦→ | yes | east⟧\n" for n, name in enumerate(OFFICES, 1))

    [key] = keys(f"Office | Fee⟦→ | Open | Zone⟧\n{rows}")

    assert (key.reason, key.inserted) == ("2 columns were added", "Open; Zone")


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        (["$9.50", "$10.25", "$1.19"], ", with amounts from $1.19 to $10.25"),
        (["3%", "2.5%", "12%"], ", with percentages from 2.5% to 12%"),
        (["$5", "$5", "$5"], ", with $5"),
        (["$5", "3%", "€7"], ", with 3 amounts and percentages"),
        (["12", "7", "40"], ""),
    ],
)
@pytest.mark.parametrize(("edit", "event"), [("⟦→ | {}⟧", "added"), ("⟦ | {}→⟧", "removed")])
def test_a_column_that_comes_or_goes_says_what_money_it_holds(cells, said, edit, event):
    rows = [f"{OFFICES[n]} | ${n + 1}00{edit.format(cell)}" for n, cell in enumerate(cells)]

    [key] = keys("\n".join([f"Office | Fee{edit.format('Levy')}", *rows]))

    assert key.reason == f"Column “Levy” was {event}{said}"


def test_many_doubtful_figures_are_one_item_and_none_is_folded():
    figures = "".join(
        f"The {name} office read ⟦{n}10,050→{n}70,050⟧ meters.\n\n"
        for n, name in enumerate(OFFICES, 1)
    )
    result = compared(f"The pier is at ⟦Brown→Cane Run⟧.\n\n{FILLER}\f\f\f\f{NOISE}{figures}")

    real, doubtful, noise = result.summary.key_changes

    assert (real.reason, real.inserted) == ("The only notable edit", "Cane Run")
    assert doubtful.reason == "6 doubtful figures among recognition noise, on page 5"
    assert [result.summary.folds[n - 1] for n in doubtful.change_ordinals] == [None] * 6
    assert noise.topic == "ocr"


@pytest.mark.parametrize(
    "edit",
    ["fee is ⟦$500→$750⟧", "board ⟦shall→may⟧ meet", "pier is at ⟦Brown→Cane Run⟧"],
)
def test_what_recognition_does_not_explain_keeps_its_own_item(edit):
    figures = "".join(f"The {name} has ⟦{n}10→{n}70⟧.\n\n" for n, name in enumerate(OFFICES, 1))

    found = keys(f"{NOISE}{figures}In spring the {edit} as before.")

    [own] = [key for key in found if key.topic not in ("doubtful", "ocr")]
    assert f"⟦{own.removed}→{own.inserted}⟧" in edit
    assert own.reason.endswith("unless misread")


ACT = f"SEC. 1. BOOKS.\n\n{FILLER}\n\nSEC. 2. TOLLS.\n\nEach wagon pays at the bridge.\n\n"
COVER = "A BILL\n\nTo provide for the upkeep of bridges, and for other purposes.\n\n"


def test_covers_and_signatures_are_no_provisions():
    found = fates(f"⟦{COVER}→⟧{ACT}⟦{COVER}→⟧⟦→COUNSEL FOR THE CITY\n\nHarbor Road, Salem⟧")

    assert found == []


def test_a_heading_that_only_announces_a_later_one_is_no_second_provision():
    lamps = "# 3. Lamps\n\n"

    assert fates(f"⟦→{lamps}⟧# 1. Books\n\n{FILLER}\n\n⟦→{lamps}Piers are lit.⟧") == [
        ("new", "3. Lamps")
    ]


def test_an_unnumbered_section_that_says_something_is_a_provision():
    law = "GOVERNING LAW\n\nThis agreement is governed by the law of Ohio."

    assert fates(f"{ACT}⟦→{law}⟧") == [("new", "GOVERNING LAW")]


def test_an_empty_article_that_is_marked_void_is_not_repealed():
    found = fates(f"## Art 1\n\n{FILLER}\n\n## Art 2⟦→ (weggefallen)⟧\n\n## Art 3\n\nEs gilt.")

    assert found == [("retitled", "Art 2 (weggefallen)")]


def test_a_note_mark_retitles_nothing():
    assert "retitled" not in dict(fates(f"# Books⟦→¹²⟧\n\n{FILLER}\n\n# Tolls\n\nWagons pay."))


def test_a_title_is_stored_without_its_line_end_hyphen():
    text = "SEC. 1. BOOKS OF THE DEPART-\nMENT.\n\nThe clerk keeps ⟦two→three⟧ books."

    assert [c.section for c in compared(text).changes] == ["SEC. 1. BOOKS OF THE DEPARTMENT"]


def test_wrapped_entries_of_a_contents_list_are_no_provisions_and_no_key_changes():
    entries = "".join(
        f"{n}. The board should fund the {name} office\nin the coming year ..... {n}\n\n"
        for n, name in enumerate(OFFICES * 3, 1)
    )
    new = "IV. RATES FOR THE YEAR\n\na) A toll of $4 shall be paid by\n\nevery wagon ..... 20\n\n"
    fees = "A copy costs ⟦$1→$2⟧, a map ⟦$3→$4⟧ and a key ⟦$5→$6⟧."
    result = compared(f"TABLE OF CONTENTS\n\n{entries}⟦→{new}⟧\fI. BOOKS\n\n{FILLER}\n\n{fees}")

    assert [key.inserted for key in result.summary.key_changes] == ["$2", "$4", "$6"]
    assert {p.kind for p in result.summary.provision_changes} == {"amended"}


def test_numbers_after_dot_leaders_are_no_margin_count():
    entries = "".join(
        f"The board should fund\n{name} {other} works in the year ..... {n}\n"
        for n, (name, other) in enumerate(permutations(OFFICES, 2), 1)
    )

    assert not cut(f"{entries}\f{FILLER}", (), Work()).ignored


def test_text_after_a_contents_list_still_ranks():
    text = "CONTENTS\n\nBooks ..... 1\n\nTolls ..... 2\n\nThe board ⟦shall→may⟧ meet."

    assert [key.reason for key in keys(text)] == ["Duty became permission"]


def test_rules_before_a_new_provision_are_an_item_of_their_own():
    rules = "".join(
        f"The {name} office must publish its accounts, " * 2 + "in May.\n\n" for name in OFFICES
    )

    found = keys(
        f"Section 1. Books\n\n{FILLER}\n\n⟦→Offices are public.\n\n{rules}"
        "Section 2. Tolls\n\nEach wagon shall pay.⟧"
    )

    assert {(key.reason, key.inserted[:16]) for key in found} == {
        ("7 passages added, stating a rule", "The harbor offic"),
        ("Provision added, stating a rule", "Section 2. Tolls"),
    }


def test_a_rule_leads_the_longer_analysis_of_it():
    analysis = "".join(f"\n\nThe {name} office asked why lenders must act." * 3 for name in OFFICES)

    rule, commentary = keys(
        f"§ 1.1 Books\n\n{FILLER}⟦→\n\n§ 1.2 Lists\n\nLenders must give a list.⟧\n\n"
        f"§ 1.3 Wards\n\n{FILLER.replace('clerk', 'judge')}⟦→\n\nSection 1.2 Lists{analysis}⟧"
    )

    assert (rule.inserted[:5], commentary.inserted[:11]) == ("§ 1.2", "Section 1.2")


@pytest.mark.parametrize(
    ("marked", "is_reversed"),
    [
        ("The tenant ⟦shall→may⟧ not keep a dog in the house.", False),
        ("No tenant ⟦shall→may⟧ keep a dog in the house.", False),
        ("⟦No→A⟧ tenant of the house may ⟦→not ⟧keep a dog in it.", False),
        ("The tenant ⟦shall→may⟧ pay the rent and shall not keep a dog.", True),
        ("No later than May the tenant ⟦shall→may⟧ pay the rent.", True),
        ("⟦No→A⟧ tenant of the house may keep a dog in it.", True),
    ],
)
def test_a_ban_in_other_words_is_not_reversed(marked, is_reversed):
    assert any(key.topic == "obligation" for key in keys(marked)) == is_reversed


def test_a_term_that_keeps_its_place_is_not_dropped():
    summary = compared("⟦“Ferry” means→Ferry denotes⟧ a boat that crosses the river daily.").summary

    assert [(d.term, d.kind) for d in summary.definition_changes] == [("Ferry", "amended")]


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("The parties ⟦will→shall⟧ keep the address current.", "Reworded"),
        ("The cap is ⟦$5,000→the fees of twelve months⟧ in all.", "$5,000 became twelve months"),
        ("The agent shall ⟦→use best efforts to ⟧do the work on time.", "Words added in a rule"),
        ("⟦7.1 Either party→6.1 Supplier⟧ may end this agreement by a notice.", "Reworded"),
    ],
)
def test_a_reason_names_what_changed(marked, reason):
    assert [key.reason for key in keys(marked)] == [reason]


def test_a_dropped_section_is_not_replaced_by_text_of_the_next_one():
    found = keys(
        f"# Books\n\n{FILLER}\n\n⟦# Choices\n\nYou can opt out.\n\n→⟧# Disputes\n\n"
        "⟦You can bring a claim in any court.→Arbitration settles everything for good.⟧"
    )

    assert (found[0].reason, found[1].section) == ("Provision removed", "Disputes")


def test_an_editors_note_follows_the_edit_that_it_records():
    def section(number, text):
        return f"§ {number} Office {number}\n\n{text}\n\n"

    old = "".join(section(n, f"Desk {n} opens.\n\nAMENDMENTS\n\nAdded in 199{n}.") for n in (1, 2))
    new = "Clerks shall stand⟦→, and guests may sit if they are tired or ill⟧ at the bell."
    note = '⟦→\n\nAMENDMENTS\n\nThe Act of 2008 inserted "and guests may sit".⟧'

    assert [key.topic for key in keys(old + section(3, new + note))] == ["obligation", "provision"]


def test_a_version_number_does_not_rise_by_a_share():
    assert [key.reason for key in keys("This is the Harbor Licence ⟦2.0→2.1⟧ in full.")] == [
        "Number changed"
    ]
