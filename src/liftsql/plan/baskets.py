"""From `lines` to segments, thresholds and numbered items."""

from liftsql.plan.plan import Plan
from liftsql.plan.search import Search
from liftsql.query.sql import Sql, join, raw
from liftsql.wording import counted


def add_baskets(plan: Plan, segmented: bool = False, summarize: bool = True) -> None:
    """Define `usable_lines`, `segments` and `item_rows`, and the keys that tell baskets and items apart."""
    prefix = "segment_id, " if segmented else ""
    plan.scope.update(
        segmented=segmented,
        segment_id=raw("segment_id" if segmented else "0"),
        basket_key=raw(prefix + "basket"),
        item_key=raw(prefix + "item"),
    )
    if segmented:
        plan.table("baskets/segment_names")
        plan.table("baskets/segment_lines", "lines", activity="Reading the source")
    plan.view("baskets/usable_lines")
    plan.view("baskets/counted_lines")
    plan.table("baskets/segments", activity="Counting baskets")
    plan.table("baskets/item_rows", activity="Counting items")
    if plan.live and summarize:
        _summarize(plan, segmented)


def _summarize(plan: Plan, segmented: bool) -> None:
    totals = plan.row(
        plan.load("baskets/totals", n_items=raw("count(DISTINCT item)" if segmented else "count(*)"))
    )
    plan.totals = totals
    facts = {name: totals[name] for name in ("n_baskets", "n_items", "n_rows", "n_left_out")}
    sentence = f"Counted {counted(totals['n_baskets'], 'basket')} and {counted(totals['n_items'], 'item')}"
    if segmented:
        sentence += f" in {counted(totals['n_segments'], 'segment')}"
        facts["n_segments"] = totals["n_segments"]
    plan.summary.note(sentence + ".", **facts)
    if totals["n_left_out"]:
        plan.summary.note(f"Left out {counted(totals['n_left_out'], 'row')} with no basket or no item.")


def add_thresholds(plan: Plan, search: Search) -> None:
    plan.view("baskets/thresholds", min_count=search.min_count, min_support=search.min_support)


def add_items(plan: Plan, search: Search, only: Sql | None = None) -> None:
    """Define `items` and `marked_lines`, which is all that a kernel reads. `only` narrows the items."""
    conditions = [only or raw("true")]
    if search.exclude is not None:
        conditions.append(plan.sql("NOT list_contains($excluded, item)", excluded=search.exclude))
    required = [side for side in (search.antecedent, search.consequent) if side is not None]
    plan.scope.update(is_constrained=False, searched_item_rows=plan.step("item_rows"))
    if required:
        plan.scope["required"] = (
            required[0] if len(required) == 1 else plan.sql("list_concat($sides)", sides=join(required))
        )
        plan.scope["is_constrained"] = plan.sql("(array_length($required) > 0)")
        plan.table("baskets/wanted_baskets")
        plan.view("baskets/item_rows", "wanted_item_rows", usable_lines=plan.view("baskets/wanted_lines"))
        plan.view("baskets/searched_item_rows")
    plan.table("baskets/items", is_searched=join(conditions, " AND "))
    plan.scope["marked_lines"] = plan.view("baskets/coded_lines")
    if required:
        plan.view("baskets/marked_lines")
