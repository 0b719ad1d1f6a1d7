"""Read a report that is open in a browser, and make data for one."""

import shutil

import pandas as pd

from tests import oracle
from tests.support import missing

# The visible things that reach beyond the side of the window, or hold more than they show.
CUT_OFF = """[...document.querySelectorAll("main :is(svg, table, td, th, h3, p)")]
    .filter((each) => each.checkVisibility())
    .filter((box) => box.getBoundingClientRect().right > innerWidth || box.scrollWidth > box.clientWidth + 1)
    .map((each) => each.outerHTML.slice(0, 100))"""


def program(name):
    return shutil.which(name) or missing(f"{name} is not on the PATH")


def cells(page, column):
    return page.locator(f"tr.rule > td[data-column={column}]").all_text_contents()


def tips(page, section):
    marks = page.locator(f"#{section} .wide .role-mark > [aria-label]")
    return marks.evaluate_all("all => all.map(mark => mark.ariaLabel)")


def in_pairs(items):
    """Baskets in which each item goes with its neighbour, and with nothing else."""
    baskets = [items[first : first + 2] for first in range(0, len(items), 2)] * 40
    return pd.DataFrame(oracle.rows_of(baskets), columns=["basket", "item"])
