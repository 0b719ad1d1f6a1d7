"""The Python UDF `chi2_pvalue(statistic, df)`, for tests with any degrees of freedom."""

from contextlib import closing
from threading import Lock
from typing import Any

import duckdb
from duckdb.func import FunctionNullHandling, PythonUDFType
from duckdb.sqltypes import DOUBLE

_REGISTERING = Lock()


def register_udfs(con: duckdb.DuckDBPyConnection) -> None:
    """Make `chi2_pvalue` available on the connection, unless its database already has it.

    A function belongs to the database and is created in a transaction like any other object: one
    that another connection has yet to commit appears when that transaction and this one have ended.
    """
    with _REGISTERING:
        if _is_taken(con):
            return
        try:
            _create(con)
        except duckdb.NotImplementedException:
            # After a rollback the connection still remembers the name and refuses it; a cursor does not.
            with closing(con.cursor()) as cursor:
                _create(cursor)


def _is_taken(con: duckdb.DuckDBPyConnection) -> bool:
    # A failed attempt aborts the transaction that it is in, so try it in one that is thrown away.
    with closing(con.cursor()) as cursor:
        cursor.begin()
        try:
            _create(cursor)
        except (duckdb.CatalogException, duckdb.TransactionException):
            return True
        finally:
            cursor.rollback()
    return False


def _create(con: duckdb.DuckDBPyConnection) -> None:
    con.create_function(
        "chi2_pvalue",
        _chi2_pvalue,
        [DOUBLE, DOUBLE],
        DOUBLE,
        type=PythonUDFType.ARROW,
        null_handling=FunctionNullHandling.SPECIAL,
    )


# Arrow arrays in and out. DuckDB evaluates the annotations, so naming them would load pyarrow.
def _chi2_pvalue(statistic: Any, df: Any) -> Any:
    """The upper chi-square tail; NULL for a NULL or NaN argument, or unless df is positive and finite."""
    # Imported here because most connections never call this, and SciPy is slow to load.
    import numpy as np
    import pyarrow as pa
    from scipy.special import chdtrc

    degrees = df.to_numpy(zero_copy_only=False)
    tail = chdtrc(degrees, np.maximum(statistic.to_numpy(zero_copy_only=False), 0.0))
    return pa.array(tail, mask=np.isnan(tail) | (degrees <= 0) | np.isinf(degrees))
