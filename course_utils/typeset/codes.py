"""Lesson 08's examples, worked line by line."""

from collections.abc import Mapping, Sequence

import numpy as np

from course_utils.models.arrays import Floats, one_hot
from course_utils.models.checks import check_option
from course_utils.models.errors import InputError
from course_utils.models.labelled import as_typed
from course_utils.models.losses import softmax_cross_entropy
from course_utils.models.parameters import read_array
from course_utils.typeset.markdown import Markdown, check_fits, table
from course_utils.typeset.numbers import signed


def _point(values: Floats) -> str:
    return f"({', '.join(signed(each, 2) for each in values)})"


def explain_projection(points: Sequence[Sequence[float]], direction: Sequence[float]) -> Markdown:
    """A linear autoencoder with one hidden unit. The points are centred first."""
    check_fits(len(points), "points")
    u = read_array("direction", direction, range(2))
    if not u.any():
        raise InputError("[0, 0] points nowhere. Try [1, 1].")
    X, u = read_array("points", points, range(len(points)), range(2)), u / np.linalg.norm(u)
    X -= X.mean(axis=0)
    codes = X @ u
    rebuilt = np.outer(codes, u)
    kept, lost = codes**2, np.sum((rebuilt - X) ** 2, axis=1)
    header = [
        "$x$",
        r"$h = u^\top x$",
        r"$\hat{x} = h u$",
        "kept, $h^2$",
        r"lost, $\lVert \hat{x} - x \rVert^2$",
    ]
    rows = [
        [_point(x), signed(h, 2), _point(drawn), f"{a:.2f}", f"{b:.2f}"]
        for x, h, drawn, a, b in zip(X, codes, rebuilt, kept, lost, strict=True)
    ]
    rows.append(["**sum**", "", "", f"**{kept.sum():.2f}**", f"**{lost.sum():.2f}**"])
    return Markdown(
        f"The points are centred. At length 1, $u$ = {_point(u)}.\n\n{table(header, rows)}"
    )


def explain_context(e: Sequence[float], U: Mapping[str, Sequence[float]], context: str) -> Markdown:
    """Skip-gram's full softmax for one pair. `U` has each word's vector as a context."""
    check_fits(len(U), "words")
    check_option("context", context, tuple(U))
    centre = read_array("e", e, range(len(e)))
    vectors = read_array("U", list(U.values()), range(len(U)), range(len(e)))
    scores, y = vectors @ centre, one_hot([list(U).index(context)], len(U))
    error, (residuals,) = softmax_cross_entropy(scores[None], y)
    header = [
        "word $j$",
        "$u_j$",
        r"score $u_j^\top e$",
        r"$\hat{y}_j = P(j \mid v)$",
        r"$\hat{y}_j - y_j$",
    ]
    rows = [
        [as_typed(word), _point(u), *(signed(each, 2) for each in values)]
        for word, u, *values in zip(U, vectors, scores, residuals + y[0], residuals, strict=True)
    ]
    return Markdown(f"{table(header, rows)}\n\nThis pair costs {error:.2f}.")
