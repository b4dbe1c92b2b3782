import random

import pytest

from pdf_samples import (
    BOLD,
    FIXED,
    OWN,
    UPWARD,
    at,
    blocks,
    font_of,
    lines,
    pdf,
    read,
    stroke,
    wrapped,
)

PROSE = (
    "the company keeps a record of every test that it makes on a meter and gives "
    "a copy of that record to each customer who asks for one within sixty days "
)


def test_furniture_stands_where_it_is_printed_whenever_it_is_drawn():
    assert lines(
        at(20, 100, "Filed by the clerk", turn=UPWARD),
        at(300, 30, "Foot"),
        at(100, 680, "The company shall main-"),
        at(100, 656, "tain all of the records of"),
        at(100, 632, "each customer."),
        *(at(60, 704 - 24 * n, str(n)) for n in (1, 2, 3, 4)),
        at(400, 760, "Head"),
    ) == [
        "Head",
        "1 The company shall main-",
        "2 tain all of the records of",
        "3 each customer.",
        "4",
        "Foot",
        "Filed by the clerk",
    ]


def test_paragraphs():
    assert lines(
        at(72, 700, "A charge is due each month and"),
        at(72, 688, "it is payable by each customer."),
        at(72, 664, "No refund is made on a charge."),
    ) == [
        "A charge is due each month and",
        "it is payable by each customer.",
        "",
        "No refund is made on a charge.",
    ]


def test_small_capitals_and_footnote_marks():
    capitals = "BT /F1 14 Tf 72 700 Td (S) Tj /F1 10 Tf (EC) Tj /F1 14 Tf (. 4. $500) Tj "
    assert lines(capitals, "/F1 8 Tf 5 Ts (1) Tj ET") == ["SEC. 4. $500¹"]


def test_a_gap_after_an_overhanging_letter_is_a_space():
    assert lines("BT /F1 10 Tf 72 700 Td [(part) -250 (of) -230 (a)] TJ ET") == ["part of a"]


def test_leaders_have_one_length():
    assert lines(at(72, 700, "Rates" + "." * 40 + "3")) == ["Rates ..... 3"]


def test_columns_are_read_one_after_the_other():
    left = ["the first column has", "three lines of words", "and then it goes on"]
    right = ["into the second one,", "which has its own", "lines to be read"]
    drawn = [
        at(x, 700 - 12 * row, text)
        for x, column in ((72, left), (320, right))
        for row, text in enumerate(column)
    ]
    assert lines(*drawn) == left + right


def test_a_rotated_page():
    content = at(100, 72, "the first line", turn=UPWARD), at(112, 72, "and a second", turn=UPWARD)
    assert lines(*reversed(content), page_entries="/Rotate 90") == [
        "the first line",
        "and a second",
    ]


def test_a_fraction_does_not_join_its_whole_number():
    whole = "BT /F1 10 Tf 72 700 Td (5) Tj /F1 6 Tf 4 Ts (1) Tj "
    assert lines(whole, "0 Ts /F1 10 Tf (/2 percent) Tj ET") == ["5 1/2 percent"]
    assert lines(whole, "-2 Ts [500 (2)] TJ 0 Ts /F1 10 Tf ( percent) Tj ET") == ["5 1/2 percent"]


def test_a_raised_digit_inside_a_word():
    assert lines(
        "BT /F1 10 Tf 72 700 Td (10) Tj /F1 6 Tf 4 Ts (3) Tj /F1 10 Tf 0 Ts (m) Tj ET"
    ) == ["10³m"]


@pytest.mark.parametrize("count", [2, 3])
@pytest.mark.parametrize("seed", range(3))
def test_columns_are_found_in_whatever_order_their_lines_are_drawn(count, seed):
    texts = [f"{PROSE}column{number} {PROSE}" for number in range(count)]
    drawn = [line for n, text in enumerate(texts) for line in wrapped(40 + 180 * n, 680, text, 27)]
    title = "A title that is long enough to run across both of the first two columns"
    random.Random(seed).shuffle(drawn)
    assert " ".join(lines(at(72, 705, title), *drawn)).split() == " ".join([title, *texts]).split()


