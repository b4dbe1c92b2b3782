"""Tables are aligned by their columns and rows, and an event is said once."""

from decimal import Decimal
from itertools import product

import pytest

from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.model.structure import HEADING, Block
from pgredline.engine.work import Work
from table_checks import Compared, barred, sheet

RATES = [["Zone", "Day", "Night"], ["Ashby", 11, 21], ["Brill", 12, 22], ["Corley", 13, 23]]


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ("FY2031", "FY2031"),
        ("FY31", "Fiscal 2031"),
        ("2031", "2031 (restated)"),
        ("2031", "Year ended December 31, 2031"),
        ("June 28, 2031", "2031-06-28"),
        ("Q1 2031", "First quarter 2031"),
        ("2031/32", "2031-2032"),
        ("FY2031-32", "FY31/32"),
        ("Q3 2031", "3Q31"),
        ("2031Q3", "Qtr 3, 2031"),
        ("First half 2031", "1H31"),
        ("Dec-31", "December 2031"),
        ("12/30/31", "30.12.2031"),
    ],
)
def test_a_period_pairs_with_itself_however_it_is_spelt(was, now):
    before = barred(["Item", was, "FY2029"], ["Sales", 900, 700], ["Costs", 400, 350])
    after = barred(["Item", "FY2033", now], ["Sales", 1200, 900], ["Costs", 520, 415])
    found = Compared(before, after)
    assert found.differences == [("Costs", now, "400", "415")]
    assert found.events[:2] == [("column_removed", "FY2029"), ("column_added", "FY2033")]
    new_year = [(f.row_label, f.new_value) for f in found.figures if f.column_label == "FY2033"]
    assert new_year == [("Sales", 1200), ("Costs", 520)]


def test_periods_that_are_not_shared_are_compared_by_place():
    before = barred(["", "Q1 2031", "Q1 2030"], ["Sales", 900, 700], ["Costs", 400, 350])
    after = barred(["", "Q2 2031", "Q2 2030"], ["Sales", 950, 700], ["Costs", 400, 360])
    labels = [(f.before_column_label, f.column_label) for f in Compared(before, after).figures]
    assert labels == [("Q1 2031", "Q2 2031"), ("Q1 2030", "Q2 2030")]


def test_labels_that_swap_over_unchanged_rows_change_every_value():
    found = Compared(barred(*RATES), barred(["Zone", "Night", "Day"], *RATES[1:]))
    assert {("Brill", "Day", "12", "22"), ("Brill", "Night", "22", "12")} < set(found.differences)


def test_a_renamed_column_whose_rates_all_rose_is_still_compared():
    before = barred(["Zone", "Fee", "Rate"], ["Ashby", 5, 100], ["Brill", 6, 200])
    after = barred(["Zone", "Fee", "Price"], ["Ashby", 5, 104], ["Brill", 6, 209])
    found = Compared(before, after)
    assert (found.events, len(found.differences)) == ([("column_renamed", "Price")], 2)


@pytest.mark.parametrize(
    ("was", "now"), [("Rate (cents)", "Rate ($)"), ("Up to 500 kWh", "Up to 600 kWh")]
)
def test_a_header_that_changes_a_unit_or_a_figure_is_shown(was, now):
    before, after = (barred(["Zone", "Day", label], *RATES[1:]) for label in (was, now))
    assert len(Compared(before, after).shown) == 1


def test_a_first_row_that_may_be_no_header_is_never_folded():
    before = barred(["Meter test", "Free"], ["Reconnection", "$50"], ["Late payment", "$9"])
    assert len(Compared(before, before.replace("Free", "Charged")).shown) == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Brill | 12 | ", "Brill |  | 12"),
        ("Brill\t12\t", "Brill\t\t12"),
        ("Brill       12", "Brill               12"),
    ],
)
def test_a_value_that_shifts_into_an_empty_column_is_seen(before, after):
    joint = " | " if "|" in before else "\t" if "\t" in before else None
    lines = [joint.join(map(str, r)) if joint else "{:8}{:>6}{:>8}".format(*r) for r in RATES]
    found = Compared(*("\n".join([*lines[:2], row, lines[3]]) for row in (before, after)))
    assert len(found.shown) == 1
    moves = [(f.column_label, f.old_value, f.new_value) for f in found.figures]
    assert moves == [("Day", 12, None), ("Night", None, 12)]


