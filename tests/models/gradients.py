"""The oracle for every derivative."""

import numpy as np


def finite_differences(function, at, step=1e-6):
    """Central differences by each entry of `at`. The function's own shape comes last."""
    nudges = step * np.eye(at.size).reshape(at.size, *at.shape)
    slopes = np.array([(function(at + each) - function(at - each)) / (2 * step) for each in nudges])
    return slopes.reshape(*at.shape, *slopes.shape[1:])
