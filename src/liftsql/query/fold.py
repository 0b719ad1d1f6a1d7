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


def n_scans(sql: Sql) -> int:
    """How often a statement reads its sources once every step is written out in place."""
    scans: dict[Relation, int] = {}
    for step in relations_behind(sql, {}):
        scans[step] = sum(scans[read] for read in step.sql.relations()) or 1
    return sum(scans[read] for read in sql.relations())


def cte_names(relations: list[Relation]) -> dict[Relation, str]:
    """The prefix keeps a CTE from hiding a table of the user's."""
    uses: Counter[str] = Counter()
    names = {}
    for relation in relations:
        uses[name := relation.name] += 1
        names[relation] = f"liftsql_{name}" + (f"_v{uses[name]}" if uses[name] > 1 else "")
    return names


def cte(relation: Relation, name: str, body: str, hints: bool = True) -> str:
    hint = "MATERIALIZED " if relation.stored or relation.shared else "NOT MATERIALIZED "
    return f"{name} AS {hint * hints}(\n{body}\n)"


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
    needed = relations_behind(sql, ready or {})
    names = {**(ready or {}), **cte_names(needed)}
    defined = []
    for relation in needed:
        body = relation.sql.text(names.__getitem__)
        body = (body if relation.native else translate(body)) + fence * relation.fenced
        defined.append(cte(relation, names[relation], body, hints))
    query = translate(sql.text(names.__getitem__))
    if not defined:
        return query
    if query.lstrip().upper().startswith("WITH"):
        query = f"SELECT * FROM (\n{query}\n) AS liftsql_result"
    return "WITH " + ",\n".join(defined) + "\n" + query