def test_a_cell_that_one_row_gains_is_no_new_column():
    found = Compared(barred(*RATES), barred(*RATES[:3], [*RATES[3], "$40"]))
    assert (found.events, [change.category for change in found.shown]) == ([], ["figure"])


def test_a_row_in_anothers_place_is_not_its_amendment():
    found = Compared(barred(*RATES), barred(*RATES[:2], ["Marlow", 77, 88], RATES[3]))
    assert [change.kind for change in found.shown] == ["removed", "added"]
    assert [(f.row_label, f.column_label, f.new_value) for f in found.figures[2:]] == [
        ("Marlow", "Day", 77),
        ("Marlow", "Night", 88),
    ]


def test_a_row_that_is_paired_by_its_name_is_sure_whatever_its_values():
    (change,) = Compared(barred(*RATES), barred(*RATES[:3], ["Corley", 987654, 456789])).changes
    assert change.confidence == 1


def test_a_row_that_moves_to_another_group_is_shown():
    def goods(taxed, exempt):
        rows = [["Taxed:", "", ""], *taxed, ["Exempt:", "", ""], *exempt]
        return barred(RATES[0], *rows)

    found = Compared(goods(RATES[1:3], RATES[3:]), goods(RATES[1:2], [RATES[3], RATES[2]]))
    assert [change.kind for change in found.shown] == ["moved"]


def test_the_count_of_the_rows_is_only_renumbered():
    def counted(rows):
        return barred(["No.", *RATES[0]], *([n, *row] for n, row in enumerate(rows, 1)))

    found = Compared(counted(RATES[1:]), counted([["Alder", 7, 8], *RATES[1:]]))
    assert [change.kind for change in found.shown] == ["added"]


CLAUSES = [
    "These terms govern all the service that the company gives to homes.",
    "The company publishes its rates in a newspaper of the county.",
    "A deposit is held in a separate account and earns interest yearly.",
    "Each meter is tested before it is set and sealed by an inspector.",
    "Bills are mailed monthly and show the reading with its date.",
]


@pytest.mark.parametrize(
    ("before", "after", "category"),
    [
        ("4.1 4.2 4.3 4.4", "4.1 4.2 4.3 4.4 4.5", "renumbering"),
        ("(1) (2) (3) (4)", "(1) (2) (3) (4) (5)", "renumbering"),
        ("1.1 1.2 1.2.1 2.1", "1.1 1.2 1.3 1.3.1 2.1", "renumbering"),
        ("4.1 4.2 4.3 4.4", "7.1 7.2 7.3 7.4 7.5", "figure"),
        ("1.1 1.2 1.5 2.5", "1.1 1.2 1.3 1.6 2.5", "figure"),
    ],
)
def test_clause_numbers_in_a_first_column_are_no_figures(before, after, category):
    old = barred(*zip(before.split(), CLAUSES[:1] + CLAUSES[2:], strict=True))

    found = compare_texts(old, barred(*zip(after.split(), CLAUSES, strict=True)), Work())

    assert {c.category for c in found.changes if c.kind == "modified"} == {category}


def workbook(**sheets):
    text, blocks = "", []
    for name, rows in sheets.items():
        blocks.append(Block(len(text), len(text) + len(name), HEADING, {"level": 1}))
        text += f"{name}\n\n"
        blocks += sheet(barred(*rows), name, len(text))
        text += barred(*rows) + "\n"
    return text, blocks


