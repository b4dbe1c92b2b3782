"""What a reader names decides where passages end and what is furniture."""

from engine_checks import document, furniture, named, passages, prose
from pgredline.engine.model.structure import CONTENTS, FURNITURE, HEADING, PARAGRAPH, TABLE
from pgredline.engine.structure.cutting import cut
from pgredline.engine.work import Work

LINE = "The company reads every meter once in each month and sends a bill to the"


def test_passages_end_at_the_edges_of_blocks():
    pieces = [f"{LINE}\n", (f"{LINE}\n", HEADING, {"level": 1}), f"owner, {LINE}\n"]
    assert passages(*named(*pieces)) == [f"{LINE}\n", f"{LINE}\n", f"owner, {LINE}\n"]


def test_a_named_paragraph_is_not_cut_at_its_line_ends():
    address = "Northfield Water\nMill Lane\nNorthfield\n\n"
    assert passages(*named((address, PARAGRAPH), (address, PARAGRAPH))) == [address, address]


def test_each_line_of_a_table_is_a_passage_however_it_looks():
    rows = [f"{LINE}\n", "owner " * 900 + "\n", "and others\n"]
    assert passages(*named("Rates\n\n", ("".join(rows), TABLE))) == ["Rates\n\n", *rows]


def test_named_furniture_is_set_aside_line_by_line():
    body, blocks = named(f"{LINE}\n\n", ("Tariff 7\nSheet 2\n", FURNITURE, {"role": "foot"}))
    found = [(body[start:end], rule) for start, end, rule in furniture(body, blocks)]
    assert found == [("Tariff 7", "running_foot"), ("Sheet 2", "running_foot")]


def contents(endings):
    titles = ["1.1 Meter Reading", "1.2 Late Payment", "1.3 New Service", "1.4 Broken Seals"]
    entries = [f"{title}{ending}" for title, ending in zip(titles, endings, strict=True)]
    sections = [f"{title}\n\n{text}" for title, text in zip(titles, prose(4), strict=True)]
    body = document(LINE + " owner.", *entries, *sections)
    found = cut(body, (), Work()).blocks.of(CONTENTS)
    return [body[block.start : block.end].split("\n\n") == entries for block in found]


def test_entries_that_repeat_later_headings_are_contents():
    assert contents([""] * 4) == contents([" 2", " 2", " 5", " 9"]) == [True]


def test_a_summary_of_figures_under_the_same_titles_is_not():
    assert contents([" 20", " 7", " 35", " 9"]) == contents([" $2", " $3", " $5", " $9"]) == []
