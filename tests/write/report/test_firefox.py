"""The report in Firefox, which Playwright drives only in a build of its own."""

import socket

import pytest

import liftsql
from tests.support import SHOP, missing
from tests.write.report.pages import CUT_OFF, program


@pytest.fixture
def firefox(tmp_path):
    try:
        from marionette_driver.marionette import Marionette
    except ImportError:
        missing("marionette-driver is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    browser = Marionette(
        bin=program("firefox-esr"),
        app="fxdesktop",
        headless=True,
        port=port,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "gecko.log"),
    )
    try:
        browser.start_session()
        browser.timeout.implicit = 60
        yield browser
    finally:
        browser.cleanup()


def test_the_page_works_and_fits(firefox, tmp_path):
    options = {"value": "amount", "min_confidence": 0.5}
    liftsql.rules(SHOP, **options, output=tmp_path / "report.html")
    # A window can't be as narrow as a phone, but a frame can.
    (tmp_path / "frame.html").write_text('<iframe src="report.html" height="700" width="1100"></iframe>')
    firefox.navigate((tmp_path / "frame.html").as_uri())
    firefox.switch_to_frame(0)

    def find(selector):
        return firefox.find_element("css selector", selector)

    find("tr.rule")
    find("#search").send_keys("tonic water")
    find("th[data-column=lift]").click()
    rules = liftsql.rules(SHOP, **options, sort="lift")
    rules = rules[["Tonic water" in items for items in rules["antecedent"] + rules["consequent"]]]
    assert f"of {len(rules)} · search: “tonic water”" in find("#count").text
    assert find("td[data-column=lift]").text == f"{rules['lift'].iloc[0]:.2f}"
    find("tr.rule > td").click()
    assert find(".counts b").text == str(rules["n_both"].iloc[0])
    for width, charts in ((1100, "wide"), (390, "narrow")):
        firefox.switch_to_frame()
        firefox.execute_script(f"document.querySelector('iframe').width = {width}; document.body.offsetWidth")
        firefox.switch_to_frame(0)
        assert firefox.execute_script(f"return [innerWidth, {CUT_OFF}]") == [width, []]
        assert find(f"#heat-map .{charts} > svg").is_displayed()
