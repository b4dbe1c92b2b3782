import random

from engine_checks import changes, furniture, named, notes, prose
from pgredline.engine.model.structure import NOTE
from typesetter import FEET, HEADS, Dress, annotated, typeset

PARAGRAPHS, NOTES = annotated(24, seed=3)
TEXT = prose(6)


def printed(paragraphs=PARAGRAPHS, footnotes=NOTES, seed=0):
    return typeset(paragraphs, footnotes, Dress(HEADS[0], FEET[0]), random.Random(seed), 1)


def note(label, text, **attributes):
    opening = "" if attributes else f"{label} "
    return f"{opening}{text}\n", NOTE, {"label": label, **attributes}


def compared(before, after):
    (old, old_blocks), (new, new_blocks) = named(*before), named(*after)
    return changes(old, new, (old_blocks, new_blocks))


def test_footnotes_of_paginated_text_are_found_and_not_set_aside():
    body = printed()
    found = notes(body)
    labels = [n.attributes["label"] for n in found if not n.attributes.get("continued")]
    assert labels == [str(n + 1) for n in range(len(NOTES))]
    texts = " ".join(body[n.start : n.end] for n in found).split()
    assert [word for word in texts if not word.isdigit()] == " ".join(NOTES).split()
    assert not any(n.start <= start < n.end for n in found for start, _, _ in furniture(body))


def test_an_edited_note_is_cited_by_its_label_and_page():
    after = printed(footnotes=[*NOTES[:4], f"Contra {NOTES[4]}", *NOTES[5:]], seed=1)
    (change,) = changes(printed(), after)
    assert (change.note_label, [edit.inserted for edit in change.edits]) == ("5", ["Contra"])
    assert change.after_page == after[: after.index("Contra")].count("\f") + 1


def test_notes_pair_by_their_text_when_a_new_one_renumbers_them():
    before = ["Text.\n\n", *(note(str(n), text) for n, text in enumerate(["Id.", "Id. at 4."], 1))]
    texts = ["Order 9.", "Id.", "Id. at 4."]
    after = ["Text.\n\n", *(note(str(n), text) for n, text in enumerate(texts, 1))]
    found = [(c.kind, c.category, c.note_label, c.figures) for c in compared(before, after)]
    assert [(kind, label) for kind, _, label, _ in found[:1]] == [("added", "1")]
    assert found[1:] == [("modified", "renumbering", label, []) for label in "23"]


def test_a_paragraph_and_a_word_go_on_across_notes():
    first = note("1", TEXT[1])
    before = ["Service to a mill is inter-\n\n", first, "\fruptible in winter.\n\n", TEXT[2]]
    after = ["Service to a mill is interruptible in winter.\n\n", f"{TEXT[2]}\n\n", first]
    assert compared(before, after) == []


def test_a_note_goes_on_across_pages():
    rest = note("1", "and in summer.", continued=True)
    before = [f"{TEXT[0]}\n\n", note("1", "In winter"), f"\f{TEXT[1]}\n\n", rest]
    after = [f"{TEXT[0]}\n\n{TEXT[1]}\n\n", note("1", "In winter and in spring.")]
    (change,) = compared(before, after)
    assert (change.before_text, change.after_text) == ("and in summer.", "and in spring.")
    assert (change.note_label, change.before_page) == ("1", 2)


def test_a_removal_that_spans_a_note_does_not_strike_the_note():
    first = note("1", TEXT[1])
    opening = "The company reads every meter once in each month and sends a bill"
    before = [f"{opening} by post or\n\n", first, "\fby hand to the owner of the premises.\n"]
    after = [f"{opening} to the owner of the premises.\n\n", first]
    removed = [edit.removed for change in compared(before, after) for edit in change.edits]
    assert removed == ["by post or", "by hand"]


def test_a_moved_paragraph_leaves_the_note_within_it_where_it_is():
    first, words = note("1", "Order 9."), TEXT[0].split()
    halves = " ".join(words[:20]), " ".join(words[20:])
    others = "\n\n".join(TEXT[1:])
    before = [f"{halves[0]}\n\n", first, f"\f{halves[1]}\n\n{others}\n"]
    found = compared(before, [f"{others}\n\n{TEXT[0]}\n\n", first])
    assert [(c.kind, c.after_text, c.edits) for c in found] == [("moved", t, []) for t in halves]


def test_numbered_headings_at_the_bottom_of_pages_are_no_notes():
    pages = [f"{TEXT[n]}\n\n{n} Scope of part {n}\n\n{TEXT[-n]}\n" for n in range(1, 5)]
    assert not notes("\f".join(pages))


def test_a_footnote_is_not_the_next_line_number():
    lines = ["the company reads every meter once in each month and sends a bill"] * 5
    body = [f"{n}  {line}{n * 'x'}" for n, line in enumerate(lines, 1)]
    text = "\n".join(body) + " by post.6\n\n\n6 See the order.\n7 Id. at the end.\n\fLast page.\n"
    assert [n.attributes["label"] for n in notes(text)] == ["6", "7"]
