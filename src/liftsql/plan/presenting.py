"""The last steps of a result: its segment, order, top rows and labels."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from liftsql.errors import LiftsqlError
from liftsql.plan.plan import Plan
from liftsql.query.sql import Relation, Sql, join, raw

# For these, small is what people look for.
ASCENDING_BY_DEFAULT = frozenset(
    {"p_value", "log10_p", "fisher_p", "mh_p_value", "holm_p", "antecedent", "consequent", "items"}
)


@dataclass(frozen=True)
class SortKey:
    column: str
    descending: bool = False


def parse_sort(terms: Iterable[str], known: Collection[str]) -> list[SortKey]:
    """`lift`, `lift:asc` or `confidence,lift` as keys."""
    keys = []
    for term in split_names(terms):
        column, _, direction = term.partition(":")
        if column not in known:
            raise unknown_name("--sort", column, known)
        if direction not in ("", "asc", "desc"):
            raise LiftsqlError(f"--sort {term}: write {column}:asc or {column}:desc.")
        keys.append(SortKey(column, direction == "desc" if direction else column not in ASCENDING_BY_DEFAULT))
    return keys


def split_names(terms: Iterable[str]) -> list[str]:
    return list(
        dict.fromkeys(name.strip().lower() for term in terms for name in term.split(",") if name.strip())
    )


def unknown_name(option: str, name: str, known: Collection[str]) -> LiftsqlError:
    close = get_close_matches(name, known, n=1)
    hint = f" Did you mean {close[0]}?" if close else ""
    return LiftsqlError(f"{option}: there is no {name!r} here.{hint} `liftsql measures` lists the measures.")


def arrange(
    plan: Plan, rows: Relation, keys: Sequence[SortKey], top: int | Sql | None, labelled: Sequence[str] = ()
) -> tuple[Relation, Sql]:
    """Cut `rows` to each segment's top, add `segment` and each `<list>_label`; give their order too."""
    terms = order_terms(keys)
    if top is not None:
        rows = keep_top(plan, rows, keys, top)
    if plan.scope["segmented"]:
        rows = plan.view("results/with_segment", rows=rows)
        terms.insert(0, raw("result.segment_id ASC"))
    for side in labelled:
        rows = plan.define("unlabelled", plan.sql("SELECT * FROM $rows AS result", rows=rows), shared=True)
        rows = plan.view("results/with_label", rows=rows, side=raw(side), label_column=raw(f"{side}_label"))
    return rows, join(terms)


def keep_top(plan: Plan, rows: Relation, keys: Sequence[SortKey], top: int | Sql) -> Relation:
    order = join(order_terms(keys))
    if plan.scope["segmented"]:
        return plan.view("results/best_of_segment", rows=rows, order=order, top=top)
    best = "SELECT * FROM $rows AS result ORDER BY $order LIMIT $top"
    return plan.define("best", plan.sql(best, rows=rows, order=order, top=top))


def order_terms(keys: Sequence[SortKey]) -> list[Sql]:
    descending: dict[str, bool] = {}
    for key in keys:
        descending.setdefault(key.column, key.descending)
    return [
        raw(f"result.{column} {'DESC' if down else 'ASC'} NULLS LAST") for column, down in descending.items()
    ]


def named_columns(columns: Iterable[str], segment_name: str | None) -> dict[str, str]:
    """Output names for `columns`, after the --by column under the user's own name."""
    named = {column: column for column in columns}
    if segment_name is None:
        return named
    return {segment_name + ("_segment" if segment_name.lower() in named else ""): "segment", **named}
