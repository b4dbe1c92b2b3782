import pytest

from fixtures.browser import browser  # noqa: F401
from pgredline.reports.html_format import render_html
from report_samples import AFTER, BEFORE, report_of, store


@pytest.fixture
def tariff(db):
    """The sample pair, stored as document `tariff`, with changes CHG-1-2-001 to 006."""
    return store(db, BEFORE, AFTER)


@pytest.fixture
def files(tmp_path):
    paths = tmp_path / "old.md", tmp_path / "new.md"
    for path, text in zip(paths, (BEFORE, AFTER), strict=True):
        path.write_text(text)
    return paths


@pytest.fixture
def visit(browser, tmp_path):  # noqa: F811
    """Opens a page in a new profile. It must load nothing else and raise no error."""
    contexts, faults = [], []

    def open_page(content, fragment="", width=1360, **options):
        path = tmp_path / "redline.html"
        path.write_bytes(content)
        contexts.append(browser.new_context(viewport={"width": width, "height": 844}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda r: r.url.startswith(path.as_uri()) or faults.append(r.url))
        page.goto(path.as_uri() + fragment)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def show(db, visit):
    def open_report(before=BEFORE, after=AFTER, fragment="", document="tariff", **options):
        return visit(render_html(report_of(db, before, after, document)), fragment, **options)

    return open_report
