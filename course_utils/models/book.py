"""Lesson 04: chains of rising order that learn from one text, and what they copy from it."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import cycle, islice, pairwise

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.chain_counts import History, next_probabilities, recent, walk
from course_utils.models.markov_chain import MarkovChain
from course_utils.models.tokenizer import split_letters, split_on_spaces

HIGHEST_ORDER = {"letter": 6, "word": 4}
SPLITTERS = {"letter": split_letters, "word": split_on_spaces}


class Book:
    """A text with single spaces between its words. A `unit` is "letter" or "word"."""

    def __init__(self, text: str) -> None:
        self.text, words = text, split_on_spaces(text)
        self.words, self._pairs = set(words), set(pairwise(words))
        self._spaced_text = f" {' '.join(words)} "
        self.chains = cache(self._count)

    def _count(self, unit: str) -> list[tuple[MarkovChain, int]]:
        """Return a chain of each order, and the number of its histories that occur."""
        # The text wraps around to its start, so that its last history also has a successor.
        states = SPLITTERS[unit](f"{self.text} ")
        sequence = states + list(islice(cycle(states), HIGHEST_ORDER[unit]))
        # Naming the states says that "The" and "the" are meant to differ.
        fit = partial(MarkovChain.from_sequences, [sequence], states=sorted(set(states)))
        chains = [fit(order) for order in range(HIGHEST_ORDER[unit] + 1)]
        return [(chain, sum(len(h) == chain.order for h in chain.counts.moves)) for chain in chains]

    def longest_copied_run(self, words: Sequence[str]) -> range:
        longest = range(0)
        for begin in range(len(words)):
            end = begin + len(longest) + 1
            while end <= len(words) and self._holds(words[begin:end]):
                longest, end = range(begin, end), end + 1
        return longest

    def _holds(self, run: Sequence[str]) -> bool:
        # Most runs fail on a word or a pair, which spares a search of the whole text.
        could_be = run[0] in self.words and self._pairs.issuperset(pairwise(run))
        return could_be and f" {' '.join(run)} " in self._spaced_text


class BackoffGenerator:
    """Chains of order 0 to m. Where order m has no estimate, the longest usable history is used."""

    def __init__(self, chains: Sequence[MarkovChain]) -> None:
        self.chains, self.alphabet, self.order = chains, chains[0].alphabet, len(chains) - 1

    def encode(self, states: Sequence[str]) -> History:
        """A state that is not in the text gets a code that is in no counted history."""
        return tuple(self.alphabet.find_codes([states]).tolist())

    def back_off(self, history: History) -> History:
        """Return the longest suffix of `history` for which a chain has an estimate."""
        history = recent(history, self.order)
        while history:
            counts = self.chains[len(history)].counts
            if history in counts.moves or (counts.alpha > 0 and min(history) >= 0):
                break
            history = history[1:]
        return history

    def predict_next(self, history: History) -> Floats:
        suffix = self.back_off(history)
        return next_probabilities(self.chains[len(suffix)].counts, suffix)

    def sample(self, length: int, seed: int, history: History) -> list[str]:
        codes = walk(self.predict_next, self.order, history, np.random.default_rng(seed))
        return self.alphabet.decode(list(islice(codes, length)))
