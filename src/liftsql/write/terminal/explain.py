"""One rule: the verdict, then the figures behind it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from liftsql.analyses.result import Document
from liftsql.wording import harmless, item_names, number, segment_name
from liftsql.write.sentences import percents
from liftsql.write.terminal.crosstab import counts_table, test_line
from liftsql.write.terminal.preview import plain_table

COLOURS = {"real": "green", "misleading": "red", "reversed": "red", "avoiding": "cyan"}
# Shown in a table or a sentence of their own.
ELSEWHERE = ("confidence", "expected_confidence", "chi_square", "p_value")
MOST_GROUPS = 40


def show(console: Console, document: Document) -> None:
    data, context = document.data, document.context
    row, alpha = context["row"], context["alpha"]
    left, right = item_names(row, "antecedent"), item_names(row, "consequent")
    headline, stop, rest = harmless(data["verdict"]).partition(". ")
    console.print(Text(f"{left} -> {right}", "bold"), end="\n\n")
    console.print(Text.assemble((headline + stop, f"bold {COLOURS.get(row['assessment'], 'yellow')}"), rest))
    console.print()
    console.print(counts_table([left, _lacking(left)], [right, _lacking(right)], row), "")
    console.print(_both_ways(row, left, right), "")
    shown = [name for name in context["measures"] if name not in ELSEWHERE]
    # A negative rule is held against its lowest expectation, so its adjusted lift could pass for a good one.
    added = ("n_customers",) if row["n_both"] < row["expected"][0][0] else ("adjusted_lift", "n_customers")
    shown += [name for name in added if name in data]
    cells = [Text.assemble((name.replace("_", " ") + " ", "dim"), number(row[name])) for name in shown]
    console.print(Columns(cells, padding=(0, 3)), "")
    if row["chi_square"] is not None:
        console.print(test_line(row, alpha))
    if "strata" in data:
        _show_groups(console, context["names"]["stratum"], data["strata"], "stratum")
        console.print(
            f"Within these, the Mantel-Haenszel odds ratio is {number(row['mh_odds_ratio'])}"
            f" (chi-square {number(row['mh_chi_square'])}, p = {number(row['mh_p_value'])})."
        )
    if "segments" in data:
        _show_groups(console, context["names"]["segment"], data["segments"], "segment")
        if data["segment_test"]["chi_square"] is not None:
            console.print("Do the odds ratios differ?", test_line(data["segment_test"], alpha))


def _lacking(side: str) -> str:
    return f"not ({side})" if " + " in side else f"no {side}"


def _both_ways(row: Mapping[str, Any], left: str, right: str) -> Table:
    table = plain_table()
    table.add_column("rule", overflow="fold")
    table.add_column("confidence", justify="right")
    table.add_column("expected confidence", justify="right")
    shares = [row[name] for name in ("confidence", "expected_confidence", "reverse_confidence", "coverage")]
    texts = list(map(percents(shares).__getitem__, shares))
    table.add_row(f"{left} -> {right}", *texts[:2])
    table.add_row(f"{right} -> {left}", *texts[2:])
    return table


def _show_groups(console: Console, name: str, groups: Sequence[Mapping[str, Any]], column: str) -> None:
    table = plain_table()
    table.add_column(harmless(name), overflow="fold")
    for heading in ("baskets", "with both", "confidence", "expected", "lift", "odds ratio"):
        table.add_column(heading, justify="right")
    shown = groups
    if len(groups) > MOST_GROUPS:
        shown = sorted(groups, key=lambda group: -group["n_baskets"])[:MOST_GROUPS]
    shares = ("confidence", "expected_confidence")
    percent = percents(group[share] for group in shown for share in shares)
    for group in shown:
        table.add_row(
            segment_name(group[column]),
            *(number(group[count]) for count in ("n_baskets", "n_both")),
            *(percent[group[share]] for share in shares),
            *(number(group[ratio]) for ratio in ("lift", "odds_ratio")),
            style=None if group.get("tested", True) else "dim",
        )
    console.print("", table, "")
    if len(shown) < len(groups):
        console.print(f"The largest {len(shown)} of {len(groups):,}. --format json has them all.")
