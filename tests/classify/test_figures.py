"""Old and new values, units and row labels."""

import subprocess
import sys
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest

from amended import added, figures_of
from pgredline.engine.grammar.conventions import Conventions
from pgredline.engine.grammar.figures import lone_figure


def number(text):
    return None if text is None else Decimal(text)


@pytest.mark.parametrize(
    ("marked", "kind", "old", "new", "unit"),
    [
        ("The cap is ⟦$4,800,000→$4,300,000⟧ a year.", "amount", "4800000", "4300000", "$"),
        ("It is $⟦1.5→2.25⟧ million.", "amount", "1500000", "2250000", "$"),
        ("It is $5 ⟦million→billion⟧.", "amount", "5000000", "5000000000", "$"),
        ("It is ⟦$5M→$7.5M⟧.", "amount", "5000000", "7500000", "$"),
        ("It is ⟦$0.125→$0.135⟧ per kWh.", "amount", "0.125", "0.135", "$"),
        ("The factor is ⟦−0.10→0.10⟧ cents.", "amount", "-0.10", "0.10", "cents"),
        ("Net | ⟦$(1,204)→$310⟧", "amount", "-1204", "310", "$"),
        ("Net    (⟦1,204→980⟧)    5", "number", "-1204", "-980", None),
        ("Plant    7,000    (3)    (⟦1,204→980⟧)", "number", "-1204", "-980", None),
        ("Change | (⟦4→7⟧)%", "percentage", "-4", "-7", "%"),
        ("The return is ⟦9.5%→9.75%⟧.", "percentage", "9.5", "9.75", "%"),
        ("The return is ⟦nine→ten⟧ per cent.", "percentage", "9", "10", "%"),
        ("Pay within ⟦ten (10)→thirty (30)⟧ days.", "duration", "10", "30", "days"),
        ("Pay within ⟦ten→thirty⟧ (⟦10→30⟧) days.", "duration", "10", "30", "days"),
        ("Pay within ⟦twenty-one→forty-five⟧ days.", "duration", "21", "45", "days"),
        ("It lasts ⟦one year→two years⟧.", "duration", "1", "2", "years"),
        ("A ⟦30→60⟧-day notice is due.", "duration", "30", "60", "days"),
        ("Pay ⟦two→three⟧ hundred and fifty dollars.", "amount", "250", "350", "$"),
        ("Loads over ⟦50→75⟧ kW qualify.", "number", "50", "75", "kW"),
        ("Die Gebühr beträgt ⟦1.234,50→1.300,00⟧ €.", "amount", "1234.50", "1300", "EUR"),
        ("Die Gebühr beträgt ⟦1.500→2.000⟧ Euro.", "amount", "1500", "2000", "EUR"),
        ("Le montant est de ⟦1 234,5→2 000⟧ euros.", "amount", "1234.5", "2000", "EUR"),
        ("Der Satz ist ⟦0,5→1,25⟧ Prozent.", "percentage", "0.5", "1.25", "%"),
        ("事業者は⟦三→六⟧十日以内に提出する。", "duration", "30", "60", "days"),
        ("料金は⟦９．５→１０⟧円とする。", "amount", "9.5", "10", "JPY"),
        ("处以⟦五→二十⟧万元罚款。", "amount", "50000", "200000", "CNY"),
        ("持有百分之⟦三→十⟧以上股份。", "percentage", "3", "10", "%"),
    ],
)
def test_values(marked, kind, old, new, unit):
    [figure] = figures_of(marked)

    assert (figure.kind, figure.unit) == (kind, unit)
    assert (figure.old_value, figure.new_value) == (Decimal(old), Decimal(new))
    assert figure.difference == Decimal(new) - Decimal(old)


@pytest.mark.parametrize(
    ("marked", "old", "new"),
    [
        ("Zone | ⟦1.234→2.345⟧", None, None),
        ("The total is ⟦15.000,000→15,000,000⟧.", None, "15000000"),
        ("The total is ⟦1,23,4→1,234⟧.", None, "1234"),
        ("Pay within ten (⟦10→15⟧) days.", "10", None),
        ("Pay within 10\n      (⟦nine→ten⟧) days.", None, "10"),
        ("Plant    1,990,850    ⟦342,766→342.766⟧", None, None),
        ("Mill | ⟦75→1.2E+3⟧", "75", None),
        ("Open from ⟦9:00→9:30⟧ daily.", None, None),
    ],
)
def test_a_doubtful_value_is_null(marked, old, new):
    [figure] = figures_of(marked)

    assert (figure.old_value, figure.new_value) == (number(old), number(new))
    assert (figure.difference is None) == (None in (old, new))


