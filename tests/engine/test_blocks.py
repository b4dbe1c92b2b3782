"""What a reader names decides where passages end and what is furniture."""

from engine_checks import furniture, named, passages
from pgredline.engine.model.structure import FURNITURE, HEADING, PARAGRAPH, TABLE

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
