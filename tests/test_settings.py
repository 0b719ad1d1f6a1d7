"""The answer doesn't depend on the session. The stores of the contract tests have unusual settings too."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Holes for whole terms, which their callers write with a direction.
WHOLE_TERMS = {"$order", "$nearest_first"}


def terms_after(opening, code):
    """The comma-separated terms that follow each match of `opening`, up to the end of the clause."""
    for match in re.finditer(opening, code):
        terms, depth = [""], 0
        for character in re.split(r'"| LIMIT | ROWS ', code[match.end() :])[0]:
            if depth == 0 and character in ")\n" and terms[-1].strip():
                break
            depth += (character in "({") - (character in ")}")
            if depth == 0 and character == ",":
                terms.append("")
            else:
                terms[-1] += character
        yield [term.strip() for term in terms]


def unstated_orders(code):
    code = re.sub(r"(?m)^\s*(--|#).*", "", code)
    stated = r"\b(ASC|DESC)( NULLS (FIRST|LAST))?$"
    ordered = (term for terms in terms_after(r"ORDER BY\s", code) for term in terms)
    return [term for term in ordered if term not in WHOLE_TERMS and not re.search(stated, term)] + [
        terms[0] for terms in terms_after(r"\b(list|array)_(sort|grade_up)\(", code) if len(terms) == 1
    ]


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("SELECT rank() OVER (ORDER BY f(a, b) DESC, c) FROM t ORDER BY d LIMIT 1", ["c", "d"]),
        ("SELECT list_sort(f(a, b)), list_sort(c, 'ASC') ORDER BY 1 ASC NULLS LAST", ["f(a, b)"]),
    ],
)
def test_the_scan_finds_an_order_without_a_direction(code, found):
    assert unstated_orders(code) == found


def test_every_order_states_its_direction():
    files = [*ROOT.glob("sql/**/*.sql"), *ROOT.glob("src/**/*.py")]
    assert len(files) > 100
    assert {file.name: bare for file in files if (bare := unstated_orders(file.read_text()))} == {}
