import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import sparse
from sklearn import naive_bayes as peer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline

from course_utils import BernoulliNB, MultinomialNB, datasets
from course_utils.datasets.messages import sms_spam, word_counter
from course_utils.models.evidence import clues_in

both_kinds = pytest.mark.parametrize("kind", [MultinomialNB, BernoulliNB])
COUNTS = np.random.default_rng(0).poisson(np.linspace(0.1, 2, 7), (40, 7))
LABELS = np.repeat([2, 0, 1], [20, 13, 7])


def test_china(worked):
    example = worked["iir_china_multinomial"]
    given, expected = example["inputs"], example["expected"]
    words = CountVectorizer(vocabulary=given["vocabulary"], lowercase=False)
    model = MultinomialNB(given["alpha"]).fit(words.transform(given["train"]), given["labels"])
    query = words.transform([given["test"]])
    for word in ("Chinese", "Tokyo"):
        found = np.exp(model.feature_log_prob_[:, words.vocabulary_[word]])
        assert_allclose(found, expected[f"p_{word}"], rtol=0, atol=example["tolerance"]["abs"])
    scores = np.exp(model.predict_joint_log_proba(query)[0])
    assert_allclose(scores, expected["scores"], **_within(example, "scores"))
    assert_allclose(scores, example["also_recomputed"]["scores"], rtol=1e-8)
    assert model.predict(query) == [expected["winner"]]


def _within(example, key):
    return {"rtol": 0, "atol": example["tolerance"]["by_key"][key]["abs"]}


@both_kinds
@pytest.mark.parametrize("alpha", [0.3, 1])
@pytest.mark.parametrize("store", [np.array, sparse.csr_matrix, sparse.csc_array])
def test_agrees_with_scikit_learn(kind, alpha, store):
    X = store(COUNTS)
    ours, theirs = (
        each(alpha=alpha).fit(X, LABELS) for each in (kind, getattr(peer, kind.__name__))
    )
    assert_allclose(ours.feature_log_prob_, theirs.feature_log_prob_)
    assert_allclose(ours.predict_joint_log_proba(X), theirs.predict_joint_log_proba(X))
    assert_allclose(ours.predict_log_proba(X), theirs.predict_log_proba(X))


def test_the_spam_filter_meets_its_reference_score():
    train, test = datasets.every_fifth(sms_spam())
    spam_filter = make_pipeline(word_counter(), MultinomialNB()).fit(train["text"], train["label"])
    assert spam_filter.score(test["text"], test["label"]) == pytest.approx(0.992, abs=0.01)


@pytest.mark.parametrize("store", [np.array, sparse.csr_array])
def test_a_zero_count_harms_only_a_message_that_has_the_word(store):
    model = MultinomialNB(alpha=0).fit(store([[1, 1], [2, 0]]), [0, 1])
    assert_allclose(model.predict_proba(store([[1, 0], [1, 1]])), [[1 / 3, 2 / 3], [1, 0]])


def test_a_word_that_a_class_always_has_vetoes_by_its_absence():
    model = BernoulliNB(alpha=0).fit([[1, 1], [1, 0], [0, 1], [1, 1], [0, 0]], [0, 0, 1, 1, 1])
    assert_allclose(model.predict_proba([[0, 1], [1, 0]]), [[0, 1], [3 / 4, 1 / 4]])


@both_kinds
def test_a_message_that_no_class_can_make_is_named(kind):
    with pytest.raises(ValueError, match="Row 2 has probability 0"):
        kind(alpha=0).fit([[1, 0], [0, 1]], [0, 1]).predict([[1, 0], [1, 1]])


def test_a_long_message_does_not_underflow():
    model = MultinomialNB(alpha=0).fit([[3, 1], [1, 3]], [0, 1])
    assert_allclose(model.predict_proba([[5001, 5000]]), [[3 / 4, 1 / 4]])


@both_kinds
def test_the_clues_add_up_to_the_log_joint(kind):
    model, vocabulary = (
        kind(0.3).fit(COUNTS, LABELS == 0),
        dict(zip("abcdefg", range(7), strict=True)),
    )
    clues = clues_in("cacz", vocabulary, model.params_, bernoulli=kind is BernoulliNB)
    expected = model.predict_joint_log_proba([[1, 0, 2, 0, 0, 0, 0]])[0]
    assert_allclose(sum(clue.logs for clue in clues), expected)
