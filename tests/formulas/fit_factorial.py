"""Refit the continued fraction that sql/terms/margin_factor.sql uses for factorials, and print it.

With k! = (k / e)^k * sqrt(2 pi (k + t)), it is t = 1/6 + c1 / (k + d1 + c2 / (k + d2 + c3 / (k + d3))).
Run it with `python tests/formulas/fit_factorial.py`.
"""

import mpmath as mp

EXACT_AT = (0, 1, 2, 3, 7, 30)


def excess(k):
    """t - 1/6."""
    return (mp.factorial(k) * mp.e**k / mp.mpf(k) ** k) ** 2 / (2 * mp.pi) - k - mp.mpf(1) / 6


def fit():
    """[(c1, d1), (c2, d2), (c3, d3)], by interpolating a ratio of polynomials and dividing it out."""
    rows = [[k * k, k, 1, -excess(k) * k * k, -excess(k) * k, -excess(k)] for k in EXACT_AT]
    solution = list(mp.lu_solve(mp.matrix(rows), mp.matrix([excess(k) * k**3 for k in EXACT_AT])))
    above, below, pairs = solution[:3], [1, *solution[3:]], []
    while above:
        c, monic = above[0], [x / above[0] for x in above]
        rest = [x - y for x, y in zip(below, [*monic, 0], strict=True)][1:]
        pairs.append((c, rest[0]))
        above, below = [x - rest[0] * y for x, y in zip(rest, monic, strict=True)][1:], monic
    return pairs


def relative_error(pairs, k):
    fraction = 0
    for c, d in reversed(pairs):
        fraction = c / (k + d + fraction)
    return abs(fraction - excess(k)) / (k + mp.mpf(1) / 6) / 2


if __name__ == "__main__":
    mp.mp.dps = 60
    pairs = fit()
    print(f"largest relative error of k! {float(max(relative_error(pairs, k) for k in range(1000))):.2e}")
    for c, d in pairs:
        print(f"{float(c):.9e} {float(d):.9e}")
