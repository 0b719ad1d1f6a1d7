"""Refit the rational function in sql/terms/scaled_normal_tail.sql and print its coefficients.

Run it with `python tests/formulas/fit_normal_tail.py [degree of the numerator]`.
"""

import sys

import mpmath as mp


def scaled_tail(z):
    return mp.erfc(z / mp.sqrt(2)) * mp.exp(z * z / 2)


def fit(degree):
    """P and Q, lowest power first, such that P/Q matches the tail at 0 and at Chebyshev nodes.

    The nodes are spread over the whole half line by z = scale * t / (1 - t); the best scale wins.
    """
    unknowns = 2 * degree + 1
    grid = [(z, scaled_tail(z)) for z in (mp.mpf(10) ** (k / 40) for k in range(-160, 281))]
    fits = []
    for scale in (2, 2.5, 3, 3.5, 4, 4.5, 5, 6):
        ts = [mp.sin(mp.pi * k / (2 * unknowns + 1)) ** 2 for k in range(1, unknowns + 1)]
        nodes = [(z, scaled_tail(z)) for z in (scale * t / (1 - t) for t in ts)]
        rows = [
            [z**k for k in range(1, degree + 1)] + [-y * z**k for k in range(1, degree + 2)] for z, y in nodes
        ]
        solution = [float(c) for c in mp.lu_solve(mp.matrix(rows), mp.matrix([y - 1 for _, y in nodes]))]
        p, q = [1.0, *solution[:degree]], [1.0, *solution[degree:]]
        fits.append((max(abs(_value(p, z) / _value(q, z) / y - 1) for z, y in grid), p, q))
    return min(fits)


def _value(coefficients, z):
    return mp.fsum(c * z**k for k, c in enumerate(coefficients))


if __name__ == "__main__":
    mp.mp.dps = 60
    error, p, q = fit(int(sys.argv[1]) if len(sys.argv) > 1 else 6)
    print(f"largest relative error {float(error):.2e}")
    print("P", *(f"{c:.14e}" for c in p))
    print("Q", *(f"{c:.14e}" for c in q))
