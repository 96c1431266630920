from fractions import Fraction
from math import prod

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning, NotFittedError

from course_utils import CoinMixture
from course_utils.models import coins
from course_utils.models.arrays import one_hot
from course_utils.models.coin_landscape import likelihood_surface
from course_utils.models.coins import Coins
from course_utils.models.tosses import count_tosses, read_rows

ROWS = ["HHT", "T", "HHHH", "TTHTT"]


def from_example(example, **settings):
    weight, *biases = example["inputs"]["init_lambda_p1_p2"]
    model = CoinMixture(weights_init=[weight, 1 - weight], biases_init=biases, tol=0, **settings)
    return model.fit(example["inputs"]["sequences"])


def as_table(model, rows):
    """Collins's layout: λ, p1, p2, and then coin 1's responsibility for each row."""
    return [
        [params.weights[0], *params.biases, *coins.e_step(count_tosses(rows), params)[0][:, 0]]
        for params in (step.params for step in model.trace_.steps)
    ]


@pytest.mark.parametrize("table", ["table1", "table2", "table4_saddle", "table5a_escape"])
def test_collins(worked, table):
    example = worked[f"collins_{table}"]
    model = from_example(example, max_iter=example["inputs"]["iterations"])
    found = as_table(model, example["inputs"]["sequences"])
    assert_allclose(found, example["expected"]["rows"], rtol=0, atol=example["tolerance"]["abs"])
    assert_allclose(model.trace_.objectives, example["also_recomputed"]["loglik"], atol=1e-8)


def test_coins_that_cannot_be_told_apart(worked):
    example = worked["roth_three_coins"]
    expected, close = example["expected"], {"rtol": 0, "atol": example["tolerance"]["abs"]}
    model = from_example(example, max_iter=100)
    found = as_table(model, example["inputs"]["sequences"])
    assert_allclose(found[:4], expected["rows_0_to_3"], **close)
    assert_allclose(model.trace_.objectives[:4], expected["loglik_0_to_3"], **close)
    assert_allclose(model.biases_, expected["limit_p1_p2"], **close)
    assert_allclose(model.trace_.final.objective, expected["limit_loglik"], **close)


def test_do_and_batzoglou(worked):
    example = worked["do_batzoglou_2008"]
    inputs, expected = example["inputs"], example["expected"]
    close = {"rtol": 0, "atol": example["tolerance"]["abs"]}
    rows, tosses = inputs["sequences"], count_tosses(inputs["sequences"])
    labels = one_hot(["AB".index(coin) for coin in inputs["true_coins"]], 2)
    assert_allclose(coins.m_step(tosses, labels).biases, expected["complete_data_mle"], **close)

    model = CoinMixture(biases_init=inputs["init_thetaA_thetaB"], learn_weights=False).fit(rows)
    steps = model.trace_.steps
    shares = coins.e_step(tosses, steps[0].params).responsibilities
    assert_allclose(shares[:, 0], expected["first_posterior_A"], **close)
    counts = np.transpose(coins.expected_counts(tosses, shares)[1:]).ravel()
    assert_allclose(counts, expected["first_counts_AH_AT_BH_BT"], rtol=0, atol=0.05)
    assert_allclose(steps[1].params.biases, expected["theta_1"], **close)
    assert_allclose(steps[10].params.biases, expected["theta_10"], **close)
    assert_array_equal(model.weights_, [0.5, 0.5])

    model.set_params(learn_weights=True, tol=0, max_iter=1000).fit(rows)
    limit = example["also_recomputed"]["limit_if_weight_is_learned"]
    assert_allclose([model.weights_[0], *model.biases_], limit, atol=1e-8)


def test_one_round_against_exact_fractions():
    weights = [Fraction(1, 2), Fraction(1, 6), Fraction(1, 3)]
    biases = [Fraction(1, 5), Fraction(4, 7), Fraction(9, 10)]
    joint = np.array(
        [
            [
                weight * prod(bias if toss == "H" else 1 - bias for toss in row)
                for weight, bias in zip(weights, biases, strict=True)
            ]
            for row in ROWS
        ]
    )
    shares = joint / joint.sum(axis=1, keepdims=True)
    model = CoinMixture(weights_init=weights, biases_init=biases, max_iter=0, tol=0).fit(ROWS)
    assert_allclose(model.predict_proba(ROWS), shares.astype(float))
    assert_array_equal(model.predict(ROWS), shares.argmax(axis=1))
    assert_allclose(np.exp(model.score_samples(ROWS)), joint.sum(axis=1).astype(float))
    model.set_params(max_iter=1).fit(ROWS)
    heads, lengths = [row.count("H") for row in ROWS], list(map(len, ROWS))
    assert_allclose(model.biases_, (heads @ shares / (lengths @ shares)).astype(float))
    assert_allclose(model.weights_, (shares.sum(axis=0) / 4).astype(float))


