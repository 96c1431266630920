import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone

from course_utils import SkipGram, datasets
from course_utils.models.corpus import choose_sample, keep_chances, noise_chances
from course_utils.models.negative_sampling import learn_from, pairs_in
from tests.models.gradients import finite_differences
from tests.models.wordsim import score_wordsim

TOY = [
    ["the", noun, verb]
    for nouns, verbs in [("cat Dog", "eats sleeps"), ("bus car", "stops turns")]
    for noun in nouns.split()
    for verb in verbs.split()
] * 20


@pytest.fixture
def model():
    return SkipGram(6, epochs=20, random_state=0)


def cosines(model, target):
    return model.vectors_ @ target / np.linalg.norm(model.vectors_, axis=1) / np.linalg.norm(target)


@pytest.mark.parametrize(
    "noise", [[0, 3], [3, 3], [4, 1]], ids=["plain", "repeated", "the context"]
)
def test_the_compiled_update_matches_finite_differences(noise):
    both = np.random.default_rng(0).normal(size=(2, 5, 7))

    def error(both):
        scores = both[1] @ both[0, 2]
        return np.logaddexp(0, -scores[4]) + np.logaddexp(0, scores[noise]).sum()

    moved = both.copy()
    reported = learn_from(*moved, np.array([[2, 4]]), np.array([noise]), np.array([0.3]))
    assert reported == pytest.approx(error(both))
    assert_allclose(moved, both - 0.3 * finite_differences(error, both), atol=1e-8)


def test_a_window_keeps_to_its_reach_and_its_sentence():
    pairs = pairs_in(
        np.array([5, 6, 7, 8, 9]), np.array([0, 0, 0, 1, 1]), np.array([2, 1, 1, 3, 1])
    )
    assert pairs.tolist() == [[5, 6], [5, 7], [6, 5], [6, 7], [7, 6], [8, 9], [9, 8]]


def test_common_words_are_thinned_and_rare_ones_lifted():
    assert_allclose(
        keep_chances(np.array([90_000, 9_900, 100]), 0.009), [0.11, 0.39242, 1], rtol=1e-4
    )
    counts = np.array([90, 10])
    assert_allclose(keep_chances(counts, choose_sample(counts)), 1)
    assert_allclose(noise_chances(np.array([81, 16])), [27 / 35, 8 / 35])


@pytest.mark.slow
def test_wordsim_353_as_a_mean_of_three_seeds():
    corpus, scores = datasets.definitions_and_summaries(), []
    for seed in range(3):
        settings = {"window": 5, "negative": 5, "min_count": 10, "sample": 1e-4, "epochs": 5}
        model = SkipGram(64, learning_rate=0.05, random_state=seed, **settings).fit(corpus)
        scores.append(score_wordsim(model.vocabulary_, model.vectors_))
    assert np.mean(scores) >= 0.67


@pytest.mark.parametrize("n_jobs", [1, 2])
def test_words_that_keep_the_same_company_meet(model, n_jobs):
    model.set_params(n_jobs=n_jobs).fit(TOY)
    assert [model.most_similar(word)[0][0] for word in ("cat", "bus")] == ["Dog", "car"]
    assert set(model.shared_contexts("bus", "car")) == {"the", "stops", "turns"}


def test_a_seed_gives_the_same_vectors_from_lists_and_from_iterators(model):
    again = clone(model).fit(iter(line) for line in TOY)
    assert_array_equal(model.fit(TOY).vectors_, again.vectors_)
    assert (model.vectors_ != again.set_params(random_state=1).fit(TOY).vectors_).all()


def test_answers_are_cosines_and_leave_out_the_question(model):
    rows = model.fit(TOY).vocabulary_
    unit = model.vectors_ / np.linalg.norm(model.vectors_, axis=1, keepdims=True)
    for found, asked, target in [
        (model.most_similar(" CAT ", topn=99), {"cat"}, unit[rows["cat"]]),
        (
            model.analogy("cat", "eats", "bus"),
            {"cat", "eats", "bus"},
            unit[rows["eats"]] - unit[rows["cat"]] + unit[rows["bus"]],
        ),
    ]:
        words, values = zip(*found, strict=True)
        assert set(words) == rows.keys() - asked
        assert list(values) == sorted(values, reverse=True)
        assert_allclose(values, cosines(model, target)[[rows[word] for word in words]], atol=1e-6)
    assert model.most_similar("dog", topn=2) == model.most_similar("Dog")[:2]


def test_an_unknown_word_gets_suggestions(model):
    with pytest.raises(ValueError, match=r"'slepes' is not among the 9 words.*'sleeps'"):
        model.fit(TOY).most_similar("slepes")


def test_a_similarity_read_in_training_is_the_current_one(model):
    seen = []

    def look(_):
        seen.append(model.similarity("cat", "bus"))
        rows = model.vocabulary_
        assert seen[-1] == pytest.approx(
            cosines(model, model.vectors_[rows["cat"]])[rows["bus"]], abs=1e-6
        )

    model.fit(TOY, progress=look)
    assert len(set(seen)) == 20


def test_each_epoch_reports_its_own_mean(model):
    errors = model.set_params(learning_rate=1e-9).fit(TOY).trace_.objectives
    assert_allclose(errors, [6 * np.log(2)] * 21, rtol=1e-5)


def test_a_wide_model_keeps_every_epoch_with_fewer_words(model):
    steps = model.set_params(vector_size=20_000).fit(TOY[:40]).trace_.steps
    assert [(step.iteration, len(step.params)) for step in steps] == [(n, 4) for n in range(21)]


def test_an_interrupted_fit_can_be_used(model):
    def press_stop(share):
        if share > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match="Stopped after 10"):
        model.fit(TOY, progress=press_stop)
    assert (model.trace_.stop, model.most_similar("bus")[0][0]) == ("interrupted", "car")


def test_divergence_raises_and_keeps_the_earlier_fit(model):
    before = model.fit(TOY).most_similar("cat")
    with pytest.raises(ValueError, match=r"by step 1.*learning_rate=50\)"):
        model.set_params(learning_rate=50).fit(TOY)
    assert model.most_similar("cat") == before


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        (["red fox", "red hen"], "token lists"),
        ("red fox", "token lists"),
        ([["red", "fox"], np.nan], "token lists"),
        ([["red", None]], "must be a string"),
        ([[["red"], ["fox"]]], "must be a string"),
        ([["red", "fox"], ["red", "hen"]], "min_count=5"),
        ([["red"], ["fox"]] * 9, "no sentence has two"),
        ([], "0 tokens"),
    ],
)
def test_unusable_text_is_named(model, corpus, message):
    with pytest.raises(ValueError, match=message):
        model.fit(corpus)
