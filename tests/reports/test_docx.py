import random
import shutil

import pytest

import report_samples as samples
from pgredline.reports.docx_format import render_docx
from report_samples import AFTER, BEFORE, MOVED, W, part_of, report_of, resolved

WORDS = ("rate", "meter", "notice", "shall", "may", "demand", "peak", "rider", "$40", "7.5%")


def paragraphs(text):
    return [" ".join(part.split()) for part in text.split("\n\n")]


def sentence(rng):
    return (
        " ".join(f"{rng.choice(WORDS)}{rng.randrange(40)}" for _ in range(rng.randint(9, 20))) + "."
    )


def amend(rng, parts):
    at = rng.randrange(len(parts) - 2)
    words = parts[at].split()
    cut = rng.choice([0, len(words), rng.randrange(len(words))])
    match rng.choice(["add", "remove", "move", "merge", "split", "words", "words", "words"]):
        case "add":
            parts.insert(at, sentence(rng))
        case "remove":
            del parts[at]
        case "move":
            block, parts[at : at + 2] = parts[at : at + 2], []
            if rng.random() < 0.5:
                block[0] = " ".join([*words[:3], "hereafter", *words[5:]])
            parts.insert(rng.randrange(len(parts) + 1), "\n\n".join(block))
        case "merge":
            parts[at : at + 3] = [f"{parts[at]} {parts[at + 2]}"]
        case "split":
            parts[at] = " ".join(words[:4]) + ".\n\n" + " ".join(words[4:])
        case "words":
            words[cut : cut + rng.randrange(3)] = rng.sample(WORDS, rng.randrange(3))
            parts[at] = " ".join(words)


def test_accepting_gives_the_after_text_and_rejecting_the_before(db):
    package = render_docx(report_of(db, BEFORE, AFTER))

    assert resolved(package, accept=True) == paragraphs(AFTER)
    assert resolved(package, accept=False) == paragraphs(BEFORE)


def test_random_amendments_resolve_both_ways(db):
    kinds = set()
    for seed in range(30):
        rng = random.Random(seed)
        parts = [sentence(rng) for _ in range(25)]
        before = "\n\n".join(parts)
        for _ in range(rng.randint(1, 9)):
            amend(rng, parts)
        after = "\n\n".join(parts)
        report = report_of(db, before, after, f"seed {seed}")
        kinds |= {(change.kind, bool(change.edits)) for change in report.changes}
        package = render_docx(report)

        assert " ".join(resolved(package, accept=True)).split() == after.split(), seed
        assert " ".join(resolved(package, accept=False)).split() == before.split(), seed
    assert len(kinds) == 5


def test_furniture_is_left_out_and_a_changed_running_head_is_listed(db):
    after = samples.testimony("Cane Run").replace("Direct Testimony", "Corrected Testimony")
    package = render_docx(report_of(db, samples.testimony("Brown"), after))

    for accept, place in ((True, "Cane Run"), (False, "Brown")):
        text = " ".join(resolved(package, accept=accept))
        assert f"witness a, and then moves on to the {place} battery" in text
        assert "Testimony" not in text and not any(map(str.isdigit, text))
    assert "[-Direct-]{+Corrected+}" in "".join(part_of(package, "word/comments.xml").itertext())


def test_the_ends_of_a_move_share_a_name_and_ids_are_unique(db):
    body = part_of(render_docx(report_of(db, BEFORE, AFTER)), "word/document.xml")
    starts = list(body.iter(W + "moveFromRangeStart", W + "moveToRangeStart"))
    ends = list(body.iter(W + "moveFromRangeEnd", W + "moveToRangeEnd"))
    ids = [element.get(W + "id") for element in body.iter() if element.get(W + "author")]

    assert [start.get(W + "name") for start in starts] == ["CHG_1_2_004"] * 2
    assert [end.get(W + "id") for end in ends] == [start.get(W + "id") for start in starts]
    assert len(ids) == len(set(ids)) > 10


def test_hostile_text_stays_text(db):
    text = "\n".join(resolved(render_docx(report_of(db, *samples.hostile_pair())), accept=True))

    assert all(line in text for line in samples.HOSTILE[:-1])
    assert "Clear ␛[2J" in text


def test_right_to_left_paragraphs_are_marked(db):
    before = "Rates apply.\n\nהתעריף החודשי הוא 40 שקלים לכל מונה.\n"
    body = part_of(
        render_docx(report_of(db, before, before.replace("40", "55"))), "word/document.xml"
    )

    assert [p.find(f"{W}pPr/{W}bidi") is not None for p in body.iter(W + "p")][:2] == [False, True]
    assert len(list(body.iter(W + "rtl"))) == 2


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice Writer")
def test_libreoffice_accepts_and_rejects_to_the_two_versions(db, tmp_path):
    after = AFTER.replace(MOVED, MOVED.replace("two", "three")).replace("its seals", "seals")
    report = report_of(db, BEFORE, after)
    assert any(change.kind == "moved" and change.edits for change in report.changes)
    texts = samples.resolved_in_libreoffice(render_docx(report), tmp_path)

    for found, text in zip(texts, (after, BEFORE), strict=True):
        assert list(filter(None, found.splitlines())) == paragraphs(text)
