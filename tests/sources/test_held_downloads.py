"""A download that has lost the document's text waits for someone to accept it."""

import pytest

from pgredline.sources.lost_text import has_lost_its_text

TARIFF = (
    "Meters are read monthly by the utility.\n\nA deposit of $40 is due before service starts.\n\n"
    "A customer may appeal any bill to the board within thirty days.\n"
)
TABLE = "".join(f"Zone {n} | {n}.10 | {n}.20\n" for n in range(200))
MENU = "Home, about us, contact the team, and sign in to an account. " * 50


@pytest.mark.parametrize(
    ("old", "new", "is_lost"),
    [
        (TARIFF, "Page not found", True),
        (TARIFF * 15, f"{MENU} Page not found", True),
        (TABLE, "Zone 1 | 1.10 | 1.20", True),
        (TARIFF, TARIFF[:85], False),
        (TABLE, TABLE.replace(".10", ".9"), False),
        ("Coming soon.", TARIFF, False),
        (TARIFF * 4, "Home. Products. About us. Sorry, we cannot find that page.\n" * 40, True),
    ],
    ids=range(7),
)
def test_what_counts_as_lost(old, new, is_lost):
    assert has_lost_its_text(old, new) is is_lost


@pytest.fixture
def held(sources, site):
    sources.add(tariff=site.serve("/t", TARIFF))
    sources.poll()
    site.serve("/t", "Page not found")
    assert [sources.poll()["failed"] for _ in range(2)] == [1, 1]
    assert sources.bodies() == [TARIFF]
    assert sources.column("SELECT status FROM redline.attention") == ["held"]


def test_it_is_forgotten_when_the_page_comes_back(sources, site, held, cli):
    site.serve("/t", TARIFF)

    assert sources.poll()["unchanged"] == 1
    assert sources.column("TABLE redline.attention") == []
    assert 'no download of "tariff" is held' in cli("source", "accept", "tariff").stderr


def test_once_accepted_it_is_a_version_like_any_other(sources, site, held, cli):
    site.serve("/t", TARIFF)  # What was held is stored, whatever the URL has now.
    assert cli("source", "accept", "tariff").returncode == 0
    assert "Pairs compared: 1." in cli("worker", "--drain").stdout

    assert sources.column("TABLE redline.attention") == []
    assert sources.poll()["changed"] == 1
    assert sources.bodies() == [TARIFF, "Page not found", TARIFF]
