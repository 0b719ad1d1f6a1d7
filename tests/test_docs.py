"""The manual's examples run and print what it shows, and its references and links are current."""

import re

import pytest

from docs.examples import EXAMPLE, PAGES, with_fresh_output
from docs.references import REFERENCES

LINK = re.compile(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)")


@pytest.mark.parametrize(
    "page", [page for page in PAGES if EXAMPLE.search(page.read_text())], ids=lambda page: page.name
)
def test_examples_print_what_the_page_shows(page):
    assert page.read_text() == with_fresh_output(page), "Run python -m docs.examples."


@pytest.mark.parametrize("page", REFERENCES, ids=lambda page: page.name)
def test_references_are_current(page):
    assert page.read_text() == REFERENCES[page](), "Run python -m docs.references."


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    links = [
        (page, (page.parent / (path or page.name)).resolve(), anchor)
        for page in PAGES
        for path, anchor in LINK.findall(page.read_text())
    ]
    assert [(page.name, to) for page, to, _ in links if not to.exists()] == []
    assert [(page.name, to.name, at) for page, to, at in links if at and at not in anchors(to)] == []
    assert set(PAGES[1:]) <= {to for page, to, _ in links if page == PAGES[0]}
