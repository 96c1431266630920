"""Every key, recomputed with no help from the course's models."""

import re
from itertools import pairwise, product
from math import exp, log, prod

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.stats import norm

from course_utils.quiz import LESSONS, MOST_VARIANTS, practice, problems
from tests.models.gradients import finite_differences


def naive_bayes(counts, n_spam, message):
    ham, spam = (
        n * prod((own[v] + 1) / (sum(own) + 4) for v in message)
        for n, own in zip([5 - n_spam, n_spam], counts, strict=True)
    )
    assert abs(ham - spam) > 0.05 * (ham + spam)
    return {"posterior": spam / (ham + spam)}


def em_round(rows, weights, biases):
    joint = np.array(
        [weights * biases ** row.count("H") * (1 - biases) ** row.count("T") for row in rows]
    )
    shares = joint / joint.sum(axis=1, keepdims=True)
    heads = sum(own * row.count("H") for own, row in zip(shares, rows, strict=True))
    return {"weights": shares.mean(axis=0), "biases": heads / (3 * shares.sum(axis=0))}


def responsibilities(weights, means, variances, x):
    joint = weights * norm.pdf(x, means, variances**0.5)
    assert abs(joint[0] - joint[1]) > 0.05 * joint.sum()
    return {"shares": joint / joint.sum()}


def chain(start, transition, days):
    return {
        "probability": start[days[0]] * prod(transition[move] for move in pairwise(days)),
        "later": sum(transition[days[0], k] * transition[k, days[-1]] for k in range(3)),
    }


def viterbi(start, transition, emission, symbols):
    (best, path), (second, _), *_ = sorted(
        (
            (
                start[z[0]]
                * prod(transition[move] for move in pairwise(z))
                * emission[z, symbols].prod(),
                z,
            )
            for z in product((0, 1), repeat=3)
        ),
        reverse=True,
    )
    assert best > 1.04 * second
    return {"path": [["Cold", "Hot"][k] for k in path], "probability": best}


def cost(score, y):
    return -log(1 / (1 + exp(-score if y else score)))


def gradient_step(x, y, weights, rate):
    slopes = finite_differences(lambda w: sum(map(cost, w[0] + w[1] * x, y, strict=True)), weights)
    return {"weights": weights - rate * slopes}


def backward_pass(x, y, W, b, u):
    def error(W, u):
        return (u @ np.maximum(W @ x + b, 0) - y) ** 2 / 2

    return {
        "W": finite_differences(lambda W: error(W, u), W),
        "u": finite_differences(lambda u: error(W, u), u),
    }


def skip_gram(e, U, rate):
    both = np.vstack([e, U])
    moved = both - rate * finite_differences(
        lambda v: cost(v[1] @ v[0], 1) + cost(v[2] @ v[0], 0), both
    )
    return {"e": moved[0], "U": moved[1:]}


ORACLES = (
    naive_bayes,
    em_round,
    responsibilities,
    chain,
    viterbi,
    gradient_step,
    backward_pass,
    skip_gram,
)


def numbers_in(text):
    return np.array(re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-")), dtype=float)


@pytest.mark.parametrize(("lesson", "oracle"), list(zip(LESSONS, ORACLES, strict=True)))
def test_keys_are_right_and_print_what_they_hold(lesson, oracle):
    drawn = problems(lesson, seed=3, n_variants=MOST_VARIANTS)
    assert len({problem.question for problem in drawn}) == MOST_VARIANTS
    for problem in drawn:
        expected, in_bold = (
            oracle(**problem.given),
            " ".join(re.findall(r"\*\*(.+?)\*\*", problem.key)),
        )
        assert expected.keys() == problem.answers.keys()
        for name, value in expected.items():
            if name == "path":
                assert ", ".join(value) in in_bold
                continue
            assert_allclose(problem.answers[name], value, atol=1e-6)
            assert (
                np.abs(np.subtract.outer(np.ravel(value), numbers_in(in_bold))).min(axis=1).max()
                < 5.1e-4
            )
        asked = numbers_in(problem.question)
        assert_allclose(asked, asked.round(1))  # fit for a pencil
        for name in problem.given.keys() - {"rows", "message", "days", "symbols"}:
            assert np.isin(problem.given[name], asked).all()


def test_practice_draws_the_printed_problem():
    assert practice(5, seed=7, variant=2).key == problems(5, 7, 30)[1].key != practice(5, 8, 2).key


@pytest.mark.parametrize("arguments", [(9,), (0,), ("five",), (1, -1), (1, 1, 10**9)])
def test_what_does_not_exist_is_refused(arguments):
    with pytest.raises(ValueError, match=r"lesson|seed"):
        practice(*arguments)
