"""A result as BI tools want it, or under mlxtend's names."""

import json
import os
from dataclasses import replace
from functools import partial
from typing import Any

from liftsql.analyses.result import Result
from liftsql.contingency import COUNTS, SIDES
from liftsql.formulas import DEFAULT_COLUMNS, with_measures
from liftsql.options.mining import MiningRequest
from liftsql.options.secrets import without_secrets
from liftsql.query.deferred import among, choose, length
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.version import __version__

STEPS = Steps("write/shapes")
# Raised whenever a column of the flat tables, or the making of an id, changes its meaning.
TABLE_FORMAT = 1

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


def reshape(result: Result, request: MiningRequest) -> Result:
    """The lists stay among the hidden columns, where a terminal or a report reads them."""
    if request.shape == "mlxtend":
        return _for_mlxtend(result)
    flat = flattened(result)
    return replace(
        flat, companions={"_items": _bridge(flat.rows, _lists(result)), "_runs": _run(result, request)}
    )


def flattened(result: Result) -> Result:
    """The result with an id in front, and with text in place of each list."""
    lists = _lists(result)
    shown_lists = [*lists, *["related"] * (result.view == "findings")]
    texts = {column: f"{column}_text" for name in shown_lists for column in (name, f"{name}_label")}
    cells = join(
        choose(
            among(column, result.shown),
            bind(f"$cell AS {text}", cell=STEPS.as_text(raw(column)).sql),
            raw(f"0 AS {text}"),
        )
        for column, text in texts.items()
    )
    rows = STEPS.with_id(
        result.rows.select("SELECT *, $cells FROM $rows AS result", cells=cells),
        texts=join((raw(texts[column]) for column in lists), " || ',,' || "),
        segment=choose(length(result.segment_names) > 0, raw("segment"), raw("NULL")),
    )
    return replace(result, rows=rows, id_name=_id_name(lists), sources=texts)


def _lists(result: Result) -> list[str]:
    return ["items"] if result.view == "itemsets" else list(SIDES)


def _id_name(lists: list[str]) -> str:
    return "itemset_id" if lists == ["items"] else "rule_id"


def _bridge(rows: Relation, lists: list[str]) -> Sql:
    parts = (
        STEPS.bridge(
            rows,
            id=raw(_id_name(lists)),
            side=raw("") if column == "items" else bind(", $side AS side", side=column),
            items=raw(column),
        ).sql
        for column in lists
    )
    return join(parts, "\nUNION ALL\n")


def _run(result: Result, request: MiningRequest) -> Sql:
    options = {"source": request.source, **request.given()}
    parameters = {
        name: _recorded(name, value)
        for name, value in options.items()
        if name not in ("db", "sql", "dialect")
    }
    return STEPS.run(
        baskets=result.baskets,
        version=__version__,
        table_format=TABLE_FORMAT,
        command=type(request).__name__.removesuffix("Request").lower(),
        parameters=json.dumps(parameters, ensure_ascii=False),
    ).sql


def _recorded(option: str, value: object) -> object:
    """An option as JSON. Anyone who sees the dashboard can read it, so it keeps no secret and no data."""
    if isinstance(value, tuple):
        return [one if isinstance(one, int | float) else str(one) for one in value]
    if isinstance(value, str | os.PathLike):
        return without_secrets(option, value)
    return value if isinstance(value, int | float) else f"<{type(value).__name__}>"


def _for_mlxtend(result: Result) -> Result:
    names, usual, rows, lists = _MLXTEND_ITEMSETS, ["length", "n"], result.rows, _lists(result)
    if lists != ["items"]:
        names, usual = _MLXTEND_RULES, [*COUNTS, *DEFAULT_COLUMNS]
        # The share of baskets in which the items aren't missing values, which they never are here.
        rows = rows.select("SELECT *, 1e0 AS representativity FROM $rows AS result")
        rows = with_measures(
            rows, [name for name in names.values() if name not in (*lists, "representativity")]
        )
    shown = [*names, *(name for name in result.shown if name not in (*usual, *names.values()))]
    sets = [name for name, column in names.items() if column in lists]
    return replace(
        result, rows=rows, shown=shown, sources=names, finish_frame=partial(_with_frozensets, sets)
    )


def _with_frozensets(columns: list[str], frame: Any) -> Any:
    """The rows of a large result share their lists, and so can share their sets."""
    for column in columns:
        cells = frame[column].tolist()
        lists = {id(cell): cell for cell in cells}
        sets = {place: frozenset(cell) for place, cell in lists.items()}
        frame[column] = [sets[id(cell)] for cell in cells]
        frame[column] = frame[column].astype(object)
    return frame
