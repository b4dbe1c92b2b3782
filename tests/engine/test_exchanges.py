"""Lookalikes that change places under headings or lead-ins that stay are edits in place."""

from itertools import permutations, product

import pytest

from engine_checks import changes, document, edits, kinds, prose

FILLER = prose(12)
CLASSES = ["Residential", "Commercial", "Industrial", "Lighting"]
CHARGE = "The monthly charge is ${}."
LEADS = ["## {n}. {name}", "{name} customers pay as follows:", "{name} service", "Schedule {n}"]


def tariff(amounts, lead=LEADS[0], body=(CHARGE,), first=1):
    parts = []
    for n, (name, amount) in enumerate(zip(CLASSES, amounts, strict=False), first):
        parts += [lead.format(n=n, name=name), *(text.format(amount) for text in body)]
    return document(*parts)


def amounts_changed(before, after):
    found = changes(before, after)
    assert {change.kind for change in found} <= {"modified"}
    return [(f.old_value, f.new_value) for c in found for f in c.figures if f.kind == "amount"]


@pytest.mark.parametrize("lead", LEADS)
@pytest.mark.parametrize(
    "body",
    [
        [CHARGE],
        ["${}"],
        ["- A charge of ${} a month"],
        [FILLER[0], CHARGE, FILLER[1]],
        [FILLER[0][:-1] + " for ${} a month."],
    ],
)
def test_amounts_in_any_new_order_are_edits_in_place(lead, body):
    old = (10, 20, 30, 40)
    for new in [*permutations(old), (20, 30, 40, 50), (5, 10, 20, 30), (20, 70, 30, 40)]:
        expected = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
        assert amounts_changed(tariff(old, lead, body), tariff(new, lead, body)) == expected, new


def test_amounts_that_recur_are_edits_in_place():
    for old, new in product(product((10, 50), repeat=3), repeat=2):
        expected = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
        assert amounts_changed(tariff(old), tariff(new)) == expected


def test_sections_that_swap_several_paragraphs():
    body = [CHARGE, "A deposit of ${} is held for a year.", "Reconnection costs ${} each time."]
    found = amounts_changed(tariff((10, 50), body=body), tariff((50, 10), body=body))
    assert found == [(10, 50)] * 3 + [(50, 10)] * 3


def test_sections_that_swap_the_values_of_their_tables():
    body = ["Item | Fee\nMeter | ${0}\nLine | ${0}5\nSeal | ${0}9"]
    found = amounts_changed(tariff((1, 5), body=body), tariff((5, 1), body=body))
    assert found == [(1, 5), (15, 55), (19, 59), (5, 1), (55, 15), (59, 19)]


def test_swapped_duties():
    body = ["The company {} test the meter each year."]
    before, after = tariff(("shall", "may"), body=body), tariff(("may", "shall"), body=body)
    assert edits(before, after) == [("shall", "may"), ("may", "shall")]


def test_a_swap_under_headings_that_are_renumbered_and_a_title_that_is_amended():
    before, after = tariff((10, 50)), tariff((50, 10), first=2)
    found = amounts_changed(f"# Rates for 2030\n\n{before}", f"# Rates for 2031\n\n{after}")
    assert found == [(10, 50), (50, 10)]


def test_a_swap_under_a_heading_that_is_retitled():
    after = tariff((50, 10)).replace("Commercial", "Business")
    assert amounts_changed(tariff((10, 50)), after) == [(10, 50), (50, 10)]


def test_a_swap_under_subheadings_that_recur():
    def rates(*amounts):
        return "".join(
            f"# {zone}\n\n{tariff(own, '## {name}')}\n"
            for zone, own in zip(("North", "South"), amounts, strict=True)
        )

    old = rates((10, 50), (11, 51))
    assert amounts_changed(old, rates((50, 10), (11, 51))) == [(10, 50), (50, 10)]
    assert amounts_changed(old, rates((11, 50), (10, 51))) == [(10, 11), (11, 10)]


def test_a_swap_beside_an_added_paragraph():
    after = tariff((50, 10)).replace("Residential\n", f"Residential\n\n{FILLER[0]}\n")
    assert kinds(tariff((10, 50)), after) == ["added", "modified", "modified"]


@pytest.mark.parametrize("lead", ["## {}", "{} customers pay as follows:"])
def test_lookalikes_that_take_their_leads_along_have_moved(lead):
    homes, shops = ([lead.format(n), CHARGE.format(a)] for n, a in (("Home", 10), ("Shop", 50)))
    for between in ([], [lead.format("Other"), *FILLER]):
        before, after = document(*homes, *between, *shops), document(*shops, *between, *homes)
        assert set(kinds(before, after)) == {"moved"}
        assert edits(before, after) == []


def test_lookalikes_that_change_places_in_one_list_have_moved():
    items = [f"Zone {zone} pays {n} cents" for n, zone in enumerate(("North", "East", "West"), 4)]
    for order in permutations(items):
        assert edits(document("## Rates", *items), document("## Rates", *order)) == []


def test_unlike_paragraphs_that_swap_sections_have_moved_and_their_headings_have_not():
    found = changes(tariff(FILLER[:2], body=["{}"]), tariff(FILLER[1::-1], body=["{}"]))
    assert [(c.kind, c.after_text) for c in found] == [("moved", FILLER[1]), ("moved", FILLER[0])]
