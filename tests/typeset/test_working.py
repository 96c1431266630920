import numpy as np
import pytest

from course_utils.datasets.ice_cream import JURAFSKY_MARTIN, SUMMER
from course_utils.models.coins import Coins
from course_utils.models.mixture import Mixture
from course_utils.typeset import hmms
from course_utils.typeset.coins import explain_counts, explain_row
from course_utils.typeset.discriminative import explain_ranking, explain_softmax, explain_step
from course_utils.typeset.generative import explain_gda, explain_naive_bayes
from course_utils.typeset.mixtures import explain_e_step, explain_m_step
from course_utils.typeset.numbers import from_log, latex, listed, signed


def test_a_row_is_worked_from_the_numbers_given():
    text = explain_row("hht", Coins(np.array([0.25, 0.75]), np.array([0.8, 0.4]))).text
    assert r"0.25 \times 0.8^{2} \times 0.2^{1} = 0.032" in text
    assert r"\frac{0.032}{0.032 + 0.072} = 0.31" in text


def test_counts_are_worked_from_the_numbers_given():
    text = explain_counts(["HHT", "T"], np.array([[0.5, 0.5], [0.25, 0.75]])).text
    assert r"p_1 = \frac{1.00}{1.00 + 0.75} = 0.57" in text
    assert "undefined" in explain_counts(["HHT"], np.array([[1.0, 0.0]])).text
    with pytest.raises(ValueError, match="2 rows, but 1 labels"):
        explain_counts(["HHT", "T"], np.array([[1.0, 0.0]]))


def test_a_gaussian_round_is_worked_from_the_numbers_given():
    X = np.array([[0.0], [4.0]])
    mixture = Mixture(np.array([0.25, 0.75]), np.zeros((2, 1)), np.full((2, 1, 1), 4.0))
    assert "| 0 | 0.0499 | 0.1496 | 0.1995 | 0.25 | 0.75 |" in explain_e_step(X, mixture).text
    text = explain_m_step(X, np.array([[0.25, 0.75], [0.75, 0.25]]), component=2).text
    assert r"\frac{0.75 (-1.00)^2 + 0.25 (3.00)^2}{1.00} = 3" in text


def test_generative_working_follows_the_numbers_given():
    text = explain_naive_bayes({"a a b": "x", "b": "y", "b c": "y"}, "A a z", alpha=2).text
    assert r"P(query, x) = $\frac{1}{3} \times \left(\frac{4}{9}\right)^{2}$ = 0.0658" in text
    assert "**x**, with posterior 0.67" in text
    assert "skipped: z" in text
    assert explain_gda([0, 2, 4, 6], [0, 0, 1, 1], query=2.5).text.endswith(r"0.119\end{aligned}$$")


def test_discriminative_working_follows_the_numbers_given():
    text = explain_step(x=[1, 4, 2], y=[0, 1, 1], b=0, w=0, rate=0.2).text
    assert r"w &\leftarrow 0 - 0.2 \times (-2.500) = 0.500" in text
    assert "| 0.250 | −0.250 |" in explain_softmax(np.log([1, 3]) + 900, true_class=2).text
    assert "**2.50**" in explain_ranking([[0], [1], [3]], "b, c, a", [0.5], margin=1).text


def test_numbers():
    assert [signed(-1e-9, 2), signed(-1.5, 1)] == ["0.00", "−1.5"]
    assert latex(0.00001234) == r"1.23 \times 10^{-5}"
    assert [listed(""), listed("a"), listed("abc")] == ["", "a", "a, b and c"]


@pytest.mark.parametrize(
    ("explain", "arguments", "message"),
    [
        (explain_row, ["HT", Coins(np.array([0.7, 0.5]), np.array([0.5, 0.4]))], "sum to 1"),
        (explain_row, ["HT", Coins(np.array([0.5, 0.5]), np.array([1.2, 0.4]))], "between 0 and 1"),
        (explain_counts, [["H", "T"], np.array([[1.0, 0], [0, 0]])], "Row 2"),
        (explain_m_step, [np.ones((2, 1)), np.eye(2), 0], "numbered 1 to 2"),
        (explain_e_step, [np.ones((1, 1)), Mixture([1], [[0]], [[[-1]]])], "positive"),
    ],
)
def test_an_impossible_edit_is_refused(explain, arguments, message):
    with pytest.raises(ValueError, match=message):
        explain(*arguments)


def test_hmm_working_follows_asymmetric_tables():
    model = JURAFSKY_MARTIN
    assert "(0.8 × 0.4) × (0.4 × 0.5) × (0.5 × 0.4) = **0.0128**" in repr(
        hmms.explain_path(model, "313", "hot cold hot")
    )
    working = repr(hmms.explain_viterbi(model, [3, 1, 3]))
    assert "| Cold | max(0.02 × 0.5, **0.32 × 0.4**) × 0.5 | 0.064 | Hot |" in working
    assert working.endswith("**Hot Cold Hot**.")
    assert "| Hot Cold Hot | 0.0128 | 0.448 |" in repr(hmms.rank_paths(model, "3 1 3"))
    assert "| 2 | Cold | 0.069 | 0.25 | 0.01725 | 0.604 |" in repr(
        hmms.explain_posteriors(model, "313")
    )


def test_working_too_long_to_read_is_refused():
    with pytest.raises(ValueError, match=r"2\^33 paths"):
        hmms.rank_paths(JURAFSKY_MARTIN, SUMMER)
    with pytest.raises(ValueError, match="up to 40 positions"):
        hmms.explain_viterbi(JURAFSKY_MARTIN, SUMMER * 2)


@pytest.mark.parametrize(
    ("log_value", "words"),
    [
        (0, "1"),
        (-np.inf, "0"),
        (np.log(0.01568), "0.01568"),
        (np.log(1e-5), "1e−5"),
        (-2000, "2.58e−869"),
    ],
)
def test_a_probability_is_written_from_its_log(log_value, words):
    assert from_log(log_value) == words
