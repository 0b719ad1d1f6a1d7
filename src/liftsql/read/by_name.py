"""Read a table by its columns' names alone, as a macro must: it is written before the table is known."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from liftsql.contingency import COUNTS, SIDES, are_counts
from liftsql.errors import CREDENTIALS, LiftsqlError
from liftsql.filenames import QUERY, WEB_ADDRESS
from liftsql.job import Job
from liftsql.options.option import as_tuple
from liftsql.options.source import SourceOptions
from liftsql.query.deferred import (
    as_list,
    choose,
    coalesce,
    distinct,
    each,
    either,
    given,
    isnt,
    joined,
    length,
    lower,
    matches,
    nth,
    quoted,
    refuse,
    replaced,
    when,
)
from liftsql.query.sql import Relation, Sql, bind, join, raw
from liftsql.query.steps import Steps
from liftsql.read.cells import NULL_TEXTS, ROUNDED_ID, as_columns, commonest, float_as_id
from liftsql.read.dates import CUT_SUFFIX, CUTS, cut_date
from liftsql.read.labels import is_shown_as, joined_label
from liftsql.read.lakehouse import TABLE_MARKS
from liftsql.read.omissions import without_large_baskets, without_returns
from liftsql.read.recognised import MAY_SHARE, known_name, with_days
from liftsql.read.saved_rules import BAD_COUNTS, SavedRules
from liftsql.read.segments import further_parts, headings_of, parts_of, with_segment_key
from liftsql.read.transactions import ItemList, Roles, Transactions
from liftsql.read.vocabulary import patterns_of, price_kinds

STEPS = Steps("read/by_name")
_KEYS = ("basket", "item", "customer", "stratum")
_INTEGER = r"\w*INT(EGER)?"
_NUMBER = rf"{_INTEGER}|DOUBLE|FLOAT|DECIMAL.*\)"
_TEXT = r"VARCHAR|ENUM.*\)"
# The types of column that may be recognised for each role.
_SUITING = {
    "quantity": _NUMBER,
    "date": rf"{_TEXT}|{_INTEGER}|DATE|TIMESTAMP[\w ]*",
    **dict.fromkeys(("customer", "store"), f"{_TEXT}|{_NUMBER}|UUID"),
}
# A value that is SQL, and no column's name.
EXPRESSION = r"[*/+]|^\w+\(| - "
UNCLEAR_PRICE = "this may be the price of one unit or of the whole line. Multiply by the quantity or by 1."


def read_lines(job: Job, request: SourceOptions, roles: Roles, recognise: Sequence[str]) -> Transactions:
    """A role whose column is neither named nor recognised is NULL."""
    refuse(isnt(given(request.source)), "Give a query, or the name of a table, view, CTE or Parquet file.")
    by = distinct(as_list(roles.get("segment")))
    roles = {role: name for role, name in roles.items() if role != "segment"}
    named: dict[str, Any] = {
        "item": coalesce(request.item, "item"),
        "quantity": request.quantity,
    }
    named |= {
        "family": None,
        **dict.fromkeys(recognise),
        **{role: name for role, name in roles.items() if name is not None},
    }
    names = {role: replaced(CUT_SUFFIX, "", name) for role, name in named.items() if name is not None}
    basket = choose(given(request.basket), as_tuple(request.basket), ("basket",))
    cells = {"basket": _basket(basket), **{role: _cell(role, name) for role, name in named.items()}}

    label = as_tuple(request.label)
    several = joined_label(each(label, lambda name: _column(name).text()))
    cells["label"] = choose(
        length(label) > 1, several, choose(given(label), _column(nth(label, 0, "")), raw("NULL"))
    )

    rows = _open(job, request.source)
    conditions = joined(each(as_tuple(request.filter), lambda condition: f"({condition}\n)"), " AND ")
    rows = choose(given(request.filter), rows.where("$conditions", conditions=raw(conditions)), rows)
    filled = {role: given(name) for role, name in named.items()}
    for role in ("quantity", *recognise):
        looks = isnt(request.no_guess | given(named[role]))
        taken = bind("[$names]", names=join(name for one, name in names.items() if one not in MAY_SHARE))
        if role == "quantity":
            taken = join([basket, by, bind("[$names]", names=join(names.values()))], " || ")
        taken = join([taken, label], " || ")
        rows = choose(looks, _with_recognised(rows, role, taken), rows)
        unseen = raw("NULL" if role == "quantity" else "CAST(NULL AS VARCHAR)")
        cells[role] = choose(looks, raw(f"source.liftsql_{role}"), choose(filled[role], cells[role], unseen))
        filled[role] |= isnt(request.no_guess)
    has_quantity = choose(
        given(request.quantity),
        raw("true"),
        choose(request.no_guess, raw("false"), raw("source.liftsql_has_quantity")),
    )
    # A line is one unit if it has no quantity, unless the quantity's column was named.
    units = bind("CAST($cell AS DOUBLE)", cell=cells["quantity"])
    guessed = bind("if($known, coalesce($units, 1), 1)", known=has_quantity, units=units)
    cells["quantity"] = choose(given(request.quantity), units, guessed)
    if "value" in names:
        cells["value"] = _amount(names["value"], cells["value"], cells["quantity"], has_quantity)

    keys = {role: STEPS.key(key=raw(role)).sql for role in cells if role in _KEYS}
    segment_names, segmented, most = headings_of(by), given(by), coalesce(request.max_basket_size, 0)
    part_keys = each(parts_of(by), lambda part: f", {STEPS.key(key=raw(part)).sql.text()} AS {part}")
    lines = STEPS.named_columns(rows, columns=join([as_columns(cells), further_parts(each(by, _period))], ""))
    lines = STEPS.keyed_lines(lines, keys=join([as_columns(keys), raw(joined(part_keys, ""))], ""))
    lines = with_segment_key(by_code_point(lines), by)
    names["segment"], filled["segment"] = joined(segment_names, ", "), segmented
    labels, families = commonest(lines, "label"), commonest(lines, "family")
    may_return = given(request.quantity) | isnt(request.no_guess)
    lines = when(may_return, lambda: without_returns(job, lines, "", segmented=segmented), lines)
    lines = when(most > 0, lambda: without_large_baskets(job, lines, most, segmented=segmented), lines)
    if "date" in recognise and named["date"] is None:
        # Such a job reads its lines dozens of times, and DuckDB would plan all of the above for each.
        lines = replace(with_days(job, lines, raw("line.* EXCLUDE (date)"), "", None)[0], shared=True)
    finder = partial(find_among, job, STEPS.known_items(lines, labels))
    return Transactions(
        lines,
        names,
        {"item": ""},
        finder,
        labels,
        given(request.label),
        families,
        filled=filled,
        segment_names=segment_names,
    )


def read_rule_table(job: Job, name: str, by: Sequence[str]) -> SavedRules:
    """A table of rules with lists. Only `by` can tell that it has segments."""
    names = headings_of(distinct(by))
    return checked_rules(
        job, by_code_point(_open(job, name)), names, each(names, lambda name: f"source.{quoted(name)}")
    )


def checked_rules(job: Job, rows: Relation, names: Sequence[str], cells: Sequence[str]) -> SavedRules:
    """`cells` is the SQL of each column of segments, and `names` has its name."""
    sides = (STEPS.in_order(raw(side)).sql for side in SIDES)
    rules = with_segment_key(STEPS.saved_rules(rows, *sides, further_parts(cells)), names)
    are_sound = bind(f"(SELECT bool_and({are_counts(*COUNTS)} IS TRUE) IS NOT FALSE FROM $rows)", rows=rules)
    is_one_segment = bind("(SELECT count(DISTINCT n_baskets) <= 1 FROM $rows)", rows=rules)
    mixed = LiftsqlError(
        "These rules come from several segments. Give --by, or keep the rules of one segment."
    )
    rules = job.require(rules, are_sound, LiftsqlError(f"In some rules, {BAD_COUNTS}"))
    rules = choose(given(names), rules, job.require(rules, is_one_segment, mixed))
    return SavedRules(rules, "the table", "", 0, True, False, names, {})


def find_among(
    job: Job, known: Relation, typed: Sequence[object], option: str, must_exist: bool = True
) -> ItemList:
    """`known` has each `item` with its `label`."""
    keys = distinct(as_tuple(typed))
    is_item = STEPS.is_item().sql if job.dialect.is_native else raw("CAST(item AS VARCHAR) = name")
    name = raw('given COLLATE "C"' if job.dialect.is_native else "given")
    found = STEPS.given_items(known, keys, name, is_item, is_shown_as(raw("name")))
    if must_exist:
        found = STEPS.existing_items(found, message=f"{option.removeprefix('--')}: no basket holds '")
    # Within ANY(), PostgreSQL would take a bare subquery for a set of rows.
    return ItemList(bind("coalesce((SELECT items FROM $found))", found=found), keys)


def by_code_point(rows: Relation) -> Relation:
    """A result would keep a collation of ours, so it gets one only to override the session's."""
    binary, plain = raw("'' COLLATE \"C\""), raw("NULL::VARCHAR")
    return STEPS.recollated(rows, binary.or_else("current_setting('default_collation') <> ''", plain))


