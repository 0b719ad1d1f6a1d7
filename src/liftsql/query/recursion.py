"""A recursive query in the standard's SQL, whose rounds may take several steps."""

from collections.abc import Callable

from liftsql.query.fold import relations_behind
from liftsql.query.sql import Choice, Relation, Sql, bind, join, raw


def recursion(
    name: str, seed: Relation, following: Callable[[Relation], Relation], most: int | None = None
) -> Relation:
    """`seed` and all that follows from it, up to `most` rows.

    The recursive term may name the last round only once. So that round, and each step that reads it, is a CTE
    inside the term.
    """
    previous = Relation("previous", raw(f"SELECT * FROM {name}"))
    last = following(previous)
    inside = {previous: f"{name}_0"}
    for relation in relations_behind(Sql((last,)), {}):
        if any(read in inside for read in relation.sql.relations()):
            inside[relation] = f"{name}_{len(inside)}"
    steps = (
        bind(f"{alias} AS (\n$step\n)", step=_within(step.sql, inside)) for step, alias in inside.items()
    )
    query = bind(
        f"WITH RECURSIVE {name} AS (\nSELECT * FROM $seed AS seed\nUNION ALL\n"
        f"SELECT * FROM (WITH $steps\nSELECT * FROM {inside[last]}) AS next_round\n)\n"
        f"SELECT * FROM {name}$limit",
        seed=seed,
        steps=join(steps, ",\n"),
        limit=raw("") if most is None else bind(" LIMIT $most", most=most),
    )
    return Relation(name, query, stored=True)


def _within(sql: Sql, inside: dict[Relation, str]) -> Sql:
    def renamed(part: str | Relation | Choice) -> str | Relation | Choice:
        if isinstance(part, Choice):
            return Choice(part.condition, _within(part.then, inside), _within(part.otherwise, inside))
        return inside.get(part, part) if isinstance(part, Relation) else part

    return Sql(tuple(map(renamed, sql.parts)))