def test_sheets_pair_by_name_and_by_content():
    water = [RATES[0], *([name, day + 50, night + 50] for name, day, night in RATES[1:])]
    fees = [["Service", "Fee", "Deposit"], ["Test", 5, 6], ["Visit", 7, 8]]
    before, old = workbook(Gas=RATES, Water=water, Fees=fees)
    gas = [*RATES[:3], ["Corley", 14, 23]]
    heat = [["Pipe", "Rent", "Bond"], ["Thin", 3, 4]]
    after, new = workbook(Water=water, Gas=gas, Charges=fees, Heat=heat)
    found = Compared(before, after, (old, new))
    assert sorted(kind for kind, _ in found.events) == [
        "sheet_added",
        "sheet_moved",
        "sheet_renamed",
    ]
    assert found.differences == [("Corley", "Day", "13", "14")]
    assert {figure.table_label for figure in found.figures} == {"Gas", "Heat"}


def test_a_caption_scales_amounts_but_not_rates_and_shares_by_their_own():
    def statement(*values):
        names = "Net sales", "Margin", "Earnings per share", "Shares outstanding", "Debt"
        caption = "(In millions, except shares, which are in thousands, and per-share amounts)"
        return f"Results\n\n{caption}\n\n" + barred(["", "2031"], *zip(names, values, strict=True))

    before = statement("$1,200", "30%", "$1.50", "900", "$2 billion")
    after = statement("$1,250", "31%", "$1.60", "880", "$3 billion")
    assert [(f.difference, f.unit, f.table_label) for f in Compared(before, after).figures] == [
        (50_000_000, "$", "Results"),
        (1, "%", "Results"),
        (Decimal("0.10"), "$", "Results"),
        (-20_000, "shares", "Results"),
        (1_000_000_000, "$", "Results"),
    ]


@pytest.mark.parametrize(
    ("label", "kind", "difference", "unit"),
    [
        ("Energy p/kWh", "amount", 2, "p/kWh"),
        ("Rate (%)", "percentage", 2, "%"),
        ("Load (MW)", "number", 2, "MW"),
        ("Cost (£m)", "amount", 2_000_000, "GBP"),
        ("Cost ($000)", "amount", 2_000, "$"),
    ],
)
def test_a_header_gives_its_unit_to_the_values(label, kind, difference, unit):
    before = barred(["Zone", "Day", label], *RATES[1:])
    (figure,) = Compared(before, before.replace("23", "25")).figures
    assert (figure.kind, figure.difference, figure.unit) == (kind, difference, unit)


def test_the_other_rows_tell_what_a_point_means():
    german = barred(["Stufe", "Wert", "Satz"], ["Eins", "1.200", "0,5"], ["Zwei", "2.400", "0,75"])
    after = german.replace("1.200", "1.300").replace("0,75", "0,8")
    assert Compared(german, after).figures[0].difference == 100


def test_a_row_against_the_same_words_in_prose_is_layout():
    before = "Intro.\n\nMooring for one night | $40 | due on arrival\n\nEnd.\n"
    found = Compared(before, before.replace(" | ", " "))
    assert ([change.category for change in found.changes], found.shown) == (["layout"], [])


@pytest.mark.parametrize("shape", [lambda n: (n, 4), lambda n: (6, n)], ids=["long", "wide"])
def test_work_is_linear(shape):
    def work(rows, columns):
        def table(order, step, extra):
            header = ["Zone", *(f"Rate {chr(65 + c % 26) * (1 + c // 26)}" for c in range(columns))]
            cells = ([f"Zone {r}", *(r + c * step for c in range(columns))] for r in order)
            return barred(
                [*header[:1], *extra, *header[1:]], *([*c[:1], *extra, *c[1:]] for c in cells)
            )

        counter = Work()
        compare_texts(table(range(rows), 3, []), table(reversed(range(rows)), 5, ["New"]), counter)
        return counter.spent

    assert work(*shape(800)) < 10 * work(*shape(100))


def test_tables_that_swap_places_under_one_title_keep_their_columns():
    fees = [["Fee", "Amount", ""], ["Reconnection", 25, ""], ["Cheque", 15, ""], ["Test", 40, ""]]
    title, between = ["Schedule of rates", "", ""], ["Other charges", "", ""]
    before, after = barred(title, *RATES, between, *fees), barred(title, *fees, between, *RATES)
    found = Compared(before, after, (sheet(before, "Rates"), sheet(after, "Rates")))
    assert [kind for kind, _ in found.events if kind.startswith("column")] == []


