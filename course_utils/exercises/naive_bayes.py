"""The exercises of lesson 01, part 1."""

from collections.abc import Callable

import numpy as np

from course_utils.exercises.exercise import Exercise
from course_utils.models import word_counts
from course_utils.models.arrays import Floats, Ints
from course_utils.models.responsibilities import bayes_rule
from course_utils.models.word_counts import WordModel

# N, K and V all differ, and so do the priors, so that no mistake can hide.
_FEW = np.array([[2.0, 0, 1], [1, 1, 0], [0, 3, 0], [4, 0, 0]]), np.array([0, 0, 1, 0])
_MORE = (
    np.array([[1.0, 0, 2, 0], [0, 3, 0, 1], [2, 2, 0, 0], [0, 0, 1, 5], [1, 0, 0, 1]]),
    np.array([2, 0, 2, 1, 2]),
)


def my_posterior(prior: Floats, likelihood: Floats) -> Floats:
    joint = prior * likelihood
    return joint / joint.sum()


posterior = Exercise(
    reference=lambda prior, likelihood: bayes_rule(np.log([prior * likelihood]))[0][0],
    cases=[
        {"prior": np.array([0.9, 0.1]), "likelihood": np.array([0.05, 0.3])},
        {"prior": np.array([0.2, 0.5, 0.3]), "likelihood": np.array([0.7, 0.1, 0.4])},
    ],
    mistakes={
        lambda prior, likelihood: likelihood / likelihood.sum(): (
            "This leaves out the prior, as the tempting idea of section 1 did."
        ),
        lambda prior, likelihood: prior * likelihood: (
            "This is the joint. Divide it by the evidence P(x), which is its sum."
        ),
        lambda prior, likelihood: prior * likelihood / likelihood.sum(): (
            "The evidence is the sum of the joint, and not of the likelihoods."
        ),
        lambda prior, likelihood: (prior + likelihood) / (prior + likelihood).sum(): (
            "You added the prior to the likelihood. Probabilities of 'this and that' multiply."
        ),
    },
    hints=[
        r"The joint is $P(x, y = k) = P(y = k) \, P(x \mid y = k)$, and `*` works entry by entry.",
        "The K posteriors must sum to 1.",
    ],
    solution=my_posterior,
)


def my_word_probabilities(X: Floats, y: Ints, alpha: float) -> Floats:
    V = X.shape[1]
    rows = []
    for k in range(y.max() + 1):
        counts = X[y == k].sum(axis=0)
        rows.append((counts + alpha) / (counts.sum() + V * alpha))
    return np.array(rows)


def _each_class(rule: Callable[[Floats, float], Floats]) -> Callable[[Floats, Ints, float], Floats]:
    """A fit whose rows are `rule(one class's messages, alpha)`."""
    return lambda X, y, alpha: np.array([rule(X[y == k], alpha) for k in range(y.max() + 1)])


word_probabilities = Exercise(
    reference=lambda X, y, alpha: word_counts.fit_multinomial(X, y, alpha).probabilities,
    cases=[{"X": _FEW[0], "y": _FEW[1], "alpha": 1}, {"X": _MORE[0], "y": _MORE[1], "alpha": 0.3}],
    mistakes={
        _each_class(lambda own, alpha: own.sum(0) / own.sum()): (
            "This is the maximum-likelihood estimate. Smooth it with `alpha`."
        ),
        _each_class(lambda own, alpha: (own.sum(0) + alpha) / own.sum()): (
            "The counts gained `alpha`, but their total did not, so a row sums to more than 1."
        ),
        _each_class(lambda own, alpha: (own.sum(0) + alpha) / (own.sum() + alpha)): (
            "All V words gain `alpha`, so the total gains `V * alpha`."
        ),
        _each_class(lambda own, alpha: (own.sum(0) + alpha) / (len(own) + own.shape[1] * alpha)): (
            "You divided by the class's messages. A multinomial divides by its words."
        ),
        _each_class(lambda own, alpha: (own.sum(0) + 1) / (own.sum() + own.shape[1])): (
            "You added 1. Add `alpha`, which may be any size."
        ),
        lambda X, y, alpha: my_word_probabilities(X, 0 * y, alpha).repeat(y.max() + 1, axis=0): (
            "Every class has counted all the messages. Keep its own, with `X[y == k]`."
        ),
        _each_class(
            lambda own, alpha: (own.sum(0) + alpha) / (own.sum(0) + own.shape[1] * alpha)
        ): ("Below the line is one number for the whole class: `counts.sum()`."),
    },
    shape_advice="A row of `X` is a message, so `axis=0` adds up each word over the messages.",
    hints=[
        "`X[y == k]` holds the messages of class `k`.",
        r"Equation (9) has $C_{kv} + \alpha$ above the line. Below it is the sum of all V.",
    ],
    solution=my_word_probabilities,
)


def my_bernoulli_score(x: Floats, prior: float, p: Floats) -> float:
    present = np.sum(x * np.log(p))
    absent = np.sum((1 - x) * np.log(1 - p))
    return np.log(prior) + present + absent


def _bernoulli_score(x: Floats, prior: float, p: Floats) -> float:
    return word_counts.bernoulli_log_joint(x[None], WordModel(np.array([prior]), p[None]))[0, 0]


bernoulli_score = Exercise(
    reference=_bernoulli_score,
    cases=[
        {"x": np.array([1.0, 0, 0]), "prior": 0.3, "p": np.array([0.8, 0.1, 0.4])},
        {"x": np.array([0.0, 1, 1, 0]), "prior": 0.85, "p": np.array([0.3, 0.6, 0.05, 0.9])},
    ],
    mistakes={
        lambda x, prior, p: np.log(prior) + x @ np.log(p): (
            "This counts only the words that are present. An absent word is evidence too."
        ),
        lambda x, prior, p: np.log(prior) + np.log(p).sum(): (
            "An absent word has probability `1 - p`, and not `p`."
        ),
        lambda x, prior, p: np.log(prior) + x @ np.log(p) + np.log(1 - p).sum(): (
            "Here every word counts as absent, even those that are present. Use `1 - x`."
        ),
        lambda x, prior, p: np.log(prior) + x @ np.log(p) + (1 - x) @ (1 - np.log(p)): (
            "You took `1 - np.log(p)`. The subtraction goes inside the logarithm."
        ),
        lambda x, prior, p: np.log(prior) + x @ p + (1 - x) @ (1 - p): (
            "You added probabilities. It is their logarithms that add."
        ),
        lambda x, prior, p: np.log(prior) + np.prod(p**x) + np.prod((1 - p) ** (1 - x)): (
            "These are the two products. Take the logarithm of each."
        ),
    },
    shape_advice="Pick out words with `x * ...` or `p[x == 1]`. Then sum, to get one number.",
    hints=[
        "Multiplying by `x` keeps the words that are present, and by `1 - x` the others.",
        r"The log of $p^x (1 - p)^{1 - x}$ is $x \log p + (1 - x) \log(1 - p)$.",
    ],
    solution=my_bernoulli_score,
)
