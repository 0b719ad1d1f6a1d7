"""A finding in plain words, for a terminal or a report."""

from collections.abc import Mapping
from typing import Any

from liftsql.wording import counted, item_names, number, percent


def headline(finding: Mapping[str, Any]) -> str:
    link = "or" if finding["excess"] < 0 else "->"
    return f"{item_names(finding, 'antecedent')} {link} {item_names(finding, 'consequent')}"


def account(finding: Mapping[str, Any], adjusted: bool = True) -> str:
    """What the numbers of a row of `discover` say. Unless `adjusted`, its excess is over chance alone."""
    antecedent, consequent = (item_names(finding, side, " and ") for side in ("antecedent", "consequent"))
    n_both, excess = finding["n_both"], round(finding["excess"])
    if finding["excess"] < 0:
        meet = f"share {counted(n_both, 'basket')}" if n_both else "never share a basket"
        return (
            f"They {meet}, where about {n_both - excess:,} would be expected. One may stand in for the other."
        )
    simpler = "chance and basket size" if finding["length"] == 2 else "chance, basket size or a shorter rule"
    simpler = simpler if adjusted else "chance"
    text = (
        f"{percent(finding['confidence'])} of baskets with {antecedent} have {consequent},"
        f" against {percent(finding['expected_confidence'])} of all baskets."
        f" That is {counted(n_both, 'basket')}, {excess:,} more than {simpler} would give."
    )
    if finding.get("n_customers") is not None:
        text += f" They come from {counted(finding['n_customers'], 'known customer')}."
    if finding.get("rule_value") is not None:
        text += f" These items sold for {number(finding['rule_value'])} there."
    return text
