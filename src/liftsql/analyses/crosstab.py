"""`explain --crosstab`: whether the rows and columns of a table of counts are independent."""

from itertools import groupby
from typing import Any

import duckdb

from liftsql.analyses.result import Document
from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.options.explain import ExplainRequest
from liftsql.query.sql import Relation, bind, identifier, join, raw
from liftsql.query.steps import Steps
from liftsql.read.kinds import NUMERIC, kind_of
from liftsql.read.numbers import typed_number
from liftsql.read.table import Reading, Table
from liftsql.read.tables import open_source
from liftsql.udf import register_udfs

STEPS = Steps("analyses/crosstab")
MOST_CELLS = 100_000
# What spreadsheets and pandas call a margin.
TOTALS = ["all", "grand total", "sum", "total", "totals"]
# Cohen's smallest effect.
WEAK = 0.1
_SHAPE = "A crosstab has labels in its first row and column, and counts in at least two rows and two columns."


def explain_crosstab(job: Job, request: ExplainRequest) -> Document:
    table = open_source(job, request.crosstab, Reading(encoding=request.encoding, sheet=request.sheet))
    fitted = STEPS.crosstab_cells(_without_totals(job, _counts(job, table, request)))
    found = job.row(STEPS.crosstab_test(fitted))
    if min(found["n_rows"], found["n_columns"]) < 2:
        raise LiftsqlError(f"{table.name} has too few rows or columns with counts above 0. {_SHAPE}")
    cells = job.rows(
        bind("SELECT * FROM $rows AS cell ORDER BY row_place ASC, column_place ASC", rows=fitted)
    )
    grid = [list(row) for _, row in groupby(cells, key=lambda cell: cell["row_place"])]
    degrees = (found["n_rows"] - 1) * (found["n_columns"] - 1)
    data = {
        "rows": [row[0]["row_label"] for row in grid],
        "columns": [cell["column_label"] for cell in grid[0]],
        "observed": [[int(cell["observed"]) for cell in row] for row in grid],
        "expected": [[cell["expected"] for cell in row] for row in grid],
        "residuals": [[cell["residual"] for cell in row] for row in grid],
        "n": found["n"],
        **chi_square_test(found["chi_square"], degrees, request.alpha),
        "cramers_v": found["cramers_v"],
    }
    if data["significant"] and not found["is_reliable"]:
        data["significant"] = None
    data["verdict"] = _verdict(data, max(cells, key=lambda cell: round(abs(cell["residual"]), 9)))
    return Document("crosstab", data, {"alpha": request.alpha})


def chi_square_test(statistic: float | None, degrees: int, alpha: float) -> dict[str, Any]:
    """Through the UDF, on a database of our own: a server has none, and the caller's should gain nothing."""
    from scipy.special import chdtri

    with duckdb.connect() as con:
        register_udfs(con)
        p_value = con.execute("SELECT chi2_pvalue(?, ?)", [statistic, degrees]).fetchall()[0][0]
    return {
        "chi_square": statistic,
        "df": max(degrees, 0),
        "p_value": p_value,
        "critical_value": float(chdtri(degrees, alpha)) if degrees > 0 else None,
        "significant": None if p_value is None else p_value <= alpha,
    }


def _counts(job: Job, table: Table, request: ExplainRequest) -> Relation:
    """A row for each cell, checked to hold a count."""
    names = list(table.columns)
    # A frame's rows may have no labels.
    labels = list(table.row_key) or [
        name for name in names[:1] if kind_of(table.columns[name]) not in NUMERIC
    ]
    columns = [name for name in names if name not in labels]
    if len(columns) < 2:
        raise LiftsqlError(f"{table.name} has too few columns. {_SHAPE}")
    texts = [bind("coalesce(CAST($name AS VARCHAR), '(blank)')", name=identifier(name)) for name in labels]
    with job.engine.tuned(preserve_insertion_order=True):
        rows = STEPS.crosstab_rows(
            table.step,
            label=join(texts, " || ' / ' || ") if labels else raw("CAST(row_number() OVER () AS VARCHAR)"),
            cells=join(bind("CAST($name AS VARCHAR)", name=identifier(name)) for name in columns),
            most=MOST_CELLS + 1,
        )
        if job.size(rows) * len(columns) > MOST_CELLS:
            raise LiftsqlError(f"{table.name} has more than {MOST_CELLS:,} cells. {_SHAPE}")
    typed = STEPS.crosstab_texts(
        rows,
        labels=[str(table.headers.get(name) or name) for name in columns],
        places=list(range(len(columns))),
    )
    usual = table.decimal_mark if table.typed_by_people else "point"
    number = typed_number(job, typed, raw("cell"), f"The crosstab {table.name}", request.decimal_mark, usual)
    counts = Relation(
        "counts", bind("SELECT *, coalesce($n, 0) AS observed FROM $typed AS c", n=number, typed=typed)
    )
    wrong = (
        "SELECT cell FROM $counts AS c WHERE observed < 0 OR observed > 1e15 OR observed <> floor(observed)"
    )
    for row in job.rows(bind(wrong + " ORDER BY row_place ASC, column_place ASC LIMIT 1", counts=counts)):
        raise LiftsqlError(
            f"{table.name} holds {row['cell']!r}, which is not a count."
            " The test needs counts, not shares or amounts."
        )
    return counts


def _without_totals(job: Job, counts: Relation) -> Relation:
    marked = STEPS.crosstab_totals(counts, totals=TOTALS)
    if job.rows(bind("SELECT 1 AS one FROM $marked AS cell WHERE is_total LIMIT 1", marked=marked)):
        job.summary.note("Left out the table's totals.")
    return marked.where("NOT is_total")


def _verdict(data: dict[str, Any], oddest: dict[str, Any]) -> str:
    if data["significant"] is None:
        return (
            "Too many cells expect only a few counts for this test to be trusted."
            " Merge the small rows or columns, or collect more."
        )
    if not data["significant"]:
        return "There is no clear link between the rows and the columns: gaps this size can be chance."
    strength = ", though only weakly" if data["cramers_v"] < WEAK else ""
    return (
        f"The rows and the columns are linked{strength}: the gaps are more than chance explains."
        f" The clearest is {oddest['row_label']} with {oddest['column_label']}:"
        f" {oddest['observed']:,.0f}, where about {oddest['expected']:,.0f} would be expected."
    )
