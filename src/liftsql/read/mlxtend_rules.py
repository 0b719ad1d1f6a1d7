"""Give a table of rules under mlxtend's names the sides and counts of our own.

It has shares of baskets and no counts. The smallest whole numbers with those shares give every ratio, such as
confidence and lift, exactly. They may be a fraction of the real counts, so they are never shown or tested.
"""

import math
from dataclasses import replace
from fractions import Fraction

from liftsql.contingency import COUNTS
from liftsql.job import Job
from liftsql.query.sql import Relation, Sql, bind, identifier, join
from liftsql.query.steps import Steps
from liftsql.read.tables import Table

STEPS = Steps("read/saved_rules")
_SIDES = {"antecedents": "antecedent", "consequents": "consequent"}
# In the order of the counts.
_SHARES = ("support", "antecedent support", "consequent support")
# Past this many baskets, a double no longer tells which fraction it stands for.
_MOST_BASKETS = 100_000_000


def is_from_mlxtend(table: Table) -> bool:
    return table.columns.keys() >= {*_SIDES, *_SHARES} and "antecedent" not in table.columns


def in_our_terms(job: Job, table: Table, by: list[str]) -> Table:
    """Without counts, if the shares have lost digits."""
    shares = STEPS.shares(
        rows=table.step,
        order=join(bind("$part ASC NULLS LAST", part=part) for part in [*map(identifier, by), 0]),
        shares=join(bind("TRY_CAST($share AS DOUBLE)", share=identifier(share)) for share in _SHARES),
    )
    segments = job.rows(STEPS.distinct_shares(shares=shares))
    totals = [_fewest_baskets(row["shares"]) for row in segments]
    kept = [name for name in table.columns if name in (*by, *_SIDES) or name.endswith("_label")]
    cells: dict[str, Sql] = {_SIDES.get(name, name): identifier(name) for name in kept}
    columns = {_SIDES.get(name, name): table.columns[name] for name in kept}
    if all(totals):
        count = "CAST(liftsql_shares[$place] * CAST($totals AS BIGINT[])[liftsql_segment] AS BIGINT)"
        cells |= {name: bind(count, place=place, totals=totals) for place, name in enumerate(COUNTS, 1)}
        columns |= dict.fromkeys(COUNTS, "BIGINT")
    selected = join(bind("$cell AS $name", cell=cell, name=identifier(name)) for name, cell in cells.items())
    step = Relation("mlxtend_rules", bind("SELECT $cells FROM $shares", cells=selected, shares=shares))
    return replace(table, step=step, columns=columns)


def _fewest_baskets(shares: list[float | None]) -> int | None:
    """The least number of baskets of which each share is a whole number."""
    total = 1
    for share in shares:
        if share is None or not 0 <= share <= 1:
            return None
        if not _is_whole(share * total):
            total = math.lcm(total, Fraction(share).limit_denominator(_MOST_BASKETS).denominator)
            if total > _MOST_BASKETS or not _is_whole(share * total):
                return None
    return total


def _is_whole(count: float) -> bool:
    return math.isclose(count, round(count), rel_tol=2e-15)
