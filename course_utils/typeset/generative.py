"""Lesson 01's examples, worked line by line from the models' own numbers."""

from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from course_utils.models.arrays import Floats
from course_utils.models.classifier import read_labels
from course_utils.models.errors import InputError
from course_utils.models.gda import GDA
from course_utils.models.labelled import as_typed
from course_utils.models.naive_bayes import BernoulliNB, MultinomialNB
from course_utils.models.tokenizer import split_words
from course_utils.models.word_counts import sum_by_class
from course_utils.typeset.markdown import Markdown, aligned, check_fits, table
from course_utils.typeset.numbers import from_log, latex


def explain_naive_bayes(
    examples: Mapping[str, str], query: str, alpha: float = 1, *, bernoulli: bool = False
) -> Markdown:
    """Fit a few labelled texts, and classify the query."""
    counter = CountVectorizer(binary=bernoulli, analyzer=split_words)
    X, asked = counter.fit_transform(examples), counter.transform([query]).toarray()
    words, y = counter.get_feature_names_out(), list(examples.values())
    check_fits(len(words), "words")
    model = (BernoulliNB if bernoulli else MultinomialNB)(alpha).fit(X, y)
    labels = read_labels(y, len(y))[1]
    counts, sizes = sum_by_class(X, labels), np.bincount(labels)
    totals = sizes + 2 * alpha if bernoulli else counts.sum(axis=1) + len(words) * alpha
    names = list(map(as_typed, model.classes_))

    rows = [["**the query**", *asked[0]]]
    for name, own, total in zip(names, counts, totals, strict=True):
        rows.append([f"{'texts' if bernoulli else 'count'} in {name}", *(f"{n:g}" for n in own)])
        rows.append([f"**probability in {name}**", *(f"{n + alpha:g}/{total:g}" for n in own)])
    log_joint = model.predict_joint_log_proba(asked)[0]
    lines = []
    for k, name in enumerate(names):
        factors = _factors(counts[k] + alpha, totals[k], asked[0], bernoulli)
        product = r" \times ".join([_fraction(sizes[k], len(y)), *factors])
        lines.append(f"P(query, {name}) = ${product}$ = {from_log(log_joint[k], 3)}")
    if np.isneginf(log_joint).all():
        lines.append("Every class has probability 0, so there is no posterior.")
    else:
        winner = int(log_joint.argmax())
        posterior = model.predict_proba(asked)[0, winner]
        lines.append(f"The likeliest class is **{names[winner]}**, with posterior {posterior:.2f}.")
    if skipped := sorted(set(counter.build_analyzer()(query)) - set(words)):
        lines.append(f"Not in the vocabulary, so skipped: {', '.join(map(as_typed, skipped))}.")
    return Markdown("\n\n".join([table(["", *map(as_typed, words)], rows), *lines]))


def _fraction(above: float, below: float) -> str:
    return rf"\frac{{{above:g}}}{{{below:g}}}"


def _factors(smoothed: Floats, total: float, asked: Floats, bernoulli: bool) -> list[str]:
    if bernoulli:
        return [_fraction(n, total) for n in np.where(asked, smoothed, total - smoothed)]
    return [
        _fraction(n, total) if times == 1 else rf"\left({_fraction(n, total)}\right)^{{{times}}}"
        for n, times in zip(smoothed, asked, strict=True)
        if times
    ]


def explain_gda(x: Sequence[float], y: Sequence[int], query: float) -> Markdown:
    """GDA with a shared variance, for a few points with one feature and the labels 0 and 1."""
    check_fits(len(x), "points")
    model = GDA().fit(np.c_[x,], y)
    if model.classes_.tolist() != [0, 1]:
        raise InputError("The labels must be 0 and 1, with at least one of each.")
    means, variance = model.means_[:, 0], model.covariances_[0, 0]
    lines = [rf"\phi &= {sum(y)} / {len(y)} = {latex(model.weights_[1])}"]
    for k in (0, 1):
        own = [f"{each:g}" for each, label in zip(x, y, strict=True) if label == k]
        lines.append(rf"\mu_{k} &= ({' + '.join(own)}) / {len(own)} = {latex(means[k], 4)}")
    squares = " + ".join(f"({latex(each - means[k])})^2" for each, k in zip(x, y, strict=True))
    lines.append(rf"\sigma^2 &= \big({squares}\big) / {len(x)} = {latex(variance)}")
    joint = np.exp(model.predict_joint_log_proba([[query]])[0])
    if not joint.any():
        raise InputError(
            f"At {query:g}, both densities are too small to write. Try nearer the data."
        )
    for k in (0, 1):
        density = rf"\mathcal{{N}}({query:g}; {latex(means[k], 4)}, {latex(variance)})"
        product = rf"{latex(model.weights_[k])} \times {density}"
        lines.append(rf"P(x = {query:g}, y = {k}) &= {product} = {latex(joint[k])}")
    ratio = rf"{latex(joint[1])} \,/\, ({latex(joint[0])} + {latex(joint[1])})"
    posterior = model.predict_proba([[query]])[0, 1]
    lines.append(rf"P(y = 1 \mid x = {query:g}) &= {ratio} = {latex(posterior)}")
    return Markdown(aligned(lines))
