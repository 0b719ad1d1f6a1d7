"""Hand rows to pandas."""

import pandas as pd
import pyarrow as pa


def to_frame(rows: pa.Table) -> pd.DataFrame:
    """Lists stay in Arrow, and a cell reads as a Python list. Making them all would outlast the mining."""
    frame: pd.DataFrame = rows.to_pandas(types_mapper=_dtype, split_blocks=True, date_as_object=True)
    return frame


def _dtype(arrow_type: pa.DataType) -> pd.ArrowDtype | None:
    return pd.ArrowDtype(arrow_type) if pa.types.is_nested(arrow_type) else None
