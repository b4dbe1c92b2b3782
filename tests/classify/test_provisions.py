"""What became of sections and of defined terms."""

import pytest

from amended import compared
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.grammar.definitions import definitions_in
from pgredline.engine.model.structure import HEADING, Block, Structure
from pgredline.engine.work import Work

TEXTS = {
    "Scope": "These terms govern all service that the company gives to homes.",
    "Deposits": "A deposit is held in a separate account and earns interest yearly.",
    "Meters": "Each meter is tested before it is set and sealed by an inspector.",
    "Bills": "Bills are mailed monthly and show the reading with its date.",
    "Appeals": "A customer can bring any dispute before the board in writing.",
    "Storms": "After a storm, hospitals and shelters are reconnected before others.",
}


def tariff(*captions, **texts):
    sections = enumerate(captions, 1)
    return "\n\n".join(f"{n}. {name}\n\n{(TEXTS | texts)[name]}" for n, name in sections)


def fates(before, after, *structures):
    provisions = compare_texts(before, after, Work(), *structures).summary.provision_changes
    return {(p.kind, p.before_title, p.title) for p in provisions}


def test_each_fate_of_a_section():
    before = tariff("Scope", "Deposits", "Meters", "Bills", "Appeals")
    after = tariff(
        *("Application", "Meters", "Bills", "Appeals", "Storms"),
        Application=TEXTS["Scope"],
        Bills=TEXTS["Bills"].replace("monthly", "weekly"),
    )

    assert fates(before, after) == {
        ("retitled", "1. Scope", "1. Application"),
        ("dropped", "2. Deposits", None),
        ("renumbered", "3. Meters", "2. Meters"),
        ("amended", "4. Bills", "3. Bills"),
        ("renumbered", "5. Appeals", "4. Appeals"),
        ("new", None, "5. Storms"),
    }


def test_a_moved_section():
    before = tariff("Scope", "Deposits", "Meters", "Bills")
    after = tariff("Deposits", "Meters", "Bills", "Scope")

    assert ("moved", "1. Scope", "4. Scope") in fates(before, after)


def test_a_reserved_number_that_is_used_is_new_and_one_that_is_vacated_is_dropped():
    vacant = f"§ 1 Scope\n\n{TEXTS['Scope']}\n\n§ 2 [Reserved]"
    used = vacant.replace("[Reserved]", f"Reserved Capacity\n\n{TEXTS['Bills']}")

    assert ("new", "§ 2 Reserved Capacity") in {(kind, new) for kind, _, new in fates(vacant, used)}
    assert ("dropped", "§ 2 Reserved Capacity") in {fate[:2] for fate in fates(used, vacant)}


def test_a_removed_paragraph_amends_its_section():
    before = tariff("Scope", "Bills", Bills=f"{TEXTS['Bills']}\n\n{TEXTS['Storms']}")

    assert fates(before, tariff("Scope", "Bills")) == {("amended", "2. Bills", "2. Bills")}


def test_one_heading_in_two_letter_cases_is_one_section():
    before = tariff("Scope", "BILLS", BILLS=f"{TEXTS['Storms']}\n\n{TEXTS['Bills']}")
    after = tariff("Scope", "Bills", Bills=TEXTS["Bills"].replace("monthly", "weekly"))

    result = compare_texts(before, after, Work())

    assert {change.section for change in result.changes} == {"2. Bills"}
    assert [p.kind for p in result.summary.provision_changes] == ["amended"]


