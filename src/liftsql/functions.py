"""The Python function of each command: what it returns, and the arguments of its example."""

FUNCTIONS = {
    "discover": ("DataFrame", '"orders.csv"'),
    "rules": ("DataFrame", '"orders.csv", min_support=0.01, min_confidence=0.5'),
    "itemsets": ("DataFrame", '"orders.csv", min_count=50, kind="closed"'),
    "explain": ("dict[str, Any]", '"orders.csv", antecedent="bread", consequent="butter"'),
    "compare": ("DataFrame", '"orders.csv", by="store", before="North", after="South"'),
    "recommend": ("DataFrame", 'history="orders.csv", holding=["bread"]'),
    "track": (
        "DataFrame",
        '"orders.csv", db="shop.duckdb", by="store", output_table="sales"',
    ),
    "audit": ("DataFrame", '"orders.csv"'),
    "measures": ("DataFrame", ""),
    "install": ("None", '"shop.duckdb"'),
}
