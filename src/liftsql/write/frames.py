"""Hand rows to pandas."""

import gc
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from liftsql.analyses.result import CHEAP_TO_ORDER, Result
from liftsql.contingency import SIDES
from liftsql.count.itemsets import Counts
from liftsql.engines.duckdb.engine import DuckDBEngine
from liftsql.job import Job
from liftsql.query.sql import bind, raw

Objects = NDArray[np.object_]
# With more rows than this, making a list for each would take a good part of the job's time.
_MOST_OWN_LISTS = 10_000


class SharedList(list[Any]):
    """A list that many rows hold, so that changing it in place would change them all."""

    __slots__ = ()

    def _refuse(self, *arguments: Any, **keywords: Any) -> NoReturn:
        raise TypeError("Rows of a large result share their lists. Change a copy, made with list(cell).")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedList, (list(self),)

    def __copy__(self) -> list[Any]:
        return list(self)

    def __deepcopy__(self, memo: object) -> list[Any]:
        return list(self)


def fetch_frame(job: Job, result: Result) -> pd.DataFrame:
    engine, is_large = job.engine, (result.bound or 0) > CHEAP_TO_ORDER
    if not (result.sides and is_large and not result.sources and isinstance(engine, DuckDBEngine)):
        return to_frame(_fetch(job, result))
    # Many rules share each side, so they come with its key, and its list is made once.
    rows = _fetch(job, replace(result, sources={side: f"{side}_key" for side in SIDES}))
    # Arrow converts the other columns on a core that would be idle.
    with _without_collection(), ThreadPoolExecutor(1) as beside:
        others = beside.submit(to_frame, rows.drop_columns(list(SIDES)))
        keys = pa.chunked_array([chunk for side in SIDES for chunk in rows[side].chunks], pa.uint64())
        coded = keys.dictionary_encode().combine_chunks()
        lists = _sides(job, engine, result.sides, coded.dictionary)
        frame = others.result()
        for side, cells in zip(SIDES, np.split(lists[coded.indices.to_numpy()], 2), strict=True):
            own = cells if len(rows) > _MOST_OWN_LISTS else _object_array(map(list, cells))
            frame.insert(rows.column_names.index(side), side, pd.Series(own, dtype=object, copy=False))
    return frame


def _sides(job: Job, engine: DuckDBEngine, counts: Counts, keys: pa.Array) -> Objects:
    """The items of each key. NumPy puts short lists in order many times as fast as DuckDB does."""
    wanted = raw(engine.register(pa.table({"key": keys, "place": np.arange(len(keys))})))
    sides = "SELECT place, ids FROM $counted JOIN $wanted USING (key)"
    found = engine.arrow(job.prepare(bind(sides, counted=counts.counted, wanted=wanted)))
    ranked = "SELECT id, item, row_number() OVER (ORDER BY item ASC) AS rank FROM $items"
    items = engine.arrow(job.prepare(bind(ranked, items=counts.coded.items))).sort_by("rank")
    ranks = np.argsort(items["id"].to_numpy())[pc.list_flatten(found["ids"]).to_numpy() - 1]
    lists = np.empty(len(found), dtype=object)
    lists[found["place"].to_numpy()] = _shared_lists(found["ids"], ranks, items["item"], in_order=True)
    return lists


def _fetch(job: Job, result: Result) -> pa.Table:
    statement = job.prepare(result.query())
    with job.engine.tuned(**({"preserve_insertion_order": True} if result.comes_ordered else {})):
        return job.engine.arrow(statement)


def to_frame(rows: pa.Table) -> pd.DataFrame:
    """Each cell of a list column is a Python list, which all of pandas can handle."""
    nested = [field.name for field in rows.schema if pa.types.is_nested(field.type)]
    frame: pd.DataFrame = rows.drop_columns(nested).to_pandas(split_blocks=True, date_as_object=True)
    with _without_collection():
        for name in nested:
            cells = pd.Series(_as_objects(rows[name]), dtype=object, copy=False)
            frame.insert(rows.column_names.index(name), name, cells)
    return frame


@contextmanager
def _without_collection() -> Iterator[None]:
    """The garbage collector would look through the new lists again and again, and find nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _as_objects(column: pa.ChunkedArray) -> Objects:
    is_flat = pa.types.is_list(column.type) and not pa.types.is_nested(column.type.value_type)
    if len(column) <= _MOST_OWN_LISTS or not is_flat or column.null_count:
        return _object_array(column.to_pylist())
    elements = pc.list_flatten(column).combine_chunks()
    is_own_code = pa.types.is_integer(elements.type) and not elements.null_count
    codes = (
        elements if is_own_code else elements.dictionary_encode(null_encoding="encode").indices
    ).to_numpy()
    ends = np.concatenate([[0], np.cumsum(pc.list_value_length(column).to_numpy(), dtype=np.int64)])
    # Arrow can't tell equal lists, but it can tell equal runs of bytes.
    buffers = [None, pa.py_buffer(ends * codes.itemsize), pa.py_buffer(codes)]
    coded = pa.Array.from_buffers(pa.large_binary(), len(column), buffers).dictionary_encode()
    numbers, examples = coded.indices.to_numpy(), np.empty(len(coded.dictionary), dtype=np.int64)
    examples[numbers] = np.arange(len(column))
    lists = column.take(examples)
    items = pc.list_flatten(lists).combine_chunks().dictionary_encode(null_encoding="encode")
    cells: Objects = _shared_lists(lists, items.indices.to_numpy(), items.dictionary)[numbers]
    return cells


def _shared_lists(
    lists: pa.ChunkedArray, codes: NDArray[np.integer], known: pa.Array, in_order: bool = False
) -> Objects:
    """`codes` has, for each element of the lists, its place among the `known` items.

    Each item becomes a Python object once, and NumPy makes all the lists of one length together.
    """
    items = _object_array(known.to_pylist())
    lengths = pc.list_value_length(lists).to_numpy()
    starts = np.cumsum(lengths) - lengths
    cells = np.empty(len(lists), dtype=object)
    for length in np.flatnonzero(np.bincount(lengths)):
        places = np.flatnonzero(lengths == length)
        grid = codes[starts[places, None] + np.arange(length)]
        if in_order:
            grid.sort()
        rows = zip(*items[grid.T].tolist(), strict=True) if length else [()] * len(places)
        cells[places] = _object_array(map(SharedList, rows))
    return cells


def _object_array(values: Iterable[object]) -> Objects:
    return np.fromiter(values, dtype=object)
