"""Apply one step over and over to its own result."""

from collections.abc import Callable

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.recursion import recursion
from liftsql.query.sql import Relation, Sql, bind, raw, union


def iterate(
    job: Job,
    name: str,
    seed: Relation,
    following: Callable[[Relation | Sql], Relation],
    rounds: Callable[[], int | None],
    most: int | None = None,
) -> Relation:
    """`seed` and all that follows from it. A recursive query stops at `most` rows.

    The step must come to an end by itself. Where there is no recursion, `rounds` says by when, if it can.
    """
    if job.dialect.recurses:
        query = bind(
            "WITH RECURSIVE $name AS (\nFROM $seed\nUNION ALL\n($following$limit)\n)\nFROM $name$limit",
            name=raw(name),
            seed=seed,
            following=following(raw(name)).sql,
            limit=raw("") if most is None else bind(" LIMIT $most", most=most),
        )
        return Relation(name, query, stored=True)
    if job.dialect.recurses_plainly and not job.live:
        return recursion(name, seed, following, most)
    last = rounds()
    if last is None and not job.live:
        raise LiftsqlError("One statement can't search to any length on this engine. Set --max-length.")
    levels = [seed]
    while (last is None or len(levels) <= last) and (
        len(levels) == 1 or not job.live or job.size(levels[-1])
    ):
        levels.append(following(levels[-1]).held())
    return union(name, levels)
