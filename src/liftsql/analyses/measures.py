"""`measures`: every measure with its definition."""

from dataclasses import asdict

from liftsql.analyses.result import Result
from liftsql.formulas import DEFAULT_COLUMNS, Measure, describe, measure_names
from liftsql.job import Job
from liftsql.options.measures import MeasuresRequest
from liftsql.query.rows import literal_rows
from liftsql.query.sql import Relation, raw

# These need more than four counts, so they are steps and have no file of their own in sql/measures/.
STEP_MEASURES = (
    Measure(
        "significant",
        "Whether the direction survives an exact test, corrected for the whole search.",
        "true or false",
        "false",
        "Webb (2008)",
    ),
    Measure(
        "improvement",
        "Confidence minus the highest confidence of any shorter antecedent, the empty one included.",
        "-1 to 1",
        "0",
        "Bayardo, Agrawal and Gunopulos (2000)",
    ),
    Measure(
        "boost",
        "Confidence divided by that of the best shorter rule.",
        "0 to infinity",
        "1",
        "Balcazar (2013)",
    ),
    Measure(
        "lift_increase",
        "Lift divided by that of the best shorter rule.",
        "0 to infinity",
        "1",
        "Lopez et al. (2014)",
    ),
    Measure(
        "redundant",
        "Whether some shorter rule is at least as confident.",
        "true or false",
        "true",
        "Bayardo, Agrawal and Gunopulos (2000)",
    ),
)


def run(job: Job, request: MeasuresRequest) -> Result:
    entries = sorted(
        [*map(describe, measure_names()), *STEP_MEASURES], key=lambda entry: entry.name not in DEFAULT_COLUMNS
    )
    rows = [{**asdict(entry), "is_default": entry.name in DEFAULT_COLUMNS} for entry in entries]
    listing, order = Relation("measures", literal_rows(rows)), raw("result.place ASC")
    return Result("measures", "measure", listing, list(rows[0]), order, is_sorted=True, shows_all=True)