def _open(job: Job, name: str) -> Relation:
    return either(matches(QUERY, name), lambda: STEPS.given_query(name), lambda: _open_named(job, name))


def _open_named(job: Job, name: str) -> Relation:
    refuse(
        matches(r"(?i)\.(csv|tsv|txt|dat)(\.gz|\.zst)?($|\?)", name),
        "DuckDB would guess a text file's types, and read the ids 1.10 and 1.1 as one. Read it as text,"
        " and give 'lines':\n"
        f"WITH lines AS (FROM read_csv({replaced(CREDENTIALS, '', name)!r}, all_varchar := true))",
    )
    is_path = matches('^[^"]*/', name) & isnt(matches(WEB_ADDRESS, name))
    is_folder = is_path & matches("/[^.*]*$", name)
    rows = choose(is_folder, STEPS.parquet_folder(name), STEPS.named_table(name))
    # The folder that a path names, or the last one before a pattern or a file.
    folder = choose(is_folder, name, replaced(r"/([^/]*\*.*|[^/]*)$", "", name))
    has_no_log = STEPS.has_no_log(folder, marks=TABLE_MARKS).sql
    problem = LiftsqlError("These files belong to a Delta, Iceberg or Hudi table. Give a view of it instead.")
    return choose(is_path, job.require(rows, has_no_log, problem), rows)


