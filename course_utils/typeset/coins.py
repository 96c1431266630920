"""Lesson 02's examples, worked line by line from the model's own numbers."""

from collections.abc import Sequence

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.checks import check_possible
from course_utils.models.coins import (
    Coins,
    e_step,
    expected_counts,
    log_evidence,
    log_joint,
    m_step,
)
from course_utils.models.errors import InputError
from course_utils.models.parameters import read_distribution, read_probabilities
from course_utils.models.tosses import count_tosses, read_rows
from course_utils.typeset.markdown import Markdown, aligned, side_by_side, table
from course_utils.typeset.numbers import latex


def explain_row(row: str, coins: Coins) -> Markdown:
    """Bayes' rule for one row."""
    read_distribution("The weights", coins.weights, range(len(coins.biases)))
    read_probabilities("The biases", coins.biases, range(len(coins.biases)))
    tosses = count_tosses([row])
    check_possible(log_evidence(tosses, coins))
    (heads,), (tails,) = tosses.heads, tosses.tails
    (joint,) = np.exp(log_joint(tosses, coins))
    (shares,) = e_step(tosses, coins).responsibilities
    products = [
        rf"P(x, z={k + 1}) &= {weight:.3g} \times {bias:.3g}^{{{heads}}} "
        rf"\times {1 - bias:.3g}^{{{tails}}} = {latex(joint[k])}"
        for k, (weight, bias) in enumerate(zip(coins.weights, coins.biases, strict=True))
    ]
    total = " + ".join(map(latex, joint))
    bayes = rf"P(z=1 \mid x) &= \frac{{{latex(joint[0])}}}{{{total}}} = {shares[0]:.2f}"
    opening = (
        f"The row $x$ = `{read_rows([row])[0]}` has {heads} head{'' if heads == 1 else 's'} and "
        f"{tails} tail{'' if tails == 1 else 's'}."
    )
    return Markdown(f"{opening}\n\n{aligned([*products, bayes])}")


def explain_counts(rows: Sequence[str], responsibilities: Floats) -> Markdown:
    """The table of (expected) counts, and the biases that it gives."""
    tosses, spelled = count_tosses(rows), read_rows(rows)
    if len(responsibilities) != len(spelled):
        raise InputError(f"There are {len(spelled)} rows, but {len(responsibilities)} labels.")
    for number, shares in enumerate(responsibilities, start=1):
        if not np.isclose(shares.sum(), 1):
            raise InputError(f"Row {number}'s shares sum to {shares.sum():g}. Is its label a coin?")
    numbers = range(1, responsibilities.shape[1] + 1)
    decimals = 0 if np.isin(responsibilities, [0, 1]).all() else 2

    def credit(heads: float, tails: float) -> str:
        return f"{heads:.{decimals}f} H, {tails:.{decimals}f} T" if heads + tails else ""

    lines = [
        [f"`{row}`", *(f"{share:.{decimals}f}" for share in shares)]
        + [credit(share * heads, share * tails) for share in shares]
        for row, heads, tails, shares in zip(
            spelled, tosses.heads, tosses.tails, responsibilities, strict=True
        )
    ]
    n_rows, all_heads, all_tails = expected_counts(tosses, responsibilities)
    totals = [
        *(f"{count:.{decimals}f}" for count in n_rows),
        *map(credit, all_heads, all_tails, strict=True),
    ]
    lines.append(["**total**", *(f"**{total or 'none'}**" for total in totals)])
    header = ["row", *(f"coin {k}'s share" for k in numbers), *(f"coin {k} gets" for k in numbers)]
    with np.errstate(invalid="ignore"):  # a coin with no rows is 0/0, and the working says so
        biases = m_step(tosses, responsibilities).biases
    fractions = [
        rf"p_{k} = \frac{{{heads:.{decimals}f}}}{{{heads:.{decimals}f} + {tails:.{decimals}f}}}"
        + (r"\ \text{is undefined}" if np.isnan(bias) else f" = {bias:.2f}")
        for k, heads, tails, bias in zip(numbers, all_heads, all_tails, biases, strict=True)
    ]
    return Markdown(f"{table(header, lines)}\n\n{side_by_side(fractions)}")
