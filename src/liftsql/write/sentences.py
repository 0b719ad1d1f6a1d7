"""Shares, rules and findings in plain words, for a terminal or a report. The words are in sql/wording.sql."""

import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any

from liftsql.contingency import SIDES
from liftsql.engines.base import Row
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.query.sql import Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.wording import counted, harmless, item_names, number, segment_name

WORDING = Steps("wording")
# Between its inverse and this, a lift is practically independent.
NEAR_ONE = 1.2
MOST_RELATED = 6
_SHARES = ("confidence", "expected_confidence", "adjusted_expected_confidence")
_FIGURES = ("n_both", *_SHARES, "lift", "adjusted_lift")
_FLAGS = ("is_misleading", "reversed", "significant")
# Any other column is text.
_TYPES = dict.fromkeys((*_FIGURES, "share"), "DOUBLE") | dict.fromkeys(_FLAGS, "BOOLEAN")


def percents(shares: Iterable[float | None]) -> dict[float | None, str]:
    """Each share with its text. One query words them all."""
    known = list(set(shares) - {None})
    texts = _evaluate({"share": known}, text=WORDING.percent(raw("share")).sql)
    return {None: "-"} | {share: row["text"] for share, row in zip(known, texts, strict=True)}


def worded(rules: Sequence[Row], segmented: bool = False) -> list[Row]:
    """The rules with `percent`, `expected_percent`, `sentence` and, unless they have one, `note`."""
    columns = {name: [rule.get(name) for rule in rules] for name in (*_FIGURES, *_FLAGS, "best_explanation")}
    columns |= {side: [item_names(rule, side, " and ") for rule in rules] for side in SIDES}
    columns["population"] = [
        f"the baskets in {segment_name(rule['segment'])}" if segmented else "all baskets" for rule in rules
    ]
    own, expected, adjusted = (WORDING.percent(raw(share)).sql for share in _SHARES)
    sides = map(raw, ("n_both", "antecedent", "consequent"))
    sentence = WORDING.shares(*sides, own, expected, raw("population"), raw("best_explanation"), adjusted).sql
    note = WORDING.note(NEAR_ONE).sql
    words = _evaluate(columns, percent=own, expected_percent=expected, sentence=sentence, note=note)
    return [{**added, **rule} for added, rule in zip(words, rules, strict=True)]


def _evaluate(columns: Mapping[str, list[Any]], **expressions: Sql) -> list[Row]:
    """On a DuckDB of our own, whichever engine the figures came from.

    The columns go as JSON, because Arrow loads pandas, which takes longer than a small job.
    """
    cells = join(bind("$code AS $name", code=code, name=raw(name)) for name, code in expressions.items())
    given = join(
        bind(
            f"unnest(CAST(CAST($values AS JSON) AS {_TYPES.get(name, 'VARCHAR')}[])) AS {name}",
            values=json.dumps(values, default=float),
        )
        for name, values in columns.items()
    )
    rows = f"SELECT {given.text()}, unnest(range({max(map(len, columns.values()))})) AS place"
    with closing(DuckDBEngine()) as engine:
        return engine.fetch(f"SELECT {cells.text()} FROM ({rows}) ORDER BY place ASC")


def headline(finding: Mapping[str, Any]) -> str:
    link = "->" if finding["excess"] >= 0 else "or" if _is_swapped(finding) else "seldom with"
    return f"{item_names(finding, 'antecedent')} {link} {item_names(finding, 'consequent')}"


def account(finding: Mapping[str, Any], adjusted: bool = True) -> str:
    """What the numbers of a `worded` finding say. Unless `adjusted`, its excess is over chance alone."""
    n_both, excess = finding["n_both"], round(finding["excess"])
    if finding["excess"] < 0:
        meet = f"share {counted(n_both, 'basket')}" if n_both else "never share a basket"
        text = f"They {meet}, where about {n_both - excess:,} would be expected."
        swap = " The same customers buy both, on different trips: one may stand in for the other."
        return text + swap * _is_swapped(finding) + _related(finding)
    simpler = "any simpler explanation" if adjusted else "chance"
    text = finding["sentence"]
    text += f" That is {counted(n_both, 'basket')}, {excess:,} more than {simpler} would give."
    if finding.get("n_customers") is not None:
        text += f" They come from {counted(finding['n_customers'], 'known customer')}."
    if finding.get("rule_value") is not None:
        text += f" These items sold for {number(finding['rule_value'])} there."
    return str(text) + _related(finding)


def _related(finding: Mapping[str, Any]) -> str:
    items = finding.get("related_label") or finding.get("related") or []
    shown, n_more = ", ".join(map(harmless, items[:MOST_RELATED])), len(items) - MOST_RELATED
    return f" In the same group: {shown}{f' and {n_more:,} more' * (n_more > 0)}." if items else ""


def _is_swapped(finding: Mapping[str, Any]) -> bool:
    return finding.get("best_explanation") == "customer"
