"""`audit`: what is in the data, and what in it would distort the rules."""

import shlex
from collections.abc import Iterator
from typing import Any, NamedTuple

from liftsql.analyses.result import Result
from liftsql.job import Job
from liftsql.options.audit import AuditRequest
from liftsql.query.rows import literal_rows
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.kinds import kind_of
from liftsql.read.labels import told_apart
from liftsql.read.names import as_flags
from liftsql.read.numbers import PLACEHOLDERS
from liftsql.read.omissions import counted_lines
from liftsql.read.reader import read_transactions
from liftsql.read.reuse import Span, spans, traits
from liftsql.read.shape import Shape
from liftsql.read.spellings import spelling_summary, spellings_of
from liftsql.read.transactions import Transactions
from liftsql.read.vocabulary import best_matches
from liftsql.wording import counted, shortened

STEPS = Steps("analyses/audit")
_NEARLY_EVERY = 0.8
_CHARGES = (
    r"((\w+ )?(postage|shipping|delivery|carriage|freight|discount|coupon|tip|deposit|rounding|manual)"
    r"( (fee|charge|cost)s?)?|\w+ (fee|charge|commission)s?)( \(.*\))?"
)


class Check(NamedTuple):
    check: str
    # None where the check couldn't be made.
    value: int | None
    detail: str = ""
    # What deals with it; empty where there is nothing to deal with.
    option: str = ""


def run(job: Job, request: AuditRequest) -> Result:
    rows = [check._asdict() for check in run_checks(job, read_transactions(job, request, {}))]
    for row in rows:
        # An item's name may hold a NUL, which SQL text can't carry.
        row.update({name: row[name].replace("\0", "\ufffd") for name in ("detail", "option")})
    checks = Relation("audit", literal_rows(rows))
    order = raw("result.place ASC")
    return Result(
        "audit", "check", checks, Check._fields, order, is_sorted=True, shows_all=True, bound=len(rows)
    )


def run_checks(job: Job, transactions: Transactions) -> list[Check]:
    """The facts about the baskets that are mined, and then the faults."""
    return list(_Audit(job, transactions).checks())


