"""The headers that shop systems give to each role, in the form that `names.plain` gives them."""

import re
from collections.abc import Iterable

from liftsql.query.deferred import isnt, matches
from liftsql.read.names import plain

_BASKET = (
    "(sales|shop|web)?(basket|order|invoice|transaction|trans|txn|trx|tx|receipt|ticket|bill|cart|sale|checkout"
    "|purchase|visit|session|bestellung|bestell|auftrags?|rechnungs?|beleg|bon|commande|facture|pedido|factura)"
)
_ITEM = "(line)?(item|product|prod|article|stock|goods|variant|artikel|produkt|produit|producto|articulo)"
_ID = "(id|no|nr|num|number|nummer|numero|code|key|ref|reference)"
_NAME = "(name|title|description|desc|label|bezeichnung)"
_CUSTOMER = "(customer|cust|client|household|member|user|shopper|buyer|kunden?|cliente)"
_STORE = "(store|shop|branch|outlet|location|filiale?|magasin|tienda)"
_CURRENCY = "(eur|usd|gbp|chf|cad|aud|inr|jpy)?"

# Each role's patterns, the most telling first. A line item's id names the line, not the product.
_TIERS = {
    "basket": (f"{_BASKET}s?{_ID}|{_ID}{_BASKET}|tid", _BASKET),
    "item": (
        f"(?!line){_ITEM}s?{_ID}|{_ID}{_ITEM}|{_ITEM}?sku{_ID}?",
        "(upc|ean|gtin|plu|asin|isbn|barcode)(13|code)?",
        f"(?!stock$|variant$){_ITEM}s?",
        f"{_ITEM}s?{_NAME}",
        "description|bezeichnung",
    ),
    "label": (
        f"{_ITEM}s?(name|title|label|bezeichnung)",
        _ITEM + "(?<!stock)(?<!variant)",
        f"{_ITEM}?desc(ription)?|bezeichnung",
    ),
    "catalog label": (
        f"{_ITEM}?(name|title|label|bezeichnung)",
        _ITEM + "(?<!stock)",
        f"{_ITEM}?desc(ription)?",
    ),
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
    "numbered item": (f"{_ITEM}{_NAME}?[0-9]+",),
    # Columns that one basket has one value of.
    "basket trait": (f"(store|shop|branch|till|register|customer){_ID}?|{_BASKET}?(date|day)",),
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


def best_matches(role: str, headers: Iterable[str]) -> list[str]:
    """The headers that suit a role best. More than one means that the choice isn't plain."""
    spelled = {header: plain(header) for header in headers}
    for pattern in patterns_of(role):
        if found := [header for header, word in spelled.items() if re.fullmatch(pattern, word)]:
            return found
    return []


def names_product(header: str, *, by_id: bool = False) -> bool:
    tiers = _TIERS["item"][: _ID_TIERS if by_id else _ID_TIERS + 1]
    return any(re.fullmatch(pattern, plain(header)) for pattern in tiers)


def roles_named(headers: Iterable[str]) -> int:
    """How many of basket, item and quantity a row names."""
    cells = list(headers)
    return sum(bool(best_matches(role, cells)) for role in ("basket", "item", "quantity"))
