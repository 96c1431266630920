"""The multilayer perceptron, as a scikit-learn classifier."""

from collections.abc import Sequence
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.arrays import Floats, one_hot
from course_utils.models.classifier import (
    Classifier,
    check_two_classes,
    read_labels,
    score_of_each_class,
)
from course_utils.models.descent import Progress
from course_utils.models.losses import sigmoid_cross_entropy, softmax_cross_entropy
from course_utils.models.network import Network
from course_utils.models.network_estimator import NetworkEstimator
from course_utils.models.outliers import apply_gap_scales, fit_gap_scales
from course_utils.models.refitting import all_or_nothing
from course_utils.models.training import Task, outputs_of
from course_utils.models.units import standard_units, taking_own_units


class MLPClassifier(Classifier, NetworkEstimator):
    """Hidden layers, and then lesson 06's sigmoid or softmax. It scales the features itself.

    Parameters
    ----------
    hidden_layer_sizes : the number of units in each hidden layer.
    activation : "relu", "tanh", "sigmoid" or "identity".
    solver : "adam", or "sgd" for plain steps.
    learning_rate : η. It applies to the mean gradient of a batch.
    batch_size : the examples in each step. 1 is online learning, and N or more is batch learning.
    max_iter, tol : stop after this many epochs, or when ten together gain less than `tol`.
    random_state : seeds the first weights, and the order of the examples.

    Attributes
    ----------
    classes_ : the labels, sorted.
    gap_scales_ : by column index, the invertible scale on which `layers_` reads each feature
        that has an outlier. Usually it is empty.
    layers_ : the network. Its last layer gives scores; for two classes, the log-odds alone.
    trace_, n_iter_ : the run. A step holds an epoch's last layers, and its mean cross-entropy.
    """

    def __init__(
        self,
        hidden_layer_sizes: int | Sequence[int] = (100,),
        activation: str = "relu",
        *,
        solver: str = "adam",
        learning_rate: float = 0.003,
        batch_size: int = 32,
        max_iter: int = 1000,
        tol: float = 1e-3,
        random_state: int | np.random.Generator | None = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.solver = solver
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike, *, progress: Progress | None = None) -> Self:
        """`progress` is told the share done. If interrupted, the last whole epoch is kept."""
        hidden = self._checked_hidden_sizes()
        points = checks.as_points(self, X, fitting=True, order="C")
        classes, labels = read_labels(y, len(points), X)
        check_two_classes(classes)
        checks.check_result_size(len(points), len(classes), "classes")
        # On a linear scale, one outlier would squeeze all the other values of its feature together.
        gap_scales = fit_gap_scales(points)
        points = apply_gap_scales(points, gap_scales)
        origin, scale = standard_units(points)
        task = classification_task((points - origin) / scale, labels, len(classes))
        self._train(
            task,
            [points.shape[1], *hidden, task.targets.shape[1]],
            [self.activation] * len(hidden) + ["identity"],
            in_own_units=partial(taking_own_units, origin=origin, scale=scale),
            attributes={"classes_": classes, "gap_scales_": gap_scales},
            progress=progress,
        )
        checks.warn_if_unsettled(self.trace_, self.tol)
        return self

    def _scores(self, X: ArrayLike) -> Floats:
        points = checks.as_points(self, X, fitting=False, order=None)
        checks.check_result_size(len(points), len(self.classes_), "classes")
        inputs = apply_gap_scales(points, self.gap_scales_)
        return score_of_each_class(outputs_of(self.layers_, inputs))


def classification_task(X: Floats, labels: ArrayLike, n_classes: int) -> Task:
    """Labels 0 and 1 get one sigmoid, and 0 .. K-1 get a softmax."""
    if n_classes == 2:
        return Task(X, np.asarray(labels, dtype=float)[:, None], sigmoid_cross_entropy)
    return Task(X, np.ascontiguousarray(one_hot(labels, n_classes)), softmax_cross_entropy)


def mean_cross_entropy(network: Network, X: Floats, labels: ArrayLike) -> float:
    """For labels that are numbered from 0, as the network's outputs are."""
    task = classification_task(X, labels, n_classes=max(2, len(network[-1].b)))
    return task.loss(outputs_of(network, X), task.targets)[0] / len(X)
