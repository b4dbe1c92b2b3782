"""Reviewing in the browser, and taking the saved file to the database."""

import json

from playwright.sync_api import expect

from pgredline.reports.html_format import render_html
from report_samples import loaded, numbers, reviews


def saved(page, tmp_path):
    with page.expect_download() as download:
        page.keyboard.press("s")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    return path


def test_reviews_by_key_and_click_survive_a_reload_and_reach_the_database(show, cli, db, tmp_path):
    page = show()
    for key in "jafc":
        page.keyboard.press(key)
    page.keyboard.type("Ask <b>counsel</b>\n")
    expect(page.locator("#CHG-1-2-002 .review")).to_have_text("flagged here: Ask <b>counsel</b>")
    page.click("#CHG-1-2-006 [data-set=accepted]")
    page.reload()

    assert numbers(page, "[data-review=accepted]") == [1, 6]
    expect(page.locator("#progress")).to_have_text("3/6")
    path = saved(page, tmp_path)
    assert cli("review", "--from", path).stdout == "Stored 3 reviews: 2 accepted, 1 flagged.\n"
    assert reviews(db) == {
        "CHG-1-2-001": ("accepted", None),
        "CHG-1-2-002": ("flagged", "Ask <b>counsel</b>"),
        "CHG-1-2-006": ("accepted", None),
    }
    assert cli("review", "--from", path).stdout == "Stored 0 reviews. 3 were there already.\n"


def test_a_section_or_all_that_is_shown_is_reviewed_but_for_its_flags(db, tariff, visit, tmp_path):
    db.execute("SELECT redline.review('CHG-1-2-003', 'flagged', 'Why?')")
    page = visit(render_html(loaded(db, tariff)), "#CHG-1-2-002")

    page.keyboard.press("A")
    expect(page.locator("#message")).to_contain_text("Accepted 1 change. Left 1 flag in place.")
    assert numbers(page, "[data-review=accepted]") == [2]
    page.keyboard.press("u")
    page.click("[data-filter][value=modified]")
    page.click("#bulk summary")
    page.fill("#bulk-note", "Seen")
    page.click("[data-scope=shown][value=accepted]")
    content = json.loads(saved(page, tmp_path).read_text())
    assert [(r["change_id"], r["review_note"]) for r in content["reviews"]] == [
        ("CHG-1-2-001", "Seen"),
        ("CHG-1-2-002", "Seen"),
    ]


def test_replacing_a_flag_says_so_and_a_later_flag_is_not_hidden(db, tariff, visit, tmp_path):
    db.execute("SELECT redline.review('CHG-1-2-001', 'flagged', 'Too high')")
    page = visit(render_html(loaded(db, tariff)))
    page.click("#CHG-1-2-001 [data-set=accepted]")
    expect(page.locator("#message")).to_contain_text("replaces a flag: flagged by postgres")

    db.execute("SELECT redline.review('CHG-1-2-001', 'flagged', 'Still too high')")
    (tmp_path / "redline.html").write_bytes(render_html(loaded(db, tariff)))
    page.reload()
    expect(page.locator("#CHG-1-2-001 .review")).to_contain_text("Still too high")