def test_different_units_have_no_difference():
    [figure] = figures_of("Pay within 10 ⟦→business ⟧days.")

    assert (figure.old_text, figure.new_text) == ("10 days", "10 business days")
    assert (figure.difference, figure.unit) == (None, None)


@pytest.mark.parametrize(
    ("marked", "old", "new"),
    [
        ("Effective ⟦March→July⟧ 1, 2030.", date(2030, 3, 1), date(2030, 7, 1)),
        ("Effective ⟦March 29→June 28⟧, 2025.", date(2025, 3, 29), date(2025, 6, 28)),
        ("Effective 4 May ⟦2031→2032⟧.", date(2031, 5, 4), date(2032, 5, 4)),
        ("Effective 2030-⟦01→02⟧-15.", date(2030, 1, 15), date(2030, 2, 15)),
        ("Effective ⟦1/2/2030→1/31/2030⟧.", date(2030, 1, 2), date(2030, 1, 31)),
        ("Effective ⟦1/2/2030→31/1/2030⟧.", date(2030, 2, 1), date(2030, 1, 31)),
        ("Gilt ab ⟦1. März→2. Mai⟧ 2030.", date(2030, 3, 1), date(2030, 5, 2)),
        ("自⟦2018→2024⟧年7月1日起施行。", date(2018, 7, 1), date(2024, 7, 1)),
        ("Effective ⟦1/2/2030→3/4/2030⟧.", None, None),
        ("Effective ⟦March→July⟧ 2030.", None, None),
    ],
)
def test_dates(marked, old, new):
    [figure] = figures_of(marked)

    assert (figure.kind, figure.old_date, figure.new_date) == ("date", old, new)
    assert figure.difference == (old and (new - old).days)


def test_each_figure_is_one_row_that_names_its_edit():
    figures = figures_of("The ⟦firm→utility⟧ pays ⟦$5 within 10→$6 within 20⟧ days⟦→, plus 2%⟧.")

    assert [(f.edit, f.old_text, f.new_text) for f in figures] == [
        (1, "$5", "$6"),
        (1, "10 days", "20 days"),
        (2, None, "2%"),
    ]


def test_references_are_not_figures():
    assert figures_of("See section ⟦4→5⟧ and Exhibit ⟦OCS-2D→OCS-6D⟧.") == []


@pytest.mark.parametrize(
    ("cell", "value"),
    [("7", "7"), ("(171)", "-171"), ("$5.10", "5.10"), ("12%", "12"), ("1.3 10.000", "1310000")],
)
def test_a_figure_that_fills_a_cell(cell, value):
    figure = lone_figure(cell, Conventions(cell, ""))

    assert (figure.value, figure.weak) == (Decimal(value), False)


@pytest.mark.parametrize("cell", ["I 19,218", "#DIV/0!", "5 or 6", "3PAO", ""])
def test_a_cell_that_is_not_one_figure(cell):
    assert lone_figure(cell, Conventions(cell, "")) is None


def test_a_passage_added_whole_states_its_figures():
    _, figures = added(
        "Under section 12, a fee of $1.5 million or 2% is due within thirty (30) days of"
        " March 1, 2030, and a 10-day notice may follow on 2030-04-02 for 3 firms."
    )

    assert [(f.edit, f.old_text, f.kind, f.new_text) for f in figures] == [
        (None, None, "amount", "$1.5 million"),
        (None, None, "percentage", "2%"),
        (None, None, "duration", "thirty (30) days"),
        (None, None, "date", "March 1, 2030"),
        (None, None, "duration", "10-day"),
        (None, None, "date", "2030-04-02"),
    ]


def test_a_change_without_figures_does_not_load_their_readers():
    script = (
        "import sys; from amended import figures_of; figures_of('The ⟦firm→utility⟧ pays.');"
        "print(sorted({'decimal', 'pgredline.engine.grammar.figures'} & set(sys.modules)))"
    )
    tests = Path(__file__).parent.parent

    assert subprocess.check_output([sys.executable, "-c", script], cwd=tests) == b"[]\n"


def test_a_change_of_words_does_not_load_the_grammar_of_references():
    script = (
        "import sys; from amended import compared; compared('The ⟦firm→utility⟧ pays.');"
        "print('pgredline.engine.grammar.references' in sys.modules)"
    )
    tests = Path(__file__).parent.parent

    assert subprocess.check_output([sys.executable, "-c", script], cwd=tests) == b"False\n"
