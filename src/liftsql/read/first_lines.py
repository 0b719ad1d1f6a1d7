"""Fill in the cells that an export leaves to a basket's first line, as pivot tables and web shops do."""

from collections.abc import Sequence
from dataclasses import replace

from liftsql.errors import LiftsqlError
from liftsql.query.sql import Relation, identifier, join
from liftsql.query.steps import Steps
from liftsql.read.cells import basket_key, key_value
from liftsql.read.reuse import DAY, with_days
from liftsql.read.shape import Shape
from liftsql.read.table import Table
from liftsql.wording import listed

STEPS = Steps("read/keys")


def with_keys_filled(shape: Shape, keys: Sequence[str], *, allowed: bool) -> Shape:
    """The table with each part of the basket's key on all of its lines."""
    for key in keys:
        others = [other for other in keys if other != key]
        if shape.heads_its_lines(key) or (others and shape.is_on_first_lines(others, key)):
            step = STEPS.filled_down(shape.table.step, identifier(key))
            shape = Shape(shape.job, _filled(shape, step, [key], allowed))
    return shape


def with_traits_filled(
    shape: Shape, keys: Sequence[str], used: Sequence[str], witnesses: Sequence[str], *, allowed: bool
) -> Table:
    """The same for the `used` columns. If one is blank in all the first rows, `witnesses` speak for it."""
    job, own = shape.job, [key if key in shape.table.columns else key.removesuffix(DAY) for key in keys]
    is_shown = bool(used) and any(shape.is_on_first_lines(own, name) for name in witnesses)
    found = [name for name in used if shape.is_on_first_lines(own, name, 0 if is_shown else 2)]
    if not found:
        return shape.table
    table = with_days(job, shape.table, keys)
    cells = join(STEPS.basket_cell(key_value(job, table, name)[0], identifier(name)).sql for name in found)
    step = STEPS.spread_over_baskets(table.step, cells, basket_key(job, table, tuple(keys))[0])
    return _filled(Shape(job, table), step, found, allowed)


def _filled(shape: Shape, step: Relation, columns: Sequence[str], allowed: bool) -> Table:
    if not allowed:
        raise LiftsqlError(
            f"Only the first line of each basket in {shape.table.name} fills {listed(columns)}. "
            "Give a view or a query that fills every line, as max(...) OVER (PARTITION BY basket) does."
        )
    shape.job.summary.note(f"Took {listed(columns)} from each basket's first line for all of its lines.")
    return replace(shape.table, step=step, slow=True, integers=None)
