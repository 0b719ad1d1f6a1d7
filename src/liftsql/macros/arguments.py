"""A macro's parameters as the options of a request. As in Python, NULL stands for an option's default."""

from typing import Any

from liftsql.options.option import Option
from liftsql.query.deferred import Call, coalesce, refuse

_LARGEST_INTEGER = 10**18


def argument(call: Call, name: str, option: Option, default: Any) -> Any:
    """Its type is checked here, and its range where that of any request is."""
    typed = f'"{name}"'
    text = f"CAST({typed} AS VARCHAR)"
    if option.kind in ("texts", "items", "integers"):
        cells = f"if(typeof({typed}) LIKE '%]', TRY_CAST({typed} AS VARCHAR[]), [{text}])"
        is_given = "one <> ''" if option.kind == "texts" else "one IS NOT NULL"
        texts = call.value(f"list_filter({cells}, lambda one: {is_given})", list)
        if option.kind == "integers":
            integers, exact = (f"TRY_CAST({texts.code} AS {kind}[])" for kind in ("BIGINT", "DOUBLE"))
            _check_type(
                call,
                name,
                option,
                f"list_count({integers}) = len({texts.code}) AND {integers} = {exact}",
                text,
            )
        return texts
    if option.kind == "flag":
        _check_type(call, name, option, f"TRY_CAST({typed} AS BOOLEAN) IS NOT NULL", text)
        return call.value(f"coalesce(TRY_CAST({typed} AS BOOLEAN), false)", bool)
    if option.kind in ("number", "integer"):
        # Through text, because a cast from DECIMAL can round differently from Python's reading of it.
        value = call.value(f"TRY_CAST({text} AS DOUBLE)", float)
        whole = f" AND {value.code} % 1 = 0" * (option.kind == "integer")
        _check_type(call, name, option, f"isfinite({value.code}){whole}", text)
        option.check(name, value)
        if whole:
            capped = f"if({value.code} > {_LARGEST_INTEGER}, {_LARGEST_INTEGER}, {value.code})"
            value = call.value(f"TRY_CAST({capped} AS BIGINT)", int)
    else:
        value = call.value(text if option.kind == "value" else f"nullif({text}, '')", str)
        option.check(name, value)
    return value if default is None else coalesce(value, default)


def _check_type(call: Call, name: str, option: Option, fits: str, text: str) -> None:
    misfits = call.value(f'("{name}" IS NOT NULL AND ({fits}) IS NOT TRUE)', bool)
    refuse(misfits, option.wrong_type(name, call.value(text, str)))
