"""What a unit does to its score a. Each slope is written in terms of the unit's output h."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from course_utils.models.arrays import Bools, Floats


class Activation(NamedTuple):
    function: Callable[[Floats], Floats]  # h = f(a)
    slope: Callable[[Floats], Floats | Bools | float]  # f'(a), given h


ACTIVATIONS = {
    "sigmoid": Activation(expit, lambda h: h * (1 - h)),
    "tanh": Activation(np.tanh, lambda h: 1 - h * h),
    "relu": Activation(lambda a: np.maximum(a, 0), lambda h: h > 0),
    "identity": Activation(lambda a: a, lambda h: 1.0),
    "step": Activation(lambda a: np.heaviside(a, 0), lambda h: 0.0),
}
ACTIVATIONS["logistic"] = ACTIVATIONS["sigmoid"]  # scikit-learn's name for it
