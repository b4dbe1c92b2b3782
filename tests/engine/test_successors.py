"""A provision finds its successor, though it was renumbered, moved and reworded."""

import pytest

from engine_checks import changes

FILLER = "\n\n".join(f"Clause {n} binds holder {n * 7} for {n * 3} terms." for n in range(40))


def paired(old, new):
    found = changes(f"{old}\n\n{FILLER}", f"{FILLER}\n\n{new}")
    return [change.kind for change in found]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            "4. A carrier that abandons a ferry route shall refund unexpired season tickets"
            " and notify the harbour master.",
            "(q) Upon abandoning any ferry route, the carrier must notify the harbour master,"
            " and unexpired season tickets are refunded by it.",
        ),
        ("第九条 渡船停航时，经营者应当退还季票。", "第四十二条 渡船停航时，经营者应当退还季票。"),
        (
            "§ 3 Der Betreiber erstattet Zeitkarten,"
            " wenn eine Fährstrecke dauerhaft eingestellt wird.",
            "§ 41 Wird eine Fährstrecke dauerhaft eingestellt,"
            " so erstattet der Betreiber alle Zeitkarten.",
        ),
    ],
)
def test_a_reworded_provision_is_one_move(old, new):
    assert paired(old, new) == ["moved"]


def test_provisions_on_other_matters_stay_apart():
    old = "4. A carrier that abandons a ferry route shall refund all unexpired season tickets."
    new = "9. A carrier shall keep the lights of each landing stage burning from dusk to dawn."
    assert paired(old, new) == ["removed", "added"]


def test_boilerplate_has_no_successor_among_its_likes():
    old = "The fee for a mooring permit is payable yearly to the harbour office."
    new = "Yearly, pay the harbour office the fee for each {} permit."
    likes = "\n\n".join(new.format(kind) for kind in ("diving", "fishing", "trading"))
    assert paired(old, likes) == ["removed", "added", "added", "added"]


def test_the_parts_of_a_split_paragraph_are_not_rivals():
    old = "Ferry carriers refund season tickets; harbour masters auction disused moorings."
    new = (
        "Any season tickets get a refund from ferry carriers.\n\n"
        "All disused moorings go to auction by harbour masters."
    )
    assert sorted(paired(old, new)) == ["added", "moved"]


@pytest.mark.parametrize(
    ("labels", "found"), [(("(b) ", "(c) "), ["modified"]), (("", ""), ["removed", "added"])]
)
def test_items_of_one_list_need_less_in_common_than_other_passages(labels, found):
    first = "(a) The master keeps a {} of each crossing and of the weather.\n\n"
    old = (
        "Every vessel is to be insured as a whole,"
        " at no cost to any passenger, shipper or consignee."
    )
    new = "Owners keep every vessel insured against fire until its licence lapses."
    before, after = first.format("log") + labels[0] + old, first.format("record") + labels[1] + new
    assert [change.kind for change in changes(before, after)] == ["modified", *found]
