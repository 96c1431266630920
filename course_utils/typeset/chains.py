"""Lesson 04's examples, worked line by line from the model's own numbers."""

from collections.abc import Iterable

import numpy as np

from course_utils.models.alphabet import words_in
from course_utils.models.labelled import as_typed
from course_utils.models.labels import Label
from course_utils.models.markov_chain import MarkovChain
from course_utils.typeset.markdown import Markdown, check_fits, table
from course_utils.typeset.numbers import from_log


def explain_sequence(chain: MarkovChain, sequence: Iterable[Label]) -> Markdown:
    """One factor for each position, and their product."""
    codes = chain.alphabet.encode(sequence)
    check_fits(len(codes), "positions")
    labels = chain.alphabet.decode(codes)
    factors = [f"{chain.next_probabilities(labels[:t])[k]:.4g}" for t, k in enumerate(codes)]
    header = ["$t$", *map(str, range(1, len(codes) + 1))]
    working = table(header, [["$x_t$", *map(as_typed, labels)], ["factor", *factors]])
    product = from_log(chain.log_likelihood(labels))
    return Markdown(f"{working}\n\nThe product is {' × '.join(factors)} = **{product}**.")


def explain_counting(sequence: Iterable[Label], alpha: float = 0) -> Markdown:
    """The counts of one sequence's moves, and beside them the transition table that they give."""
    labels = words_in(sequence) if isinstance(sequence, str) else sequence
    chain = MarkovChain.from_sequences([labels], alpha=alpha)
    names = list(map(as_typed, chain.states))
    K = len(names)
    check_fits(K, "states")
    lines = []
    for j, name in enumerate(names):
        counts = [chain.counts.moves.get((j,), {}).get(k, 0) for k in range(K)]
        total = sum(counts)
        fractions = [
            f"({n} + {alpha:g}) / ({total} + {K * alpha:g})" if alpha else f"{n} / {total}"
            for n in counts
        ]
        equals = " = " if total or alpha else ", so we take "
        shares = [
            f"{f}{equals}**{p:.2f}**" for f, p in zip(fractions, chain.transition[j], strict=True)
        ]
        lines.append([f"**{name}**", *counts, *shares])
    header = ["from", *(f"moves to {name}" for name in names), *(f"P({name})" for name in names)]
    return Markdown(table(header, lines))


def explain_two_steps(chain: MarkovChain, today: Label, later: Label) -> Markdown:
    """The routes from one state to another, by way of each state in between."""
    j, k = chain.alphabet.encode([today, later])
    firsts, seconds = chain.transition[j], chain.transition[:, k]
    lines = [
        [" → ".join(map(as_typed, [today, between, later])), f"{a:.4g} × {b:.4g} = {a * b:.4g}"]
        for between, a, b in zip(chain.states, firsts, seconds, strict=True)
    ]
    total = ["**any route**", f"**{np.dot(firsts, seconds):.4g}**"]
    return Markdown(table(["route", "probability"], [*lines, total]))
