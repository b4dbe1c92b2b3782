"""Unnumbered captions that run into their paragraphs are provisions, in every format."""

import pytest

from pdf_samples import BOLD, at, pdf
from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.structure.cutting import cut
from pgredline.engine.work import Work
from pgredline.readers import read_bytes
from reader_samples import docx, p, run

DEPOSITS = "Deposits.", "A deposit is held in a separate account and earns interest."
METERS = "Meters.", "Each meter is tested before it is set and sealed."
BILLS = "Bills:", "Bills are mailed monthly and show the reading with its date."
APPEALS = "Appeals.", "A customer can bring any dispute before the board in writing."
STORMS = "Storms.", "After a storm, hospitals are reconnected before all others."


def markdown(paragraphs):
    return "\n\n".join(f"**{lead}** {rest}" for lead, rest in paragraphs).encode(), "a.md"


def html(paragraphs):
    return "".join(f"<p><i>{lead}</i> {rest}</p>" for lead, rest in paragraphs).encode(), "a.html"


def word(paragraphs):
    """As is usual with underlining, it stops before the full stop."""
    underlined = '<w:u w:val="single"/>'
    parts = (p(run(lead[:-1], underlined), f"{lead[-1]} {rest}") for lead, rest in paragraphs)
    return docx("".join(parts)), "a.docx"


def printed(paragraphs):
    lines = (
        at(72, y, f"{lead} ", font=BOLD) + at(74 + 5.5 * len(lead), y, rest)
        for y, (lead, rest) in zip(range(700, 0, -40), paragraphs, strict=False)
    )
    return pdf("".join(lines)), "a.pdf"


FORMATS = pytest.mark.parametrize("saved", [markdown, html, word, printed])


@FORMATS
def test_each_is_a_provision(saved):
    old, new = (
        read_bytes(*saved(paragraphs))
        for paragraphs in (
            [DEPOSITS, METERS, BILLS, APPEALS],
            [STORMS, ("Security.", DEPOSITS[1]), METERS, (BILLS[0], f"Paper {BILLS[1].lower()}")],
        )
    )

    found = compare_texts(old.text, new.text, Work(), (old.structure, new.structure))

    assert [(row.kind, row.before_title, row.title) for row in found.summary.provision_changes] == [
        ("new", None, "Storms"),
        ("retitled", "Deposits", "Security"),
        ("amended", "Bills", "Bills"),
        ("dropped", "Appeals", None),
    ]


@FORMATS
@pytest.mark.parametrize(
    "others",
    [
        [("Note:", STORMS[1])],
        [("Name:", "Harbor Water Company, of 12 Main Street in Leeds.")],
        [("Affiliate:", "means any company that the customer owns or controls.")],
        [("Chair:", STORMS[1]), ("Chair:", APPEALS[1])],
    ],
)
def test_a_remark_a_field_a_term_and_a_speaker_are_none(saved, others):
    reading = read_bytes(*saved([DEPOSITS, METERS, *others, BILLS]))

    outline = cut(reading.text, reading.structure.blocks, Work()).outline

    assert outline.titles == ["Deposits", "Meters", "Bills"]


def test_two_in_a_document_are_only_emphasis():
    assert cut(markdown([DEPOSITS, METERS])[0].decode(), [], Work()).outline.titles == []


def test_they_stand_under_the_heading_above():
    text = f"GENERAL TERMS\n\n{markdown([DEPOSITS, METERS, BILLS])[0].decode()}"

    assert cut(text, [], Work()).outline.section_at(len(text)) == "GENERAL TERMS > Bills"