def hebrew(x, y, text):
    codes = {**dict(zip("אבגדה", "ABCDE", strict=True))}
    return at(x, y, "".join(codes.get(letter, letter) for letter in text), font=OWN)


def test_right_to_left_text_is_read_as_it_is_typed():
    drawn = hebrew(300, 700, ".הד 12.5 גבא"), hebrew(312, 688, "א xy zw הג")
    assert lines(*drawn, **font_of("אבגדה")) == ["אבג 12.5 דה.", "גה xy zw א"]


def test_vertical_text_is_read_down_and_from_the_right():
    columns = {400: "ABCD", 385: "EFGH"}
    drawn = [at(x, 700 - 10 * n, c, font=OWN) for x in columns for n, c in enumerate(columns[x])]
    assert "".join(lines(*drawn, **font_of("一二三四五六七八"))) == "一二三四五六七八"


def test_a_side_note_leaves_the_sentence_beside_it_whole():
    notes = at(450, 688, "Records.", 7), at(450, 680, "42 USC 12.", 7)
    reading = read(pdf("".join([*wrapped(72, 700, PROSE * 2, 60), *notes])))
    assert " ".join(reading.text.split()) == PROSE * 2 + "Records. 42 USC 12."
    assert blocks(reading, "metadata") == [("Records.\n42 USC 12.", {"role": "side_note"})]


def test_letters_that_are_spaced_out_stay_one_word():
    spaced = (at(72 + 7.5 * n, 700, letter, font=FIXED) for n, letter in enumerate("Late fees"))

    assert lines(*(drawn for drawn in spaced if "( )" not in drawn)) == ["Late fees"]


def test_short_words_that_stand_close_stay_apart():
    words = zip((72, 91.75, 99.5, 107.25, 115), ["lot", "1", "2", "3", "of"], strict=True)

    assert lines(*(at(x, 700, word, font=FIXED) for x, word in words)) == ["lot 1 2 3 of"]


def test_line_numbers_at_the_right_start_their_lines():
    text = wrapped(72, 700, PROSE * 6, 60)
    numbers = [at(520, 712 - 12 * number, str(number)) for number in (5, 10, 15)]
    assert [line.split()[0] for line in lines(*text, *numbers)[4::5]] == ["5", "10", "15"]


def test_large_or_bold_type_is_a_heading_but_a_running_head_is_not():
    body = at(72, 660, PROSE[:90])
    head = at(72, 700, "Sample Tariff", 14)
    captions = at(72, 678, "Late fees", 14) + at(72, 630, "Appeals", font=BOLD)
    reading = read(pdf(*[head + body] * 4, head + captions + body))
    assert [text for text, _ in blocks(reading, "heading")] == ["Late fees", "Appeals"]


def called(y, text, mark):
    return f"BT /F1 12 Tf 72 {y} Td ({text}) Tj /F1 8 Tf 4 Ts ({mark}) Tj 0 Ts ET\n"


BODY = called(700, "The fee is $5", 1) + at(72, 686, "and it is due each month.", 12)
SEPARATOR = stroke(72, 130, 200, 130)


@pytest.mark.parametrize("separator", [SEPARATOR, ""])
@pytest.mark.parametrize(
    "label",
    [
        "/F1 6 Tf 3 Ts (1) Tj 0 Ts",
        "/F1 6 Tf 3 Ts (1 ) Tj 0 Ts",
        "/F1 9 Tf (1) Tj",
        "/F1 9 Tf (1. ) Tj",
    ],
)
def test_a_footnote_is_the_same_however_its_label_is_set(separator, label):
    note = f"BT 72 115 Td {label} /F1 9 Tf (See the order.) Tj ET\n"
    reading = read(pdf(BODY + separator + note + at(300, 40, "7", 9)))
    assert blocks(reading, "note") == [("¹ See the order.", {"label": "1"})]
    assert blocks(reading, "mark") == [("¹", {"role": "note_mark"})] * 2
    assert reading.text.endswith("order.\n7\n\f")


