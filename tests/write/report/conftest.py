from contextlib import ExitStack

import pytest

import liftsql
from tests.support import missing
from tests.write.report.pages import program


@pytest.fixture(scope="module")
def browser():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright is not installed")
    chromium = program("chromium")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture
def open_report(browser, tmp_path):
    """Write a report and open it offline. The test fails on any console message, dialog or request."""
    troubles = []
    with ExitStack() as cleanup:

        def call(source, command="rules", scripts=True, **options):
            path = tmp_path / "report.html"
            getattr(liftsql, command)(source, output=path, replace=True, **options)
            page = cleanup.enter_context(
                browser.new_context(offline=True, java_script_enabled=scripts)
            ).new_page()
            for event in ("console", "pageerror", "dialog"):
                page.on(event, lambda trouble: troubles.append(str(trouble)))
            page.on("request", lambda request: request.url == path.as_uri() or troubles.append(request.url))
            page.goto(path.as_uri())
            if scripts and page.locator("#rule-table").count():
                page.wait_for_selector("tr.rule")
            return page

        yield call
    assert troubles == []
