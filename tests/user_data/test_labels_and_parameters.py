"""One rule for labels, and one validator for distributions, in every model."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.base import clone

from course_utils import (
    GDA,
    HMM,
    BernoulliNB,
    CoinMixture,
    GaussianMixture,
    GaussianNB,
    InputError,
    LogisticRegression,
    MarkovChain,
    MLPClassifier,
    MultinomialNB,
    SkipGram,
    datasets,
)
from course_utils.widgets.baum_welch import baum_welch_stepper
from course_utils.widgets.table_learning import table_stepper
from course_utils.widgets.trellis import trellis_stepper

PENGUINS = datasets.penguins().dropna()
X, Y = PENGUINS[["bill_length_mm", "bill_depth_mm"]], PENGUINS["species"]
CLASSIFIERS = [GDA(), GaussianNB(), LogisticRegression(), MultinomialNB(), BernoulliNB()]
WORDS = ["café", "Mädchen", "한글", "bus"]
SENTENCES = [
    [("le", "D"), ("chat", "N"), ("dort", "V")],
    [("le", "D"), ("chien", "N"), ("mange", "V"), ("6 000", "N")],
    [("das", "D"), ("Mädchen", "N"), ("läuft", "V")],
]


def respell(labels, seed):
    """Give each label a random Unicode form and random outer spaces."""
    rng = np.random.default_rng(seed)
    return [
        rng.choice(["", " "]).item()
        + unicodedata.normalize(rng.choice(["NFC", "NFD"]), label)
        + rng.choice(["", " ", "\t", "\u00a0"]).item()
        for label in labels
    ]


def normalize(labels):
    return [unicodedata.normalize("NFC", label.strip()) for label in labels]


@pytest.mark.parametrize(
    "model", [*CLASSIFIERS, MLPClassifier(4, max_iter=3, tol=0, random_state=0)]
)
@settings(max_examples=5)
@given(seed=st.integers(0, 999))
def test_a_classifier_ignores_label_spelling(model, seed):
    labels = Y.map(dict(zip(Y.unique(), WORDS, strict=False))).tolist()
    expected, actual = clone(model).fit(X, labels), clone(model).fit(X, respell(labels, seed))
    assert normalize(actual.classes_) == expected.classes_.tolist()
    assert_allclose(actual.predict_proba(X), expected.predict_proba(X))
    assert actual.score(X, respell(labels, seed + 1)) == expected.score(X, labels)


@pytest.mark.parametrize("model", CLASSIFIERS)
@settings(max_examples=5)
@given(seed=st.integers(0, 999))
def test_a_classifier_ignores_row_and_column_order(model, seed):
    shuffled = X.sample(frac=1, random_state=seed)
    expected = clone(model).fit(X, Y).predict_proba(X)
    actual = clone(model).fit(shuffled, Y[shuffled.index]).predict_proba(X.iloc[:, ::-1])
    assert_allclose(actual, expected, atol=1e-5)


def test_predictions_keep_the_users_spelling():
    padded = " " + Y
    assert (GDA().fit(X, padded).predict(X) == padded).mean() > 0.9


@settings(max_examples=20)
@given(st.lists(st.sampled_from(WORDS), min_size=8, max_size=30), st.integers(0, 999))
def test_sequence_models_ignore_label_spelling(labels, seed):
    variants = respell(labels, seed)
    expected, actual = (MarkovChain.from_sequences([each]) for each in (labels, variants))
    assert normalize(actual.states) == list(expected.states)
    assert_allclose(actual.transition, expected.transition)
    assert expected.log_likelihood(variants) == actual.log_likelihood(labels)

    expected, actual = (
        HMM.from_tagged([list(zip(each, each[::-1], strict=True))]) for each in (labels, variants)
    )
    assert normalize(actual.states) == list(expected.states)
    assert_allclose(actual.emission, expected.emission)
    assert_allclose(actual.posteriors(" ".join(labels)), expected.posteriors(variants))


def test_word_vectors_ignore_token_spelling():
    model = SkipGram(4, min_count=1, epochs=1, random_state=0)
    expected = clone(model).fit([WORDS * 20])
    actual = clone(model).fit([respell(WORDS * 20, 0)])
    assert actual.vocabulary_ == expected.vocabulary_
    assert actual.similarity(*respell(WORDS[:2], 1)) == expected.similarity(*WORDS[:2])


def test_case_variants_are_reported_by_every_model():
    labels = ["bus", "Bus", "bus ", "bike"]
    with pytest.warns(UserWarning, match="'Bus' and 'bus' differ only in letter case"):
        assert MarkovChain.from_sequences([labels]).states == ("Bus", "bike", "bus")
    with pytest.warns(UserWarning, match="own tag"):
        HMM.from_tagged([list(zip(range(4), labels, strict=True))])
    with pytest.warns(UserWarning, match="own symbol"):
        HMM.from_tagged([list(zip(labels, range(4), strict=True))] * 2)
    with pytest.warns(UserWarning, match="own class") as record:
        GaussianNB().fit(np.arange(4.0)[:, None], labels)
    assert record[0].filename == __file__


@pytest.mark.parametrize("convert", [lambda priors: priors, pd.Series.to_dict])
def test_priors_are_read_by_their_labels(convert):
    priors = convert(Y.value_counts(normalize=True))
    expected = GDA().fit(X, Y).weights_
    assert_allclose(GDA(priors=priors).fit(X, Y).weights_, expected)
    assert_allclose(GaussianNB(priors=priors).fit(X, Y).weights_, expected)
    assert_allclose(table_stepper(GDA(priors=priors), X, Y).fitted_model.weights_, expected)


def test_other_parameters_are_read_by_their_labels():
    transition = {"wet": {"wet": 0.6, "dry": 0.4}, "dry": {"wet": 0.1, "dry": 0.9}}
    chain = MarkovChain(["dry", "wet"], pd.Series({"wet ": 0.2, "dry": 0.8}), transition)
    assert chain == MarkovChain(["dry", "wet"], [0.8, 0.2], [[0.9, 0.1], [0.4, 0.6]])
    means = X.groupby(Y).mean()
    mixture = GaussianMixture(3, means_init=means.iloc[:, ::-1], max_iter=0, tol=0).fit(X)
    assert_allclose(mixture.means_, means)
    coins = CoinMixture(biases_init=pd.Series({1: 0.2, 0: 0.7}), max_iter=0, tol=0).fit(["HT"])
    assert coins.biases_.tolist() == [0.7, 0.2]


def test_labels_that_do_not_match_are_not_read_by_position():
    with pytest.raises(InputError, match=r"start has the labels \['wet', 'Dry'\].*by position"):
        MarkovChain(["dry", "wet"], pd.Series({"wet": 0.2, "Dry": 0.8}), np.eye(2))


@pytest.mark.parametrize(
    "fit", [*(model.fit for model in CLASSIFIERS), lambda X, y: table_stepper(GDA(), X, y)]
)
def test_rows_in_different_orders_are_ambiguous(fit):
    with pytest.raises(InputError, match=r"y\.loc\[X\.index\].*y\.to_numpy\(\)"):
        fit(X.sort_values("bill_depth_mm"), Y)


@pytest.mark.parametrize(
    "read",
    [
        lambda p: MarkovChain("abc", p, np.eye(3)).start,
        lambda p: HMM("a", "xyz", [1], [[1]], [p]).emission[0],
        lambda p: GDA(priors=p).fit(X, Y).weights_,
        lambda p: GaussianMixture(3, weights_init=p, max_iter=0, tol=0).fit(X).weights_,
        lambda p: CoinMixture(weights_init=p, learn_weights=False).fit(["HT", "HH"]).weights_,
    ],
)
def test_every_distribution_has_the_same_tolerance(read):
    assert_allclose(read([0.3333333] * 3), 1 / 3, rtol=1e-12)
    with pytest.raises(InputError, match=r"sums to 0\.99, but must sum to 1"):
        read([0.33] * 3)


@pytest.mark.parametrize("strings", [["bus", "bike"], ["AAA", "BB"] * 200, ["ACG", "ACG", "TTA"]])
def test_several_bare_strings_are_ambiguous(strings):
    with pytest.raises(InputError, match=r'from_sequences\(\[sequence\]\).*split="letters"'):
        MarkovChain.from_sequences(strings)
    assert set(MarkovChain.from_sequences([strings]).states) == set(strings)
    assert set(MarkovChain.from_sequences(strings, split="letters").states) == set("".join(strings))


def test_one_string_is_letters_unless_split_says_words():
    text = "wet dry wet dry wet"
    assert MarkovChain.from_sequences([text]) == MarkovChain.from_sequences(text)
    assert MarkovChain.from_sequences([text]).states == tuple(" dertwy")
    assert MarkovChain.from_sequences([text], split="words").states == ("dry", "wet")


@pytest.mark.parametrize(
    ("symbols", "query"),
    [([1, 2, 3], "1 4 3"), ("123", "1 4 3"), ("ACGT", "A 4 T"), (["sun", "rain"] * 2, "sun 4")],
)
def test_a_closed_set_of_symbols_has_no_unknown_words(symbols, query):
    sentences = [[(symbol, "tag") for symbol in symbols]]
    with pytest.raises(InputError, match="'4' at position 2 is not a symbol"):
        HMM.from_tagged(sentences).viterbi(query)
    assert HMM.from_tagged(sentences, unknown_words=True).viterbi(query).path[1] == "tag"


def test_a_token_with_a_space_does_not_disable_the_tagger():
    tagger = HMM.from_tagged(SENTENCES)
    assert tagger.viterbi("le chat dort").path == ["D", "N", "V"]
    assert tagger.viterbi(["le", "7 000"]).path == ["D", "N"]
    assert tagger.symbol_alphabet.read("le chat mange 6 000") == ["le", "chat", "mange", "6 000"]
    assert tagger.viterbi(unicodedata.normalize("NFD", "das Mädchen läuft")).path == ["D", "N", "V"]


@pytest.mark.parametrize("create_stepper", [trellis_stepper, baum_welch_stepper])
def test_a_stepper_takes_intervals_as_symbols(create_stepper):
    bands = pd.qcut(pd.Series([1, 5, 2, 8, 9, 3]), 2)
    model = HMM("AB", bands.unique(), [0.5, 0.5], [[0.8, 0.2]] * 2, [[0.7, 0.3], [0.1, 0.9]])
    stepper = create_stepper(model, bands)
    assert stepper.image(1)
    box, before = stepper.controls["text"].field, stepper.film
    box.value += f", {bands[0]}"
    assert (stepper.errors, stepper.film is before) == ({}, False)


def test_the_trellis_stepper_never_splits_a_list():
    words = ["AT&T", "hired", "O'Brien", "New York"]
    stepper = trellis_stepper(HMM.from_tagged(SENTENCES), words)
    assert stepper.film.view.seen == words
    stepper.controls["text"].field.value = "le chat"
    stepper.reset()
    assert stepper.film.view.seen == words


def test_a_mixtures_initial_parameters_are_paired_by_label():
    means, weights = X.groupby(Y).mean(), Y.value_counts(normalize=True)
    model = GaussianMixture(3, means_init=means, weights_init=weights, max_iter=0, tol=0).fit(X)
    assert_allclose(model.weights_, weights[means.index])
    rows = X.sample(2, random_state=0)
    assert_allclose(GaussianMixture(2, means_init=rows, max_iter=0, tol=0).fit(X).means_, rows)


def test_split_words_follows_the_rules_for_typed_labels():
    with pytest.warns(UserWarning, match="letter case"):
        chain = MarkovChain.from_sequences(["Sun, rain, sun", "rain; rain"], split="words")
    assert chain.states == ("Sun", "rain", "sun")


def test_grouped_digits_are_ambiguous():
    with pytest.raises(InputError, match="'10' could be one symbol or several"):
        HMM("a", [0, 1, 2, 5], [1], [[1]], [[0.25] * 4]).viterbi("10 25")