def test_a_restated_figure_leads_the_new_year_and_its_values():
    before = barred(["Item", "2030", "2031"], ["Sales", 700, 900], ["Costs", 350, 400])
    after = barred(["Item", "2031", "2032"], ["Sales", 900, 1200], ["Costs", 415, 520])
    found = Compared(before, after).key_changes
    assert [(key.removed, key.inserted) for key in found] == [
        ("400", "415"),
        ("2030", ""),
        ("", "2032"),
    ]


def test_next_years_rate_is_compared_although_a_column_came_beside_it():
    before = barred(["Zone", "Rate 2030", "Unit"], ["Ashby", 10, "kWh"], ["Brill", 20, "kWh"])
    after = barred(
        ["Zone", "Rate 2031", "Levy", "Unit"], ["Ashby", 19, 1, "kWh"], ["Brill", 35, 2, "kWh"]
    )
    assert [new for *_, new in Compared(before, after).differences] == ["19", "35"]


def test_a_year_helps_to_name_the_rows_of_a_long_table():
    header = ["State", "Year", "Plan", "Premium"]
    keys = product(("Avon", "Kent", "Fife"), (2029, 2030), ("Gold", "Silver"))
    rows = [[*key, 200 + 137 * n % 700] for n, key in enumerate(keys)]
    edited = [*rows[:3], [*rows[3][:3], 999], *rows[4:]]
    found = Compared(barred(header, *rows), barred(header, *sorted(edited, key=lambda r: r[3])))
    assert found.differences == [("Avon 2030 Silver", "Premium", "611", "999")]


def test_the_names_of_rows_may_follow_their_values():
    rows = [[*row[1:], row[0]] for row in RATES]
    found = Compared(barred(*rows), barred(*rows[:3], [14, 23, "Corley"]))
    assert found.differences == [("Corley", "Day", "13", "14")]


def test_a_code_names_a_row_of_words():
    rows = [["Control", "Low", "High"], *([f"AC-{n}", "No", "Yes"] for n in range(1, 5))]
    (change,) = Compared(barred(*rows), barred(*rows[:4], ["AC-4", "Yes", "Yes"])).changes
    assert (change.edits[0].row_label, change.edits[0].column_label) == ("AC-4", "Low")


def test_a_quarter_is_compared_with_the_last_beside_a_year_end_that_stays():
    header = ["Item", "March 31, 2031", "December 31, 2030"]
    before = barred(header, ["Cash", 900, 700], ["Debt", 400, 350])
    after = barred(["Item", "June 30, 2031", header[2]], ["Cash", 950, 700], ["Debt", 400, 350])
    found = Compared(before, after)
    assert found.differences == [("Cash", "June 30, 2031", "900", "950")]
    assert "is compared with" in found.table_changes[0].description


@pytest.mark.parametrize("gap", ["\t", " " * 12])
def test_a_tick_that_changes_its_column_is_shown(gap):
    def matrix(roof):
        rows = ["Task", "Owner", "Tenant"], ["Roof", *roof], ["Heat", "X", ""], ["Snow", "", "X"]
        width = 0 if gap == "\t" else 6
        return "".join(gap.join(cell.ljust(width) for cell in row) + "\n" for row in rows)

    [change] = Compared(matrix(["X", ""]), matrix(["", "X"])).shown

    assert {(edit.column_label, edit.inserted) for edit in change.edits} == {
        ("Owner", ""),
        ("Tenant", "X"),
    }


def test_a_column_that_is_renamed_has_its_header_shown():
    rows = "Home | 9\nShop | 20\nFarm | 31\n"

    found = Compared(f"Plan | Monthly fee\n{rows}", f"Plan | Annual fee\n{rows}")

    assert [change.after_text for change in found.shown] == ["Plan | Annual fee"]


def test_a_rule_in_a_new_column_is_shown():
    found = Compared(
        "Plan | Fee\nHome | 9\nShop | 20\nFarm | 31\n",
        "Plan | Fee | Terms\nHome | 9 | None\nShop | 20 | It shall not resell\nFarm | 31 | None\n",
    )

    assert [change.category for change in found.shown] == ["obligation"]
