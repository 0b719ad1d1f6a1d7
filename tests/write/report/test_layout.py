"""Where things are on the page: on a laptop, on a phone and on paper."""

import itertools
import subprocess

import pytest

from tests.support import SHOP, public_data
from tests.write.report.pages import CUT_OFF, cells, in_pairs, program

LAPTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 800}
MONEY = ["rule_value", "average_basket_value", "estimated_excess_value"]
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"
# Where each of some texts begins within an element.
LEFT_EDGES = """(element, texts) => texts.map((text) => {
    const range = new Range(), start = element.textContent.indexOf(text);
    range.setStart(element.firstChild, start);
    range.setEnd(element.firstChild, start + text.length);
    return range.getBoundingClientRect().left;
})"""


def printed_pages(page, tmp_path):
    page.pdf(path=tmp_path / "report.pdf", format="A4")
    command = [program("pdftotext"), "-layout", tmp_path / "report.pdf", "-"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split("\f")


def overlap(one, other):
    return all(
        min(one[end], other[end]) - max(one[start], other[start]) > 1
        for start, end in (("left", "right"), ("top", "bottom"))
    )


@pytest.mark.parametrize(
    ("command", "options", "n_charts"),
    [
        ("discover", {"value": "amount"}, 3),
        ("rules", {"value": "amount", "by": "order_date:month", "min_confidence": 0.7, "measures": "all"}, 3),
        ("compare", {"by": "store", "before": "Station", "after": "Harbour"}, 0),
    ],
    ids=["discover", "rules", "compare"],
)
def test_nothing_is_cut_off(open_report, command, options, n_charts):
    page = open_report(SHOP, command, **options)
    page.locator("tr.rule").first.click()
    for window in (LAPTOP, {"width": 768, "height": 1024}, PHONE):
        page.set_viewport_size(window)
        assert page.evaluate(CUT_OFF) == []
        assert page.locator("tr.rule:first-child > td:not(:empty):visible").count() >= 9
    assert page.locator(".counts b:visible").count() in (4, 8)
    scales = page.locator("figure > svg:visible").evaluate_all(
        "all => all.map(chart => chart.clientWidth / chart.viewBox.baseVal.width)"
    )
    assert len(scales) == n_charts and all(scale > 0.85 for scale in scales)


@pytest.mark.parametrize(("data", "item"), [("groceries", "whole milk"), ("online_retail", "TEACUP")])
def test_public_data_fits_a_phone(open_report, data, item):
    page = open_report(public_data(f"{data}.parquet"))
    assert item in page.inner_text("#findings")
    page.set_viewport_size(PHONE)
    assert page.evaluate(CUT_OFF) == []


def test_paper_has_every_column_under_headings_and_names_the_search(open_report, tmp_path):
    page = open_report(SHOP, value="amount")
    page.fill("#search", "whole milk")
    for row in range(20):
        page.locator("tr.rule").nth(row).click()
    rows = [*zip(*(cells(page, column) for column in ["lift", *MONEY]), strict=True)]
    sheets = printed_pages(page, tmp_path)
    lines = [" ".join(line.split()) for sheet in sheets for line in sheet.splitlines()]
    assert all(any(" ".join(row) in line for line in lines) for row in rows)
    with_rows = [sheet for sheet in sheets if "chance: " in sheet]
    assert len(with_rows) > 1
    assert all("(antecedent)" in sheet and "Confidence" in sheet for sheet in with_rows)
    assert "search: “whole milk”" in " ".join(lines)


@pytest.mark.parametrize("names", [["חלב", "לחם"], ["حليب", "خبز"]], ids=["Hebrew", "Arabic"])
def test_the_arrow_points_at_the_consequent(open_report, names):
    page = open_report(in_pairs([*names, "c", "d"]), antecedent=names[0])
    page.hover("#confidence .wide .role-mark > [aria-label]")
    for title in ("#findings h3", "#tip b"):
        edges = page.locator(title).evaluate(LEFT_EDGES, [names[0], "→", names[1]])
        assert edges == sorted(edges)


def test_long_and_japanese_names_stay_readable(open_report):
    names = [
        "x" * 158,
        ("A LONG NAME " * 14)[:158],
        *(f"北海道産特選よつ葉バター食塩不使用タイプ{n}" for n in range(5)),
    ]
    links = [*itertools.pairwise(names), *((names[2], name) for name in names[4:])]
    page = open_report([list(link) for link in links] * 40 + [["other"]] * 2000)
    for window in (LAPTOP, PHONE):
        page.set_viewport_size(window)
        assert page.evaluate(CUT_OFF) == []
        # A name is drawn twice, the first time as a white outline.
        boxes = page.locator("#network text:visible:not([stroke])").evaluate_all(BOXES)
        assert len(boxes) == len(names) + len(links)
        assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))


def test_next_brings_the_first_row_into_view(open_report):
    page = open_report(SHOP)
    page.set_viewport_size(PHONE)
    page.click("#next")
    assert 0 < page.locator("tr.rule").first.bounding_box()["y"] < 400
