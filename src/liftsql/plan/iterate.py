"""Apply one SQL file over and over to its own result."""

from liftsql.errors import LiftsqlError
from liftsql.plan.plan import Plan
from liftsql.query.sql import Relation, Sql, join, raw


def iterate(
    plan: Plan,
    name: str,
    seed: Relation,
    file: str,
    rounds: int | None,
    most: Sql | None = None,
    **values: object,
) -> Relation:
    """Define `name` as `seed` and all that follows from it; `file` reads the last round as `$previous`.

    The file must come to an end by itself, within `rounds` if that is known. DuckDB stops at `most` rows.
    """
    if plan.dialect == "duckdb":
        following = plan.load(file, previous=raw(name), **values)
        recursion = plan.sql(
            "WITH RECURSIVE $name AS (\nFROM $seed\nUNION ALL\n($following$limit)\n)\nFROM $name$limit",
            name=raw(name),
            seed=seed,
            limit=plan.sql(" LIMIT $most", most=most) if most else raw(""),
            following=following,
        )
        return plan.define(name, recursion, stored=True)
    if rounds is None and not plan.live:
        raise LiftsqlError("One statement can't search to any length on this engine. Set --max-length.")
    levels = [seed]
    while (rounds is None or len(levels) <= rounds) and (
        len(levels) == 1 or not plan.live or plan.size(levels[-1])
    ):
        levels.append(plan.define(name, plan.load(file, previous=levels[-1], **values), stored=True))
    return plan.define(name, union(levels))


def union(steps: list[Relation]) -> Sql:
    return join((Sql(("SELECT * FROM ", step, " AS part")) for step in steps), "\nUNION ALL\n")
