"""Boil a table of rules down, in DuckDB, to the few rows that a page or a chart can show."""

import math
from dataclasses import dataclass

from liftsql.engines.base import Row
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.formulas import with_measures
from liftsql.job import Job
from liftsql.query.sql import Relation, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.write.sentences import NEAR_ONE, WORDING, worded

STEPS = Steps("write/report")
MOST_FINDINGS = 20
MOST_IN_A_SEGMENT = 5
MOST_SEGMENTS = 50
MOST_MISLEADING = 300
MOST_PLOTTED = 1000
MOST_PANELS = 24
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
    "adjusted_lift_low": "CAST(NULL AS DOUBLE)",
    "adjusted_expected_confidence": "CAST(NULL AS DOUBLE)",
    "best_explanation": "CAST(NULL AS VARCHAR)",
    "related": "antecedent[1:0]",
    "related_label": "CAST(related AS VARCHAR[])",
}


@dataclass(frozen=True)
class Digest:
    job: Job
    # The relations `rules`, `findings` and `misleading`, for further steps.
    stored: dict[str, Relation]
    # The columns that the result itself has.
    columns: frozenset[str]
    # How many rules there are of each kind.
    tally: Row
    findings: list[Row]
    misleading: list[Row]
    plotted: list[Row]
    segments_with_findings: frozenset[object]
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
    is_discovered, segmented = "excess" in columns, "segment" in columns
    stand_ins = (raw(f"{code} AS {name}") for name, code in OPTIONAL.items() if name not in columns)
    cells = join([raw("*"), *stand_ins])
    rules = Relation("rules", bind("SELECT $cells FROM ($query) AS result", cells=cells, query=raw(query)))
    rules = with_measures(rules, ["expected_confidence", "lift", "chance_both", "is_misleading"], columns)
    rules = STEPS.noted(rules, is_discovered, WORDING.note(NEAR_ONE).sql)
    most = MOST_IN_A_SEGMENT if segmented else MOST_FINDINGS
    findings = STEPS.findings(rules, is_discovered, most, MOST_SEGMENTS)
    misleading = STEPS.misleading(rules, MOST_MISLEADING)
    stored = {"rules": rules, "findings": findings, "misleading": misleading}
    tally = job.row(STEPS.tally(rules))
    expected = WORDING.percent(raw("adjusted_expected_confidence")).sql
    stride = math.ceil(tally["n_rules"] / MOST_PLOTTED) or 1
    return Digest(
        job,
        stored,
        columns,
        tally,
        findings=worded(job.rows(STEPS.shared_findings(findings, rules, expected)), segmented),
        misleading=worded(job.rows(misleading.select("FROM $rows ORDER BY turn ASC")), segmented),
        plotted=worded(job.rows(STEPS.plotted(**stored, stride=stride, most_panels=MOST_PANELS))),
        segments_with_findings=frozenset(
            row["segment"]
            for row in job.rows(rules.select("SELECT DISTINCT segment FROM $rows WHERE is_finding"))
        ),
        items={
            row["item"]: row["name"] for row in job.rows(STEPS.leading_items(rules, findings, MOST_MAPPED))
        },
    )
