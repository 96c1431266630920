from itertools import product

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from course_utils import MarkovChain, datasets
from course_utils.datasets.chains import RABINER_WEATHER
from course_utils.models import long_run


def chain_of(transition):
    return MarkovChain(range(len(transition)), np.eye(len(transition))[0], transition)


def test_rabiners_weather(worked):
    given, expected = worked["rabiner_weather"]["inputs"], worked["rabiner_weather"]["expected"]
    chain = MarkovChain(given["states"], given["start"], given["trans"])
    assert chain == RABINER_WEATHER
    week = [given["states"][k] for k in given["sequence_zero_based"]]
    assert_allclose(np.exp(chain.log_likelihood(week)), expected["probability"], rtol=1e-9)
    assert_allclose(chain.expected_stay(), expected["expected_stay"], rtol=0, atol=0.005)
    assert_allclose(chain.stationary(), np.array([2, 3, 6]) / 11)


def test_markovs_onegin(worked):
    """A text with Markov's counts, built from runs, must give his ratios when it is counted."""
    counts, expected = worked["markov_onegin"]["inputs"], worked["markov_onegin"]["expected"]

    def runs(letter, total):
        n_runs, n_long = total - counts[letter * 2], counts[letter * 2] - counts[letter * 3]
        lengths = [2 + counts[letter * 3]] + [2] * (n_long - 1) + [1] * (n_runs - n_long)
        return [letter * length for length in lengths]

    vowels, consonants = runs("V", counts["vowels"]), runs("C", counts["consonants"])
    text = "".join(map(str.__add__, consonants, [*vowels, ""], strict=False))
    assert len(text) == counts["letters"]
    none, one, two = (MarkovChain.from_sequences([text], order) for order in range(3))
    found = [none.start[1], *one.transition[::-1, 1], two.transition[3, 1], two.transition[0, 0]]
    assert_allclose(found, list(expected.values()), rtol=0, atol=0.0005)


def test_seattle():
    chain = MarkovChain.from_sequences([datasets.seattle_days()])
    assert chain.states == ("dry", "wet")
    assert chain.transition[:, 1].round(3).tolist() == [0.244, 0.673]


def test_counting_by_hand():
    sequences = ["abba", "", "bab", "ac"]
    chain = MarkovChain.from_sequences(map(iter, sequences))
    assert_allclose(chain.start, [2 / 3, 1 / 3, 0])
    assert_allclose(chain.transition, [[0, 2 / 3, 1 / 3], [2 / 3, 1 / 3, 0], [1 / 3] * 3])
    assert chain.log_likelihood("aa") == -np.inf
    assert chain.perplexity("aa") == np.inf
    smoothed = MarkovChain.from_sequences(sequences, alpha=0.5, split="letters")
    assert smoothed == chain.smoothed(0.5) != chain
    assert_allclose(smoothed.transition[0], np.array([0.5, 2.5, 1.5]) / 4.5)
    assert smoothed.perplexity("aa") == pytest.approx((2.5 / 4.5 * 0.5 / 4.5) ** -0.5)
    second = MarkovChain.from_sequences(sequences, order=2, split="letters")
    assert np.exp(second.log_likelihood("abb")) == pytest.approx(2 / 3 * 1 / 2 * 1)
    assert_allclose(second.next_probabilities("cccba"), [0, 1, 0])


@pytest.mark.parametrize("order", range(4))
@pytest.mark.parametrize("alpha", [0, 0.3])
def test_the_sequences_of_one_length_share_all_the_probability(order, alpha):
    chain = MarkovChain.from_sequences(["abacabbbc", "cba", "bb"], order, alpha, split="letters")
    total = sum(np.exp(chain.log_likelihood(each)) for each in product("abc", repeat=5))
    assert total == pytest.approx(1)
    assert chain.transition.shape == (3**order, 3)
    assert chain.n_parameters == 3**order * 2


@pytest.mark.parametrize("order", range(4))
def test_samples_give_back_the_table_and_the_long_run(order):
    chain = MarkovChain.from_sequences(["abbbabbaabbbbbab"], order, alpha=1)
    sample = chain.sample(100_000, random_state=0)
    assert_allclose(
        MarkovChain.from_sequences([sample], order).transition, chain.transition, 0, 0.02
    )
    assert sample.count("a") / len(sample) == pytest.approx(chain.stationary()[0], abs=0.01)


def test_a_sample_can_follow_a_prompt():
    chain = MarkovChain.from_sequences(["abcacb" * 2], order=2)
    assert "".join(chain.sample(6, after="bca")) == "cbabca"


@pytest.mark.parametrize(
    ("transition", "stationary", "period"),
    [
        ([[0, 1], [1, 0]], [0.5, 0.5], 2),
        ([[0, 1, 0], [0, 0, 1], [1, 0, 0]], [1 / 3] * 3, 3),
        ([[0, 1, 0], [0.5, 0, 0.5], [1, 0, 0]], [0.4, 0.4, 0.2], 1),
        ([[0.5, 0.5, 0], [0, 0.2, 0.8], [0, 0.4, 0.6]], [0, 1 / 3, 2 / 3], 1),
        ([[1, 1e-20], [3e-20, 1]], [0.75, 0.25], 1),
        ([[1]], [1], 1),
    ],
)
def test_awkward_chains_with_one_stationary_distribution(transition, stationary, period):
    chain = chain_of(transition)
    assert_allclose(chain.stationary(), stationary)
    (group,) = long_run.closed_groups(chain.transition)
    assert long_run.period(chain.transition, group) == period


def test_a_chain_that_falls_apart_says_so():
    with pytest.raises(ValueError, match=r"not unique.*\[0\] and \[2\]"):
        chain_of([[1, 0, 0], [0.5, 0, 0.5], [0, 0, 1]]).stationary()


@pytest.mark.parametrize("row", [[1.2, -0.2], [9, 1]])
def test_a_bad_row_is_named(row):
    with pytest.raises(ValueError, match=r"Row 2 \('wet'\)"):
        MarkovChain(["dry", "wet"], [1, 0], [[0.5, 0.5], row])


@pytest.mark.parametrize(
    ("sequences", "message"),
    [
        (["a", "b", "a"], r"\[sequence\]"),
        ([1, 2, 1], r"\[sequence\]"),
        (["A1", "A2", "B1", "A1"], "one state, or a sequence"),
        (["wet", "dry", "wet"], "one state, or a sequence"),
        (pd.Series(["sun", "rain", "rain"]), "one state, or a sequence"),
        ([pd.Series(["a", None, "b"])], "position 2 is missing"),
        ([[1, 2], pd.array([1, 2, None])], "position 3 of sequence 2 is missing"),
        ([pd.DataFrame({"a": [1, 2]})], "one column"),
        ([[[1], [2]]], "should be one state"),
        ([], "at least one state"),
    ],
)
def test_input_that_would_be_misread_is_refused(sequences, message):
    with pytest.raises(ValueError, match=message):
        MarkovChain.from_sequences(sequences)


def test_a_high_order_stores_only_what_it_saw():
    text = datasets.plain_letters(datasets.alice())[:20_000]
    chain = MarkovChain.from_sequences([text], order=12)
    assert 1 < chain.perplexity(text) < 1.1
    assert "order 12" in repr(chain)
    with pytest.raises(ValueError, match="limit is 3,000"):
        chain.stationary()
    with pytest.raises(ValueError, match="at most 20"):
        MarkovChain.from_sequences([text], order=30)