def test_risk_factors_under_bold_sentences():
    def report(*risks):
        body = "Item 1A. Risk Factors\n\n" + "".join(f"{a}\n\n{TEXTS[b]}\n\n" for a, b in risks)
        spans = [(body.index(caption), len(caption)) for caption, _ in risks]
        return body, Structure([Block(a, a + size, HEADING, {"level": 9}) for a, size in spans])

    long = "Our results depend on the weather, on the price of fuel and on the rulings of the {}."
    kept = ("Meters may fail.", "Meters")
    before = report((long.format("board"), "Scope"), ("We hold deposits.", "Deposits"), kept)
    after = report((long.format("courts"), "Scope"), kept, ("Storms cut our lines.", "Storms"))

    found = fates(before[0], after[0], (before[1], after[1]))

    assert {(kind, (new or old)[:11]) for kind, old, new in found} == {
        ("retitled", "Our results"),
        ("dropped", "We hold dep"),
        ("new", "Storms cut "),
    }


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("“Business Day” means a weekday.", ["Business Day"]),
        ("(b) The term ‘‘port’’ shall mean a harbor.", ["port"]),
        (
            "Non-Federal entity, as used here, is any State. Affiliate means a parent.",
            ["Affiliate"],
        ),
        ('"Load" has the meaning given in section 2.', ["Load"]),
        ('The term "vessel" includes a barge.', ["vessel"]),
        ("本法所称外国公司，是指在境外设立的公司。", ["外国公司"]),
        ('"Territory": the northern wards.', ["Territory"]),
        ("“Ward” or “Wards” means a district.", ["Ward"]),
        ("1. „Anlage“ jede Einrichtung zur Erzeugung von Strom,", ["Anlage"]),
        ("This means that notice is given by means of a letter.", []),
    ],
)
def test_defined_terms(text, terms):
    assert [definition.term for definition in definitions_in(text)] == terms


USES = (
    "\n\n2. Bills\n\nA bill is due on a Business\nDay, or two Business Days later."
    "\n\n3. Appeals\n\nAppeals are heard on a Business Day, whatever the business day of a bank."
)


def test_a_changed_definition_names_its_uses():
    text = "1. Definitions\n\n“Business Day” means any day but ⟦Sunday→a bank holiday⟧." + USES

    summary = compared(text).summary

    assert summary.definition_changes == [
        ("Business Day", "amended", 1, 3, ["2. Bills", "3. Appeals"])
    ]
    assert summary.key_changes[0].reason == "Definition of “Business Day” amended, used 3 times"


def test_an_item_of_a_definition_amends_it():
    text = "1. Definitions\n\n“Business Day” means:\n\n(a) a Monday; or\n\n(b) a ⟦Friday→Sunday⟧."

    [change] = compared(text + USES).summary.definition_changes

    assert (change.term, change.kind) == ("Business Day", "amended")


def test_a_dropped_definition_that_is_still_used():
    text = "1. Definitions⟦\n\n“Business Day” means any weekday.→⟧" + USES

    assert [d[:4] for d in compared(text).summary.definition_changes] == [
        ("Business Day", "dropped", 1, 3)
    ]


@pytest.mark.parametrize(
    ("first", "item", "second", "section"),
    [
        ("1.1 “Affiliate” means:", "1.1.1 Parent Companies", "1.2 ", "1. Terms > 1.2 “Customer”"),
        ("“Affiliate” means:", "A. Parent Companies\n\nB. Sister Companies", "", "1. Terms"),
    ],
)
def test_a_definition_is_not_filed_under_an_item_of_the_one_before(first, item, second, section):
    text = f"1. Terms\n\n{first}\n\n{item}\n\n{second}“Customer” means a ⟦buyer→tenant⟧ of a home."

    assert [change.section for change in compared(text).changes] == [section]


def test_a_list_of_contents_is_no_outline():
    text = "1. Scope\n\n2. Bills\n\n3. Meters\n\nIssued by the ⟦clerk→board⟧.\n\n"

    [change] = compared(text + tariff("Scope", "Bills", "Meters")).changes

    assert change.section is None


def test_a_line_that_moves_to_a_new_section_does_not_retitle_its_old_one():
    line = "This tariff may be cited as the Harbor District Residential Service Tariff."
    cover = "\n\n".join(f"The clerk of ward {n} received a copy." for n in range(12))
    body = tariff("Scope", "Deposits", "Meters")

    found = fates(f"# Cover\n\n{cover}\n\n{line}\n\n{body}", f"{body}\n\n4. Name\n\n{line}")

    assert {("dropped", "Cover", None), ("moved", None, "4. Name")} <= found


