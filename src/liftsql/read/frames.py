"""Open pandas, Polars and Arrow objects, DuckDB relations, NumPy arrays and lists of baskets."""

import numbers
import sys
from typing import TYPE_CHECKING, Any

import duckdb

from liftsql.errors import LiftsqlError
from liftsql.job import Job
from liftsql.query.sql import Relation, raw
from liftsql.read.table import Reading, Table, first_line, local_engine, require_live, unique_names
from liftsql.wording import counted

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

_IN_MEMORY = ("builtins", "pandas", "polars", "pyarrow")
_COLLECTIONS = (list, tuple, set, frozenset)


def open_frame(job: Job, frame: Any, reading: Reading) -> Table:
    kind = type(frame).__name__
    if type(frame).__module__.startswith("pyspark"):
        return _open_spark_frame(job, frame)
    engine = local_engine(job, f"A {kind}")
    require_live(job, f"a {kind} that is in Python's memory", "Save it as Parquet or as a table")
    headers: dict[str, object] = {}
    instants: dict[str, str] = {}
    layout = None
    index_names = getattr(getattr(frame, "index", None), "names", ())
    is_relation = isinstance(frame, duckdb.DuckDBPyRelation)
    try:
        if is_relation:
            name = _register_relation(job, frame)
        else:
            if reading.items_only and reading.layout in (None, "onehot") and _is_sparse_onehot(frame):
                frame, layout = _sparse_as_lists(frame), "onehot"
            may_be_elsewhere = kind == "LazyFrame" or not type(frame).__module__.startswith(_IN_MEMORY)
            frame, headers = _rereadable(frame)
            if may_be_elsewhere and not hasattr(frame, "scanner"):
                _note_copy(job, frame, kind, "Name its file or its table to read it in place.")
            frame, instants = _on_own_clock(frame)
            name = engine.register(frame)
    except LiftsqlError:
        raise
    except (duckdb.Error, TypeError, ValueError, NotImplementedError) as error:
        raise LiftsqlError(f"The {kind} can't be read: {first_line(error)}.") from None
    query = f"SELECT * FROM {name}"
    columns = {name: kind for name, kind in engine.columns(query).items() if name not in instants.values()}
    return Table(
        Relation("source", raw(query), native=True),
        columns,
        # Opening records keeps only the columns that are listed.
        instants={} if any(kind.startswith("STRUCT(") for kind in columns.values()) else instants,
        name="the relation" if is_relation else "the data",
        slow=is_relation,
        layout=layout,
        row_key=tuple(str(name) for name in index_names if name is not None and str(name) in headers),
        headers={name: header for name, header in headers.items() if name != header},
    )


def _open_spark_frame(job: Job, frame: Any) -> Table:
    from liftsql.engines.spark.engine import SparkEngine

    if not isinstance(job.engine, SparkEngine):
        raise LiftsqlError("A Spark DataFrame goes only with a source that is on Spark too.")
    require_live(job, "a Spark DataFrame", "Give it a name with createTempView")
    query = f"SELECT * FROM {job.engine.register(frame)}"
    step = Relation("source", raw(query), native=True)
    return Table(step, job.engine.columns(query), name="the DataFrame", slow=True)


def _register_relation(job: Job, relation: duckdb.DuckDBPyRelation) -> str:
    engine = local_engine(job, "A relation")
    if engine.has_database:
        try:
            return engine.register(relation)
        except duckdb.InvalidInputException:
            pass
    # It belongs to another connection, and only that one can run it.
    rows = relation.to_arrow_table()
    _note_copy(job, rows, "relation", "Give its connection as con= to read it in place.")
    return engine.register(rows)


def _note_copy(job: Job, rows: "pa.Table", kind: str, fix: str) -> None:
    job.summary.note(f"Copied the {kind}'s {counted(len(rows), 'row')} into memory. {fix}")


def _rereadable(frame: Any) -> tuple[Any, dict[str, object]]:
    """The object as Arrow data that can be scanned twice, and the header behind each column's name."""
    import pyarrow as pa

    if _is_array(frame):
        import pandas as pd

        # Rows of names are baskets, and any other matrix is a table with numbered columns.
        names_items = frame.ndim == 2 and frame.shape[1] > 2 and frame.dtype.kind in "OUT"
        lists = names_items or (frame.ndim == 1 and not frame.dtype.names)
        frame = frame.tolist() if lists else pd.DataFrame(frame)
        frame = [[cell for cell in row if cell != ""] for row in frame] if names_items else frame
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(frame, pandas.Series):
        frame = frame.to_frame("items" if frame.name is None else frame.name)
    if pandas and isinstance(frame, pandas.DataFrame):
        return _from_pandas(frame)
    if type(frame).__name__ == "LazyFrame":
        frame = frame.collect()
    if (
        isinstance(frame, list | tuple)
        and frame
        and (isinstance(frame[0], _COLLECTIONS) or _is_array(frame[0]))
    ):
        return pa.table({"items": _from_objects(frame)}), {}
    if hasattr(frame, "scanner") and hasattr(frame, "schema"):
        return frame, {}
    if not hasattr(frame, "__arrow_c_stream__") and not hasattr(frame, "__arrow_c_array__"):
        raise LiftsqlError(
            f"This {type(frame).__name__} is not a source. Give a path, a data frame, a list of baskets, "
            "or with con= a table's name."
        )
    table = frame.to_arrow() if hasattr(frame, "to_arrow") else pa.table(frame)
    if not isinstance(table, pa.Table):
        table = pa.table({"items": table})
    names = unique_names(table.column_names)
    return table.rename_columns(list(names)), names


