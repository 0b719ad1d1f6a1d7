"""Write a query and the relations behind it as one statement."""

from collections import Counter
from collections.abc import Callable, Mapping

from liftsql.query.sql import Relation, Sql

Translate = Callable[[str], str]


def relations_behind(sql: Sql, ready: Mapping[Relation, str]) -> list[Relation]:
    """The relations that `sql` still needs, each after those that it reads."""
    ordered: dict[Relation, None] = {}

    def visit(query: Sql) -> None:
        for relation in query.relations():
            if relation not in ready and relation not in ordered:
                visit(relation.sql)
                ordered[relation] = None

    visit(sql)
    return list(ordered)


def definitions(
    sql: Sql,
    names: dict[Relation, str],
    translate: Translate = str,
    hints: bool = True,
    fence: str = "",
    text_of: Callable[[Sql], str] | None = None,
) -> dict[Relation, str]:
    """The CTE of each relation behind `sql` that has no name yet. Its name is added to `names`."""
    uses: Counter[str] = Counter()
    defined = {}
    for relation in relations_behind(sql, names):
        name = relation.name
        uses[name] += 1
        # The prefix keeps a CTE from hiding a table of the user's.
        names[relation] = f"liftsql_{name}" + (f"_v{uses[name]}" if uses[name] > 1 else "")
        body = text_of(relation.sql) if text_of else relation.sql.text(names.__getitem__)
        body = (body if relation.native else translate(body)) + fence * relation.fenced
        hint = "MATERIALIZED " if relation.stored or relation.shared else "NOT MATERIALIZED "
        defined[relation] = f"{names[relation]} AS {hint * hints}(\n{body}\n)"
    return defined


def fold(
    sql: Sql,
    ready: Mapping[Relation, str] | None = None,
    translate: Translate = str,
    hints: bool = True,
    fence: str = "",
) -> str:
    """One statement for `sql`. Relations in `ready` are read from those tables; the rest become CTEs.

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
