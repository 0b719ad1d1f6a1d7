"""The sheets for people: a sentence for each row, and the definitions."""

from collections.abc import Sequence
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from liftsql.analyses.result import Result
from liftsql.engines.base import Row
from liftsql.job import Job
from liftsql.wording import counted, harmless, item_names, segment_name
from liftsql.write.changes import ANY_BASKET, worded_changes
from liftsql.write.formats import DEFINITIONS_SHEET, SUMMARY_SHEET
from liftsql.write.glossary import VERDICTS, Term, term
from liftsql.write.sentences import account, worded
from liftsql.write.workbook.table import write_cell

MOST_SUMMARISED = 5000
# Of these, a summary has those that its rows have. The money is there only with --value.
FIGURES = {
    "findings": (
        "confidence",
        "adjusted_expected_confidence",
        "adjusted_lift",
        "n_both",
        "excess",
        "estimated_excess_value",
    ),
    "rules": ("n_both", "confidence", "expected_confidence", "lift", "rule_value", "note"),
    "compare": ("change", "confidence_before", "confidence_after", "n_both_before", "n_both_after"),
}
SENTENCE = Term("sentence", "In words", "", "text")
WIDTHS = {"antecedent": 28, "consequent": 28, "sentence": 72, "segment": 18, "note": 16, "change": 15}
NUMBER_FORMATS = {"share": "0.0%", "count": "#,##0", "money": "#,##0.00", "number": "#,##0.00", "text": ""}
TITLE = {"bold": True, "font_size": 16}
CELL = {"text_wrap": True, "valign": "top", "bottom": 1, "bottom_color": "#D0D7DE"}
HEADING = {**CELL, "bold": True, "font_color": "white", "bg_color": "#1F64A8"}
# The title, a line under it and an empty one come first.
HEADING_ROW = 3


def has_summary(result: Result) -> bool:
    """The shapes that are made for BI tools and for mlxtend have none."""
    return result.view in FIGURES and not result.sources


def add_summary(book: Workbook, job: Job, result: Result, n_rows: int) -> None:
    rows = _readable(result, job.rows(result.first_rows(MOST_SUMMARISED)))
    figures = [name for name in FIGURES[result.view] if rows and name in rows[0]]
    terms = [term("antecedent"), term("consequent"), SENTENCE, *map(term, figures)]
    if result.segment_names:
        terms.insert(0, Term("segment", ", ".join(result.segment_headings), "", "text"))
    sheet = _titled(book, SUMMARY_SHEET, _title(result, rows))
    write_cell(sheet, 1, 0, _scope(job, result, n_rows))
    if rows:
        _write_rows(book, sheet, terms, rows)
    sheet.activate()
    verdicts = {row.get("note") or row.get("change") for row in rows}
    _add_definitions(book, result, terms, [word for word in VERDICTS if word in verdicts], job.summary.notes)


def _readable(result: Result, rows: list[Row]) -> list[Row]:
    """The rows with a sentence each, and with names in place of lists."""
    if result.view == "compare":
        rows = worded_changes(rows, result.context["before"], result.context["after"])
    else:
        rows = worded(rows, segmented=bool(result.segment_names))
    return [
        {
            **row,
            "sentence": account(row) if result.view == "findings" else row["sentence"],
            "antecedent": item_names(row, "antecedent") or ANY_BASKET,
            "consequent": item_names(row, "consequent"),
            "segment": segment_name(row.get("segment")),
        }
        for row in rows
    ]


def _title(result: Result, rows: list[Row]) -> str:
    if result.view == "compare":
        return harmless(f"What changed from {result.context['before']} to {result.context['after']}")
    are_apart = result.view == "findings" and rows and rows[0]["excess"] < 0
    return "What is seldom bought together" if are_apart else "What is bought together"


def _scope(job: Job, result: Result, n_rows: int) -> str:
    if not n_rows:
        return result.why_empty() if result.why_empty and job.live else f"There are no {result.noun}s."
    first = f"The first {MOST_SUMMARISED:,} of " * (n_rows > MOST_SUMMARISED)
    n_baskets = job.summary.facts.get("n_baskets")
    return (
        f"{first}{counted(n_rows, result.noun)}{f' from {n_baskets:,} baskets' if n_baskets else ''}."
        f' The sheet "{DEFINITIONS_SHEET}" explains the columns, and "{result.view}" has the full table.'
    )


def _titled(book: Workbook, name: str, title: str) -> Worksheet:
    sheet = book.add_worksheet(name)
    sheet.hide_gridlines(2)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    write_cell(sheet, 0, 0, title, book.add_format(TITLE))
    return sheet


def _write_rows(book: Workbook, sheet: Worksheet, terms: list[Term], rows: list[Row]) -> None:
    looks = []
    for place, column in enumerate(terms):
        look: dict[str, Any] = {"align": "left" if column.kind == "text" else "right"}
        sheet.set_column(place, place, WIDTHS.get(column.column, 13))
        write_cell(sheet, HEADING_ROW, place, column.heading, book.add_format(HEADING | look))
        looks.append(book.add_format(CELL | look | {"num_format": NUMBER_FORMATS[column.kind]}))
    for number, row in enumerate(rows, HEADING_ROW + 1):
        for place, column in enumerate(terms):
            write_cell(sheet, number, place, row[column.column], looks[place])
    sheet.freeze_panes(HEADING_ROW + 1, 0)
    sheet.repeat_rows(HEADING_ROW)


def _add_definitions(
    book: Workbook, result: Result, terms: list[Term], verdicts: list[str], notes: Sequence[str]
) -> None:
    sheet = _titled(book, DEFINITIONS_SHEET, "Definitions")
    sheet.set_column(0, 0, 28)
    sheet.set_column(1, 1, 110)
    sections = {
        "In the summary": [(column.heading, column.meaning) for column in terms if column.meaning]
        + [(word, VERDICTS[word]) for word in verdicts],
        "In the full table": [(name, term(name).meaning) for name in result.shown],
        "How this was made": [("", harmless(note)) for note in notes],
    }
    heading, cell, number = book.add_format(HEADING), book.add_format(CELL), 2
    for title, entries in sections.items():
        for line, entry in enumerate([(title, ""), *entries]):
            for place, text in enumerate(entry):
                write_cell(sheet, number + line, place, text, cell if line else heading)
        number += len(entries) + 2
