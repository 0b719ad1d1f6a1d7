"""The jobs that the benchmarks time, and their data."""

import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
GENERATED = Path(__file__).resolve().parent / "data"


@dataclass(frozen=True)
class Workload:
    # A public data set's file, or a number of baskets to generate.
    data: str | int
    min_count: int
    min_confidence: float
    # As other miners count them, where that is known.
    n_rules: int | None
    basket: str = "basket"
    item: str = "item"
    max_length: int | None = None

    @property
    def path(self) -> Path:
        return generated_orders(self.data) if isinstance(self.data, int) else SHARED / "data" / self.data

    @property
    def options(self) -> dict[str, object]:
        """The keywords of `liftsql.rules` for this job."""
        names = ("basket", "item", "min_count", "min_confidence", "max_length")
        return {name: getattr(self, name) for name in names} | {"no_guess": True}


WORKLOADS = {
    "retail": Workload("retail.parquet", 9, 0.5, 370_233),
    "T10I4D100K": Workload("T10I4D100K.parquet", 50, 0.5, 135_727),
    "chess": Workload("chess.parquet", 2200, 0.9, 351_025),
    "mushroom": Workload("mushroom.parquet", 1600, 0.9, 343_042),
    "online-retail": Workload("online_retail.parquet", 150, 0.5, 3282, "InvoiceNo", "StockCode"),
    "orders-32m": Workload(3_200_000, 320, 0.2, 24_443),
    "orders-32m-pairs": Workload(3_200_000, 320, 0.2, 3900, max_length=2),
}
# These stay out of the mean: the generated shop with a tenth of the rows, and real loyalty data.
EXTRA = {
    "orders-3m": Workload(320_000, 32, 0.2, None),
    "journey": Workload("journey.parquet", 20, 0.2, None, "basket_id", "product_id"),
}


def generated_orders(n_baskets: int) -> Path:
    """A Parquet file of about ten rows a basket, made on first use."""
    path = GENERATED / f"orders_{n_baskets}.parquet"
    if not path.exists():
        GENERATED.mkdir(exist_ok=True)
        draft = path.with_suffix(".draft")
        subprocess.run([sys.executable, SHARED / "make_orders.py", str(n_baskets), draft], check=True)
        draft.rename(path)
    return path


def derived_orders(n_baskets: int, name: str, query: str) -> Path:
    """A file made on first use by a query that reads the generated `orders`. Its name gives the format."""
    path = GENERATED / f"orders_{n_baskets}_{name}"
    if not path.exists():
        import duckdb

        draft = path.with_stem("draft")
        with duckdb.connect(config={"memory_limit": "4GB"}) as con:
            con.read_parquet(str(generated_orders(n_baskets))).create_view("orders")
            con.execute(f"COPY ({query}) TO ?", [str(draft)])
        draft.rename(path)
    return path
