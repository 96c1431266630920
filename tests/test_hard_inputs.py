"""Kinds of input that go wrong in other libraries, each across all that it can touch.

Those that belong to one model, with their exact answers, are in that model's own tests. Untidy
columns and one-shot iterators are in test_properties, and odd names in test_own_data.
"""

import warnings

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning

import course_utils as cu
from course_utils.datasets.ice_cream import EISNER, SUMMER
from course_utils.widgets.baum_welch import baum_welch_stepper
from course_utils.widgets.bound import bound_stepper
from course_utils.widgets.chains import chain_stepper
from course_utils.widgets.coins import coin_stepper
from course_utils.widgets.trellis import trellis_stepper
from tests.models.test_properties import AUTOENCODER, CLASSIFIERS, MIXTURES
from tests.widgets.driving import captions_of, type_rows

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
BIRDS = cu.datasets.penguins().dropna()
X, y = BIRDS.iloc[:, 2:6], BIRDS["species"]


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_a_hopeless_class_keeps_a_finite_log_probability(model):
    wide = np.kron(np.eye(2), np.ones((20, 600))) * np.random.default_rng(0).uniform(
        5, 6, (40, 1200)
    )
    if isinstance(model, cu.GDA):
        wide = wide[:, ::200]
    fitted = clone(model).fit(wide, np.repeat([0, 1], 20))
    logs = fitted.predict_log_proba(1e4 * wide[:1])
    assert -np.inf < logs.min() < -800
    assert_array_equal(np.sort(fitted.predict_proba(1e4 * wide[:1])), [[0, 1]])


@pytest.mark.parametrize(
    "model",
    [cu.GaussianNB(), cu.GDA(), cu.GDA(False), cu.MLPClassifier(random_state=0), *MIXTURES[:3]],
    ids=repr,
)
def test_units_origins_and_a_constant_column_change_nothing(model):
    moved = X * [1e-7, 1, 1e6, 1] + [0, 1e9, 0, 0]
    if not isinstance(model, cu.MLPClassifier):  # whose start would change with its shape
        moved = moved.assign(constant=1e6)
    plain, other = (clone(model).fit(each, y).predict_proba(each) for each in (X, moved))
    assert_allclose(other, plain, atol=1e-3)


@pytest.mark.parametrize(
    "fit",
    [
        lambda: cu.CoinMixture(max_iter=2).fit(cu.datasets.seattle_weeks()),
        lambda: cu.GaussianMixture(5, max_iter=2, random_state=0).fit(X),
        lambda: cu.LogisticRegression(max_iter=2).fit(X, y),
        lambda: cu.PairwiseRanker(max_iter=2).fit(X[y == "Gentoo"][:99], X[:99]),
        lambda: cu.MLPClassifier(max_iter=2).fit(X, y),
        lambda: cu.Autoencoder(max_iter=2).fit(X),
    ],
)
def test_running_out_of_rounds_is_never_called_success(fit):
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert fit().trace_.stop == "max_iter"
    assert [(each.category, each.filename) for each in caught] == [(ConvergenceWarning, __file__)]
    assert EISNER.baum_welch([SUMMER], max_iter=2).stop == "max_iter"


@pytest.mark.parametrize("model", [*CLASSIFIERS, MIXTURES[0], AUTOENCODER], ids=repr)
def test_a_fit_that_fails_leaves_the_one_before(model):
    fitted = clone(model).fit(X, y)
    answer = getattr(fitted, "predict_proba", None) or fitted.transform
    before = answer(X)
    with pytest.raises(ValueError, match="missing"):
        fitted.fit(X.iloc[:, :2].assign(gap=np.nan), y)
    assert_array_equal(answer(X), before)


@pytest.mark.parametrize(
    ("make", "box", "spellings", "bad"),
    [
        (trellis_stepper, "text", ["3 1 3", "3,1,3", " 3, 1, 3 ", "313"], "3 4"),
        (baum_welch_stepper, "text", ["3 1 3", "3,1,3", " 3, 1, 3 ", "313"], "3 4"),
        (coin_stepper, "rows", ["hhht htht", "HHHT, HTHT"], "HXT"),
        (bound_stepper, "rows", ["hhht htht", "HHHT, HTHT"], "HXT"),
    ],
)
def test_spellings_agree_and_a_slip_keeps_the_last_picture(make, box, spellings, bad):
    stepper = make()
    assert len({tuple(captions_of(stepper, **{box: each})) for each in spellings}) == 1
    good, stepper.controls[box].field.value = stepper.film, bad
    assert (list(stepper.errors), stepper.film) == ([box], good)


@pytest.mark.parametrize("row", ["1.2 -0.2 0", "9 1 0", "0.2 0.2 0.2"])
@pytest.mark.parametrize(
    ("make", "name"),
    [(chain_stepper, "rain"), (trellis_stepper, "Hot"), (baum_welch_stepper, "Hot")],
)
def test_a_bad_row_of_a_table_is_named(make, name, row):
    stepper = make()
    good = stepper.film
    type_rows(stepper, 1, **{name: row})
    (message,) = stepper.errors.values()
    assert name in message
    assert stepper.film is good
