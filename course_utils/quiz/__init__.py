"""Fresh problems for hand calculation, with worked keys. A seed always gives the same ones."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from course_utils.models.checks import check_count
from course_utils.models.errors import InputError
from course_utils.quiz import counting, learning, sequences
from course_utils.quiz.problem import Problem

MOST_VARIANTS = 200
_DRAW = {
    1: counting.naive_bayes,
    2: counting.em_round,
    3: counting.responsibilities,
    4: sequences.chain_probability,
    5: sequences.viterbi_table,
    6: learning.gradient_step,
    7: learning.backward_pass,
    8: learning.skip_gram_update,
}
LESSONS = tuple(_DRAW)


def problems(lesson: int, seed: int, n_variants: int) -> list[Problem]:
    """That many different problems. Asking for more leaves the first ones as they were."""
    check_count("lesson", lesson, minimum=1)
    check_count("seed", seed, minimum=0)
    check_count("variant", n_variants, minimum=1)
    if lesson not in LESSONS or n_variants > MOST_VARIANTS:
        raise InputError(f"There are {len(LESSONS)} lessons, with {MOST_VARIANTS} variants a seed.")
    return list(islice(_distinct(lesson, np.random.default_rng([seed, lesson])), n_variants))


def practice(lesson: int, seed: int = 1, variant: int = 1) -> Problem:
    """In a notebook, a problem over its folded key. It is the one on that printed sheet."""
    return problems(lesson, seed, variant)[-1]


def _distinct(lesson: int, rng: np.random.Generator) -> Iterator[Problem]:
    seen = set()
    while True:
        problem = _DRAW[lesson](rng)  # None, if it drew a tie or a dull case
        if problem and problem.question not in seen:
            seen.add(problem.question)
            yield problem
