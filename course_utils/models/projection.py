"""A flat view of points and Gaussians that have more than two features."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.covariances import feature_spreads
from course_utils.models.gaussian import as_matrix
from course_utils.models.mixture import Mixture
from course_utils.models.outliers import apply_gap_scales, fit_gap_scales


@dataclass(frozen=True)
class Projection:
    """The map x -> (x - origin) @ axes. It turns a Gaussian into a Gaussian."""

    origin: Floats  # shape (D,)
    axes: Floats  # shape (D, 1) or (D, 2)

    @classmethod
    def for_viewing(cls, X: Floats) -> Self:
        """Leave one or two features alone; of more, keep the two directions that vary most."""
        n_features = X.shape[1]
        if n_features <= 2:
            return cls(np.zeros(n_features), np.eye(n_features))
        X = apply_gap_scales(X, fit_gap_scales(X))  # or an outlier would choose the directions
        origin, spreads = X.mean(axis=0), feature_spreads(X)
        standardised = (X - origin) / spreads
        directions = np.linalg.eigh(standardised.T @ standardised).eigenvectors[:, [-1, -2]]
        # An eigenvector's sign is arbitrary: fix it, so that every machine draws the same picture.
        directions *= np.sign(directions[np.abs(directions).argmax(axis=0), [0, 1]])
        return cls(origin, directions / spreads[:, None])

    def points(self, X: Floats) -> Floats:
        return (X - self.origin) @ self.axes

    def mixture(self, mixture: Mixture) -> Mixture:
        covariances = [self.axes.T @ as_matrix(each) @ self.axes for each in mixture.covariances]
        return Mixture(mixture.weights, self.points(mixture.means), np.array(covariances))
