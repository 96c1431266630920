import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.linalg import subspace_angles
from sklearn.base import clone
from sklearn.datasets import load_digits, load_wine
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning, NotFittedError
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import Autoencoder, MLPClassifier, datasets
from course_utils.models.checks import warn_if_unsettled
from course_utils.models.trace import Step, Trace
from course_utils.models.training import outputs_of

PIXELS, DIGITS = load_digits(return_X_y=True)
(X_TRAIN, X_TEST), (Y_TRAIN, Y_TEST) = map(datasets.every_fifth, (PIXELS / 16, DIGITS))
BIRDS = datasets.penguins().dropna()
X, y = BIRDS.iloc[:, 2:6], BIRDS["species"]


@pytest.fixture(params=[MLPClassifier, Autoencoder])
def model(request):
    return request.param(random_state=0)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")  # its data are noise
@parametrize_with_checks([MLPClassifier(), Autoencoder()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_the_defaults_read_the_digits():
    fits = [MLPClassifier(random_state=seed).fit(X_TRAIN, Y_TRAIN) for seed in range(3)]
    assert np.mean([fit.score(X_TEST, Y_TEST) for fit in fits]) >= 0.97


@pytest.mark.parametrize("settings", [{}, {"hidden_layer_sizes": (64,)}])
def test_two_numbers_redraw_the_digits(settings):
    fits = [Autoencoder(random_state=seed, **settings).fit(X_TRAIN) for seed in range(3)]
    assert (
        np.mean([(fit.inverse_transform(fit.transform(X_TEST)) - X_TEST) ** 2 for fit in fits])
        <= 0.039
    )


def test_a_linear_autoencoder_finds_the_plane_of_pca():
    linear = Autoencoder((), batch_size=2000, max_iter=1000, tol=0, random_state=0).fit(X_TRAIN)
    pca = PCA(2).fit(X_TRAIN)
    assert np.degrees(subspace_angles(linear.layers_[-1].W, pca.components_.T)).max() < 0.5
    assert_allclose(
        linear.reconstruct(X_TEST), pca.inverse_transform(pca.transform(X_TEST)), atol=0.02
    )


@pytest.mark.parametrize("target", ["species", "sex"])
def test_the_classifier_ignores_units_origins_and_constants(target):
    model = MLPClassifier(8, max_iter=60, tol=0, random_state=0)
    odd = (X * [1e-7, 1, 1e6, 1] + [0, 1e9, 0, 0]).assign(constant=0.1)
    plain = clone(model).fit(X.assign(constant=0), BIRDS[target])
    assert model.fit(odd, BIRDS[target]).score(odd, BIRDS[target]) > 0.85
    assert_allclose(model.predict_proba(odd), plain.predict_proba(X.assign(constant=5)), atol=1e-3)


def test_a_code_for_a_missing_value_does_not_spoil_the_classifier():
    spoiled = X.copy()
    spoiled.iloc[0] = 999_999
    assert MLPClassifier(16, random_state=0).fit(spoiled, y).score(X, y) > 0.97


def test_a_wide_feature_does_not_end_the_autoencoders_training_early():
    wine = load_wine().data
    pca, linear = PCA(2).fit(wine), Autoencoder((), random_state=0).fit(wine)
    best = np.mean((pca.inverse_transform(pca.transform(wine)) - wine) ** 2)
    assert np.mean((linear.reconstruct(wine) - wine) ** 2) < 1.2 * best


def test_a_fit_that_was_knocked_back_is_pointed_out():
    trace = Trace(
        tuple(Step(n, None, error) for n, error in enumerate([0.7, 0.2, 0.69])), "converged"
    )
    with pytest.warns(ConvergenceWarning, match="fell to 0.2, but ended at 0.69"):
        warn_if_unsettled(trace, 1e-4)


def test_the_autoencoder_follows_a_change_of_unit_and_origin():
    plain = Autoencoder(noise=10, max_iter=5, tol=0, random_state=0).fit(X)
    moved = clone(plain).set_params(noise=0.01).fit(X / 1000 + 1e4)
    assert_allclose(
        (moved.reconstruct(X / 1000 + 1e4) - 1e4) * 1000, plain.reconstruct(X), rtol=1e-5
    )


def test_the_trace_holds_mean_errors_in_the_users_units(model):
    steps = model.set_params(learning_rate=1e-12, max_iter=3, tol=0).fit(X, y).trace_.steps
    if isinstance(model, Autoencoder):
        expected = np.sum((model.reconstruct(X) - X.to_numpy()) ** 2) / 2 / len(X)
    else:
        expected = -np.sum(model.predict_log_proba(X) * pd.get_dummies(y).to_numpy()) / len(X)
    assert_allclose([step.objective for step in steps], [expected] * 4, rtol=1e-6)


def test_a_seed_fixes_the_result(model):
    model.set_params(max_iter=3, tol=0)
    first, again, other = (
        clone(model).set_params(random_state=n).fit(X, y).trace_.objectives for n in (0, 0, 1)
    )
    assert_array_equal(first, again)
    assert (first != other).all()


@pytest.mark.parametrize("settings", [{"max_iter": 3}, {"max_iter": 40, "learning_rate": 1e-9}])
def test_a_run_that_could_still_improve_is_never_called_converged(model, settings):
    with pytest.warns(ConvergenceWarning, match="max_iter"):
        assert model.set_params(**settings).fit(X, y).trace_.stop == "max_iter"


@pytest.mark.parametrize("solver", ["adam", "sgd"])
def test_divergence_raises_and_leaves_no_fit(model, solver):
    with pytest.raises(ValueError, match=r"by step \d+.*learning_rate=1000\)"):
        model.set_params(solver=solver, learning_rate=1000).fit(X, y)
    with pytest.raises(NotFittedError):
        getattr(model, "predict" if hasattr(model, "predict") else "transform")(X)


def test_an_interrupted_fit_keeps_its_last_whole_epoch(model):
    def press_stop(share):
        if share >= 0.3:
            raise KeyboardInterrupt

    three = clone(model).set_params(max_iter=3, tol=0).fit(X, y)
    with pytest.raises(KeyboardInterrupt, match="Stopped after 3"):
        model.set_params(max_iter=10).fit(X, y, progress=press_stop)
    assert model.trace_.stop == "interrupted"
    assert_array_equal(*(outputs_of(each.layers_, X.to_numpy()) for each in (model, three)))


def test_progress_rises_to_one_even_if_training_ends_early(model):
    shares = []
    assert model.fit(X, y, progress=shares.append).n_iter_ < model.max_iter
    assert shares == sorted(shares)
    assert shares[-1] == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"hidden_layer_sizes": (4, 0)}, "hidden_layer_sizes"),
        ({"hidden_layer_sizes": (5000, 5000)}, "limit is 20,000,000"),
        ({"activation": "step"}, "activation must be"),
        ({"batch_size": 0}, "batch_size"),
    ],
)
def test_bad_settings_are_named(model, settings, message):
    with pytest.raises(ValueError, match=message):
        model.set_params(**settings).fit(X, y)


def test_a_bad_column_is_named(model):
    with pytest.raises(ValueError, match="'island' holds text"):
        model.fit(X.assign(island=BIRDS["island"]), y)
