"""An audit: the facts, then what was found with the option for each, then what was not."""

from rich.console import Console
from rich.text import Text

from liftsql.wording import harmless, number
from liftsql.write.terminal.preview import Preview, plain_table


def show(console: Console, preview: Preview) -> None:
    passed = [row["check"] for row in preview.rows if not row["detail"]]
    table = plain_table()
    table.add_column("check")
    table.add_column("value", justify="right", no_wrap=True)
    table.add_column("detail, and the option that deals with it", overflow="fold")
    for row in preview.rows:
        if row["detail"]:
            detail = Text(harmless(row["detail"]))
            if row["option"]:
                detail.append("\n" + harmless(row["option"]), style="bold cyan")
            table.add_row(row["check"], number(row["value"]), detail)
    console.print(table)
    if passed:
        console.print(f"\nNone found: {'; '.join(passed)}.")
