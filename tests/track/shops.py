"""Lines that a test changes in Python and puts into an engine, and what brute force makes of them."""

import random
from collections import defaultdict
from datetime import date, timedelta
from itertools import count

import pyarrow as pa

import liftsql
from tests import oracle

FIRST_DAY = date(2025, 1, 20)
SCHEMA = pa.schema({"basket": pa.int64(), "item": pa.string(), "day": pa.date32(), "store": pa.string()})
# `a` and `A` are two items, whatever the session's collation.
ITEMS = ["a", "A", "b", "c's", "d", "e", "f", "g", "h", "i"]
STORES = ["North", "north", None]
_NUMBERS = count(1)


class Shop:
    def __init__(self, engine, seed=0):
        self.engine, self.con, self.rng = engine, engine.con, random.Random(seed)
        self.name, self.lines, self.n_days = f"tracked_{next(_NUMBERS)}", [], 0
        self._baskets = count()

    def sell(self, day, n_baskets, craze=()):
        for _ in range(n_baskets):
            basket, store = next(self._baskets), self.rng.choice(STORES)
            items = self.rng.choices(ITEMS, range(len(ITEMS), 0, -1), k=self.rng.randint(1, 4))
            self.lines += [(basket, item, day, store) for item in (*items, *craze)]

    def open_days(self, n_days, n_baskets=12, craze=()):
        """Return the first of the new days."""
        days = [FIRST_DAY + timedelta(self.n_days + later) for later in range(n_days)]
        self.n_days += n_days
        for day in days:
            self.sell(day, n_baskets, craze)
        return days[0]

    def put(self, lines=None):
        rows = [
            dict(zip(SCHEMA.names, line, strict=True)) for line in (self.lines if lines is None else lines)
        ]
        return self.engine.put(pa.Table.from_pylist(rows, SCHEMA))["source"]

    def track(self, source=None, **options):
        usual = {"by": ["day", "store"], "output_table": self.name, "basket": "basket", "item": "item"}
        return liftsql.track(source or self.put(), con=self.con, **usual | options).attrs

    def rules(self, **options):
        return liftsql.rules(self.name, con=self.con, **options)

    def rows(self, query):
        if self.engine.dialect == "duckdb":
            return self.con.sql(query).fetchall()
        return self.engine.rows(query)

    def star(self, name=None):
        """All that a dashboard reads."""
        name = name or self.name
        counts = (
            f"SELECT * FROM {name}_counts WHERE itemset_id IN"
            f" (SELECT itemset_id FROM {name}_itemsets UNION SELECT item_id FROM {name}_items)"
        )
        tables = [f"SELECT * FROM {name}{suffix}" for suffix in ("", "_items", "_itemsets")]
        return [sorted(self.rows(query), key=repr) for query in (*tables, counts)]

    def baskets(self, keeps=lambda day, store: True):
        held = defaultdict(list)
        for basket, item, day, store in self.lines:
            if item is not None and keeps(day, store):
                held[basket].append(item)
        return list(held.values())

    def expected(self, thresholds, keeps=lambda day, store: True, **options):
        """The rules of a slice whose itemsets are frequent in all baskets."""
        tracked = oracle.itemsets(self.baskets(), **thresholds)
        found = oracle.rules(self.baskets(keeps), max_length=thresholds.get("max_length", 2), **options)
        return {rule: counts for rule, counts in found.items() if tuple(sorted(sum(rule, ()))) in tracked}