class _Audit:
    def __init__(self, job: Job, transactions: Transactions) -> None:
        assert transactions.origin
        self.job, self.transactions, self.origin = job, transactions, transactions.origin
        self.contents = STEPS.audit_contents(counted_lines(transactions.lines))
        self.items = STEPS.audit_items(self.contents, told_apart(transactions.labels))
        self.sizes = job.row(STEPS.size_summary(STEPS.audit_sizes(self.contents)))
        self.n_baskets = int(self.sizes["n_baskets"])

    def checks(self) -> Iterator[Check]:
        types = self.origin.types
        basket, item = (raw(role if kind_of(types[role]) == "text" else "''") for role in ("basket", "item"))
        quantity, placeholders = (
            raw("quantity" if "quantity" in types else "1"),
            join(filter(None, PLACEHOLDERS)),
        )
        blanks = self.job.row(STEPS.blanks(self.origin.respelled, basket, placeholders, item, quantity))
        yield Check("rows", blanks["n_rows"], f"layout: {self.origin.choice.layout}")
        yield from self._overview()
        yield from self._blanks(blanks)
        yield self._returns(blanks["n_returns"])
        if self.job.dialect.is_native:
            yield self._spellings()
            yield self._reused_ids()
            yield self._excludable(
                "charges sold as items", bind("regexp_full_match(lower(name), $words)", words=_CHARGES)
            )
        else:
            for check in (
                "items with several spellings",
                "basket ids that are reused",
                "charges sold as items",
            ):
                yield Check(check, None, "not checked, as it needs DuckDB")
        yield from self._labels()
        everywhere = bind(
            "CAST(n_baskets AS DOUBLE) / $all >= $share", all=max(self.n_baskets, 1), share=_NEARLY_EVERY
        )
        yield self._excludable("items in nearly every basket", everywhere)
        yield self._giants()
        self.job.release(self.contents)

    def _overview(self) -> Iterator[Check]:
        sizes, names = self.sizes, self.transactions.names
        top = self.job.rows(STEPS.top_items(self.items, True))
        key = names["basket"] if self.origin.choice.basket else "row"
        empty = f", {int(sizes['n_empty']):,} of them empty" if sizes["n_empty"] else ""
        yield Check("baskets", self.n_baskets, f"by {key}{empty}")
        yield Check("items", top[0]["n_items"] if top else 0, f"by {names['item']}")
        if not top:
            return
        mean = int(sizes["n_held"]) / self.n_baskets
        yield Check(
            "median basket size", sizes["median_size"], f"mean {mean:.1f}, largest {sizes['largest_size']:,}"
        )
        single = int(sizes["n_single"])
        yield Check("baskets of one item", single, f"{single / self.n_baskets:.1%} of baskets")
        yield Check("top items", top[0]["n_baskets"], self._with_shares(top))

    def _blanks(self, blanks: dict[str, Any]) -> Iterator[Check]:
        repeats = int(self.sizes["n_duplicates"])
        yield _fault(
            "duplicate lines",
            repeats,
            "an item counts once in a basket, but --value and --quantity sum every line",
        )
        yield _fault("rows with no basket", blanks["n_no_basket"], "left out")
        yield _fault("rows with no item", blanks["n_no_item"], "left out")
        detail = f"{blanks['placeholder']!r} counts as an id like any other"
        yield _fault("placeholders as ids", blanks["n_placeholders"], detail, "--filter")

    def _returns(self, n_returns: int) -> Check:
        column = self.origin.choice.quantity
        if column is None:
            found = (
                best_matches("quantity", self.origin.table.columns)
                if self.origin.choice.layout == "long"
                else []
            )
            option = f"--quantity {shlex.quote(found[0])}" if found else ""
            return Check("returns", None, "not checked, as no quantity is read", option)
        detail = f"rows with {column} of zero or less; they are netted within each basket"
        return _fault("returns", n_returns, detail, f"--quantity {shlex.quote(column)}")

    def _spellings(self) -> Check:
        if kind_of(self.origin.types["item"]) != "text":
            return Check("items with several spellings", 0)
        seen = spelling_summary(self.job, spellings_of(self.origin.as_read))
        example = " and ".join(map(shortened, (seen["merged"] or seen["apart"] or [])[:2]))
        if self.job.summary.facts.get("merged_items"):
            detail, option = f"merged, such as {example}", "--exact-items"
        else:
            detail, option = f"kept apart, such as {example}", "--catalog"
        return _fault("items with several spellings", seen["n_varied"], detail, option)

    def _reused_ids(self) -> Check:
        """Tills restart their receipt numbers each day, and in each store."""
        table, keys = self.origin.table, self.origin.choice.basket
        shape = Shape(self.job, table)
        found = spans(shape, keys, [*traits(shape), *filter(None, [table.part])], table.step)
        worst = max(found, key=lambda span: span.count, default=Span("", 0, 0, ""))
        option = as_flags(("basket", key) for key in (*keys, worst.column))
        return _fault("basket ids that are reused", worst.count, worst.example, option)

    def _labels(self) -> Iterator[Check]:
        if "label" in self.origin.types:
            count, detail = self._varied(self.origin.respelled, "item", "label", "label")
            yield _fault("ids with several names", count, f"{detail}; the commonest is shown", "--catalog")
        if self.transactions.has_labels:
            count, detail = self._varied(self.transactions.labels, "label", "item", "id")
            names = self.transactions.names
            option = "" if "label_2" in names else f"--item {shlex.quote(names['label'])}"
            yield _fault("names with several ids", count, f"{detail}; each id is an item", option)

    def _excludable(self, check: str, condition: Sql) -> Check:
        top = self.job.rows(STEPS.top_items(self.items, condition))
        option = " ".join(f"--exclude {shlex.quote(row['item'])}" for row in top)
        return _fault(check, top[0]["n_items"] if top else 0, self._with_shares(top), option)

    def _giants(self) -> Check:
        sizes = self.sizes
        if not (count := int(sizes["n_giant"])):
            return Check("giant baskets", 0)
        detail = (
            f"{count / self.n_baskets:.2%} of baskets hold more than {counted(sizes['fence'], 'item')} "
            f"and make {sizes['giant_pairs'] / sizes['all_pairs']:.1%} of all pairs"
        )
        return Check("giant baskets", count, detail, f"--max-basket-size {sizes['fence']}")

    def _varied(self, rows: Relation, key: str, value: str, noun: str) -> tuple[int, str]:
        for row in self.job.rows(STEPS.varied(rows, raw(key), raw(value))):
            values = f"{shortened(row['first_seen'])} and {shortened(row['last_seen'])}"
            return row["n_keys"], f"{shortened(row['example'])} has both {values} as its {noun}"
        return 0, ""

    def _with_shares(self, items: list[dict[str, Any]]) -> str:
        return ", ".join(f"{row['name']} ({row['n_baskets'] / self.n_baskets:.1%})" for row in items)


def _fault(check: str, count: int, detail: str, option: str = "") -> Check:
    return Check(check, count, detail, option) if count else Check(check, 0)
