"""Lesson 05's examples, worked line by line from the model's own numbers."""

from collections.abc import Iterable, Sequence

import numpy as np

from course_utils.models import log_space
from course_utils.models.arrays import log
from course_utils.models.errors import InputError
from course_utils.models.hmm import HMM
from course_utils.models.hmm_tables import laid_out
from course_utils.models.labelled import as_typed
from course_utils.models.labels import Label
from course_utils.models.naive_decoding import every_path, factors, joint_probability
from course_utils.models.tagged import count_tagged
from course_utils.models.trellis import Trellis
from course_utils.typeset.markdown import Markdown, check_fits, table
from course_utils.typeset.numbers import from_log, listed


def _plain(probability: float) -> str:
    return from_log(float(log(probability)))


def _spaced(labels: Iterable[Label]) -> str:
    return " ".join(map(as_typed, labels))


def explain_path(model: HMM, sequence: Iterable[Label], path: Iterable[Label]) -> Markdown:
    """P(x, z), factor by factor."""
    symbols, states = model.symbol_alphabet.encode(sequence), model.state_alphabet.encode(path)
    check_fits(len(symbols), "positions")
    if len(symbols) != len(states):
        raise InputError(
            f"There are {len(symbols)} symbols, but the path has {len(states)} states."
        )
    moves, emissions, stop = factors(model.tables, symbols, states)
    stops = [_plain(stop)] * model.has_stop
    header = ["$t$", *map(str, range(1, len(states) + 1)), *["end"] * model.has_stop]
    rows = [
        ["state $z_t$", *(as_typed(model.states[k]) for k in states)],
        ["symbol $x_t$", *(as_typed(model.symbols[v]) for v in symbols)],
        ["P(getting here)", *map(_plain, moves), *stops],
        ["P(emitting this)", *map(_plain, emissions)],
    ]
    days = [f"({_plain(a)} × {_plain(b)})" for a, b in zip(moves, emissions, strict=True)]
    product = _plain(joint_probability(model.tables, symbols, states))
    padded = [row + [""] * (len(header) - len(row)) for row in rows]
    return Markdown(
        f"{table(header, padded)}\n\n$P(x, z)$ = {' × '.join(days + stops)} = **{product}**"
    )


def rank_paths(model: HMM, sequence: Iterable[Label]) -> Markdown:
    """Every path, best first, and their sum."""
    labels = model.symbol_alphabet.decode(model.symbol_alphabet.encode(sequence))
    model.viterbi(labels)  # names the position, if no path is possible
    joint = every_path(model, labels)
    total = sum(joint.values())
    # Rounding keeps tied paths in one order on every machine.
    ranked = sorted(joint, key=lambda path: -round(joint[path] / total, 12))
    rows = [[_spaced(path), _plain(joint[path]), f"{joint[path] / total:.3f}"] for path in ranked]
    rows.append(["**sum**", f"**{_plain(total)}**", "**1**"])
    return Markdown(table(["path $z$", "$P(x, z)$", r"$P(z \mid x)$"], rows))


def explain_viterbi(model: HMM, sequence: Iterable[Label]) -> Markdown:
    """Every cell of a small trellis. The winning way into each is in bold."""
    trellis = Trellis(model.logs, model.symbol_alphabet.encode(sequence), summing=False)
    T, names = len(trellis), list(map(as_typed, model.states))
    check_fits(T, "positions")
    check_fits(len(names), "states")
    rows = []
    for t, k in [*np.ndindex(T, len(names)), (T, 0)]:
        ways = trellis.ways_into(t, k)
        rivals = [
            " × ".join(map(from_log, pair[(t == 0) : 1 + (t < T or model.has_stop)]))
            for pair in zip(ways.so_far, ways.move, strict=True)
        ]
        marked = [f"**{way}**" if j in ways.winners and t else way for j, way in enumerate(rivals)]
        working = f"max({', '.join(marked)})" if t else marked[0]
        emit = f" × {from_log(ways.emit)}" if t < T else ""
        cell = (
            [t + 1, as_typed(model.symbols[trellis.symbols[t]]), names[k]]
            if t < T
            else ["end", "", ""]
        )
        back = listed(names[j] for j in ways.winners) if t else ""
        rows.append([*cell, working + emit, from_log(trellis.score(t, k)), back])
    header = ["$t$", "$x_t$", "$k$", "best way in × emission", r"$\delta_t(k)$", r"$\psi_t(k)$"]
    path = model.viterbi(model.symbol_alphabet.decode(trellis.symbols)).path
    return Markdown(
        f"{table(header, rows)}\n\nFrom the end, the back-pointers give **{_spaced(path)}**."
    )


def explain_posteriors(model: HMM, sequence: Iterable[Label]) -> Markdown:
    """α times β, over the likelihood, for every cell."""
    symbols = model.symbol_alphabet.encode(sequence)
    check_fits(len(symbols), "positions")
    shares = model.posteriors(model.symbol_alphabet.decode(symbols))
    alpha, beta = log_space.forward(model.logs, symbols), log_space.backward(model.logs, symbols)
    rows = [
        [t + 1, as_typed(model.states[k])]
        + [from_log(float(x)) for x in (alpha[t, k], beta[t, k], alpha[t, k] + beta[t, k])]
        + [f"{shares[t, k]:.3f}"]
        for t, k in np.ndindex(shares.shape)
    ]
    header = ["$t$", "$k$", r"$\alpha_t(k)$", r"$\beta_t(k)$", "product", "$r_{tk}$"]
    total = from_log(log_space.total(model.logs, alpha))
    return Markdown(
        f"{table(header, rows)}\n\nAt every $t$, the products add up to $P(x)$ = {total}."
    )


def explain_tag_counts(sentences: Iterable[Iterable[tuple[Label, Label]]]) -> Markdown:
    """The counts behind `HMM.from_tagged`, laid out as a model's tables are."""
    tags, words, counts = count_tagged(sentences)
    tables = laid_out(counts, tags.labels, words.labels, with_stop=True)
    return Markdown("".join(each.as_html() for each in tables))


def show_tagged(pairs: Sequence[tuple[Label, Label]]) -> Markdown:
    """Words over their tags."""
    return Markdown(
        table([as_typed(word) for word, _ in pairs], [[as_typed(tag) for _, tag in pairs]])
    )
