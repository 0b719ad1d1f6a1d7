"""Every measure from its textbook definition, in exact fractions and 80-digit floats.

It shares nothing with sql/measures/: no cross difference, no rearranging for accuracy.
"""

import math
from fractions import Fraction
from functools import cache

import mpmath

mp = mpmath.mp.clone()
mp.dps = 80
Z = mp.sqrt(2) * mp.erfinv(mp.mpf(95) / 100)


class Undefined(Exception):
    """0/0."""


class Unbounded(Exception):
    """Something other than 0, divided by 0."""


def div(above, below):
    if below == 0:
        raise Undefined if above == 0 else Unbounded(math.copysign(math.inf, above))
    return Fraction(above, below) if isinstance(above + below, int) else above / below


def real(x):
    return mp.mpf(x.numerator) / x.denominator


def root(x):
    return mp.sqrt(real(x))


def x_log(weight, above, below):
    return real(weight) * mp.log(real(div(above, below))) if weight else mp.mpf(0)


def entropy(p):
    return -x_log(p, p, 1) - x_log(1 - p, 1 - p, 1)


def probability(k, x, y, n):
    """The hypergeometric chance that exactly k baskets hold both sides."""
    above, below = (x, n - x, y, n - y), (n, k, x - k, y - k, n - x - y + k)
    return mp.exp(sum(mp.loggamma(m + 1) for m in above) - sum(mp.loggamma(m + 1) for m in below))


@cache
def tail(k, x, y, n, step):
    """The chance of k or more (step 1), or of k or fewer (step -1), summed term by term."""
    low, high = max(0, x + y - n), min(x, y)
    if not low <= k <= high:
        return mp.mpf((k < low) == (step > 0))
    if (k * n - x * y) * step < 0:
        return 1 - tail(k - step, x, y, n, -step)
    first, term, total = probability(k, x, y, n), 1.0, 0.0
    while term > 1e-17 * total:
        total += term
        a, b, c, d = k, x - k, y - k, n - x - y + k
        term *= b * c / ((a + 1) * (d + 1)) if step > 0 else a * d / ((b + 1) * (c + 1))
        k += step
    return first * total


@cache
def quantile(x, y, n):
    """The smallest count that is exceeded with a chance of at most 1%, by bisection."""
    mean = x * y // n if n else 0
    low, high = mean, min(x, y, mean + 4 * math.isqrt(min(mean, n - x, n - y)) + 8)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if tail(middle + 1, x, y, n, 1) <= 0.01 + 1e-15 else (middle + 1, high)
    return low


