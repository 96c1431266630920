"""Lesson 05: three tempting ways to find the hidden states, before Viterbi's."""

from collections.abc import Iterable
from itertools import product

import numpy as np

from course_utils.models.arrays import Floats, Ints
from course_utils.models.errors import InputError
from course_utils.models.hmm import HMM
from course_utils.models.hmm_tables import Tables
from course_utils.models.labels import Label

MOST_PATHS = 256


def each_alone(model: HMM, sequence: Iterable[Label]) -> list[Label]:
    """For each symbol, the state that is likeliest to emit it."""
    symbols = model.symbol_alphabet.encode(sequence)
    return model.state_alphabet.decode(model.emission[:, symbols].argmax(axis=0))


def greedy(model: HMM, sequence: Iterable[Label]) -> list[Label]:
    """At each position, the best state given the one just chosen. It never looks back."""
    path: list[int] = []
    for symbol in model.symbol_alphabet.encode(sequence):
        move = model.transition[path[-1]] if path else model.start
        path.append(int(np.argmax(move * model.emission[:, symbol])))
    return model.state_alphabet.decode(path)


def factors(model: Tables, symbols: Ints, path: Ints) -> tuple[Floats, Floats, float]:
    """What P(x, z) multiplies: the way into each state, each emission, and the stop."""
    moves = np.append(model.start[path[0]], model.transition[path[:-1], path[1:]])
    return moves, model.emission[path, symbols], model.stop[path[-1]]


def joint_probability(model: Tables, symbols: Ints, path: Ints) -> float:
    moves, emissions, stop = factors(model, symbols, path)
    return float(moves.prod() * emissions.prod() * stop)


def every_path(model: HMM, sequence: Iterable[Label]) -> dict[tuple[Label, ...], float]:
    """P(x, z) for each of the K^T paths."""
    symbols, K = model.symbol_alphabet.encode(sequence), len(model.states)
    if len(symbols) * np.log2(K) > np.log2(MOST_PATHS):
        raise InputError(
            f"There are {K}^{len(symbols)} paths, and the limit here is {MOST_PATHS}. "
            "That is why we need Viterbi."
        )
    paths = map(np.array, product(range(K), repeat=len(symbols)))
    decode = model.state_alphabet.decode
    return {tuple(decode(path)): joint_probability(model.tables, symbols, path) for path in paths}
