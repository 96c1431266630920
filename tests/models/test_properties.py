"""Whatever the input, a model gives a finite answer or a ValueError, and changes no argument."""

import copy
import warnings

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

import course_utils as cu

CLASSIFIERS = [
    cu.GaussianNB(),
    cu.GDA(),
    cu.GDA(False),
    cu.MultinomialNB(),
    cu.BernoulliNB(),
    cu.LogisticRegression(),
    cu.MLPClassifier(4, max_iter=20, random_state=0),
]
MIXTURES = [
    cu.GaussianMixture(2, covariance_type=kind, random_state=0)
    for kind in ("full", "tied", "diag", "spherical")
]
AUTOENCODER = cu.Autoencoder(4, max_iter=20, random_state=0)
FLAWS = {
    "plain": lambda column: column,
    "constant": lambda column: 0 * column + 7,
    "zero": lambda column: 0 * column,
    "far off": lambda column: column + 1e9,
    "tiny": lambda column: column * 1e-9,
    "huge": lambda column: column * 1e12,
    "yes or no": lambda column: 1.0 * (column > 1),
    "one wild value": lambda column: np.append(column[1:], 999_999),
    "a straight line": lambda column: np.arange(len(column), dtype=float),
}


@st.composite
def tables(draw):
    """Every class occurs, though perhaps just once. No value is negative."""
    n_rows, n_classes = draw(st.integers(4, 40)), draw(st.integers(2, 4))
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    flaws = draw(st.lists(st.sampled_from(list(FLAWS)), min_size=1, max_size=6))
    X = np.column_stack([FLAWS[flaw](rng.exponential(size=n_rows)) for flaw in flaws])
    shares = rng.dirichlet([0.5] * n_classes)
    return X, np.append(range(n_classes), rng.choice(n_classes, n_rows - n_classes, p=shares))


pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
@settings(max_examples=60)
@given(tables())
def test_a_classifier_gives_a_posterior(model, table):
    X, y = copy.deepcopy(table)
    fitted = clone(model).fit(X, y)
    posteriors = fitted.predict_proba(X)
    assert_allclose(posteriors.sum(axis=1), 1)
    assert_allclose(np.exp(fitted.predict_log_proba(X)), posteriors, atol=1e-9)
    assert_allclose(posteriors[range(len(y)), fitted.predict(X)], posteriors.max(axis=1))
    assert_array_equal(X, table[0])
    assert_array_equal(y, table[1])


@settings(max_examples=150)
@given(tables())
def test_logistic_regression_is_never_worse_than_the_prior_or_one_feature_fewer(table):
    X, y = table
    counts = np.bincount(y)
    whole = cu.LogisticRegression().fit(X, y).trace_
    rival = -counts @ np.log(counts / len(y))
    if X.shape[1] > 1:
        rival = min(rival, cu.LogisticRegression().fit(X[:, 1:], y).trace_.final.objective)
    assert whole.stop == "converged"
    assert whole.final.objective <= rival + 1e-4


@pytest.mark.parametrize("model", MIXTURES, ids=lambda model: model.covariance_type)
@settings(max_examples=60)
@given(tables())
def test_a_mixture_climbs_to_a_finite_fit(model, table):
    X = table[0].copy()
    if len(np.unique(X, axis=0)) < 2:
        with pytest.raises(ValueError, match="distinct points"):
            clone(model).fit(X)
        return
    fitted = clone(model).fit(X)
    assert fitted.trace_.stop == "converged"
    assert np.isfinite([fitted.bic(X), *fitted.sample(3)[0].ravel()]).all()
    assert_allclose(fitted.predict_proba(X).sum(axis=1), 1)
    assert_array_equal(X, table[0])


@settings(max_examples=60)
@given(tables())
def test_an_autoencoder_and_a_ranker_give_finite_answers(table):
    X = table[0].copy()
    assert np.isfinite(clone(AUTOENCODER).fit(X).reconstruct(X)).all()
    assert np.isfinite(cu.PairwiseRanker().fit(X[1:], X[:-1]).decision_function(X)).all()
    assert_array_equal(X, table[0])


def rows_of(n_rows, size):
    """Rows of probabilities, with zeros and with entries of 1e-200."""
    row = st.lists(st.sampled_from([0, 1e-200, 1e-9, 0.3, 1]), min_size=size, max_size=size)
    rows = st.lists(row.filter(any), min_size=n_rows, max_size=n_rows).map(np.array)
    return rows.map(lambda table: table / table.sum(axis=1, keepdims=True))


