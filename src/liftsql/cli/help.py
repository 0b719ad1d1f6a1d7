"""A command's help: its everyday options and examples, or all of its options."""

import shutil
import textwrap
from dataclasses import fields
from itertools import groupby

from liftsql.commands import Command
from liftsql.options.option import Option, flag, options_of

_COLUMNS = "db filter basket item"
EVERYDAY = {
    "discover": f"{_COLUMNS} catalog by value antecedent consequent substitutes top output",
    "rules": f"{_COLUMNS} by min_support min_confidence antecedent consequent measures sort top output",
    "itemsets": f"{_COLUMNS} by min_support min_count max_length kind top output",
    "explain": f"{_COLUMNS} counts by customer antecedent consequent adjust_for format",
    "compare": f"{_COLUMNS} by before after min_support top output",
    "recommend": f"{_COLUMNS} history rules holding exclude top output",
    "track": f"{_COLUMNS} since by min_support max_length output_table",
    "audit": f"{_COLUMNS} layout encoding sheet output",
}
EXAMPLES = {
    "discover": (
        "orders.csv",
        "orders.csv --by store --top 5",
        "orders.csv --value amount --output findings.html",
    ),
    "rules": (
        "orders.csv --min-support 0.01 --min-confidence 0.5",
        "orders.csv --antecedent Gin --sort lift --top 10",
        "orders --db shop.duckdb --output rules.parquet",
    ),
    "itemsets": (
        "orders.csv",
        "orders.csv --min-count 50 --kind closed",
        "orders.csv --max-length 2 --output pairs.csv",
    ),
    "explain": (
        "orders.csv --antecedent Gin --consequent 'Tonic water'",
        "orders.csv --antecedent Salmon --consequent Lemons --by store",
        "--counts 4000 6000 7500 10000",
    ),
    "compare": (
        "orders.csv --by store --before Station --after Harbour",
        "orders.csv --by order_date:quarter --before 2025-Q1 --after 2025-Q4",
        "orders.csv --by order_date:month --before 2025-01 --after 2025-02 --output changes.xlsx",
    ),
    "recommend": (
        "orders.csv --output offers.csv",
        "--history orders.csv --holding Gin",
        "--rules saved.parquet --holding Tortillas --holding Salsa",
    ),
    "track": (
        "orders --db shop.duckdb --by order_date --by store --output-table sales",
        "orders --db shop.duckdb --by order_date --by store --output-table sales --since 2025-12-24",
        "orders --db shop.duckdb --by order_date:month --max-length 3 --output-table monthly",
    ),
    "audit": ("orders.csv", "orders --db shop.duckdb", "orders.csv --basket order_id --item product"),
    "measures": ("", "--format json", "--output measures.csv"),
    "install": ("shop.duckdb", "shop.duckdb --uninstall", "--sql"),
}
_WIDEST, _NAME_WIDTH = 100, 26


def help_page(command: Command, everything: bool) -> str:
    request_type = command.request_type
    positional = [field.name for field in fields(request_type) if not field.kw_only]
    declared = options_of(request_type)
    arguments = {declared[name][0].metavar or name.upper(): declared[name][0].help for name in positional}
    flags = [name for name in declared if name not in positional and declared[name][0].kind != "object"]
    everyday = EVERYDAY[command.name].split() if command.name in EVERYDAY else flags
    shown = flags if everything else [name for name in flags if name in everyday]
    sections = {"Arguments": arguments}
    for group, names in groupby(shown, lambda name: declared[name][0].group if everything else "Options"):
        sections[group] = {spelling(name, declared[name][0]): description(*declared[name]) for name in names}
    usage = " ".join(["Usage: liftsql", command.name, *(f"[{name}]" for name in arguments), "[OPTIONS]"])
    examples = (f"  liftsql {command.name} {example}".rstrip() for example in EXAMPLES[command.name])
    parts = [usage, command.help, *(_section(*entry) for entry in sections.items() if entry[1])]
    parts.append("\n".join(["Examples:", *examples]))
    if len(shown) < len(flags):
        parts.append(f"--help-all shows {len(flags) - len(shown)} more options.")
    return "\n\n".join(parts)


def spelling(name: str, option: Option) -> str:
    """The flag, with a word for its value if it takes one."""
    return flag(name) if option.kind == "flag" else f"{flag(name)} {option.metavar or 'NAME'}"


def description(option: Option, default: object) -> str:
    choices = f" One of: {', '.join(option.choices)}." if option.choices else ""
    return option.help + choices + (f" Default: {default}." if default else "")


def _section(title: str, rows: dict[str, str]) -> str:
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 2 * _NAME_WIDTH)
    wrapped = (
        textwrap.fill(
            text,
            width,
            initial_indent=f"  {name}  ".ljust(_NAME_WIDTH),
            subsequent_indent=" " * _NAME_WIDTH,
            break_on_hyphens=False,
        )
        for name, text in rows.items()
    )
    return "\n".join([f"{title}:", *wrapped])
