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
