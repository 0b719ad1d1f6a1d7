"""The headers that shop systems give to each role, in the form that `names.plain` gives them."""

import re
from collections.abc import Iterable

from liftsql.query.deferred import isnt, matches
from liftsql.read.names import plain

_BASKET = (
    "(sales|shop|web)?(basket|order|invoice|transaction|trans|txn|trx|tx|receipt|ticket|bill|cart|sale"
    "|checkout|purchase|visit|session|bestellung|bestell|auftrags?|rechnungs?|beleg|bon|commande|facture"
    "|pedido|factura|salesdocument|billingdocument|vbeln)"
)
_ITEM = "(line|menu)?(item|prod(uct|ukt|uit|ucto)?|article|stock|goods|variant|material|artikel|articulo)"
_ID = "(id|no|nr|num|number|nummer|numero|code|key|ref|reference)"
_NAME = "(name|title|description|desc|label|bezeichnung)"
_CUSTOMER = "(customer|cust|client|household|member|user|shopper|buyer|kunden?|cliente)"
_STORE = "(store|shop|branch|outlet|location|filiale?|magasin|tienda)"
_CURRENCY = "(eur|usd|gbp|chf|cad|aud|inr|jpy)?"

# Each role's patterns, the most telling first. A line item's id names the line, not the product.
_TIERS = {
    "basket": (f"{_BASKET}s?{_ID}|{_ID}{_BASKET}|tid|check{_ID}", _BASKET),
    "item": (
        f"(?!line){_ITEM}s?{_ID}|{_ID}{_ITEM}|{_ITEM}?sku{_ID}?",
        "(upc|ean|gtin|plu|asin|isbn|barcode|matnr)(13|code)?",
        f"(?!stock$|variant$|material$){_ITEM}s?",
        f"{_ITEM}s?{_NAME}",
        "material",
        "description|bezeichnung",
    ),
    "description": (f"{_ITEM}?desc(ription)?",),
    "item list": (f"{_ITEM}s?(list|set|bought|purchased|ordered)s?|transactions|baskets",),
    "label": (
        f"{_ITEM}s?(name|title|label|bezeichnung)",
        _ITEM + "(?<!stock)(?<!variant)(?<!material)",
        f"{_ITEM}?desc(ription)?|bezeichnung",
    ),
    "catalog label": (
        f"{_ITEM}?(name|title|label|bezeichnung)",
        _ITEM + "(?<!stock)",
        f"{_ITEM}?desc(ription)?",
    ),
    # The finest level of a hierarchy. A coarser one would pass for a name that unrelated products share.
    "product type": (f"{_ITEM}?sub(category|class|commodity|group)(name|desc)?", f"{_ITEM}?type(name|desc)?"),
    "quantity": (
        f"({_ITEM}|order|net|sales)?(quantity|qty)(ordered|sold)?|menge|anzahl|quantite|cantidad",
        "units(sold)?",
    ),
    # Beside a quantity, a bare price is that of one unit: exports call the line's a total or an amount.
    "unit price": (
        ".*(unit(price|cost)|(price|cost)(perunit|peritem|each)"
        "|(einzel|stuck)preis|prixunitaire|preciounitario).*"
        f"|(lineitem|product|article|variant|list|retail|selling)?(price|preis|prix|precio){_CURRENCY}",
    ),
    # Some shop systems mean one unit by these, and some the whole line.
    "unclear price": (f"(item|sales?|net|gross|purchase)price{_CURRENCY}",),
    "customer": (
        f"(loyalty)?{_CUSTOMER}{_ID}|{_ID}{_CUSTOMER}|loyalty(card)?{_ID}|loyaltycard",
        f"{_CUSTOMER}|customeremail",
    ),
    "store": (f"{_STORE}{_ID}|{_ID}{_STORE}", f"{_STORE}(name)?"),
    "date": (
        f"{_BASKET}s?(date|datetime|timestamp|datum)|date(of)?{_BASKET}|orderedat|purchasedat|soldat",
        "date|datetime|timestamp|datum|fecha|datekey",
        f"createdat|day|{_BASKET}(day|time)",
    ),
    "row id": ("id|index|row|rowid|unnamed0",),
    "any id": (
        ".*(?<!pa)(?<!val)id|.*(nr|number|nummer|ref|reference)|.*(doc|document|check|slip)(no)?|no|name",
    ),
    "numbered item": (f"{_ITEM}{_NAME}?[0-9]+",),
    "till": (f"(till|register|terminal|kasse){_ID}?",),
    "time": (f"{_BASKET}?time",),
    "amount": (".*(amount|total|price|cost|sales|revenue|discount|rating|score|value)",),
}
_ID_TIERS = 2
# The optional roles that a column takes by its name alone, in every door, unless --no-guess is given.
# The quantity is always looked for, and the others where an analysis asks.
RECOGNISED_ROLES = ("quantity", "customer", "store", "date")


def patterns_of(role: str) -> tuple[str, ...]:
    """A role's patterns, the most telling first. Each must match the whole of a header's plain form."""
    return _TIERS[role]


def price_kinds(word: str) -> tuple[bool, bool]:
    """Whether a plain header is the price of one unit, and whether it may be that or the line's."""
    is_unit, is_unclear = (
        matches(f"^({_TIERS[kind][0]})$", word) for kind in ("unit price", "unclear price")
    )
    return is_unit & isnt(matches("total", word)), is_unclear


def ranked_matches(role: str, headers: Iterable[str]) -> list[list[str]]:
    """The headers that suit a role, in groups from the most telling to the least."""
    left, tiers = {header: plain(header) for header in dict.fromkeys(headers)}, []
    for pattern in map(re.compile, patterns_of(role)):
        tiers.append([header for header, word in left.items() if pattern.fullmatch(word)])
        left = {header: word for header, word in left.items() if not pattern.fullmatch(word)}
    return list(filter(None, tiers))


def best_matches(role: str, headers: Iterable[str]) -> list[str]:
    """The headers that suit a role best. More than one means that the choice isn't plain."""
    return next(iter(ranked_matches(role, headers)), [])


def matching(roles: Iterable[str], headers: Iterable[str]) -> list[str]:
    """The headers that suit any of these roles, the most telling first."""
    cells = list(headers)
    return list(dict.fromkeys(one for role in roles for tier in ranked_matches(role, cells) for one in tier))


def names_product(header: str, *, by_id: bool = False) -> bool:
    tiers = _TIERS["item"][: _ID_TIERS if by_id else _ID_TIERS + 1]
    return any(re.fullmatch(pattern, plain(header)) for pattern in tiers)


def roles_named(headers: Iterable[str]) -> int:
    """How many of basket, item and quantity a row names."""
    cells = list(headers)
    return sum(bool(best_matches(role, cells)) for role in ("basket", "item", "quantity"))
