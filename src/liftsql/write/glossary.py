"""What a report or a workbook calls each column, and how it explains columns and notes to its reader."""

from dataclasses import dataclass

from liftsql.formulas import describe, measure_names
from liftsql.write.sentences import NEAR_ONE

_MEANINGS = {
    "antecedent": "The item, or items, that a rule starts from.",
    "consequent": "The item that the rule says is also in the basket.",
    "antecedent_label": "The names of the antecedent's items.",
    "consequent_label": "The names of the consequent's items.",
    "n_both": "The number of baskets that hold all of the rule's items.",
    "n_antecedent": "The number of baskets that hold the antecedent.",
    "n_consequent": "The number of baskets that hold the consequent.",
    "n_baskets": "The number of baskets that were counted.",
    "confidence": "Of the baskets with the antecedent, the share that also have the consequent.",
    "expected_confidence": "The share of baskets that have the consequent, with or without the antecedent.",
    "lift": "How many times as often the items meet as chance would have it. At 1 there is no link.",
    "significant": "Whether the link is too strong to be chance, given how many rules were searched.",
    "adjusted_lift": "How many times as often the items meet as the best simpler explanation predicts.",
    "adjusted_lift_low": "A cautious figure for the adjusted lift: its lower 95% confidence bound.",
    "adjusted_expected_confidence": "The confidence that the best simpler explanation predicts."
    " That may be chance, big baskets, the store, the season, the customers' tastes or a shorter rule.",
    "best_explanation": "The simpler explanation that predicts the most baskets.",
    "related": "Other items of the same group, such as more colours or the rest of a kit.",
    "related_label": "The names of the related items.",
    "excess": "The baskets beyond those expected. Below zero, it is the number that are missing.",
    "n_customers": "The number of known customers who had all of the rule's items in one basket.",
    "rule_value": "The money paid for the rule's items in the baskets that hold them all."
    " Rules share sales, so don't add these up.",
    "average_basket_value": "The average money paid for such a basket, with everything else that is in it.",
    "estimated_excess_value": "The part of the rule's sales that comes from baskets beyond those expected."
    " It is no forecast of what a promotion would earn.",
    "improvement": "The confidence minus that of the most confident shorter rule.",
    "boost": "The confidence divided by that of the most confident shorter rule.",
    "lift_increase": "The lift divided by that of the most confident shorter rule.",
    "redundant": "Whether a shorter rule is at least as confident.",
    "mh_odds_ratio": "The odds ratio within the groups of --adjust-for, pooled as Mantel and Haenszel do.",
    "mh_chi_square": "The chi-square statistic within those groups.",
    "mh_p_value": "The p-value within those groups, not corrected for the search.",
    "reversed": "Whether the rule's direction turns round within those groups.",
    "holm_p": "The p-value, corrected for the number of rules that were recounted.",
    "saved_confidence": "The confidence where the rule was first found.",
    "saved_lift": "The lift where the rule was first found.",
    "note": "The first thing that speaks against the rule.",
    "change": "How the rule or the item changed.",
    "unsold_item": "An item that only one of the two sides sells.",
}
_HEADINGS = {
    "antecedent": "With (antecedent)",
    "consequent": "Also (consequent)",
    "n_both": "Baskets",
    "n_baskets": "Baskets counted",
    "n_antecedent": "With antecedent",
    "n_consequent": "With consequent",
    "expected_confidence": "Base rate",
    "adjusted_expected_confidence": "Expected",
    "excess": "Extra baskets",
    "n_customers": "Customers",
    "rule_value": "Sales",
    "average_basket_value": "Average basket",
    "estimated_excess_value": "Extra sales",
}
_KINDS = {
    "share": (
        "support",
        "confidence",
        "expected_confidence",
        "adjusted_expected_confidence",
        "saved_confidence",
    ),
    "count": ("n_both", "n_antecedent", "n_consequent", "n_baskets", "n_customers", "excess"),
    "money": ("rule_value", "average_basket_value", "estimated_excess_value"),
    "text": ("antecedent", "consequent", "note", "change", "direction", "best_explanation"),
}
# The words that the columns `note` and `change` can hold.
VERDICTS = {
    "misleading": "The confidence is 50% or more, yet the antecedent makes the consequent less likely.",
    "reversed": "Within the groups of --adjust-for, the link goes the other way.",
    "never together": "No basket holds all of the rule's items.",
    "may be chance": "Among so many rules, chance alone could give a link this strong.",
    "lift near 1": f"The lift is between {1 / NEAR_ONE:.2f} and {NEAR_ONE}, which is too weak to act on.",
    "negative": "The items meet less often than chance would have it.",
    "explained away": f"With the adjustment that was asked for, the lift falls below {NEAR_ONE}.",
    "stronger": "The items go together more than they did, beyond any change in how well each one sells.",
    "weaker": "The items go together less than they did, beyond any change in how well each one sells.",
    "range": "One side doesn't sell one of the rule's items.",
    "more common": "The item is in a larger share of baskets.",
    "less common": "The item is in a smaller share of baskets.",
}


@dataclass(frozen=True)
class Term:
    column: str
    heading: str
    meaning: str
    # share, count, money, text or number
    kind: str


def term(column: str) -> Term:
    """A column of `compare` that ends in _before or _after means what its stem does."""
    stem = column.removesuffix("_before").removesuffix("_after")
    heading = _HEADINGS.get(stem, stem.replace("_", " ").capitalize()) + column[len(stem) :].replace("_", " ")
    meaning = _MEANINGS.get(stem) or (describe(stem).definition if stem in measure_names() else "")
    kind = next((kind for kind, columns in _KINDS.items() if stem in columns), "number")
    return Term(column, heading, meaning, kind)
