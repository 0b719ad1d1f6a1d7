"""The kernel's steps, as both a live run and a single statement use them."""

from liftsql.plan.plan import Plan
from liftsql.query.sql import Relation, Sql, join, raw

FOLDER = "itemsets/portable/"
EVERYTHING = raw("true")


def start(plan: Plan) -> None:
    """Define `baskets` and `singles`. Under a constraint, only wanted baskets make an itemset frequent."""
    constrained = plan.scope["is_constrained"] is not False
    plan.scope.update(
        count_wanted=raw("count(*) FILTER (WHERE is_wanted)" if constrained else "count(*)"),
        wanted_bits=raw("bit_count(bits * (word % 2))" if constrained else "bit_count(bits)"),
    )
    plan.table(
        FOLDER + "baskets",
        is_wanted=raw("ids[1] = 0") if constrained else EVERYTHING,
        spread=raw("hash(basket)" if plan.dialect == "spark" else "0"),
        activity="Collecting baskets",
    )
    plan.table(FOLDER + "singles")


def tails(plan: Plan, in_scope: Sql = EVERYTHING) -> Relation:
    return plan.view(FOLDER + "tails", in_scope=in_scope)


def pairs(plan: Plan, in_scope: Sql = EVERYTHING, by_root: bool = False) -> Relation:
    counts = plan.load(FOLDER + "pair_counts" + ("_by_root" if by_root else ""), tails=tails(plan, in_scope))
    plan.define("pair_counts", counts, native=by_root)
    return plan.table(FOLDER + "pairs", activity="Counting pairs")


def first_words(plan: Plan, siblings: Relation, tails: Relation) -> Relation:
    plan.view(FOLDER + "slots", lanes=plan.view(FOLDER + "lanes", siblings=siblings, tails=tails))
    return plan.table(FOLDER + "first_words", "words", siblings=siblings, activity="Building bitmaps")


def unfiltered_words(plan: Plan) -> Relation:
    plan.view(FOLDER + "slots", lanes=plan.view(FOLDER + "unfiltered_lanes", tails=tails(plan)))
    return plan.table(FOLDER + "unfiltered_words", "words")


def next_words(plan: Plan, words: Relation, heads: Relation | None = None) -> Relation:
    return plan.table(
        FOLDER + "next_words", "words", words=words, heads=heads or words, activity="Growing itemsets"
    )


def level(plan: Plan, words: Relation) -> Relation:
    return plan.view(FOLDER + "level", words=words)


def add_counted(plan: Plan, levels: list[Relation]) -> Relation:
    parts = (plan.sql("SELECT key, ids, n FROM $level AS itemset", level=level) for level in levels)
    return plan.define("counted", join(parts, "\nUNION ALL\n"), stored=True)
