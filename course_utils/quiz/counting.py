"""Problems for lessons 01 to 03."""

import numpy as np

from course_utils.models import coins, mixture
from course_utils.models.tosses import count_tosses
from course_utils.models.word_counts import fit_multinomial, multinomial_log_joint
from course_utils.quiz.problem import Problem, dot, paragraphs, shown, tenths, vector
from course_utils.typeset.markdown import table

_WORDS, _CLASSES = ("free", "lunch", "call", "win"), ("ham", "spam")


def naive_bayes(rng: np.random.Generator) -> Problem | None:
    totals, n_spam = rng.permutation([6, 16]), int(rng.integers(1, 5))  # smoothed, 10 and 20
    counts = rng.multinomial(totals, rng.dirichlet(np.ones(4), 2))
    message = rng.integers(4, size=3)
    sizes, labels = np.array([5 - n_spam, n_spam]), np.arange(2).repeat([5 - n_spam, n_spam])
    model = fit_multinomial((counts / sizes[:, None])[labels], labels, alpha=1)
    (joint,) = np.exp(multinomial_log_joint(np.bincount(message, minlength=4)[None], model))
    posterior = joint[1] / joint.sum()
    if not 0.05 < abs(posterior - 0.5) < 0.47 or len(set(message)) == 1:
        return None
    question = paragraphs(
        f"Of five training messages, {n_spam} {'is' if n_spam == 1 else 'are'} spam. These are "
        "their word counts.",
        table(["", *_WORDS], [[name, *row] for name, row in zip(_CLASSES, counts, strict=True)]),
        f"A new message reads “{' '.join(_WORDS[v] for v in message)}”. With multinomial naive "
        "Bayes and α = 1, find P(spam | message), and the verdict.",
    )
    smoothed = [
        [name, *(f"{n + 1}/{total + 4}" for n in row)]
        for name, row, total in zip(_CLASSES, counts, totals, strict=True)
    ]
    key = paragraphs(
        "Add 1 to each count, and V = 4 to each total.",
        table(["", *_WORDS], smoothed),
        *(
            f"P(message, {name}) = "
            f"{' × '.join(map(shown, [model.weights[k], *model.probabilities[k, message]]))} = "
            f"{shown(joint[k], 6)}"
            for k, name in enumerate(_CLASSES)
        ),
        f"P(spam | message) = {shown(joint[1], 6)} / {shown(joint.sum(), 6)} = "
        f"**{shown(posterior)}**, so the verdict is **{_CLASSES[int(posterior > 0.5)]}**.",
    )
    given = {"counts": counts, "n_spam": n_spam, "message": message}
    return Problem("A naive Bayes posterior", question, key, given, {"posterior": posterior})


def em_round(rng: np.random.Generator) -> Problem | None:
    rows = ["".join(row) for row in rng.choice(["H", "T"], (3, 3))]
    start = coins.Coins(tenths(rng, 1, 2)[0], rng.choice(np.arange(2, 9), 2, replace=False) / 10)
    tosses = count_tosses(rows)
    joint = np.exp(coins.log_joint(tosses, start))
    shares = coins.e_step(tosses, start).responsibilities
    if len(set(tosses.heads)) < 3 or np.abs(shares - 0.5).min() < 0.03:
        return None
    new, (sizes, heads, _) = coins.m_step(tosses, shares), coins.expected_counts(tosses, shares)
    question = paragraphs(
        f"Each of the rows {', '.join(rows)} was made by one of two coins. We start from the "
        f"weights π = {vector(start.weights)}, and the biases p = {vector(start.biases)}.",
        "Do one round of EM. Find each row's responsibilities, and then the new π and p.",
    )

    def product(i: int, k: int) -> str:
        chances = [start.biases[k] if toss == "H" else 1 - start.biases[k] for toss in rows[i]]
        return f"{' × '.join(map(shown, [start.weights[k], *chances]))} = {shown(joint[i, k], 4)}"

    lines = [
        [row, product(i, 0), product(i, 1), *map(shown, shares[i])] for i, row in enumerate(rows)
    ]
    key = paragraphs(
        "**E-step.** Divide each joint probability by the sum of the two in its row.",
        table(["row", "joint, coin 1", "joint, coin 2", "r₁", "r₂"], lines),
        "**M-step.** Count, with each row shared out. Every row has 3 tosses.",
        *(
            f"Coin {k + 1} has {' + '.join(map(shown, shares[:, k]))} = {shown(sizes[k])} rows, "
            f"and {dot(shares[:, k], tosses.heads)} = {shown(heads[k])} heads. "
            f"So π = {shown(sizes[k])} / 3 = **{shown(new.weights[k])}**, and p = "
            f"{shown(heads[k])} / (3 × {shown(sizes[k])}) = **{shown(new.biases[k])}**."
            for k in (0, 1)
        ),
    )
    return Problem("A round of EM", question, key, {"rows": rows, **vars(start)}, vars(new))


def responsibilities(rng: np.random.Generator) -> Problem | None:
    weights, means = tenths(rng, 1, 2)[0], np.sort(rng.choice(10, 2, replace=False)).astype(float)
    spreads, x = rng.choice([1.0, 2.0, 4.0], 2, replace=False), float(rng.integers(10))
    model, point = (
        mixture.Mixture(weights, means[:, None], np.square(spreads, dtype=float)[:, None]),
        np.array([[x]]),
    )
    (joint,) = np.exp(mixture.log_joint(point, model)) * np.sqrt(2 * np.pi)
    (shares,) = mixture.e_step(point, model).responsibilities
    distances = (x - means) / spreads
    if not 0.05 < abs(shares[0] - 0.5) < 0.45 or np.abs(distances).max() > 2:
        return None
    question = paragraphs(
        f"A mixture of two Gaussians has the weights π = {vector(weights)}, the means μ = "
        f"{vector(means)}, and the *variances* σ² = {vector(spreads**2)}.",
        f"Find each component's responsibility for the point x = {shown(x)}. Which is likelier?",
    )
    key = paragraphs(
        "A density is exp(−(x − μ)² / 2σ²) / σ, times a constant that is the same for both, and so "
        "cancels.",
        *(
            f"Component {k + 1}: x is {shown(abs(distances[k]))} standard deviations from the "
            "mean, which gives "
            f"{shown(weights[k])} × exp({shown(-(distances[k] ** 2) / 2, 5)}) / "
            f"{shown(spreads[k])} = {shown(joint[k], 5)}."
            for k in (0, 1)
        ),
        f"Divide each by their sum, {shown(joint.sum(), 5)}: r = **{vector(shares)}**. Component "
        f"**{shares.argmax() + 1}** is the likelier.",
    )
    given = {"weights": weights, "means": means, "variances": spreads**2, "x": x}
    return Problem("A mixture's responsibilities", question, key, given, {"shares": shares})
