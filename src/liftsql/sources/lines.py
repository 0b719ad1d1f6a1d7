"""Define `lines`, the one shape in which every source reaches the rest of a plan."""

from collections.abc import Mapping
from dataclasses import dataclass

from liftsql.job import Job
from liftsql.query.sql import Sql, bind, identifier, join, raw, to_sql
from liftsql.query.text import condition_text
from liftsql.request.option import as_tuple
from liftsql.request.source import SourceOptions
from liftsql.sources.kinds import kind_of
from liftsql.sources.names import find_column
from liftsql.sources.tables import open_table


@dataclass(frozen=True)
class Lines:
    item_type: str
    has_labels: bool
    names: Mapping[str, str]
    types: Mapping[str, str]

    def item_value(self, given: object, option: str, must_exist: bool = True) -> Sql:
        """An item as a user typed it, as a constant comparable with `item`."""
        return bind("CAST($given AS $type)", given=given, type=raw(self.item_type))


def add_lines(job: Job, request: SourceOptions, roles: Mapping[str, str] = {}) -> Lines:
    plan = job.plan
    table = open_table(job, request.source, encoding=request.encoding)
    if request.filter:
        condition = condition_text(request.filter, plan.dialect)
        plan.define("source", raw(f"{table.step.sql.text()} WHERE {condition}"), native=True)
    keys = [
        find_column(c, table.columns, "--basket", table.name) for c in as_tuple(request.basket) or ["basket"]
    ]
    asked = {"item": request.item or "item", "label": request.label, **roles}
    names, types, cells = {"basket": ", ".join(keys)}, {"basket": table.columns[keys[0]]}, {}
    cells["basket"] = identifier(keys[0])
    if len(keys) > 1:
        cells["basket"] = bind(
            "CASE WHEN $whole THEN struct_pack($parts) END",
            whole=join((bind("$key IS NOT NULL", key=identifier(key)) for key in keys), " AND "),
            parts=join(identifier(key) for key in keys),
        )
    for role, given in asked.items():
        if given is None or role == "basket_ids":
            continue
        name, _, cut = given.partition(":")
        names[role] = find_column(name, table.columns, f"--{role}", table.name)
        cells[role], types[role] = identifier(names[role]), table.columns[names[role]]
        if cut:
            form = {"month": "strftime($d, '%Y-%m')", "year": "strftime($d, '%Y')"}.get(cut)
            date = bind("CAST($cell AS TIMESTAMP)", cell=cells[role])
            cells[role], types[role] = bind(form or "year($d) || '-Q' || quarter($d)", d=date), "VARCHAR"
        elif role == "value" or kind_of(types[role]) == "enum":
            types[role] = "DOUBLE" if role == "value" else "VARCHAR"
            cells[role] = bind("CAST($cell AS $type)", cell=cells[role], type=raw(types[role]))
    columns = join(bind("$cell AS $role", cell=cell, role=raw(role)) for role, cell in cells.items())
    plan.define("lines", plan.load("lines/chosen_columns", columns=to_sql(columns)), stored=table.slow)
    for role, step in (("label", "item_labels"), ("family", "item_families")):
        if role in cells:
            plan.table("lines/commonest", step, rows=plan.step("lines"), key=raw("item"), value=raw(role))
    return Lines(types["item"], "label" in cells, names, types)
