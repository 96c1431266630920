"""Learning an HMM: from tags, by Baum-Welch, and as a tagger of real English."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from course_utils import HMM, datasets
from course_utils.datasets import ice_cream
from tests.models.hmms import H, left_to_right, published, random_hmm

NAMES = {"start": "start", "trans": "transition", "stop": "stop", "emit": "emission"}
HMMLEARN_FIXTURE = Path(__file__).parents[1] / "fixtures/hmmlearn_baum_welch.jsonl"


def test_eisners_spreadsheet(worked):
    example = worked["eisner_baum_welch"]
    (model, diary), expected = published(example), example["expected"]
    trace = model.baum_welch([diary], max_iter=11, tol=0)
    assert (trace.stop, trace.steps[0].params) == ("max_iter", model)
    assert_allclose(np.exp(trace.objectives[:11]), expected["p_data_after_0_to_10_updates"], 1e-9)
    for rounds in (1, 10, 11):
        step = trace.steps[rounds]
        assert step.params.log_likelihood(diary) == pytest.approx(step.objective)
        for theirs, ours in NAMES.items():
            assert_allclose(getattr(step.params, ours), expected[f"{theirs}_after_{rounds}"], 1e-9)


def test_counting_eisners_tagged_diaries(worked):
    example = worked["eisner_supervised_counts"]
    diaries = [list(zip(*each.values(), strict=True)) for each in example["inputs"]["sequences"]]
    model = HMM.from_tagged(map(iter, [[], *diaries]), alpha=0, unknown_words=False)
    assert (model.states, model.symbols) == (("C", "H"), (1, 2, 3))
    for theirs, ours in NAMES.items():
        assert_allclose(getattr(model, ours), example["expected"][theirs], rtol=0, atol=1e-12)
    assert [[(cones, tag[0]) for cones, tag in d] for d in ice_cream.TAGGED_DIARIES] == diaries

    smoothed, also = HMM.from_tagged(diaries, 1, unknown_words=False), example["also_recomputed"]
    assert_allclose(smoothed.emission, also["add_one_emit"])
    assert_allclose(np.c_[smoothed.transition, smoothed.stop], also["add_one_trans_C_H_STOP"])


def test_counting_without_stops():
    sentences = [[("a", "X"), ("b", "X"), ("a", "Y")], [("b", "X"), ("c", "Y"), ("c", "Z")]]
    model = HMM.from_tagged(sentences, alpha=0, unknown_words=False, stop=False)
    assert model.stop is None
    assert_allclose(model.transition, [[1 / 3, 2 / 3, 0], [0, 0, 1], [1 / 3] * 3])
    assert_allclose(model.emission, [[1 / 3, 2 / 3, 0], [0.5, 0, 0.5], [0, 0, 1]])


@pytest.mark.parametrize("case", list(map(json.loads, HMMLEARN_FIXTURE.read_text().splitlines())))
def test_baum_welch_matches_recorded_hmmlearn_results(case):
    alpha, expected = case["alpha"], case["expected"]
    initial = HMM(range(3), range(5), *case["tables"])
    trace = initial.baum_welch(iter([*case["sequences"], []]), max_iter=15, tol=0, alpha=alpha)
    for name in ("start", "transition", "emission"):
        assert_allclose(getattr(trace.final.params, name), expected[name], rtol=0, atol=1e-9)
    priors = [sum(np.log(t).sum() for t in step.params.tables) for step in trace.steps[:-1]]
    assert_allclose(trace.objectives[:-1], expected["log_likelihoods"] + alpha * np.array(priors))


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("alpha", [0, 0.5])
def test_the_objective_never_falls_and_zeros_stay(hard, alpha):
    for seed in range(40):
        rng = np.random.default_rng(seed)
        start = random_hmm(rng, 4, 3, zeros=True, stop=seed % 2)
        sequences = [start.sample(200, rng).symbols for _ in range(5)]
        sequences = [each for each in sequences if start.log_likelihood(each) > -np.inf]
        if sequences:
            trace = start.baum_welch(sequences, 40, tol=0, hard=hard, alpha=alpha)
            assert np.diff(trace.objectives).min() > -1e-9
            end = trace.final.params
            HMM(end.states, end.symbols, end.start, end.transition, end.emission, end.stop)
            assert not any(b[a == 0].any() for a, b in zip(start.tables, end.tables, strict=True))


def test_viterbi_training_counts_the_best_path():
    path, score = ice_cream.EISNER.viterbi(ice_cream.SUMMER)
    counted = HMM.from_tagged([zip(ice_cream.SUMMER, path, strict=True)], 0, unknown_words=False)
    first, second = ice_cream.EISNER.baum_welch([ice_cream.SUMMER], 1, hard=True).steps
    assert (first.objective, second.params) == (score, counted)


def test_a_state_that_is_never_left_keeps_its_row():
    start = HMM([0, 1], [0, 1], [1, 0], [[0.5, 0.5], [0.3, 0.7]], np.eye(2))
    fitted = start.baum_welch([[0, 0, 1]]).final.params
    assert_allclose(fitted.transition, [[0.5, 0.5], [0.3, 0.7]])


def test_left_to_right_training():
    model, symbols = left_to_right()
    trace = model.baum_welch([symbols], max_iter=1)
    assert round(trace.steps[0].objective) == -1272
    assert trace.stop == "max_iter"
    assert_allclose(trace.final.params.emission[0], [1005 / 1505, 500 / 1505], atol=1e-3)
    assert model.baum_welch([symbols]).stop == "converged"


@pytest.mark.parametrize("sequences", [[0, 1, 0], "010", ["0", "1", "0"], np.array([0, 1])])
def test_one_bare_sequence_is_not_taken_for_many(sequences):
    for method in (H.baum_welch, H.decode):
        with pytest.raises(ValueError, match=r"\[sequence\]"):
            method(sequences)


@pytest.mark.parametrize(
    ("sentences", "message"),
    [
        (
            [("at", "IN"), ("it", "PR")],
            r"'at' at position 1 .* not a \(word, tag\) pair",
        ),
        ([[("a", "D"), ("b", None)]], "tag at position 2 is missing"),
        ([[]], "at least one word"),
        ([[("w", str(n)) for n in range(2000)]], "right way round"),
    ],
)
def test_bad_tagged_sentences_are_refused(sentences, message):
    with pytest.raises(ValueError, match=message):
        HMM.from_tagged(sentences)


def test_only_a_model_with_word_classes_takes_an_unknown_word():
    sentences = [[("the", "D"), ("cat", "N"), ("sleeps", "V")]]
    tagger = HMM.from_tagged(sentences)
    assert tagger.decode(["the dog sleeps", ["the", "dog", "sleeps"]]) == [list("DNV")] * 2
    with pytest.raises(ValueError, match="'dog' at position 2"):
        HMM.from_tagged(sentences, unknown_words=False).viterbi(["the", "dog", "sleeps"])


def test_words_may_be_numbers():
    model = HMM.from_tagged([[(10, "D"), (11, "N"), (12, "V")]], unknown_words=True)
    assert model.viterbi([10, 99, 12]).path == list("DNV")
    for slip in ("11", None, np.nan):
        with pytest.raises(ValueError, match="position 2 is not a symbol"):
            model.viterbi([10, slip, 12])


def test_a_few_named_symbols_are_not_cut_up_as_prose():
    model = HMM.from_tagged([[("light rain", "Cold"), ("sun", "Hot")] * 3])
    assert model.viterbi("Light rain, SUN").path == ["Cold", "Hot"]


@pytest.fixture(scope="module")
def tagger():
    return HMM.from_tagged(datasets.tagged_english("train"))


def test_the_default_tagger_on_the_test_set(tagger):
    test = datasets.tagged_english("test")
    guessed = np.concatenate(tagger.decode([word for word, _ in sentence] for sentence in test))
    assert len(guessed) == 20_620
    assert np.mean(guessed == [tag for sentence in test for _, tag in sentence]) >= 0.945


def test_a_typed_sentence_is_cut_as_the_corpus_is(tagger):
    words = ["Mr.", "Lee", "does", "n't", "think", "it", "'s", "3.5", "well-made", ",", "no", "?"]
    assert tagger.symbol_alphabet.read(" Mr. Lee doesn’t think it's 3.5  well-made,no?") == words
    assert tagger.viterbi("She was glorping the zibs.").path == [
        "PRP",
        "VBD",
        "VBG",
        "DT",
        "NNS",
        ".",
    ]


def test_words_and_sentences_are_not_confused(tagger):
    with pytest.raises(ValueError, match=r"\[sequence\]"):
        tagger.decode(["We", "can't", "plan"])
    with pytest.raises(ValueError, match="one word or a sentence"):
        tagger.viterbi(["We will plan"])


def test_a_trace_too_large_for_memory_is_refused(tagger):
    with pytest.raises(ValueError, match="Lower max_iter"):
        tagger.baum_welch(["a cat"], max_iter=10_000)
