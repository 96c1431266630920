"""Problems for lessons 06 to 08."""

import numpy as np
from scipy.special import expit

from course_utils.models import linear, network
from course_utils.models.losses import squared_error
from course_utils.models.negative_sampling import one_update
from course_utils.quiz.problem import Problem, dot, factor, paragraphs, shown, vector
from course_utils.typeset.markdown import table

_SMALL = np.array([-2, -1, -0.5, 0.5, 1, 2])


def gradient_step(rng: np.random.Generator) -> Problem | None:
    x, y = np.sort(rng.choice(np.arange(-2, 5), 3, replace=False)), rng.integers(2, size=3)
    weights, rate = rng.choice(_SMALL, 2), float(rng.choice([0.1, 0.2, 0.5]))
    problem = linear.Problem(linear.with_ones(x[:, None]), y.astype(float))
    scores, predictions = problem.X @ weights, linear.predictions_of(problem, weights)[:, 0]
    _, gradient = linear.error_and_gradient(problem, weights)
    if (
        y.sum() in (0, 3)
        or not scores.all()
        or np.abs(scores).max() > 3
        or np.abs(gradient).min() < 0.1
    ):
        return None
    (b, w), residuals, moved = weights, predictions - y, weights - rate * gradient
    question = paragraphs(
        f"Three points have x = {vector(x)}, and the labels y = {vector(y)}. Logistic regression "
        f"has reached b = {shown(b)} and w = {shown(w)}.",
        f"Take one step of gradient descent on the summed cross-entropy, with η = {shown(rate)} "
        "and no penalty. Find the new b and w.",
    )
    lines = [
        list(map(shown, row))
        for row in zip(x, y, scores, predictions, residuals, residuals * x, strict=True)
    ]
    key = paragraphs(
        table(
            ["x", "y", "a = wx + b", "ŷ = sigmoid(a)", "ŷ − y", "(ŷ − y) x"],
            [*lines, ["sum", "", "", "", *map(shown, gradient)]],
        ),
        "The two sums are ∂E/∂b and ∂E/∂w.",
        *(
            f"{name} = {shown(weights[n])} − {shown(rate)} × {factor(gradient[n])} = "
            f"**{shown(moved[n])}**"
            for n, name in enumerate("bw")
        ),
    )
    given = {"x": x, "y": y, "weights": weights, "rate": rate}
    return Problem("A step of gradient descent", question, key, given, {"weights": moved})


def backward_pass(rng: np.random.Generator) -> Problem | None:
    x, b, u = rng.choice([-2.0, -1, 1, 2, 3], (3, 2))
    W, y = rng.choice(_SMALL, (2, 2)), float(rng.integers(-3, 6))
    layers = network.Layer(W, b, "relu"), network.Layer(u[None], np.zeros(1), "identity")
    outputs = network.forward(layers, x[None])
    scores, (h,), s = W @ x + b, outputs[1], outputs[2].item()
    (deltas,), _ = network.backward(layers, outputs, outputs[2] - y)
    _, gradient = network.error_and_gradient(layers, x[None], np.array([[y]]), squared_error)
    into_hidden, into_output = network.with_weights(layers, gradient)
    if not scores.all() or not h.any() or not 0 < abs(s - y) <= 4 or x[0] == x[1] or u[0] == u[1]:
        return None
    question = paragraphs(
        f"A network has two relu units. The first has the weights {vector(W[0])} and the intercept "
        f"{shown(b[0])}. The second has {vector(W[1])} and {shown(b[1])}. "
        f"The output is s = u₁h₁ + u₂h₂, with u = {vector(u)}, and the error is E = ½(s − y)².",
        f"For x = {vector(x)} and y = {shown(y)}, find each unit's δ. Then find the gradient of E "
        "by u, and by each hidden unit's two weights.",
    )
    key = paragraphs(
        "**Forward.**",
        *(
            f"a{n} = {dot(W[j], x)} + {factor(b[j])} = {shown(scores[j])}, so h{n} = {shown(h[j])}."
            for j, n in enumerate("₁₂")
        ),
        f"s = {dot(u, h)} = {shown(s)}.",
        f"**Backward.** The output's δ is s − y = {shown(s - y)}, so the gradient by u is "
        f"{shown(s - y)} × {vector(h)} = **{vector(into_output.W[0])}**.",
        *(
            f"δ{n} = output's δ × u{n} × slope = {factor(s - y)} × {factor(u[j])} × "
            f"{int(h[j] > 0)} = {shown(deltas[j])}, so the gradient by unit {j + 1}'s weights is "
            f"{shown(deltas[j])} × {vector(x)} = **{vector(into_hidden.W[j])}**."
            for j, n in enumerate("₁₂")
        ),
    )
    given = {"x": x, "y": y, "W": W, "b": b, "u": u}
    return Problem(
        "A backward pass", question, key, given, {"W": into_hidden.W, "u": into_output.W[0]}
    )


def skip_gram_update(rng: np.random.Generator) -> Problem | None:
    e, U, rate = (
        rng.choice(_SMALL, 2),
        rng.choice(_SMALL, (2, 2)),
        float(rng.choice([0.1, 0.2, 0.5])),
    )
    scores = U @ e
    if not scores.all() or np.abs(scores).max() > 2 or abs(scores[0]) == abs(scores[1]):
        return None
    (new_e, new_U), residuals = one_update(e, U, rate), expit(scores) - [1, 0]
    question = paragraphs(
        f"The centre word “tea” has e = {vector(e)}. Its true context, “cup”, has u = "
        f"{vector(U[0])}. The one noise word, “goat”, has u = {vector(U[1])}.",
        f"Take one step of negative sampling, with η = {shown(rate)}. Find all three new vectors.",
    )
    words = "cup", "goat"
    lines = [
        [
            word,
            1 - j,
            f"{dot(U[j], e)} = {shown(scores[j])}",
            shown(expit(scores[j])),
            shown(residuals[j]),
        ]
        for j, word in enumerate(words)
    ]
    pulls = " + ".join(f"{factor(residuals[j])} × {vector(U[j])}" for j in (0, 1))
    key = paragraphs(
        table(["word", "y", "score u·e", "ŷ", "ŷ − y"], lines),
        "Each move uses the old vectors.",
        *(
            f"For “{word}”, u = {vector(U[j])} − {shown(rate)} × {factor(residuals[j])} × "
            f"{vector(e)} = **{vector(new_U[j])}**."
            for j, word in enumerate(words)
        ),
        f"e = {vector(e)} − {shown(rate)} × [{pulls}] = **{vector(new_e)}**.",
    )
    return Problem(
        "A skip-gram update",
        question,
        key,
        {"e": e, "U": U, "rate": rate},
        {"e": new_e, "U": new_U},
    )
