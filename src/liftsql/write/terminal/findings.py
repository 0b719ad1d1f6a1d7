"""The findings of `discover`, as sentences."""

from itertools import groupby

from rich.console import Console
from rich.table import Table
from rich.text import Text

from liftsql.wording import number, segment_name
from liftsql.write.sentences import account, headline, worded
from liftsql.write.terminal.preview import Preview


def show(console: Console, preview: Preview) -> None:
    rows = worded(preview.rows, segmented=bool(preview.segment_column))
    for segment, findings in groupby(rows, key=lambda row: row.get("segment")):
        if preview.segment_column:
            console.print(Text(f"{preview.segment_column}: {segment_name(segment)}", "bold underline"))
        table = Table.grid(padding=(0, 1))
        table.add_column(justify="right", no_wrap=True)
        table.add_column(overflow="fold")
        for rank, finding in enumerate(findings, 1):
            lift = f"  adjusted lift {number(finding['adjusted_lift'])}"
            if finding["excess"] > 0:
                lift += f", at least {number(finding['adjusted_lift_low'])}"
            text = Text.assemble((headline(finding), "bold"), (lift, "cyan"), "\n", account(finding))
            table.add_row(f"{rank}.", text)
        console.print(table)
        console.print()
    console.print(preview.count_line())
