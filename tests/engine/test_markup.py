"""Markup is written into the text here: "⟦bold=true:words⟧", or "⟦picture=abc:⟧" for a point."""

import re

import pytest

from pgredline.engine.compare.texts import compare_texts
from pgredline.engine.model.structure import Markup, Structure
from pgredline.engine.work import Work

FILLER = "".join(f"Clause {n} of the terms stays as it is.\n\n" for n in range(30))


def parsed(marked):
    text, markup = "", []
    for index, part in enumerate(re.split("[⟦⟧]", marked)):
        if index % 2:
            head, part = part.split(":", 1)
            markup.append(Markup(len(text), len(text + part), *head.split("=", 1)))
        text += part
    return text, Structure((), markup)


def compared(before, after, readers=("docx", "docx")):
    texts, structures = zip(parsed(before), parsed(after), strict=True)
    return compare_texts(*texts, Work(), structures, readers).markup_changes


def found(before, after):
    return [(*row[:4], row.occurrences) for row in compared(before, after)]


def test_a_style_is_cited_on_both_sides():
    (row,) = compared("New.\n\nIt is ⟦bold=true:sold as is⟧.", "New start.\n\nIt is sold as is.")

    assert row[:4] == ("bold", "true", None, "sold as is")
    assert (row.before_start, row.before_end, row.after_start, row.after_end) == (12, 22, 18, 28)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("It is ⟦bold=true:sold as is⟧.", "It is ⟦bold=true:sold⟧ ⟦bold=true:as is.⟧"),
        ("It is  ⟦bold=true:sold\nas is⟧.", "It is ⟦bold=true:sold as is⟧."),
        ("One is ⟦bold=true:here⟧. Two is there.", "One is ⟦bold=true:here⟧.\n\nTwo is there."),
        ("Pay the fee ⟦bold=true:now⟧.", "Pay the ⟦bold=true:late⟧ fee ⟦bold=true:now⟧."),
        ("Read the terms.", "Read the terms.\n\nSee also ⟦link=b:these new rules⟧ today."),
        ("Read all of the terms.", "Read all of the ⟦link=b:new⟧ terms."),
        ("Start here.\n\n⟦picture=a:⟧The end.", "Start here.\n\n⟦picture=a:⟧Added.\n\nThe end."),
    ],
)
def test_what_follows_from_the_words_or_from_saving_is_no_change(before, after):
    assert found(before, after) == []


def test_a_style_is_compared_within_an_edited_and_moved_passage():
    clause = "The seller gives {} warranty for the goods, which are {} in every respect.\n\n"
    before = clause.format("no", "⟦bold=true:sold as is⟧") + FILLER
    after = FILLER + clause.format("not any", "sold as is")

    assert found(before, after) == [("bold", "true", None, "sold as is", 1)]


def test_links_that_swap_targets_or_change_with_their_words_are_reported():
    text = "See ⟦link={}:the terms⟧.\n\nAnd then see ⟦link={}:the {}⟧ of this year."

    assert found(text.format("a", "b", "rates"), text.format("b", "a", "fees")) == [
        ("link", "a", "b", "the terms", 1),
        ("link", "b", "a", "the fees", 1),
    ]


def test_a_formula_replaced_by_its_value_is_reported():
    assert found("Net | ⟦formula==SUM(A):12⟧\nTax | 3\n", "Net | 12\nTax | 3\n") == [
        ("formula", "=SUM(A)", None, "12", 1)
    ]


def test_pictures_and_comments_are_reported_even_in_added_text():
    after = "Plan:⟦picture=b:⟧\n\nA wholly ⟦comment=Why?:new⟧ paragraph."

    assert found("Plan:⟦picture=a:⟧", after) == [
        ("picture", "a", "b", None, 1),
        ("comment", None, "Why?", "new", 1),
    ]


def test_a_restyle_is_one_row_and_hides_no_exception():
    def document(body, heading, disclaimer):
        parts = [f"⟦size={heading}:Part {n}⟧\n\n⟦size={body}:Clause {n} stays.⟧" for n in range(9)]
        return "\n\n".join([*parts, f"⟦size={disclaimer}:No warranty.⟧"])

    assert found(document(11, 14, 11), document(12, 16, 6)) == [
        ("size", "11", "12", "Clause 0 stays", 18),
        ("size", "11", "6", "No warranty", 1),
    ]


def test_two_formats_are_not_compared():
    assert compared("⟦bold=true:Fee⟧", "Fee", ("docx", "pdf")) is None
