"""Problems for lessons 04 and 05."""

from collections.abc import Sequence

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.hmm import HMM
from course_utils.models.markov_chain import MarkovChain
from course_utils.models.trellis import Trellis
from course_utils.quiz.problem import Problem, dot, paragraphs, shown, tenths
from course_utils.typeset.markdown import table

_WEATHER, _STATES = ("sun", "cloud", "rain"), ("Cold", "Hot")


def _tables(
    states: Sequence[str], start: Floats, moves: Floats, emits: Floats | None = None
) -> str:
    header = ["state", "start", *(f"to {state}" for state in states)]
    numbers = np.column_stack([start, moves])
    if emits is not None:
        header += [f"emits {v + 1}" for v in range(emits.shape[1])]
        numbers = np.hstack([numbers, emits])
    return table(
        header, [[state, *map(shown, row)] for state, row in zip(states, numbers, strict=True)]
    )


def chain_probability(rng: np.random.Generator) -> Problem | None:
    start, transition, days = tenths(rng, 1, 3)[0], tenths(rng, 3, 3), rng.integers(3, size=4)
    chain, names = MarkovChain(_WEATHER, start, transition), [_WEATHER[k] for k in days]
    factors = [chain.next_probabilities(names[:t])[k] for t, k in enumerate(days)]
    # Reading the table the wrong way round must give a wrong answer.
    if np.isclose(np.prod(factors[1:]), transition[days[1:], days[:-1]].prod()):
        return None
    probability = np.exp(chain.log_likelihood(names))
    first, last = days[[0, -1]]
    later = chain.transition[first] @ chain.transition[:, last]
    question = paragraphs(
        "The weather follows this Markov chain.",
        _tables(_WEATHER, start, transition),
        f"(a) What is the probability that the first four days are {', '.join(names)}?",
        f"(b) Today has {names[0]}. What is the probability of {names[-1]} the day after tomorrow?",
    )
    key = paragraphs(
        f"(a) Take the start, and then each move: {' × '.join(map(shown, factors))} = "
        f"**{shown(probability, 4)}**.",
        "(b) Add up the routes through sun, cloud and rain tomorrow: "
        f"{dot(transition[first], transition[:, last])} = **{shown(later)}**.",
    )
    given = {"start": start, "transition": transition, "days": days}
    return Problem(
        "A chain's probability", question, key, given, {"probability": probability, "later": later}
    )


def viterbi_table(rng: np.random.Generator) -> Problem | None:
    start, transition, emission = tenths(rng, 1, 2)[0], tenths(rng, 2, 2), tenths(rng, 2, 3)
    model = HMM(_STATES, [1, 2, 3], start, transition, emission)
    symbols = rng.integers(3, size=3)
    trellis, best = Trellis(model.logs, symbols, summing=False), model.viterbi(symbols + 1)
    rivals = [trellis.ways_into(t, k).totals for t, k in [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0)]]
    if (
        np.abs(np.diff(rivals)).min() < 0.05
        or len(set(best.path)) == 1
        or transition[0, 1] == transition[1, 0]
        or transition[0, 0] == transition[1, 0]  # such a chain has no memory
    ):
        return None
    scores = np.exp([[trellis.score(t, k) for k in (0, 1)] for t in range(3)])
    lines = []
    for t, k in np.ndindex(3, 2):
        ways = [f"{shown(scores[t - 1, j], 4)} × {shown(transition[j, k])}" for j in (0, 1)]
        way_in = f"max({', '.join(ways)})" if t else shown(start[k])
        back = _STATES[trellis.ways_into(t, k).winners[0]] if t else ""
        lines.append(
            [
                t + 1,
                _STATES[k],
                f"{way_in} × {shown(emission[k, symbols[t]])}",
                shown(scores[t, k], 6),
                back,
            ]
        )
    question = paragraphs(
        "This HMM emits a day's number of ice creams. It has no probability of stopping.",
        _tables(_STATES, start, transition, emission),
        f"The diary reads {', '.join(map(str, symbols + 1))}. Fill in the Viterbi table, with its "
        "back-pointers. Give the best path, and its joint probability with the diary.",
    )
    probability = np.exp(best.log_probability)
    key = paragraphs(
        table(["day", "state", "best way in × emission", "δ", "back to"], lines),
        f"The larger δ on day 3 is {best.path[-1]}'s. Following the back-pointers gives "
        f"**{', '.join(map(str, best.path))}**, with probability **{shown(probability, 6)}**.",
    )
    given = {"start": start, "transition": transition, "emission": emission, "symbols": symbols}
    return Problem(
        "A Viterbi table", question, key, given, {"path": best.path, "probability": probability}
    )