@given(
    rows=st.lists(st.text("HT", min_size=1, max_size=40), min_size=1, max_size=12),
    biases=st.lists(st.floats(0.001, 0.999), min_size=1, max_size=4),
    hard=st.booleans(),
    learn_weights=st.booleans(),
)
def test_the_objective_never_falls_and_row_order_is_nothing(rows, biases, hard, learn_weights):
    weights = np.arange(1.0, len(biases) + 1)
    start = Coins(weights / weights.sum(), np.array(biases))
    settings = {"learn_weights": learn_weights, "tol": 0}
    trace = coins.fit_coins(count_tosses(rows), start, hard=hard, max_iter=25, **settings)
    assert trace.stop == "max_iter"
    assert np.diff(trace.objectives).min() > -1e-10
    forwards, backwards = (
        coins.fit_coins(count_tosses(order), start, max_iter=3, **settings).final.params
        for order in (rows, rows[::-1])
    )
    assert_allclose(forwards.biases, backwards.biases, atol=1e-9)


def test_the_surface_is_the_likelihood():
    tosses, weights = count_tosses([*ROWS, "THH"]), np.array([0.3, 0.7])
    surface = likelihood_surface(tosses, weights, np.array([0.1, 0.5, 0.8]), np.array([0.2, 0.9]))
    at_one_point = coins.e_step(tosses, Coins(weights, np.array([0.8, 0.2]))).log_likelihood
    assert surface[0, 2] == pytest.approx(at_one_point)


@pytest.mark.parametrize("seed", range(10))
def test_the_default_start_is_not_symmetric(seed):
    model = CoinMixture(random_state=seed).fit(["HHH", "TTT", "HHH", "TTT"])
    assert len(set(model.trace_.steps[0].params.biases)) == 2
    assert_allclose(sorted(model.biases_), [0, 1], atol=1e-6)


def test_a_given_start_is_kept_and_not_shared():
    biases = np.array([0.7, 0.7])
    model = CoinMixture(biases_init=biases).fit(["HHH", "TTT"])
    assert_array_equal(biases, [0.7, 0.7])
    biases[0] = 0
    assert_array_equal(model.trace_.steps[0].params.biases, [0.7, 0.7])
    assert_allclose(model.biases_, [0.5, 0.5])


def test_a_coin_with_no_rows_keeps_its_bias():
    model = CoinMixture(weights_init=[1, 0], biases_init=[0.5, 0.2]).fit(["HHT", "HHH"])
    assert_allclose([*model.weights_, *model.biases_], [1, 0, 5 / 6, 0.2])


def test_long_rows_do_not_underflow():
    model = CoinMixture().fit(["H" * 9000 + "T" * 1000, "H" * 2000 + "T" * 8000])
    assert_allclose(sorted(model.biases_), [0.2, 0.9])


def test_a_zero_stays_a_zero():
    model = CoinMixture(biases_init=[1, 0]).fit(["HH", "TT", "H"])
    assert_array_equal(model.predict_proba(["H", "TTT"]), [[1, 0], [0, 1]])
    assert model.score(["HT"]) == -np.inf
    for call in (model.predict_proba, model.fit):
        with pytest.raises(ValueError, match="Row 2 has probability 0"):
            call(["HH", "HT"])


def test_running_out_of_rounds_is_not_called_convergence():
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        model = CoinMixture(biases_init=[0.6, 0.5], max_iter=2).fit(ROWS)
    assert model.trace_.stop == "max_iter"


@pytest.mark.parametrize(
    "typed",
    [
        "hhht htht",
        "HHHT, HTHT",
        " HHHT,HTHT, ",
        "HHHT;\tHTHT",
        "HHHT\r\n\r\nHTHT\r\n",
        "H H H T, H T H T",
        "H,H,H,T\nH,T,H,T",
        '["HHHT", "HTHT"]',
        ["hhht ", "", "H T H T"],
        np.array(["HHHT", "HTHT"]),
        pd.Series(["HHHT", "HTHT"], index=[7, 3]),
    ],
)
def test_every_spelling_gives_the_same_rows(typed):
    assert read_rows(typed) == ["HHHT", "HTHT"]


def test_an_iterator_and_empty_rows_change_nothing():
    clean, untidy = CoinMixture().fit(ROWS), CoinMixture().fit(iter(["", *ROWS, " "]))
    assert_array_equal(clean.biases_, untidy.biases_)
    assert clean.score(["", *ROWS]) == clean.score(ROWS)
    assert_allclose(clean.predict_proba(["", "H"])[0], clean.weights_)


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        (["HHT", "HXT"], {}, "Row 2 has 'X' at toss 2"),
        (["HHT", float("nan")], {}, "Row 2 is nan"),
        ("H T H T", {}, "one row, or many"),
        ([], {}, "no tosses"),
        (pd.DataFrame({"H": ["HT"]}), {}, "one column"),
        (None, {}, "as a list"),
        (ROWS, {"weights_init": [1.2, -0.2]}, "weights_init holds .* lies between 0 and 1"),
        (ROWS, {"weights_init": [9, 1]}, "weights_init sums to 10,"),
        (ROWS, {"weights_init": [0.5, 0.4]}, "sums to 0.9"),
        (ROWS, {"biases_init": [0.5, np.nan]}, "biases_init has a missing"),
        (ROWS, {"n_components": 3, "biases_init": [0.5, 0.4]}, r"shape \(3,\)"),
        (ROWS, {"tol": -1}, "tol"),
        (ROWS, {"max_iter": 2.5}, "max_iter"),
    ],
)
def test_bad_input_is_named(rows, settings, message):
    with pytest.raises(ValueError, match=message):
        CoinMixture(**settings).fit(rows)


def test_a_clone_is_unfitted():
    with pytest.raises(NotFittedError):
        clone(CoinMixture().fit(ROWS)).predict(ROWS)
