from itertools import islice

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.neural_network import MLPRegressor

from course_utils.models import losses
from course_utils.models.arrays import one_hot
from course_utils.models.mlp import mean_cross_entropy
from course_utils.models.network import (
    Layer,
    count_weights,
    error_and_gradient,
    flattened,
    forward,
    random_network,
    with_weights,
)
from course_utils.models.optimisers import OPTIMISERS, Plain
from course_utils.models.perceptron import train_perceptron
from course_utils.models.training import Task, epochs, outputs_of
from tests.models.gradients import finite_differences

RNG = np.random.default_rng(0)
X, TARGETS = RNG.normal(size=(7, 4)), one_hot(RNG.integers(3, size=7), 3)


def some_network(activation="tanh", last="identity"):
    return random_network([4, 5, 2, 3], [activation, activation, last], np.random.default_rng(1))


def test_mazur(worked):
    example = worked["mazur_backprop"]
    given = {name: np.array(value) for name, value in example["inputs"].items()}
    network = [
        Layer(given[f"W_{each}"], np.full(2, given[f"b_{each}"]), "sigmoid")
        for each in ("hidden", "out")
    ]
    task = given["x"][None], given["target"][None], losses.squared_error
    _, hidden, output = forward(network, given["x"][None])
    error, gradient = error_and_gradient(network, *task)
    slopes = with_weights(network, gradient)
    moved = [
        old._replace(W=old.W - given["learning_rate"] * slope.W)
        for old, slope in zip(network, slopes, strict=True)
    ]
    found = {
        "hidden": hidden[0],
        "output": output[0],
        "loss": error,
        "dE_dw5": slopes[1].W[0, 0],
        "W_out_after": moved[1].W,
        "W_hidden_after": moved[0].W,
        "loss_after": error_and_gradient(moved, *task)[0],
    }
    for key, expected in example["expected"].items():
        tolerance = example["tolerance"]["by_key"].get(key, example["tolerance"])["abs"]
        assert_allclose(found[key], expected, rtol=0, atol=tolerance)


def test_and_and_xor(worked):
    example = worked["alpaydin_and_xor"]
    given, expected = (
        {name: np.array(value) for name, value in example["inputs"].items()},
        example["expected"],
    )
    gate = [Layer(given["and_w"][None], given["and_b"], "step")]
    assert forward(gate, given["x"])[-1].ravel().tolist() == expected["and"]
    xor = [
        Layer(given["xor_W"], given["xor_b"], "step"),
        Layer(given["xor_v"][None], given["xor_v0"], "step"),
    ]
    _, hidden, output = forward(xor, given["x"])
    assert (hidden.tolist(), output.ravel().tolist()) == (
        example["also_recomputed"]["hidden"],
        expected["xor"],
    )

    w, b, _ = train_perceptron(given["x"], expected["and"], n_epochs=20)
    assert (given["x"] @ w + b > 0).tolist() == expected["and"]
    assert min(train_perceptron(given["x"], expected["xor"], n_epochs=200)[2]) > 0


def test_the_weight_count(worked):
    example = worked["alpaydin_weight_count"]
    sizes = [example["inputs"][name] for name in "dHK"]
    n_stored = len(flattened(random_network(sizes, ["tanh"] * 2, RNG)))
    assert count_weights(sizes) == n_stored == example["expected"]["weights"]


@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "relu", "identity"])
@pytest.mark.parametrize(
    ("loss", "last"),
    [
        (losses.softmax_cross_entropy, "identity"),
        (losses.sigmoid_cross_entropy, "identity"),
        (losses.squared_error, "identity"),
        (losses.squared_error, "sigmoid"),
    ],
)
def test_the_gradient_matches_finite_differences(activation, loss, last):
    network = some_network(activation, last)

    def measure(weights):
        return error_and_gradient(with_weights(network, weights), X, TARGETS, loss)

    slopes = finite_differences(lambda weights: measure(weights)[0], flattened(network))
    assert_allclose(measure(flattened(network))[1], slopes, atol=1e-7)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("solver", OPTIMISERS)
def test_training_follows_scikit_learn_from_the_same_start(solver):
    start = some_network()
    peer = MLPRegressor(
        hidden_layer_sizes=(5, 2),
        activation="tanh",
        solver=solver,
        alpha=0,
        momentum=0,
        learning_rate_init=0.05,
        max_iter=1,
        warm_start=True,
    ).fit(X, TARGETS)
    peer.coefs_, peer.intercepts_ = [W.T.copy() for W, *_ in start], [b.copy() for _, b, _ in start]
    peer.set_params(max_iter=30, n_iter_no_change=30).fit(X, TARGETS)
    run = epochs(start, Task(X, TARGETS, losses.squared_error), OPTIMISERS[solver](0.05), 7, RNG)
    *_, last = islice(run, 31)
    assert_allclose(outputs_of(with_weights(start, last.weights), X), peer.predict(X), atol=1e-9)


def test_an_epoch_reports_its_own_mean_and_sees_each_example_once():
    start, task = some_network(), Task(X, TARGETS, losses.softmax_cross_entropy)
    error, gradient = error_and_gradient(start, X, TARGETS, task.loss)
    for position in islice(epochs(start, task, Plain(0), 3, RNG), 1, 4):
        assert position.error == pytest.approx(error / 7)
        assert_allclose(position.gradient, gradient / 7)


@pytest.mark.parametrize("n_outputs", [1, 3])
def test_a_cross_entropy_needs_no_example_of_the_last_class(n_outputs):
    undecided = [Layer(np.zeros((n_outputs, 2)), np.zeros(n_outputs), "identity")]
    error = mean_cross_entropy(undecided, np.ones((2, 2)), [0, 0])
    assert error == pytest.approx(np.log(max(2, n_outputs)))
