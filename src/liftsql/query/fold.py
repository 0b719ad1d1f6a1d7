"""Write a query and the steps behind it as one statement."""

from collections import Counter
from collections.abc import Callable, Mapping

from liftsql.query.sql import Relation, Sql

Translate = Callable[[str], str]


def relations_behind(sql: Sql, ready: Mapping[Relation, str]) -> list[Relation]:
    """The steps that `sql` still needs, each after those that it reads."""
    ordered: dict[Relation, None] = {}

    def visit(query: Sql) -> None:
        for step in query.relations():
            if step not in ready and step not in ordered:
                visit(step.sql)
                ordered[step] = None

    visit(sql)
    return list(ordered)


def definitions(
    sql: Sql, names: dict[Relation, str], translate: Translate = str, hints: bool = True, fence: str = ""
) -> dict[Relation, str]:
    """The CTE of each step behind `sql` that has no name yet. Its name is added to `names`."""
    uses: Counter[str] = Counter()
    defined = {}
    for step in relations_behind(sql, names):
        uses[step.name] += 1
        # The prefix keeps a CTE from hiding a table of the user's.
        names[step] = f"liftsql_{step.name}" + (f"_v{uses[step.name]}" if uses[step.name] > 1 else "")
        body = step.sql.text(names.__getitem__)
        hint = ("MATERIALIZED " if step.stored or step.shared else "NOT MATERIALIZED ") if hints else ""
        defined[step] = (
            f"{names[step]} AS {hint}(\n{body if step.native else translate(body)}{fence * step.fenced}\n)"
        )
    return defined


def fold(
    sql: Sql,
    ready: Mapping[Relation, str] | None = None,
    translate: Translate = str,
    hints: bool = True,
    fence: str = "",
) -> str:
    """One statement for `sql`. Steps in `ready` are read from those tables; the rest become CTEs.

    `translate` takes one query from DuckDB's dialect to the engine's. `hints` says whether the engine
    knows MATERIALIZED.
    """
    names = dict(ready or {})
    defined = definitions(sql, names, translate, hints, fence)
    query = translate(sql.text(names.__getitem__))
    if not defined:
        return query
    if query.lstrip().upper().startswith("WITH"):
        query = f"SELECT * FROM (\n{query}\n) AS liftsql_result"
    return "WITH " + ",\n".join(defined.values()) + "\n" + query
