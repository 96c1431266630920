"""Lesson 08: a network that is trained to give back its input, through a narrow layer."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils.validation import check_array, check_is_fitted

from course_utils.models import checks
from course_utils.models.arrays import Floats
from course_utils.models.descent import Progress
from course_utils.models.errors import InputError
from course_utils.models.losses import squared_error
from course_utils.models.network import Network
from course_utils.models.network_estimator import NetworkEstimator
from course_utils.models.outliers import apply_gap_scales, fit_gap_scales
from course_utils.models.refitting import all_or_nothing
from course_utils.models.training import Task, outputs_of
from course_utils.models.units import centre_of, giving_own_units, taking_own_units


def encode(network: Network, X: Floats) -> Floats:
    """The first half of the layers: from examples to their codes."""
    return outputs_of(network[: len(network) // 2], X)


def decode(network: Network, codes: Floats) -> Floats:
    """The second half: from codes to reconstructions."""
    return outputs_of(network[len(network) // 2 :], codes)


def _about_as_good_as_pca(centred: Floats, code_size: int) -> float:
    """Training can crawl for long before it finds a narrow direction. PCA shows if one is left."""
    squares = np.linalg.svdvals(centred) ** 2 / (2 * len(centred))
    return max(1.1 * squares[code_size:].sum(), 1e-4 * squares.sum(), 1e-6)


class Autoencoder(ClassNamePrefixFeaturesOutMixin, TransformerMixin, NetworkEstimator):
    """An encoder, a code, and the encoder's mirror image. The code and the output are linear.

    The error is in the features' own units, so a wide feature counts for more, as it does in PCA.

    Parameters
    ----------
    hidden_layer_sizes : the encoder's layers. With none, the autoencoder is linear.
    code_size : the number of units in the narrow layer.
    noise : the standard deviation of Gaussian noise that is added to the inputs in training.
    The rest are those of `MLPClassifier`. `tol` is a share of the data's total variance.

    Attributes
    ----------
    layers_ : the encoder's layers, and then the decoder's.
    gap_scales_ : as in `MLPClassifier`. Such a feature's error is measured on its scale.
    trace_, n_iter_ : the run. A step holds an epoch's last layers, and its mean of ½‖x̂ - x‖².
    """

    def __init__(
        self,
        hidden_layer_sizes: int | Sequence[int] = (64, 32),
        activation: str = "tanh",
        *,
        code_size: int = 2,
        noise: float = 0.0,
        solver: str = "adam",
        learning_rate: float = 0.003,
        batch_size: int = 32,
        max_iter: int = 1000,
        tol: float = 5e-3,
        random_state: int | np.random.Generator | None = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.code_size = code_size
        self.noise = noise
        self.solver = solver
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    @all_or_nothing
    def fit(self, X: ArrayLike, y: object = None, *, progress: Progress | None = None) -> Self:
        """`progress` is told the share done. If interrupted, the last whole epoch is kept."""
        hidden = self._checked_hidden_sizes()
        checks.check_count("code_size", self.code_size, minimum=1)
        checks.check_not_negative("noise", self.noise)
        points = checks.as_points(self, X, fitting=True, order="C")
        # In raw units, one outlier's squared error would outweigh that of all the other rows.
        gap_scales = fit_gap_scales(points)
        points = apply_gap_scales(points, gap_scales)
        origin = centre_of(points)
        standard = points - origin
        # One scale for all the features, as separate ones would change which errors matter.
        scale = float(np.sqrt(np.mean(standard**2))) or 1.0
        standard /= scale
        D = points.shape[1]
        is_bounded = self.tol > 0 and not self.noise and min(hidden, default=D) >= self.code_size
        goal = _about_as_good_as_pca(standard, self.code_size) if is_bounded else np.inf
        self._train(
            Task(standard, standard, squared_error, self.noise / scale),
            [D, *hidden, self.code_size, *reversed(hidden), D],
            ([self.activation] * len(hidden) + ["identity"]) * 2,
            in_own_units=lambda network: giving_own_units(
                taking_own_units(network, origin, np.full(D, scale)), origin, scale
            ),
            error_unit=scale**2,
            tol_unit=D,
            goal=goal,
            attributes={"_n_features_out": self.code_size, "gap_scales_": gap_scales},
            progress=progress,
        )
        checks.warn_if_unsettled(self.trace_, self.tol)
        return self

    def transform(self, X: ArrayLike) -> Floats:
        """The code of each row, shape (N, code_size)."""
        network, points = self._network(), checks.as_points(self, X, fitting=False, order=None)
        checks.check_result_size(len(points), self._n_features_out, "code units")
        return encode(network, apply_gap_scales(points, self.gap_scales_))

    def inverse_transform(self, X: ArrayLike) -> Floats:
        """The reconstruction from each code, shape (N, D)."""
        network, codes = self._network(), check_array(X, dtype=np.float64)
        if codes.shape[1] != self._n_features_out:
            raise InputError(f"A code has {self._n_features_out} numbers, not {codes.shape[1]}.")
        checks.check_result_size(len(codes), self.n_features_in_, "features")
        return apply_gap_scales(decode(network, codes), self.gap_scales_, inverse=True)

    def reconstruct(self, X: ArrayLike) -> Floats:
        """x̂: each row, encoded and then decoded."""
        return self.inverse_transform(self.transform(X))

    def _network(self) -> Network:
        check_is_fitted(self)
        return self.layers_