def _is_array(value: Any) -> bool:
    return isinstance(value, getattr(sys.modules.get("numpy"), "ndarray", ()))


def _on_own_clock(frame: Any) -> tuple[Any, dict[str, str]]:
    """Zoned timestamps as their zone's clock shows them, and the names under which the originals are kept."""
    import pyarrow as pa

    instants: dict[str, str] = {}
    for place, field in enumerate(frame.schema if isinstance(frame, pa.Table) else ()):
        if pa.types.is_timestamp(field.type) and field.type.tz:
            from pyarrow.compute import local_timestamp

            instants[field.name], times = f"liftsql_instant_{place}", frame.column(place)
            frame = frame.set_column(place, field.name, local_timestamp(times))
            frame = frame.append_column(instants[field.name], times)
    return frame, instants


def _from_pandas(frame: "pd.DataFrame") -> tuple["pa.Table", dict[str, object]]:
    """Through Arrow, because DuckDB types an object column by a sample and misreads what comes later."""
    import pandas as pd
    import pyarrow as pa

    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    columns = [frame.index.get_level_values(name) for name in levels] + [cells for _, cells in frame.items()]  # type: ignore[arg-type]
    if not columns:
        raise LiftsqlError("The DataFrame has no columns.")
    arrays = []
    for column in columns:
        values = column.to_numpy() if isinstance(column.dtype, pd.SparseDtype) else column
        arrays.append(_from_objects(values))
    names = unique_names(map(_header, [*levels, *frame.columns]))
    return pa.table(arrays, names=list(names)), names


def _header(label: object) -> object:
    """The item that a column stands for. `unstack` leaves it at the end of a tuple."""
    label = label[-1] if isinstance(label, tuple) and label else label
    return int(label) if isinstance(label, numbers.Integral) else str(label)


def _from_objects(values: Any) -> "pa.Array":
    """A column of one type keeps it. A mix, such as the ids 85123 and '85123A', becomes text."""
    import pyarrow as pa

    try:
        array = pa.array(values, from_pandas=True)
        if not isinstance(array.type, pa.BaseExtensionType) or "pandas" not in array.type.extension_name:
            return array
    except (pa.ArrowException, OverflowError, TypeError):
        pass
    plain = [list(value) if isinstance(value, _COLLECTIONS) else value for value in values]
    try:
        return pa.array(plain, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):
        lists = any(isinstance(value, list) for value in plain)
        return pa.array([_as_text(value, lists) for value in plain])


def _as_text(value: Any, as_list: bool = False) -> Any:
    if (
        value is None
        or type(value).__name__ in ("NAType", "NaTType")
        or (isinstance(value, float) and value != value)
    ):
        return None
    if as_list:
        return [_as_text(element) for element in (value if isinstance(value, list) else [value])]
    return str(int(value)) if isinstance(value, float) and value.is_integer() else str(value)


def _is_sparse_onehot(frame: Any) -> bool:
    pandas = sys.modules.get("pandas")
    if not pandas or not isinstance(frame, pandas.DataFrame) or frame.index.name is not None:
        return False
    return not frame.empty and all(
        isinstance(dtype, pandas.SparseDtype) and dtype.kind in "biuf" and not dtype.fill_value > 0
        for dtype in frame.dtypes
    )


def _sparse_as_lists(frame: "pd.DataFrame") -> "pa.Table":
    """The stored cells as a list for each row, so that the dense matrix is never made."""
    import numpy as np
    import pyarrow as pa

    arrays: list[Any] = [cells.array for _, cells in frame.items()]
    holders = [array.sp_index.indices[array.sp_values > 0] for array in arrays]
    rows = np.concatenate(holders)
    columns = np.repeat(np.arange(len(holders)), [len(held) for held in holders])
    items = _from_objects(list(map(_header, frame.columns))).take(columns[np.argsort(rows, kind="stable")])
    ends = np.searchsorted(np.sort(rows), np.arange(len(frame) + 1))
    return pa.table({"items": pa.LargeListArray.from_arrays(ends, items)})