PANDEMIC = (
    "The pandemic could adversely affect our business.",
    "Public health measures have closed our plants and may do so again.",
)
MODELS = (
    "Our use of artificial intelligence could adversely affect our business.",
    "Models can produce inaccurate output, and new regulation would raise costs.",
)
RIVALS = "We face intense competition.", "Many rivals are richer and can cut prices for years."
DEBT = "Our debt could limit us.", "We had $400 million of debt at year end, under covenants."
CYBER = "Attacks could disrupt us.", "We rely on systems that criminals or states could breach."


def risks(*versions):
    bodies, structures = [], []
    for factors in versions:
        body = "Item 1A. Risk Factors\n\n" + "".join(f"{a}\n\n{b}\n\n" for a, b in factors)
        spans = [(body.index(caption), len(caption)) for caption, _ in factors]
        bodies.append(body)
        structures.append(Structure([Block(a, a + n, HEADING, {"level": 9}) for a, n in spans]))
    return compare_texts(*bodies, Work(), tuple(structures))


def kinds_and_titles(result):
    return [(p.kind, p.title or p.before_title) for p in result.summary.provision_changes]


def test_an_unrelated_provision_with_a_like_caption_is_no_retitling():
    result = risks([RIVALS, PANDEMIC, DEBT], [RIVALS, MODELS, DEBT])

    assert kinds_and_titles(result) == [("dropped", PANDEMIC[0]), ("new", MODELS[0])]


def test_an_unrelated_provision_under_the_same_number_is_no_retitling():
    assert fates(tariff("Scope", "Deposits", "Bills"), tariff("Scope", "Storms", "Bills")) == {
        ("dropped", "2. Deposits", None),
        ("new", None, "2. Storms"),
    }


@pytest.mark.parametrize(
    "successor",
    [
        (MODELS[0], PANDEMIC[1].replace("plants", "offices")),
        ("The pandemic could materially and adversely affect our business.", MODELS[1]),
        ("The pandemic could harm our business.", "A pandemic keeps customers at home."),
    ],
)
def test_a_provision_that_keeps_its_text_or_its_subject_is_retitled(successor):
    old = PANDEMIC[0], f"{PANDEMIC[1]} The pandemic goes on."

    result = risks([RIVALS, old, DEBT], [RIVALS, successor, DEBT])

    assert kinds_and_titles(result) == [("retitled", successor[0])]


def test_an_edit_in_a_moved_block_is_filed_under_its_own_heading():
    renamed, higher = ("Imports are cheap.", RIVALS[1]), (DEBT[0], DEBT[1].replace("400", "650"))

    result = risks(
        [PANDEMIC, RIVALS, DEBT, CYBER, MODELS], [PANDEMIC, CYBER, MODELS, renamed, higher]
    )

    amount, *others = result.summary.key_changes
    assert (amount.inserted, amount.section) == (
        "$650 million",
        f"Item 1A. Risk Factors > {DEBT[0]}",
    )
    assert [key.reason for key in others if key.topic != "move"] == ["Retitled"]


def test_numbered_paragraphs_are_provisions_beside_a_version_that_gives_them_headings():
    names = ["Scope", "Deposits", "Meters", "Bills"]
    scope, deposits, meters, bills = (f"{n}. {TEXTS[name]}" for n, name in enumerate(names, 1))
    plain = "\n\n".join([scope, deposits, meters, bills])
    headed = tariff("Storms", "Scope", "Meters", "Bills")
    kept = [(scope, "2. Scope"), (meters, "3. Meters"), (bills, "4. Bills")]

    assert fates(plain, headed) == {
        ("new", None, "1. Storms"),
        ("dropped", deposits, None),
        *(("retitled", old, new) for old, new in kept),
    }
    assert fates(headed, plain) == {
        ("dropped", "1. Storms", None),
        ("new", None, deposits),
        *(("retitled", new, old) for old, new in kept),
    }


def test_a_section_that_is_split_off_is_not_new_and_one_that_is_merged_is_not_dropped():
    whole = tariff("Scope", "Bills", Bills=f"{TEXTS['Bills']}\n\n{TEXTS['Appeals']}")
    split = tariff("Scope", "Bills", "Appeals")

    assert fates(whole, split) == {("amended", None, "3. Appeals")}
    assert fates(split, whole) == {("amended", "3. Appeals", None)}


