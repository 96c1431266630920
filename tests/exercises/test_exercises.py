import pkgutil
from importlib import import_module

import numpy as np
import pytest

from course_utils import exercises
from course_utils.exercises import (
    beyond_two_classes,
    chains,
    coins,
    gda,
    hmm_inference,
    hmm_learning,
    logistic,
    mixtures,
    naive_bayes,
)
from course_utils.exercises.exercise import Exercise
from course_utils.exercises.verdict import solution_source
from course_utils.models.responsibilities import Expectation

EXERCISES = {
    f"{module.name}.{name}": exercise
    for module in pkgutil.iter_modules(exercises.__path__)
    for name, exercise in vars(import_module(f"{exercises.__name__}.{module.name}")).items()
    if isinstance(exercise, Exercise)
}
every_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@every_exercise
def test_the_solution_passes(exercise):
    assert exercise.check(exercise.solution).status == "correct"


@every_exercise
def test_each_known_mistake_gets_its_own_message(exercise):
    messages = list(exercise.mistakes.values())
    assert len(set(messages)) == len(messages) >= 3
    for mistake, message in exercise.mistakes.items():
        verdict = exercise.check(mistake)
        assert (verdict.status, bool(verdict)) == ("wrong", False)
        assert [each for each in messages if each in verdict.message] == [message]


@every_exercise
def test_hints_come_one_inside_another_and_then_the_solution(exercise):
    shown = exercise.check(lambda *_: ...)._repr_markdown_()
    places = [shown.index(part) for part in [*exercise.hints, "def my_", "</details>"]]
    assert places == sorted(places)


# As students write them: independent of the library's own versions of these mistakes.
@pytest.mark.parametrize(
    ("exercise", "right", "wrong", "message"),
    [
        (coins.e_step, "coins.weights * ", "", "without the prior"),
        (coins.e_step, "axis=1", "axis=0", "columns sum to 1"),
        (coins.e_step, ", keepdims=True", "", "keepdims=True"),
        (coins.m_step, ".mean(axis=0)", ".sum(axis=0)", "Divide by N"),
        (coins.m_step, ".mean(axis=0)", ".mean(axis=1)", "shape is (3,), and should be (2,)"),
        (coins.next_toss, "joint / joint.sum()", "joint", "Divide by P(the row)"),
        (mixtures.e_step, "np.log(mixture.weights)", "mixture.weights", "their logarithms"),
        (
            mixtures.e_step,
            "logsumexp(log_joint, axis=1, keepdims=True)",
            "np.log(np.exp(log_joint).sum(axis=1, keepdims=True))",
            "underflow",
        ),
        (mixtures.m_step, "deviations / r.sum()", "deviations / len(X)", "outer products by N"),
        (
            mixtures.m_step,
            "(r[:, None] * deviations).T @ deviations",
            "deviations @ deviations.T",
            "rows",
        ),
        (mixtures.e_step, ", keepdims=True", "", "keepdims=True"),
        (mixtures.e_step, "np.log(mixture.weights) +", "mixture.weights *", "multiplied a log"),
        (mixtures.parameter_count, "K - 1", "K", "one too many"),
        (chains.log_probability, "[before, after]", "[after, before]", "transposed"),
        (chains.transition, "[before, after]", "[after, before]", "backwards"),
        (chains.transition, ", keepdims=True", "", "keepdims=True"),
        (chains.advance, "distribution @ transition", "transition @ distribution", "transposed"),
        (chains.advance, " @ ", " * ", "use `@`"),
        (hmm_inference.joint, "path[t - 1], path[t]", "path[t], path[t - 1]", "transposed"),
        (hmm_inference.column, "previous[:, None]", "previous", "scales the columns"),
        (hmm_inference.column, ".max(axis=0)", ".sum(axis=0)", "forward algorithm"),
        (hmm_inference.column, "axis=0", "axis=1", "best way out"),
        (hmm_inference.backtrace, "back[t,", "back[t - 1,", "one position out"),
        (hmm_inference.backtrace, "path[0]", "path[-1]", "just found"),
        (hmm_inference.likelihood, "alpha @ model.stop", "alpha.sum()", "leaves out the stop"),
        (hmm_learning.emission, "V * alpha", "K * alpha", "V entries"),
        (hmm_inference.joint, "stop[path[-1]]", "stop[-1]", "last state of the table"),
        (hmm_inference.joint, "path[t], symbols[t]", "symbols[t], path[t]", "a row is a state"),
        (hmm_learning.pair, "alpha_t[:, None]", "alpha_t", "Make it a column"),
        (hmm_learning.m_step, " + counts.stop", "", "nothing for stopping"),
        (naive_bayes.posterior, "prior * ", "", "leaves out the prior"),
        (naive_bayes.word_probabilities, "V * alpha", "alpha", "All V words"),
        (naive_bayes.bernoulli_score, "(1 - x) * ", "", "every word counts as absent"),
        (gda.fit, "means[y]", "X.mean(axis=0)", "mean of all the data"),
        (gda.line, "np.linalg.solve", "np.dot", "multiplied by Σ"),
        (logistic.error, "np.sum", "np.mean", "This is the mean"),
        (logistic.gradient, "sigmoid(X @ w) - y", "y - sigmoid(X @ w)", "sign is reversed"),
        (beyond_two_classes.softmax, " - scores.max(axis=1, keepdims=True)", "", "overflows"),
        (beyond_two_classes.ranking_gradient, "< margin", "< 0", "inside the margin"),
    ],
)
def test_a_slip_in_the_solution_is_named(exercise, right, wrong, message):
    source, names = solution_source(exercise.solution), dict(exercise.solution.__globals__)
    assert right in source
    exec(source.replace(right, wrong), names)
    assert message in exercise.check(names[exercise.solution.__name__]).message


def test_the_smallest_failing_case_is_shown():
    def wrong_for_three_coins(heads, tails, three):
        return coins.my_next_toss(heads, tails, three) if len(three.biases) == 2 else 0.5

    assert "[0.9 0.4]" in coins.next_toss.check(lambda *_: 0.5).message
    assert "[0.2  0.55 0.85]" in coins.next_toss.check(wrong_for_three_coins).message


def test_changing_the_arguments_is_caught_and_harms_no_later_check():
    def in_place(tosses, responsibilities):
        answer = coins.my_m_step(tosses, responsibilities)
        responsibilities /= 2
        return answer

    assert "changed its arguments" in coins.m_step.check(in_place).message
    assert coins.m_step.cases[0]["responsibilities"].sum() == pytest.approx(3)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        (None, "unsolved"),
        (Expectation(..., 0.0), "unsolved"),
        ("heads", "wrong"),
        (np.ones((3, 2)), "wrong"),
        (Expectation("a", [[1], [1, 2]]), "wrong"),
        (Expectation(np.full((3, 2), np.nan), np.nan), "wrong"),
    ],
)
def test_any_answer_gets_a_verdict(answer, status):
    assert coins.e_step.check(lambda *_: answer).status == status


def test_an_error_shows_the_line_that_raised_it():
    def misspelt(heads, tails, two):
        return two.bias[0]

    message = coins.next_toss.check(misspelt).message
    assert "return two.bias[0]" in message
    assert "AttributeError" in message


def test_an_unforeseen_mistake_gets_a_clue():
    def attempt(body):
        names = {"np": np, "b": 3.0, "norm": 1.0}
        exec(f"def mine(X, w, c): return {body} / np.linalg.norm(w)", names)
        return logistic.distances.check(names["mine"]).message

    assert "uses `b`" in attempt("(X @ w + b)")
    assert "7 times" in attempt("7 * (X @ w + c)")
