import base64

import pypdfium2
import pytest
from playwright.sync_api import expect

import report_samples as samples
from pgredline.reports.html_format import render_html
from report_samples import AFTER, BEFORE, numbers, report_of, visible

IN_VIEW = """e => e.getBoundingClientRect().top >= document.getElementById('toolbar').offsetHeight
    && e.getBoundingClientRect().top < innerHeight"""
DOT = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg=="
)


def long_pair(sections=30, rules=20):
    before = "".join(
        f"# Part {part}\n\n"
        + "".join(
            f"Rule {part}.{n} sets a fee of ${part}{n:02d}0 a year.\n\n" for n in range(rules)
        )
        for part in range(1, sections + 1)
    )
    return before, before.replace("0 a year", "5 a year")


def test_side_by_side_and_inline(show):
    page = show()
    rest = "waive the late payment charge once a year."

    assert visible(page, "#CHG-1-2-002 p") == [f"The Company {v} {rest}" for v in ("shall", "may")]
    page.check("#inline")
    assert visible(page, "#CHG-1-2-002 p") == [f"The Company shallmay {rest}"]
    expect(page.locator("del").first).to_have_css("text-decoration-line", "line-through")
    expect(page.locator("ins").first).to_have_css("text-decoration-line", "underline")


def test_unchanged_text_and_minor_changes_are_collapsed_until_opened(show):
    page = show()

    assert "Bills are rendered monthly." in visible(page, ".same")
    assert "Bills show the tax." not in visible(page, ".same")
    assert numbers(page) == [1, 2, 3, 4, 6]
    page.check("#unfold")
    assert numbers(page) == [1, 2, 3, 4, 5, 6]
    page.locator(".bar summary").first.click()
    assert "Bills show the tax." in visible(page, ".same")


def test_a_filter_narrows_the_page_the_strip_and_the_keys(show):
    page = show()
    page.click("[data-filter][value=obligation]")
    page.click("[data-filter][value=spacing]")

    assert numbers(page) == [2, 5]
    assert visible(page, "#strip a[href]", "hash") == ["#CHG-1-2-002", "#CHG-1-2-005"]
    assert visible(page, "#filtered") == ["Filtered: 2 of 6 changes (obligation, spacing)."]
    for key, expected in zip("jjjk", (2, 5, 5, 2), strict=True):
        page.keyboard.press(key)
        assert numbers(page, ".current") == [expected]


def test_the_outline_keeps_the_filter_and_the_address_keeps_the_state(show):
    page = show()
    assert visible(page, "nav a") == ["1. Rates\n1", "2. Billing\n2", "3. Metering\n2"]
    page.click("[data-filter][value=added]")
    page.click("[data-filter][value=removed]")
    page.click("nav a:has-text('Metering')")

    assert page.url.endswith("#CHG-1-2-006&kind=added&kind=removed")
    page.reload()
    assert (numbers(page), numbers(page, ".current")) == ([3, 6], [6])
    assert visible(page, "nav a") == ["2. Billing\n1", "3. Metering\n1"]


@pytest.mark.parametrize(
    ("query", "changes", "texts"),
    [
        ("WORKDAYS", [5], []),
        ("shall waive", [2], []),
        ("company may waive", [2], []),
        ("the tax", [], ["Bills show the tax."]),
    ],
)
def test_search_finds_folded_removed_and_unchanged_text(show, query, changes, texts):
    page = show()
    page.keyboard.press("/")
    page.keyboard.type(query)

    expect(page.locator("#filtered")).to_contain_text(f"“{query.lower()}”")
    assert (numbers(page), visible(page, ".same")) == (changes, texts)


def test_the_ends_of_a_move_name_and_link_to_each_other(show):
    page = show()

    page.click(".origin a:has-text('to 3. Metering')")
    assert visible(page, ".current", "id") == ["CHG-1-2-004"]
    page.click(".current a:has-text('from 2. Billing')")
    assert visible(page, ".current", "id") == ["CHG-1-2-004-from"]


def test_a_card_cites_the_edit_and_can_show_its_pages(db, visit):
    before = "The long paragraph starts on one page, and\fit ends on the next with a red seal.\n"
    report = report_of(db, before, before.replace("red", "blue"))
    page = visit(render_html(report, images={("before", 2): DOT, ("after", 2): DOT}))

    assert visible(page, ".change .place") == ["p. 2"]
    page.click("[data-pages]")
    assert visible(page, "figcaption") == ["Before, p. 2", "After, p. 2"]
    expect(page.locator("#pages img").last).to_have_js_property("naturalWidth", 1)