def test_a_new_last_section_is_new_however_long_the_closing_words():
    closing = "\n\nSigned for the company by its secretary, and witnessed by the clerk." * 3

    found = fates(tariff("Scope", "Bills") + closing, tariff("Scope", "Bills", "Storms") + closing)

    assert found == {("new", None, "3. Storms")}


@pytest.mark.parametrize("label", ["Section {}.", "Статья {}.", "Articolo {}."])
@pytest.mark.parametrize("kind", ["added", "removed"])
def test_a_section_comes_or_goes_whole_and_the_next_is_only_renumbered(label, kind):
    def act(*names):
        return "".join(f"{label.format(n)} {x}\n\n{TEXTS[x]}\n\n" for n, x in enumerate(names, 1))

    texts = act("Scope", "Bills", "Meters"), act("Scope", "Storms", "Bills", "Meters")

    changes = compare_texts(*texts[:: 1 if kind == "added" else -1], Work()).changes

    assert [(c.kind, c.category) for c in changes] == [
        *[(kind, "wording")] * 2,
        *[("modified", "renumbering")] * 2,
    ]


@pytest.mark.parametrize(
    ("marked", "found"),
    [
        (
            "“Rate” means this:\n\nLevel | Rate\nI | 1.25%\nII | ⟦1.75%→2.25%⟧",
            [("Rate", "amended")],
        ),
        (
            "“Income” means:\n\n(a) rents; and\n\n(b) fees,\n\nin each case ⟦before→after⟧ tax.",
            [("Income", "amended")],
        ),
        ("**“Site”** means the plant in ⟦Leeds→York⟧.", [("Site", "amended")]),
        (
            "“Site” | means the plant in ⟦Leeds→York⟧\n“Day” | means a weekday",
            [("Site", "amended")],
        ),
        ("“Party” and “Parties” mean the ⟦seller→agent⟧ and us.", [("Party", "amended")]),
        ("« Territoire » signifie la ⟦France→Belgique⟧.", [("Territoire", "amended")]),
        (
            "“Loss” means any cost. ⟦“Tax” means a levy. →⟧“Goods” means the items in the order.",
            [("Tax", "dropped")],
        ),
        ("« » désigne le ⟦client→locataire⟧.", []),
        ("“Fee” means the price.⟦→ “Fee” includes all taxes on it.⟧", [("Fee", "amended")]),
        ("“Fee” | means the price\nRent | ⟦$500→$600⟧ a month\nSite | Leeds", []),
        ("“Day” means a weekday.\n\nThe singular ⟦includes→covers⟧ the plural.", []),
    ],
)
def test_forms_of_a_definition(marked, found):
    changes = compared(f"1. Definitions\n\n{marked}\n").summary.definition_changes

    assert [change[:2] for change in changes] == found


def test_a_section_that_takes_a_dropped_one_s_caption_keeps_its_text():
    marked = (
        f"1. Scope\n\n{TEXTS['Scope']}\n\n2. ⟦Included→Excluded⟧ Services\n\n{TEXTS['Meters']}"
        f"⟦→ It is free.⟧\n\n⟦3. Excluded Services\n\n{TEXTS['Storms']}\n\n→⟧"
    )

    assert "Sense reversed" in [key.reason for key in compared(marked).summary.key_changes]


def test_a_plural_in_ies_is_a_use():
    marked = "“Subsidiary” means a company we ⟦own→control⟧.\n\nAll Subsidiaries report to us."

    assert [change[3] for change in compared(marked).summary.definition_changes] == [1]


def test_a_title_in_capitals_leaves_the_first_heading_standing():
    marked = "HOMEOWNERS POLICY\n\nDEFINITIONS\n\nWords have their ⟦usual→legal⟧ sense here."
    marked += "\n\nCOVERAGE\n\nWe cover fire.\n\nEXCLUSIONS\n\nWe do not cover war."

    assert [change.section for change in compared(marked).changes] == ["DEFINITIONS"]
