"""What all the classifiers must do alike."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.metrics import accuracy_score
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from course_utils import GDA, BernoulliNB, GaussianNB, LogisticRegression, MultinomialNB, datasets
from course_utils.models.nearest_mean import NearestMean

CLASSIFIERS = [
    MultinomialNB(),
    BernoulliNB(),
    GaussianNB(),
    GDA(),
    GDA(shared_covariance=False),
    LogisticRegression(),
    NearestMean(),
]
PENGUINS = datasets.penguins().dropna()
X, y = PENGUINS.iloc[:, 2:6], PENGUINS["species"]


@pytest.fixture(params=CLASSIFIERS, ids=repr)
def model(request):
    return clone(request.param)


@parametrize_with_checks(CLASSIFIERS)
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_in_a_cross_validated_pipeline(model):
    scaler = MinMaxScaler(clip=True) if isinstance(model, MultinomialNB) else StandardScaler()
    assert cross_val_score(make_pipeline(scaler, model), X, y, error_score="raise").mean() > 0.75


@pytest.mark.parametrize("spell", [list, np.array, pd.Categorical, lambda y: y.astype("string")])
def test_tables_and_words_give_the_same_fit_as_arrays_and_numbers(model, spell):
    numbers, names = pd.factorize(y, sort=True)
    plain = clone(model).fit(X.to_numpy(), numbers)
    model.fit(X, spell(y))
    assert list(model.classes_) == list(names)
    assert_allclose(model.predict_proba(X), plain.predict_proba(X.to_numpy()), atol=1e-9)
    assert_array_equal(model.predict(X), names[plain.predict(X.to_numpy())])


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (X.assign(island=PENGUINS["island"]), "'island' holds text"),
        (X.assign(body_mass_g=X["body_mass_g"].where(y != "Gentoo")), "'body_mass_g' is missing"),
        (X.assign(seen=pd.Timestamp("2008-11-09")), "'seen' holds dates"),
    ],
)
def test_a_bad_column_is_named(model, table, message):
    with pytest.raises(ValueError, match=message):
        model.fit(table, y)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a", "b", np.nan, "a"], "missing .* in row 3"),
        (["a", " ", "b", "a"], "missing .* in row 2"),
        (["a", 1, "a", 1], "mixes numbers with text"),
        ([0.5, 1, 2, 1], "continuous"),
        ([0, 1, 0], "4 rows, but y has 3"),
    ],
)
def test_bad_labels_are_named(model, labels, message):
    with pytest.raises(ValueError, match=message):
        model.fit([[1], [2], [3], [5]], labels)


def test_labels_that_differ_only_in_spelling_are_pointed_out(model):
    with pytest.warns(UserWarning, match="'Spam ' and 'spam'"):
        model.fit([[1], [2], [3], [5]], ["ham", "spam", "Spam ", "ham"])


def test_no_call_changes_its_arguments(model):
    points, labels = X.to_numpy().copy(), pd.factorize(y)[0]
    points.flags.writeable = labels.flags.writeable = False
    assert model.fit(points, labels).predict(points).shape == labels.shape


def test_accuracy_is_scikit_learns_even_for_a_class_that_training_never_met(model):
    fitted, weights = model.fit(X[y != "Chinstrap"], y[y != "Chinstrap"]), np.arange(len(y))
    expected = accuracy_score(y, fitted.predict(X), sample_weight=weights)
    assert fitted.score(X, y, weights) == pytest.approx(expected)
    with pytest.raises(ValueError, match="y holds 0, but the classes are"):
        fitted.score(X, np.zeros(len(y), dtype=int))
