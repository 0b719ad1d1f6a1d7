"""Hand rows to pandas."""

import gc
from collections.abc import Iterable, Iterator, Mapping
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
    keys = pa.chunked_array([chunk for side in SIDES for chunk in rows[side].chunks], pa.uint64())
    coded = keys.combine_chunks().dictionary_encode()
    wanted = pa.table({"key": coded.dictionary, "place": np.arange(len(coded.dictionary))})
    query = "SELECT place, items FROM $sides JOIN $wanted USING (key)"
    found = engine.arrow(job.prepare(bind(query, sides=result.sides, wanted=raw(engine.register(wanted)))))
    lists = np.empty(len(found), dtype=object)
    with _without_collection():
        lists[found["place"].to_numpy()] = _shared_lists(found["items"])
    cells = np.split(lists.take(coded.indices.to_numpy()), 2)
    if len(rows) <= _MOST_OWN_LISTS:
        cells = [_object_array(map(list, side)) for side in cells]
    return to_frame(rows, dict(zip(SIDES, cells, strict=True)))


def _fetch(job: Job, result: Result) -> pa.Table:
    statement = job.prepare(result.query())
    with job.engine.tuned(**({"preserve_insertion_order": True} if result.comes_ordered else {})):
        return job.engine.arrow(statement)


def to_frame(rows: pa.Table, made: Mapping[str, Objects] = {}) -> pd.DataFrame:
    """Each cell of a list column is a Python list, which all of pandas can handle. Some may be `made`."""
    nested = [field.name for field in rows.schema if pa.types.is_nested(field.type) or field.name in made]
    frame: pd.DataFrame = rows.drop_columns(nested).to_pandas(split_blocks=True, date_as_object=True)
    with _without_collection():
        for name in nested:
            cells = pd.Series(
                made[name] if name in made else _as_objects(rows[name]), dtype=object, copy=False
            )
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
    cells: Objects = _shared_lists(column.take(examples)).take(numbers)
    return cells


def _shared_lists(lists: pa.ChunkedArray) -> Objects:
    """Each item becomes a Python object once, and NumPy makes all the lists of one length in one call."""
    coded = pc.list_flatten(lists).combine_chunks().dictionary_encode(null_encoding="encode")
    items, codes = _object_array(coded.dictionary.to_pylist()), coded.indices.to_numpy()
    lengths = pc.list_value_length(lists).to_numpy()
    starts = np.cumsum(lengths) - lengths
    cells = np.empty(len(lists), dtype=object)
    for length in np.flatnonzero(np.bincount(lengths)):
        places = np.flatnonzero(lengths == length)
        plain = items[codes[starts[places, None] + np.arange(length)]].tolist()
        cells[places] = _object_array(map(SharedList, plain))
    return cells


def _object_array(values: Iterable[object]) -> Objects:
    return np.fromiter(values, dtype=object)