def _cell(role: str, name: str | None) -> Sql:
    if name is None:
        return raw("NULL")
    return choose(given(name), raw(_period(name)) if role == "stratum" else _column(name), raw("NULL"))


def _period(name: str) -> str:
    """The column, cut if its name ends in a cut."""
    column = f"source.{quoted(replaced(CUT_SUFFIX, '', name))}"
    cut = "NULL"
    for period in CUTS:
        cut = choose(matches(f"(?i):{period}$", name), cut_date(raw("moment"), period).text(), cut)
    date = STEPS.date(cell=raw(column)).sql.text()
    return choose(matches(CUT_SUFFIX, name), f"list_transform([{date}], lambda moment: {cut})[1]", column)


def _column(name: str) -> Sql:
    return raw(f"source.{quoted(name)}")


def _basket(names: Sequence[str]) -> Sql:
    """Several columns make a struct, which is NULL if any of them is."""
    columns = each(
        names, lambda name: STEPS.basket_id(raw(f"source.{quoted(name)}"), NULL_TEXTS, ROUNDED_ID).sql.text()
    )
    fields = each(names, lambda name: f"source.{quoted(name)}")
    whole = joined(each(columns, lambda column: f"{column} IS NOT NULL"), " AND ")
    composite = raw(f"CASE WHEN {whole} THEN struct_pack({joined(fields, ', ')}) END")
    return choose(length(names) > 1, composite, raw(nth(columns, 0, "")))


def _with_recognised(rows: Relation, role: str, taken: Sql) -> Relation:
    """Add `liftsql_<role>`, the one free column whose name suits the role best, and `liftsql_has_<role>`."""
    tiers = {f"liftsql_{role}{tier}": pattern for tier, pattern in enumerate(patterns_of(role))}
    candidates = (
        STEPS.candidates(columns, raw(tier), types=_SUITING[role], cell=_recognised_cell(role, columns)).sql
        for tier in tiers
        for columns in [raw(f"COLUMNS('^{tier}_')")]
    )
    best = " ".join(f"WHEN n_{tier} > 0 THEN if(n_{tier} = 1, {tier}, NULL)" for tier in tiers)
    is_found = " ".join(f"WHEN n_{tier} > 0 THEN n_{tier} = 1" for tier in tiers)
    cell = raw(f"CASE {best} END")
    return STEPS.with_recognised(
        rows,
        matching=join(STEPS.matching(pattern, taken, raw(f"{tier}_")).sql for tier, pattern in tiers.items()),
        candidates=join(candidates),
        role=raw(role),
        is_found=raw(f"CASE {is_found} ELSE false END"),
        cell=known_name(role, cell) if role in ("customer", "store") else cell,
    )


def _recognised_cell(role: str, column: Sql) -> Sql:
    number = bind("TRY_CAST($column AS DOUBLE)", column=column)
    return number if role == "quantity" else STEPS.as_text(column, float_text=float_as_id(number)).sql


def _amount(name: str, column: Sql, quantity: Sql, has_quantity: Sql) -> Sql:
    """A line's value, from a column or an expression. A unit price is multiplied by the quantity."""
    is_per_unit, is_unclear = price_kinds(replaced(r"[^\pL\pN]", "", lower(name)))
    is_expression = matches(EXPRESSION, name)
    amount = bind("CAST($cell AS DOUBLE)", cell=choose(is_expression, raw(f"({name}\n)"), column))
    doubt = f"value: {UNCLEAR_PRICE}"
    unclear = bind("if($known, error($doubt), $amount)", known=has_quantity, doubt=doubt, amount=amount)
    per_unit = bind("$amount * $quantity", amount=amount, quantity=quantity)
    return choose(is_expression, amount, choose(is_unclear, unclear, choose(is_per_unit, per_unit, amount)))
