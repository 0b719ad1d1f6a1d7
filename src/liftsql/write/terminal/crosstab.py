"""A table of counts beside their expectations, and its test."""

from collections.abc import Mapping, Sequence
from typing import Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from liftsql.analyses.result import Document
from liftsql.wording import counted, harmless, number
from liftsql.write.terminal.preview import plain_table


def show(console: Console, document: Document) -> None:
    data = document.data
    console.print(Text(harmless(data["verdict"]), "bold"), end="\n\n")
    console.print(counts_table(data["rows"], data["columns"], data), "")
    console.print(f"{test_line(data, document.context['alpha'])} Cramer's V is {number(data['cramers_v'])}.")


def counts_table(rows: Sequence[str], columns: Sequence[str], data: Mapping[str, Any]) -> Table:
    table = plain_table()
    table.add_column("observed (expected)", overflow="fold")
    for column in columns:
        table.add_column(harmless(column), justify="right", overflow="fold")
    for label, observed, expected in zip(rows, data["observed"], data["expected"], strict=True):
        cells = (
            Text.assemble(number(seen), (f" ({_expected(mean)})", "dim"))
            for seen, mean in zip(observed, expected, strict=True)
        )
        table.add_row(harmless(label), *cells)
    return table


def test_line(test: Mapping[str, Any], alpha: float) -> str:
    degrees = counted(test.get("df", 1), "degree")
    p_value = f"= {number(test['p_value'])}" if test["p_value"] else "< 1e-300"
    return (
        f"Chi-square is {test['chi_square']:,.2f} with {degrees} of freedom (p {p_value});"
        f" the critical value at alpha {alpha:g} is {test['critical_value']:,.3f}."
    )


def _expected(mean: float) -> str:
    return (
        f"{mean:,.0f}" if mean >= 100 or mean == round(mean) else f"{mean:.1f}" if mean >= 1 else number(mean)
    )
