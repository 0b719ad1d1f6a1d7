"""Boil a table of rules down, in DuckDB, to the few rows that a page or a chart can show."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from liftsql.engines.base import Row
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.job import Job
from liftsql.plan.measures import add_measures
from liftsql.plan.plan import Plan
from liftsql.query.sql import Sql, join, raw
from liftsql.write.sentences import NEAR_ONE, WORDING, worded

MOST_FINDINGS = 20
MOST_IN_A_SEGMENT = 5
MOST_SEGMENTS = 50
MOST_MISLEADING = 300
MOST_PLOTTED = 1000
MOST_MAPPED = 20
# The columns that only some results have, and what stands in for each.
OPTIONAL = {
    "segment": "CAST(NULL AS VARCHAR)",
    "antecedent_label": "CAST(antecedent AS VARCHAR[])",
    "consequent_label": "CAST(consequent AS VARCHAR[])",
    "significant": "CAST(NULL AS BOOLEAN)",
    "reversed": "CAST(NULL AS BOOLEAN)",
    "adjusted_lift": "CAST(NULL AS DOUBLE)",
    "excess": "CAST(NULL AS DOUBLE)",
}


@dataclass(frozen=True)
class Digest:
    # Has the steps `rules`, `findings` and `misleading`.
    plan: Plan
    job: Job
    # The columns that the result itself has.
    columns: frozenset[str]
    # The row of sql/report/tally.sql.
    tally: Row
    findings: list[Row]
    misleading: list[Row]
    plotted: list[Row]
    # The heat map's items, with their names.
    items: dict[object, str]

    @property
    def is_discovered(self) -> bool:
        return "excess" in self.columns

    @property
    def is_segmented(self) -> bool:
        return "segment" in self.columns


def digest_rules(engine: DuckDBEngine, query: str) -> Digest:
    """`query` has the sides, the four counts and `place`, which numbers the rules from 1."""
    job, columns = Job(engine), frozenset(engine.columns(query))
    plan = job.plan
    stand_ins = (raw(f"{code} AS {name}") for name, code in OPTIONAL.items() if name not in columns)
    cells = join([raw("*"), *stand_ins])
    plan.define("rules", plan.sql("SELECT $cells FROM ($query) AS result", cells=cells, query=raw(query)))
    add_measures(plan, "rules", ["expected_confidence", "lift", "chance_both", "is_misleading"], columns)
    plan.scope["is_discovered"] = "excess" in columns
    plan.table("report/rules", note=WORDING.note(NEAR_ONE).sql)
    most = MOST_IN_A_SEGMENT if "segment" in columns else MOST_FINDINGS
    plan.table("report/findings", most=most, most_segments=MOST_SEGMENTS)
    plan.table("report/misleading", most=MOST_MISLEADING)
    tally = plan.row(plan.load("report/tally"))
    leading = plan.rows(plan.load("report/leading_items", most=MOST_MAPPED))
    return Digest(
        plan,
        job,
        columns,
        tally,
        findings=worded(plan.rows(plan.sql("FROM $findings ORDER BY segment ASC NULLS LAST, number ASC"))),
        misleading=worded(plan.rows(plan.sql("FROM $misleading ORDER BY turn ASC"))),
        plotted=worded(
            plan.rows(plan.load("report/plotted", stride=math.ceil(tally["n_rules"] / MOST_PLOTTED) or 1))
        ),
        items={row["item"]: row["name"] for row in leading},
    )


def counted_pairs(plan: Plan, items: Iterable[object]) -> Sql:
    """Every pair of these items, counted in the baskets of the job that `plan` belongs to."""
    held = plan.table("report/held", "report_held", mapped=_listed(items), activity="Counting pairs")
    plan.view("report/counted_pairs", "report_pairs", held=held)
    return _measured_pairs(plan)


def listed_pairs(digest: Digest) -> Sql:
    """The pairs that the rules themselves tell of, for when the baskets are out of reach."""
    digest.plan.view("report/listed_pairs", "report_pairs", mapped=_listed(digest.items))
    return _measured_pairs(digest.plan)


def _listed(items: Iterable[object]) -> Sql:
    return join(list(items) or [None])


def _measured_pairs(plan: Plan) -> Sql:
    pairs = add_measures(plan, "report_pairs", ["lift", "chance_both"])
    return plan.sql("SELECT item, other, n_both, lift, chance_both FROM $pairs AS pair", pairs=pairs)
