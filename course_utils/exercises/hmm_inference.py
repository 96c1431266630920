"""The exercises of lesson 05, part 1."""

from typing import NamedTuple

import numpy as np

from course_utils.exercises.exercise import Exercise
from course_utils.models import forward_backward
from course_utils.models.alphabet import Batch
from course_utils.models.arrays import Floats, Ints
from course_utils.models.hmm_tables import Tables, logs_of, packed
from course_utils.models.naive_decoding import factors, joint_probability
from course_utils.models.viterbi import filled_trellis

# Nothing here is symmetric, so that no mistake can hide behind an equal number.
TWO_STATES = packed(
    start=[0.7, 0.3],
    transition=[[0.5, 0.4], [0.1, 0.6]],
    emission=[[0.6, 0.3, 0.1], [0.05, 0.25, 0.7]],
    stop=[0.1, 0.3],
)
THREE_STATES = packed(
    start=[0.2, 0.5, 0.3],
    transition=[[0.1, 0.6, 0.25], [0.2, 0.05, 0.6], [0.45, 0.15, 0.2]],
    emission=[[0.9, 0.1], [0.35, 0.65], [0.2, 0.8]],
    stop=[0.05, 0.15, 0.2],
)
TRANSPOSED = "This is the answer with the transition matrix transposed. A row is the state before."
STATE_THEN_SYMBOL = "In the emissions, a row is a state and a column is a symbol."
_NO_STOP = "This leaves out the stop. The last state must also end the sequence."


def transposed(model: Tables) -> Tables:
    return model._replace(transition=model.transition.T)


def _without(model: Tables, name: str) -> Tables:
    return model._replace(**{name: np.ones_like(getattr(model, name))})


def my_joint(model: Tables, symbols: Ints, path: Ints) -> float:
    probability = model.start[path[0]] * model.emission[path[0], symbols[0]]
    for t in range(1, len(path)):
        probability *= model.transition[path[t - 1], path[t]] * model.emission[path[t], symbols[t]]
    return probability * model.stop[path[-1]]


joint = Exercise(
    reference=joint_probability,
    cases=[
        {"model": TWO_STATES, "symbols": np.array([0, 2]), "path": np.array([0, 1])},
        {"model": THREE_STATES, "symbols": np.array([1, 0, 1, 1]), "path": np.array([2, 0, 2, 1])},
        {"model": TWO_STATES, "symbols": np.array([1]), "path": np.array([1])},
    ],
    mistakes={
        lambda model, x, z: my_joint(transposed(model), x, z): TRANSPOSED,
        lambda model, x, z: my_joint(_without(model, "start"), x, z): "This leaves out the start.",
        lambda model, x, z: my_joint(_without(model, "stop"), x, z): _NO_STOP,
        lambda model, x, z: my_joint(_without(model, "emission"), x, z): (
            "This is P(z), the path alone. Each state also emits its symbol."
        ),
        lambda model, x, z: my_joint(_without(model, "stop"), x, z) * model.stop[-1]: (
            "`stop[-1]` belongs to the last state of the table. You want that of the path."
        ),
        lambda model, x, z: my_joint(model, x, z) / factors(model, x, z)[1][1:].prod(): (
            "Only the first state emits its symbol here. Every later one must too."
        ),
        lambda model, x, z: my_joint(model, x, z) / factors(model, x, z)[1][0]: (
            "This leaves out the first emission. The first state emits a symbol too."
        ),
    },
    shape_advice=f"Each factor is one entry of a table. {STATE_THEN_SYMBOL}",
    hints=[
        "Every position has two factors: getting to its state, and emitting its symbol.",
        "They are `model.transition[path[t - 1], path[t]]` "
        "and `model.emission[path[t], symbols[t]]`.",
    ],
    solution=my_joint,
)


class Column(NamedTuple):
    scores: Floats  # δ_t(k), shape (K,)
    back: Ints  # ψ_t(k), shape (K,)


def my_column(previous: Floats, transition: Floats, emitted: Floats) -> Column:
    ways_in = previous[:, None] * transition
    return Column(scores=ways_in.max(axis=0) * emitted, back=ways_in.argmax(axis=0))


def _column(previous: Floats, transition: Floats, emitted: Floats) -> Column:
    """The second column of a trellis whose first column is `previous`."""
    ones = np.ones_like(previous)
    model = packed(previous, transition, np.column_stack([ones, emitted]), ones)
    best, back = filled_trellis(logs_of(model), np.arange(2))
    return Column(np.exp(best[1]), back[1].astype(int))


def _rescored(previous: Floats, transition: Floats, emitted: Floats, scores: Floats) -> Column:
    return my_column(previous, transition, emitted)._replace(scores=scores * emitted)