def test_a_footnote_goes_on_on_the_next_page():
    first = BODY + SEPARATOR + at(72, 115, "1 See the order of", 9)
    rest = at(72, 115, "1999, as amended.", 9) + at(72, 104, "2 Ibid.", 9)
    reading = read(pdf(first, called(700, "It may be waived.", 2) + SEPARATOR + rest))
    assert blocks(reading, "note") == [
        ("¹ See the order of", {"label": "1"}),
        ("1999, as amended.", {"label": "1", "continued": True}),
        ("² Ibid.", {"label": "2"}),
    ]


def test_a_footnote_goes_on_through_a_line_in_larger_type():
    note = at(72, 115, "1 The order says that", 9) + at(72, 103, "no fee is due twice.", 12)
    reading = read(pdf(BODY + SEPARATOR + note))
    ((text, _),) = blocks(reading, "note")
    assert " ".join(text.split()) == "¹ The order says that no fee is due twice."


def test_each_column_has_its_own_footnotes():
    drawn = []
    for number, x in ((1, 40), (2, 320)):
        drawn += wrapped(x, 300, PROSE * 2, 35, 12)
        drawn += [called(170, "as the order says.", number).replace("72", str(x), 1)]
        drawn += [stroke(x, 130, x + 60, 130), at(x, 115, f"{number} See order {number}.", 9)]
    reading = read(pdf("".join(drawn)))
    assert [text for text, _ in blocks(reading, "note")] == ["¹ See order 1.", "² See order 2."]


def test_small_type_under_a_line_is_no_footnote_by_itself():
    reading = read(pdf(BODY + SEPARATOR + at(72, 115, "Secretary of the Board", 9)))
    assert not blocks(reading, "note")
    assert "Secretary of the Board" in reading.text


def test_a_numbered_heading_under_a_large_title_is_no_footnote():
    title = at(72, 740, "Supply Agreement", 18) + at(72, 714, "1. Fees", 12)
    assert not blocks(read(pdf(title + BODY + at(72, 672, "It may be waived.", 12))), "note")


@pytest.mark.parametrize("label", ["/F1 7 Tf 3 Ts (ii) Tj 0 Ts", "(ii) Tj"])
def test_the_roman_marks_of_endnotes_stick_to_no_word(label):
    note = f"BT /F1 10 Tf 72 600 Td {label} /F1 10 Tf (See the order.) Tj ET\n"
    reading = read(pdf(called(700, "The fee is due", "ii") + note))
    assert reading.text.startswith("The fee is dueⁱⁱ\n")
    assert [text.replace("ⁱ", "i") for text, _ in blocks(reading, "mark")] == ["ii", "ii"]


def test_an_exponent_is_no_mark_although_a_note_has_its_number():
    body = called(700, "The fee is due", 2) + called(686, "for each m", 2)
    reading = read(pdf(body + SEPARATOR + at(72, 115, "2 See the order.", 9)))
    starts = [block.start for block in reading.structure.blocks if block.kind == "mark"]
    assert starts == [reading.text.index("²"), reading.text.rindex("²")]


def test_a_short_page_has_its_one_line_number_at_the_right():
    assert lines(*wrapped(72, 700, PROSE * 3, 60), at(520, 652, "5"))[4].startswith("5 ")


def test_a_stop_follows_its_number_in_right_to_left_text():
    assert lines(hebrew(300, 700, ".1996 הד גבא"), **font_of("אבגדה")) == ["אבג דה 1996."]


@pytest.mark.parametrize("step", [1, 5])
def test_line_numbers_between_columns_leave_the_text_whole(step):
    drawn = [*wrapped(60, 700, PROSE * 5, 35), *wrapped(330, 700, PROSE * 5, 35)]
    counted = range(step, 21, step)
    drawn += [
        at(x, 712 - 12 * n, f"{first + n:>2}", font=FIXED)
        for x, first in ((30, 0), (300, 20))
        for n in counted
    ]
    reading = read(pdf("".join(drawn)))
    ((numbers, attributes),) = blocks(reading, "furniture")
    assert (len(numbers.split()), attributes) == (2 * len(counted), {"role": "line_number"})
    assert reading.text.replace(numbers, "").split() == (PROSE * 10).split()
