"""Lesson 01's tempting idea, which knows where each class is but not its shape."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from course_utils.models import checks
from course_utils.models.arrays import Floats
from course_utils.models.classifier import Classifier, read_labels
from course_utils.models.refitting import all_or_nothing


class NearestMean(Classifier):
    """Picks the class whose mean is nearest. That is GDA with Σ = I and equal priors."""

    @all_or_nothing
    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        points = checks.as_points(self, X, fitting=True)
        self.classes_, labels = read_labels(y, len(points))
        self.means_ = np.array([points[labels == k].mean(axis=0) for k in range(labels.max() + 1)])
        return self

    def _scores(self, X: ArrayLike) -> Floats:
        points = checks.as_points(self, X, fitting=False)
        return np.transpose([-np.sum((points - mean) ** 2, axis=1) / 2 for mean in self.means_])