column = Exercise(
    reference=_column,
    cases=[
        {
            "previous": np.array([0.3, 0.22]),
            "transition": TWO_STATES.transition,
            "emitted": np.array([0.1, 0.7]),
        },
        {
            "previous": np.array([0.05, 0.01, 0.04]),
            "transition": THREE_STATES.transition,
            "emitted": np.array([0.9, 0.35, 0.2]),
        },
    ],
    mistakes={
        lambda d, A, b: my_column(d, A.T, b): TRANSPOSED,
        lambda d, A, b: my_column(d, A, np.ones_like(b)): "This leaves out the emission.",
        lambda d, A, b: _rescored(d, A, b, (d[:, None] * A).max()): (
            "This gives every cell the best way into any cell. Take a max for each: `axis=0`."
        ),
        lambda d, A, b: _rescored(d, A, b, d @ A): (
            "This adds up the ways in, as the forward algorithm does. Viterbi keeps the best."
        ),
        lambda d, A, b: my_column(d * (d == d.max()), A, b): (
            "This is greedy: every cell extends the best previous cell. Each needs its own best."
        ),
        lambda d, A, b: _rescored(d, A, b, (d * A).max(axis=0)): (
            "`previous * transition` scales the columns. Row j needs δ(j): use `previous[:, None]`."
        ),
        lambda d, A, b: _rescored(d, A, b, (d[:, None] * A).max(axis=1)): (
            "This takes the best way out of each state. Take the best way in, along `axis=0`."
        ),
        lambda d, A, b: my_column(d, A, b)._replace(back=(d[:, None] * A).argmax(axis=1)): (
            "These point forwards. A back-pointer is the best row j of its column: use `axis=0`."
        ),
    },
    shape_advice="`ways_in` is (K, K), and both results are (K,).",
    hints=[
        r"Entry $(j, k)$ of `ways_in` is $\delta_{t-1}(j) \, A_{jk}$. Use `previous[:, None]`.",
        "The rivals for cell k are in column k, so `max` and `argmax` go along `axis=0`.",
    ],
    solution=my_column,
)


def my_backtrace(back: Ints, last: int) -> list[int]:
    path = [last]
    for t in range(len(back) - 1, 0, -1):
        earlier = back[t, path[0]]
        path.insert(0, earlier)
    return path


backtrace = Exercise(
    reference=my_backtrace,
    cases=[
        {"back": np.array([[0, 0], [1, 0], [1, 0]]), "last": 1},
        {"back": np.array([[0, 0, 0], [2, 0, 1], [1, 1, 0], [2, 0, 1], [1, 2, 2]]), "last": 0},
    ],
    mistakes={
        lambda back, last: [*back[1:, last], last]: (
            "This reads every pointer from the last state's row of the trellis. "
            "Follow the state that you have just found, which is `path[0]`."
        ),
        lambda back, last: my_backtrace(np.roll(back, 1, axis=0), last): (
            "This is one position out. `back[t]` holds the pointers from t to t - 1."
        ),
        lambda back, last: [*back[1:].argmax(axis=1), last]: (
            "The pointers are states, not scores, so there is no maximum to take. Look one up."
        ),
    },
    shape_advice="The path has one state for each position.",
    hints=[r"$z_{t-1} = \psi_t(z_t)$, and the state at position `t` is the front of `path`."],
    solution=my_backtrace,
)


def my_likelihood(model: Tables, symbols: Ints) -> float:
    alpha = model.start * model.emission[:, symbols[0]]
    for symbol in symbols[1:]:
        alpha = (alpha @ model.transition) * model.emission[:, symbol]
    return float(alpha @ model.stop)


def _likelihood(model: Tables, symbols: Ints) -> float:
    batch = Batch.of_one(symbols)
    return np.exp(forward_backward.log_likelihoods(packed(*model), batch)[0])


def _emitting_too_soon(model: Tables, symbols: Ints) -> float:
    alpha = model.start * model.emission[:, symbols[0]]
    for symbol in symbols[1:]:
        alpha = alpha * model.emission[:, symbol] @ model.transition
    return float(alpha @ model.stop)


likelihood = Exercise(
    reference=_likelihood,
    cases=[
        {"model": TWO_STATES, "symbols": np.array([0, 2])},
        {"model": THREE_STATES, "symbols": np.array([1, 0, 1, 1])},
    ],
    mistakes={
        lambda model, x: my_likelihood(transposed(model), x): TRANSPOSED,
        lambda model, x: my_likelihood(_without(model, "stop"), x): _NO_STOP,
        lambda model, x: np.exp(filled_trellis(logs_of(model), x)[0][-1]) @ model.stop: (
            "This keeps the best way into each cell, as Viterbi does. Add them all up."
        ),
        _emitting_too_soon: "This emits before it moves. The new state emits the symbol.",
    },
    shape_advice=f"`alpha` stays (K,), and the answer is one number. {STATE_THEN_SYMBOL}",
    hints=[
        "The sum over the state before is a matrix product, just as in lesson 04.",
        "Move with `alpha @ model.transition`, and then multiply by `model.emission[:, symbol]`.",
    ],
    solution=my_likelihood,
)
