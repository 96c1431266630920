"""Lesson 03's example, worked line by line from the model's own numbers."""

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.checks import as_covariances
from course_utils.models.errors import InputError
from course_utils.models.mixture import Mixture, e_step, log_joint, m_step
from course_utils.models.parameters import read_distribution
from course_utils.typeset.markdown import Markdown, aligned, table
from course_utils.typeset.numbers import latex


def explain_e_step(X: Floats, mixture: Mixture) -> Markdown:
    """Bayes' rule for a few points with one feature."""
    n_components = len(mixture.means)
    read_distribution("The weights", mixture.weights, range(n_components))
    as_covariances("The covariances", mixture.covariances, range(n_components), range(1), "full")
    joint = np.exp(log_joint(X, mixture))
    responsibilities = e_step(X, mixture).responsibilities
    numbers = range(1, len(mixture.weights) + 1)
    header = [
        "$x_i$",
        *(rf"$\pi_{k} \mathcal{{N}}(x_i; \mu_{k}, \sigma_{k}^2)$" for k in numbers),
        "their sum, $P(x_i)$",
        *(f"$r_{{i{k}}}$" for k in numbers),
    ]
    lines = [
        [
            f"{x:g}",
            *(f"{term:.4f}" for term in [*terms, terms.sum()]),
            *map("{:.2f}".format, shares),
        ]
        for (x,), terms, shares in zip(X, joint, responsibilities, strict=True)
    ]
    return Markdown(table(header, lines))


def explain_m_step(X: Floats, responsibilities: Floats, component: int = 1) -> Markdown:
    """The weighted fit of one component, counted from 1, to a few points with one feature."""
    if not 1 <= component <= responsibilities.shape[1]:
        raise InputError(f"The components are numbered 1 to {responsibilities.shape[1]} here.")
    k, fitted = component, m_step(X, responsibilities, "diag")
    shares, (mean,), (variance,) = (
        values[k - 1] for values in (responsibilities.T, fitted.means, fitted.covariances)
    )
    count = f"{shares.sum():.2f}"
    pairs = list(zip(shares, X[:, 0], strict=True))
    added = " + ".join(f"{share:.2f}" for share in shares)
    weighted = " + ".join(rf"{share:.2f} \times {x:g}" for share, x in pairs)
    squared = " + ".join(f"{share:.2f} ({x - mean:z.2f})^2" for share, x in pairs)
    return Markdown(
        aligned(
            [
                f"N_{k} &= {added} = {count}",
                rf"\pi_{k} &= {count} / {len(X)} = {fitted.weights[k - 1]:.2f}",
                rf"\mu_{k} &= \frac{{{weighted}}}{{{count}}} = {latex(mean)}",
                rf"\sigma_{k}^2 &= \frac{{{squared}}}{{{count}}} = {latex(variance)}",
            ]
        )
    )
