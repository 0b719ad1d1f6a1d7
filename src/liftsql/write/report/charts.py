"""The report's charts, for its page and for a notebook."""

from contextlib import closing
from typing import Any

import altair as alt
import pandas as pd
import pyarrow as pa

from liftsql.contingency import COUNTS
from liftsql.engines.base import Row
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.errors import LiftsqlError
from liftsql.wording import segment_name
from liftsql.write.report.digest import OPTIONAL, Digest, digest_rules
from liftsql.write.report.heat_map import heat_map
from liftsql.write.report.network import network
from liftsql.write.report.pairs import listed_pairs
from liftsql.write.report.scatter import scatter
from liftsql.write.report.style import WIDE

NEEDED = ("antecedent", "consequent", *COUNTS)


def draw(digest: Digest, pairs: list[Row], width: int = WIDE) -> dict[str, alt.LayerChart]:
    return {
        "network": network(digest, width),
        "confidence": scatter(digest, width),
        "heat_map": heat_map(digest.items, pairs, width),
    }


def charts(rules: Any) -> dict[str, alt.LayerChart]:
    table = _as_arrow(rules)
    with closing(DuckDBEngine()) as engine, engine.errors():
        digest = digest_rules(engine, f"FROM {engine.register(table)}")
        return draw(digest, listed_pairs(digest))


def _as_arrow(rules: Any) -> pa.Table:
    """The columns that the charts read, under the names that the report's steps give them."""
    refusal = LiftsqlError("charts() takes a DataFrame from rules() or discover(), in the default shape.")
    if not isinstance(rules, pd.DataFrame) or not set(NEEDED) <= set(rules.columns):
        raise refusal
    if rules.empty:
        raise LiftsqlError("There are no rules to draw. The frame's attrs['notes'] may say why.")
    known = [*NEEDED, *OPTIONAL, "n_customers", "rule_value"]
    names = {name: name for name in known if name in rules.columns}
    columns = {name: pa.array(rules[column]) for name, column in names.items()}
    if by := list(rules.columns[: list(rules.columns).index("antecedent")]):
        parts = rules[by].astype("string").fillna(segment_name(None))
        columns["segment"] = pa.array(rules[by[0]] if len(by) == 1 else parts.agg(", ".join, axis=1))
    if not all(pa.types.is_nested(columns[side].type) for side in NEEDED[:2]):
        raise refusal
    return pa.table({**columns, "place": pd.RangeIndex(1, len(rules) + 1).to_numpy()})