class Table:
    """A 2x2 table with a method for each measure."""

    def __init__(self, both, x, y, n):
        self.a, self.b, self.c, self.d = both, x - both, y - both, n - x - y + both
        self.x, self.y, self.n = x, y, n

    def value(self, name):
        try:
            result = getattr(self, name)()
        except Undefined:
            return None
        except Unbounded as error:
            return error.args[0]
        return result if isinstance(result, str) else float(result)

    def cells(self):
        """(observed, expected) for each cell, where no expectation is 0."""
        x, y, n = self.x, self.y, self.n
        expected = [div(row * column, n) for row in (x, n - x) for column in (y, n - y)]
        if not all(expected):
            raise Undefined
        return list(zip((self.a, self.b, self.c, self.d), expected, strict=True))

    def other_confidence(self):
        return div(self.c, self.c + self.d)

    def n_antecedent_only(self):
        return self.b

    def n_consequent_only(self):
        return self.c

    def n_neither(self):
        return self.d

    def support(self):
        return div(self.a, self.n)

    def coverage(self):
        return div(self.x, self.n)

    def expected_confidence(self):
        return div(self.y, self.n)

    def confidence(self):
        return div(self.a, self.x)

    def reverse_confidence(self):
        return div(self.a, self.y)

    def lift(self):
        return div(self.confidence(), self.expected_confidence())

    def leverage(self):
        return self.support() - self.coverage() * self.expected_confidence()

    def conviction(self):
        return div(1 - self.expected_confidence(), 1 - self.confidence())

    def chi_square(self):
        return sum((o - e) ** 2 / e for o, e in self.cells())

    def yates_chi_square(self):
        return sum(max(abs(o - e) - Fraction(1, 2), 0) ** 2 / e for o, e in self.cells())

    def g_statistic(self):
        return 2 * sum(x_log(o, o, e) for o, e in self.cells())

    def p_value(self):
        return mp.erfc(root(self.chi_square() / 2))

    def log10_p(self):
        return mp.log10(self.p_value())

    def all_confidence(self):
        return div(self.a, max(self.x, self.y))

    def max_confidence(self):
        return max(self.confidence(), self.reverse_confidence())

    def kulczynski(self):
        return (self.confidence() + self.reverse_confidence()) / 2

    def cosine(self):
        return root(self.confidence() * self.reverse_confidence())

    def imbalance_ratio(self):
        return div(abs(self.b - self.c), self.a + self.b + self.c)

    def direction(self):
        agree, differ = self.a * self.d, self.b * self.c
        return "positive" if agree > differ else "negative" if agree < differ else "independent"

    def added_value(self):
        return self.confidence() - self.expected_confidence()

    def certainty(self):
        return div(self.added_value(), 1 - self.expected_confidence())

    def jaccard(self):
        return div(self.a, self.a + self.b + self.c)

    def phi(self):
        p, q = self.coverage(), self.expected_confidence()
        return div(real(self.leverage()), root(p * (1 - p) * q * (1 - q)))

    def odds_ratio(self):
        return div(self.a * self.d, self.b * self.c)

    def relative_risk(self):
        return div(self.confidence(), self.other_confidence())

    def yule_q(self):
        return div(self.a * self.d - self.b * self.c, self.a * self.d + self.b * self.c)

    def yule_y(self):
        agree, differ = root(self.a * self.d), root(self.b * self.c)
        return div(agree - differ, agree + differ)

    def kappa(self):
        p, q = self.coverage(), self.expected_confidence()
        by_chance = p * q + (1 - p) * (1 - q)
        return div(div(self.a + self.d, self.n) - by_chance, 1 - by_chance)

    def doc(self):
        return self.confidence() - self.other_confidence()

    def zhang(self):
        return div(self.doc(), max(self.confidence(), self.other_confidence()))

    def gini(self):
        def purity(p):
            return p**2 + (1 - p) ** 2

        p = self.coverage()
        split = p * purity(self.confidence()) + (1 - p) * purity(self.other_confidence())
        return split - purity(self.expected_confidence())

    def j_measure(self):
        p, q = self.confidence(), self.expected_confidence()
        return real(self.coverage()) * (x_log(p, p, q) + x_log(1 - p, 1 - p, 1 - q))

    def mutual_information(self):
        shared = sum(x_log(Fraction(o, self.n), o, e) for o, e in self.cells())
        return shared / min(entropy(self.coverage()), entropy(self.expected_confidence()))

    def laplace(self):
        return div(self.a + 1, self.x + 2)

    def importance(self):
        return mp.log10(real(self.laplace() / div(self.c + 1, self.c + self.d + 2)))

    def confirmed_confidence(self):
        return self.confidence() - div(self.b, self.x)

    def counterexample(self):
        return div(self.a - self.b, self.a)

    def least_contradiction(self):
        return div(self.a - self.b, self.y)

    def sebag(self):
        return div(self.confidence(), 1 - self.confidence())

    def ralambondrainy(self):
        return div(self.b, self.n)

    def rule_power_factor(self):
        return self.support() * self.confidence()

    def varying_liaison(self):
        return self.lift() - 1

    def lerman(self):
        expected = div(self.x * self.y, self.n)
        return div(real(self.a - expected), root(expected))

    def implication_index(self):
        expected = div(self.x * (self.n - self.y), self.n)
        return div(real(self.b - expected), root(expected))

    def goodman_kruskal_lambda(self):
        wrong = min(self.y, self.n - self.y)
        return div(wrong - min(self.a, self.b) - min(self.c, self.d), wrong)

    def rld(self):
        d = div(self.a * self.d - self.b * self.c, self.n)
        return div(d, d + min(self.b, self.c)) if d > 0 else div(d, d - min(self.a, self.d))

    def std_lift(self):
        if self.a == 0:
            raise Undefined
        p, q = self.coverage(), self.expected_confidence()
        least, most = max(p + q - 1, div(1, self.n)) / (p * q), 1 / max(p, q)
        return div(self.lift() - least, most - least)

    def wilson(self, sign):
        p, n = real(self.confidence()), self.x
        half = Z * mp.sqrt(p * (1 - p) / n + Z**2 / (4 * n * n))
        return mp.chop((p + Z**2 / (2 * n) + sign * half) / (1 + Z**2 / n), 1e-60)

    def confidence_low(self):
        return self.wilson(-1)

    def confidence_high(self):
        return self.wilson(1)

    def lift_end(self, sign):
        if self.lift() == 0:
            return math.inf if sign > 0 else 0
        p, q, both = self.coverage(), self.expected_confidence(), self.support()
        # The gradient of ln(lift) in each cell's probability, and its variance over one basket.
        cells = [(both, 1 / both - 1 / p - 1 / q), (p - both, -1 / p), (q - both, -1 / q)]
        variance = sum(w * g * g for w, g in cells) - sum(w * g for w, g in cells) ** 2
        return real(self.lift()) * mp.exp(sign * Z * root(variance / self.n))

    def lift_low(self):
        return self.lift_end(-1)

    def lift_high(self):
        return self.lift_end(1)

    def fisher_p(self):
        return tail(self.a, self.x, self.y, self.n, 1)

    def hyper_confidence(self):
        return tail(self.a - 1, self.x, self.y, self.n, -1)

    def hyper_lift(self):
        return div(self.a, quantile(self.x, self.y, self.n))
