"""Lesson 06's examples, worked line by line from the models' own numbers."""

from collections.abc import Sequence
from itertools import combinations
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models.arrays import one_hot
from course_utils.models.checks import check_option
from course_utils.models.errors import InputError
from course_utils.models.linear import Problem, error_and_gradient, predictions_of, with_ones
from course_utils.models.losses import cross_entropies, ranking_error, softmax_cross_entropy
from course_utils.models.parameters import read_array, read_probabilities
from course_utils.models.ranking import ranking_problem
from course_utils.typeset.markdown import Markdown, aligned, check_fits, table
from course_utils.typeset.numbers import signed


def explain_step(x: Sequence[float], y: Sequence[int], b: float, w: float, rate: float) -> Markdown:
    """One step of gradient descent, for a few points with one feature."""
    check_fits(len(x), "points")
    X = with_ones(read_array("x", x, range(len(x)))[:, None])
    problem, weights = (
        Problem(X, read_probabilities("y", y, range(len(x)))),
        np.array([b, w], dtype=float),
    )
    scores, predictions = X @ weights, predictions_of(problem, weights)[:, 0]
    residuals = predictions - problem.targets
    columns = [
        scores,
        predictions,
        cross_entropies(scores, problem.targets),
        residuals,
        residuals * X[:, 1],
    ]
    error, gradient = error_and_gradient(problem, weights)
    header = [
        "$x_i$",
        "$y_i$",
        "$a_i$",
        r"$\hat{y}_i$",
        "cost",
        r"$\hat{y}_i - y_i$",
        r"$(\hat{y}_i - y_i) \, x_i$",
    ]
    rows = [
        [f"{point:g}", label, *(signed(value, 3) for value in values)]
        for point, label, *values in zip(x, y, *columns, strict=True)
    ]
    rows.append(["**sum**", "", "", "", *(f"**{signed(each, 3)}**" for each in [error, *gradient])])
    moved = weights - rate * gradient
    lines = [
        rf"{name} &\leftarrow {old:g} - {rate:g} \times ({slope:z.3f}) = {new:z.3f}"
        for name, old, slope, new in zip("bw", weights, gradient, moved, strict=True)
    ]
    after = f"The error goes from {error:.3f} to {error_and_gradient(problem, moved)[0]:.3f}."
    return Markdown("\n\n".join([table(header, rows), aligned(lines), after]))


def explain_softmax(scores: Sequence[float], true_class: int) -> Markdown:
    """From one example's scores to its error and residuals. Classes count from 1."""
    check_fits(len(scores), "classes")
    a = read_array("scores", scores, range(len(scores)))
    classes = tuple(range(1, len(a) + 1))
    check_option("true_class", true_class, classes)
    targets = one_hot([true_class - 1], len(a))
    error, residuals = softmax_cross_entropy(a[None], targets)
    quantities = {
        "score $a_k$": a,
        r"$e^{a_k - \max a}$": np.exp(a - a.max()),
        r"$\hat{y}_k$, its share of their sum": (residuals + targets)[0],
        r"residual $\hat{y}_k - y_k$": residuals[0],
    }
    rows = [[name, *(signed(value, 3) for value in values)] for name, values in quantities.items()]
    header = ["", *(f"class {k}" for k in classes)]
    cost = rf"$-\log \hat{{y}}_{{{true_class}}} = {error:z.3f}$"
    return Markdown(
        f"{table(header, rows)}\n\nThe truth is class {true_class}, at a cost of {cost}."
    )


def explain_ranking(items: ArrayLike, order: str, w: ArrayLike, margin: float = 0) -> Markdown:
    """The ranking error of w, for items called A, B, … and an order such as "A C B D"."""
    X = np.asarray(items, dtype=float)
    names = tuple(ascii_uppercase[: len(X)])
    wanted = [each for each in order.upper() if each.isalnum()]
    if sorted(wanted) != list(names) or len(wanted) < 2:
        raise InputError(f"List the items {' '.join(names)} best first, each once.")
    check_fits(len(X) * (len(X) - 1) // 2, "pairs")
    weights = read_array("w", w, range(X.shape[1]))
    problem = ranking_problem(X, list(map(names.index, wanted)), margin)
    leads = problem.X @ weights
    costs = [ranking_error(lead, np.array(margin))[0] for lead in leads]
    header = ["wanted", *(f"{u} above {v}" for u, v in combinations(wanted, 2))]
    rows = [["lead", *(signed(each, 2) for each in leads)], ["cost", *map("{:.2f}".format, costs)]]
    scores = ", ".join(
        f"g({name}) = {signed(g, 2)}" for name, g in zip(names, X @ weights, strict=True)
    )
    return Markdown(f"{scores}\n\n{table(header, rows)}\n\nThe error is **{sum(costs):.2f}**.")
