"""What SQL may use if it is to run on the servers too.

sqlglot translates nearly anything without complaint, and some of it to a different answer. So a construct
is refused unless it is listed here, and tests/engines/test_translation.py runs each one on the real engines.
"""

from sqlglot import exp

_CLAUSES = (
    *(exp.Select, exp.From, exp.Join, exp.Where, exp.Group, exp.Having, exp.Qualify, exp.Order, exp.Ordered),
    *(
        exp.Limit,
        exp.Offset,
        exp.Union,
        exp.Subquery,
        exp.Distinct,
        exp.Values,
        exp.Tuple,
        exp.Window,
        exp.WindowSpec,
        exp.With,
        exp.CTE,
    ),
    *(exp.Table, exp.TableAlias, exp.Alias, exp.Column, exp.Identifier, exp.Star, exp.Filter, exp.Var),
)
_VALUES = (
    *(exp.Literal, exp.Boolean, exp.Null, exp.Paren, exp.Cast, exp.TryCast, exp.DataType, exp.DataTypeParam),
    *(exp.Case, exp.If, exp.Coalesce, exp.Nullif, exp.Greatest, exp.Least, exp.CurrentTimestamp, exp.Extract),
)
_CONDITIONS = (
    *(exp.And, exp.Or, exp.Not, exp.Is, exp.In, exp.Exists, exp.Between),
    *(exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.NullSafeEQ, exp.NullSafeNEQ),
)
_NUMBERS = (
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Neg),
    *(exp.Abs, exp.Sign, exp.Floor, exp.Ceil, exp.Sqrt, exp.Pow, exp.Exp, exp.Ln),
    *(exp.BitwiseAnd, exp.BitwiseXor, exp.BitwiseLeftShift, exp.BitwiseRightShift),
)
_TEXTS = (
    exp.DPipe,
    exp.Lower,
    exp.Upper,
    exp.Trim,
    exp.Length,
    exp.Pad,
    exp.Split,
    exp.Replace,
    exp.MD5,
    exp.ArrayToString,
    exp.Left,
    exp.Right,
)
_LISTS = (
    *(exp.Array, exp.Bracket, exp.Slice, exp.ArraySize, exp.ArrayConcat, exp.ArrayAppend, exp.ArrayContains),
    *(exp.ArrayFilter, exp.Transform, exp.Lambda, exp.GenerateSeries, exp.Explode),
)
_AGGREGATES = (
    *(exp.Count, exp.Sum, exp.Avg, exp.Min, exp.Max, exp.LogicalAnd, exp.LogicalOr, exp.ArrayAgg),
    *(exp.BitwiseAndAgg, exp.BitwiseOrAgg, exp.BitwiseXorAgg, exp.RowNumber, exp.DenseRank),
)
NODES = frozenset((*_CLAUSES, *_VALUES, *_CONDITIONS, *_NUMBERS, *_TEXTS, *_LISTS, *_AGGREGATES))
# Functions that sqlglot doesn't know, and that each dialect's rewrites replace.
FUNCTIONS = frozenset({"bit_count", "epoch_us", "error", "hash", "list_sum"})
_UNPORTABLE_TYPES = frozenset({"UBIGINT", "UINT", "INT128", "UINT128", "BIT", "JSON", "STRUCT", "MAP"})


def unportable(tree: exp.Expr) -> exp.Expr | None:
    """The first part of a query that is outside the subset."""
    return next((node for node in tree.walk() if not _is_portable(node)), None)


def _is_portable(node: exp.Expr) -> bool:
    match node:
        case exp.Anonymous():
            return node.name.lower() in FUNCTIONS
        case exp.DataType():
            return node.this.name not in _UNPORTABLE_TYPES
        case exp.TryCast():
            return node.to.is_type("double")
        case exp.Star():
            return not any(node.args.values())
        case exp.Group():
            return not node.args.get("all")
        case exp.Distinct():
            return not node.args.get("on")
        case exp.Union():
            return not node.args.get("by_name")
        case exp.Join():
            return not node.method and node.kind in ("", "INNER", "OUTER", "CROSS")
        case exp.Bracket():
            # A negative place counts from the end on some engines only.
            return not any(place.find(exp.Neg) for place in node.expressions)
        case exp.Lambda():
            return len(node.expressions) == 1
        case exp.Explode():
            # Spark multiplies two lists that the others would walk side by side.
            alias = node.parent
            return (
                isinstance(alias, exp.Alias)
                and isinstance(alias.parent, exp.Select)
                and (sum(isinstance(cell.unalias(), exp.Explode) for cell in alias.parent.expressions) == 1)
            )
    return type(node) in NODES
