"""A result as BI tools want it, or under mlxtend's names."""

import json
import os
from dataclasses import replace
from functools import partial
from typing import Any

from liftsql.contingency import COUNTS
from liftsql.formulas import DEFAULT_COLUMNS
from liftsql.options.option import Request
from liftsql.options.secrets import without_secrets
from liftsql.plan.measures import add_measures, restart
from liftsql.plan.plan import Plan
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.result import Result
from liftsql.version import __version__

# Raised whenever a column of the flat tables, or the making of an id, changes its meaning.
TABLE_FORMAT = 1

_LISTS = ("antecedent", "consequent", "items")
_MLXTEND_ITEMSETS = {"support": "support", "itemsets": "items"}
_MLXTEND_RULES = {
    "antecedents": "antecedent",
    "consequents": "consequent",
    "antecedent support": "coverage",
    "consequent support": "expected_confidence",
    **{
        name: name for name in ("support", "confidence", "lift", "representativity", "leverage", "conviction")
    },
    "zhangs_metric": "zhang",
    **{name: name for name in ("jaccard", "certainty", "kulczynski")},
}


def reshape(plan: Plan, result: Result, request: Request) -> Result:
    """The lists stay among the hidden columns, where a terminal or a report reads them."""
    lists = [column for column in result.columns.values() if column in _LISTS]
    if getattr(request, "shape", None) == "mlxtend":
        return _for_mlxtend(plan, result, lists)
    flat = flattened(plan, result)
    return replace(flat, companions={"_items": _bridge(plan, flat.rows, lists), "_runs": _run(plan, request)})


def flattened(plan: Plan, result: Result) -> Result:
    """The result with an id in front, and with text in place of each list."""
    shown = result.columns.values()
    texts = {column: f"{column}_text" for column in shown if column.removesuffix("_label") in _LISTS}
    cells = join(
        bind("$cell AS $text", cell=plan.load("shapes/as_text", items=raw(column)), text=raw(text))
        for column, text in texts.items()
    )
    query = bind("SELECT *, $cells FROM $rows AS result", cells=cells, rows=result.rows)
    lists = [column for column in texts if column in _LISTS]
    rows = plan.view(
        "shapes/with_id",
        rows=plan.define("with_texts", query),
        texts=join((raw(texts[column]) for column in lists), " || ',,' || "),
        segment=raw("segment" if "segment" in shown else "NULL"),
    )
    columns = {name: texts.get(column, column) for name, column in result.columns.items()}
    return replace(result, rows=rows, columns={_id_name(lists): "flat_id", **columns})


def _id_name(lists: list[str]) -> str:
    return "itemset_id" if lists == ["items"] else "rule_id"


def _bridge(plan: Plan, rows: Relation, lists: list[str]) -> Sql:
    parts = (
        plan.load(
            "shapes/bridge",
            rows=rows,
            id=raw(_id_name(lists)),
            side=raw("") if column == "items" else bind(", $side AS side", side=column),
            items=raw(column),
        )
        for column in lists
    )
    return join(parts, "\nUNION ALL\n")


def _run(plan: Plan, request: Request) -> Sql:
    given = {"source": getattr(request, "source", None), **request.given()}
    parameters = {
        name: _recorded(name, value) for name, value in given.items() if name not in ("db", "sql", "dialect")
    }
    return plan.load(
        "shapes/run",
        version=__version__,
        table_format=TABLE_FORMAT,
        command=type(request).__name__.removesuffix("Request").lower(),
        parameters=json.dumps(parameters, ensure_ascii=False),
    )


def _recorded(option: str, value: object) -> object:
    """An option as JSON. Anyone who sees the dashboard can read it, so it keeps no secret and no data."""
    if isinstance(value, tuple):
        return [one if isinstance(one, int | float) else str(one) for one in value]
    if isinstance(value, str | os.PathLike):
        return without_secrets(option, value)
    return value if isinstance(value, int | float) else f"<{type(value).__name__}>"


def _for_mlxtend(plan: Plan, result: Result, lists: list[str]) -> Result:
    names, usual, rows = _MLXTEND_ITEMSETS, ["length", "n"], result.rows
    if lists != ["items"]:
        names, usual = _MLXTEND_RULES, [*COUNTS, *DEFAULT_COLUMNS]
        # The share of baskets in which the items aren't missing values, which they never are here.
        query = bind("SELECT *, 1e0 AS representativity FROM $rows AS result", rows=rows)
        restart(plan, "mlxtend", plan.define("mlxtend", query))
        measures = [column for column in names.values() if column not in (*lists, "representativity")]
        rows = add_measures(plan, "mlxtend", measures, given=plan.computed["rules"])
    segment = {name: column for name, column in result.columns.items() if column == "segment"}
    asked = {
        name: column for name, column in result.columns.items() if column not in (*usual, *names.values())
    }
    sets = [name for name, column in names.items() if column in lists]
    return replace(
        result, rows=rows, columns=segment | names | asked, finish_frame=partial(_with_frozensets, sets)
    )


def _with_frozensets(columns: list[str], frame: Any) -> Any:
    import pyarrow as pa

    for column in columns:
        frame[column] = list(map(frozenset, pa.array(frame[column]).to_pylist()))
        frame[column] = frame[column].astype(object)
    return frame