def test_a_long_page_opens_at_a_link_and_the_outline_follows(show):
    page = show(*long_pair(), "#CHG-1-2-410")

    assert numbers(page, ".current") == [410] and page.locator(".current").evaluate(IN_VIEW)
    expect(page.locator("nav [aria-current] bdi")).to_have_text("Part 21")
    page.click("#strip a[href]:nth-child(60)")
    (start,) = numbers(page, ".current")
    page.keyboard.press("n")
    assert numbers(page, ".current") == [start + 1] and page.locator(".current").evaluate(IN_VIEW)
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("nav [aria-current] bdi")).to_have_text("Part 1")


def test_long_unchanged_text_within_a_change_can_be_opened(show):
    text = " ".join(f"word{n}" for n in range(220))
    page = show(f"Old {text}", f"New {text}")

    assert "word100" not in visible(page, ".new")[0]
    page.locator(".elision").first.click()
    assert visible(page, ".new") == [f"New {text}"]


def test_hostile_text_stays_text(show):
    before, after = samples.hostile_pair()
    row = f"| Name | Rate |\n|---|---|\n| {samples.HOSTILE[0]} | 4 |"
    page = show(before, f"{after}\n\n# {samples.HOSTILE[0]}\n\n{row}", document="</title><img>")

    assert visible(page, ".new")[:4] == samples.HOSTILE[:4]
    assert samples.HOSTILE[0] in visible(page, "td")
    assert page.evaluate("[document.scripts.length, document.images.length]") == [1, 0]
    assert page.title() == "Redline: </title><img>"


def test_right_to_left_text_and_its_numbers_run_the_right_way(show):
    before = "Rates apply.\n\n(a) تبلغ الغرامة 1\xa0750\xa0000 ريال في الشهر الواحد.\n"
    page = show(before, before.replace("الشهر", "العام"))
    left_of = """(p, words) => words.map(word => {
        const range = new Range(), at = p.firstChild.data.indexOf(word);
        range.setStart(p.firstChild, at), range.setEnd(p.firstChild, at + word.length);
        return range.getBoundingClientRect().left;
    })"""

    assert visible(page, ".same, .sides:not(.legend) p", "matches(':dir(rtl)')") == [0, 1, 1]
    places = page.locator(".new").evaluate(left_of, ["1", "750", "000", "تبلغ"])
    assert places == sorted(places)


def test_a_number_that_is_edited_among_right_to_left_words_stays_in_one_piece(show):
    before = "تبلغ الغرامة 1\xa0750\xa0000 ريال في الشهر الواحد.\n"

    page = show(before, before.replace("750", "950"))

    assert visible(page, "del") == ["1\xa0750\xa0000"] * 2  # in the summary and in its card
    assert visible(page, "ins") == ["1\xa0950\xa0000"] * 2


def test_a_phone_gets_a_small_toolbar_whole_figures_and_its_dark_theme(show):
    page = show(width=390, color_scheme="dark")

    assert page.locator("#toolbar").bounding_box()["height"] < 844 / 12
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.locator("header ins:text('$13.80')").evaluate("e => e.getClientRects().length") == 1
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 31)")
    page.click("#options")
    page.click("[data-filter][value=figure]")
    assert numbers(page) == [1]


def test_it_reads_without_scripts(show):
    page = show(java_script_enabled=False)

    assert not visible(page, "#toolbar") and numbers(page) == [1, 2, 3, 4, 6]
    page.click(".gap:has(.change) summary")
    assert numbers(page) == [1, 2, 3, 4, 5, 6]


def printed(page):
    return [sheet.get_textpage().get_text_range() for sheet in pypdfium2.PdfDocument(page.pdf())]


def test_it_prints_every_change_and_no_controls(show):
    before, after = long_pair(sections=6)
    text = "".join(printed(show(f"{BEFORE}\n{before}", f"{AFTER}\n{after}")))

    assert all(f"CHG-1-2-{n:03d}" in text for n in range(7, 127))
    assert "from 2. Billing" in text and "Full text" not in text


def test_a_memo_fits_two_pages(db, visit):
    pair = samples.store(db, *long_pair())
    db.execute(
        "SELECT redline.review(change_id, 'flagged', 'Ask counsel about this.')"
        " FROM redline.changes WHERE ordinal <= 40"
    )
    pages = printed(visit(render_html(samples.loaded(db, pair), brief=True)))

    assert len(pages) <= 2
    assert "12 of 40" in "".join(pages) and "Ask counsel" in "".join(pages)