@settings(max_examples=200)
@given(rows_of(1, 3), rows_of(3, 3), rows_of(3, 2), st.lists(st.sampled_from("ab"), min_size=1))
def test_an_hmm_answers_or_names_the_position(start, transition, emission, sequence):
    model, given_sequence = cu.HMM("xyz", "ab", start[0], transition, emission), list(sequence)
    total = model.log_likelihood(sequence)
    if total == -np.inf:
        for call in (model.viterbi, model.posteriors, lambda one: model.baum_welch([one])):
            with pytest.raises(ValueError, match="position"):
                call(sequence)
        return
    best = model.viterbi(sequence).log_probability
    assert best - 1e-6 <= total <= best + len(sequence) * np.log(3) + 1e-6
    assert_allclose(model.posteriors(sequence).sum(axis=1), 1)
    assert model.baum_welch([sequence], max_iter=5).stop in ("converged", "max_iter")
    assert sequence == given_sequence


@given(rows_of(4, 4))
def test_a_stationary_distribution_is_stationary_or_refused(transition):
    chain = cu.MarkovChain("abcd", [1, 0, 0, 0], transition)
    reaches = np.linalg.matrix_power(np.eye(4) + (transition > 0), 4) > 0
    if not reaches.all(axis=0).any():  # no state can be reached from everywhere
        with pytest.raises(ValueError, match="not unique"):
            chain.stationary()
        return
    shares = chain.stationary()
    assert_allclose(shares @ transition, shares, atol=1e-9)
    assert shares.sum() == pytest.approx(1)


SENTENCES = st.lists(st.lists(st.sampled_from(["a", "A", "é", "雨", "$", "<b>"])), max_size=8)


@given(SENTENCES, st.integers(0, 3))
def test_counted_models_can_make_what_they_counted(sentences, order):
    sentences = [["a", "雨"], *sentences]
    given_sentences = copy.deepcopy(sentences)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*only in letter case")
        chain = cu.MarkovChain.from_sequences(sentences, order)
        tagger = cu.HMM.from_tagged([[(word, word.lower()) for word in each] for each in sentences])
    vectors = cu.SkipGram(vector_size=3, min_count=1, epochs=2, random_state=0).fit(sentences)
    for sentence in filter(None, sentences):
        assert np.isfinite([chain.log_likelihood(sentence), tagger.log_likelihood(sentence)]).all()
    assert all(abs(cosine) <= 1 + 1e-6 for _, cosine in vectors.most_similar("雨"))
    assert sentences == given_sentences


FITS = {repr(model): lambda X, m=model: clone(m).fit(X, [0, 1, 0, 1]) for model in CLASSIFIERS} | {
    "mixture": lambda X: cu.GaussianMixture().fit(X),
    "autoencoder": lambda X: clone(AUTOENCODER).fit(X),
    "ranker, preferred": lambda X: cu.PairwiseRanker().fit(X, X.assign(体重=1)),
    "ranker, other": lambda X: cu.PairwiseRanker().fit(X.assign(体重=1), X),
}


@pytest.mark.parametrize("fit", FITS.values(), ids=FITS)
@pytest.mark.parametrize(
    "column",
    [
        [1, None, 3, 4],
        pd.array([1, None, 3, 4], dtype="Int64"),
        [1, np.inf, 3, 4],
        ["1", "2", "n/a", "4"],
        pd.Categorical(["a", "b", "a", "b"]),
        pd.date_range("2020", periods=4),
    ],
    ids=["missing", "NA", "infinite", "text", "categories", "dates"],
)
def test_a_column_that_is_not_numbers_is_named(fit, column):
    with pytest.raises(ValueError, match="Column '体重'"):
        fit(pd.DataFrame({"height": [1.0, 2, 3, 5], "体重": column}))


@pytest.mark.parametrize(
    "answer",
    [
        lambda rows: cu.CoinMixture().fit(map("".join, rows)).biases_,
        lambda rows: cu.MarkovChain.from_sequences(rows).transition,
        lambda rows: (
            cu.HMM.from_tagged(zip(row, row, strict=True) for row in map(list, rows)).emission
        ),
        lambda rows: cu.SkipGram(min_count=1, random_state=0).fit(rows).vectors_,
        *(
            lambda rows, ask=ask: ask(
                cu.HMM("ab", "HT", [1, 0], [[0.7, 0.3]] * 2, [[0.9, 0.1], [0.2, 0.8]]), rows
            )
            for ask in (
                lambda model, rows: np.concatenate(model.decode(rows)),
                lambda model, rows: model.log_likelihood_of_each(rows),
                lambda model, rows: np.concatenate(model.posteriors_of_each(rows)),
                lambda model, rows: model.baum_welch(rows).final.params.emission,
            )
        ),
    ],
)
def test_one_shot_iterators_give_the_same_as_lists(answer):
    rows = [list("HHTH"), list("TTH"), list("HTTTT")]
    assert_array_equal(answer(map(iter, rows)), answer(rows))
