"""A network learns best from features of about unit size. Its end layers can do the scaling."""

import numpy as np

from course_utils.models.arrays import Floats
from course_utils.models.network import Network


def centre_of(X: Floats) -> Floats:
    return X[0] + np.mean(X - X[0], axis=0)  # exact for a constant feature


def standard_units(X: Floats) -> tuple[Floats, Floats]:
    """Each feature's origin and scale. A rare value is not blown up, and a constant is ignored."""
    origin = centre_of(X)
    scale = np.maximum(np.std(X - origin, axis=0), np.ptp(X, axis=0) / 4)
    return origin, np.where(scale > 0, scale, np.inf)


def taking_own_units(network: Network, origin: Floats, scale: Floats) -> Network:
    """From a network of (x - origin) / scale, the same one as a function of x."""
    first, *rest = network
    W = first.W / scale
    return (first._replace(W=W, b=first.b - W @ origin), *rest)


def giving_own_units(network: Network, origin: Floats, scale: float) -> Network:
    """From a network whose linear outputs are (x - origin) / scale, one that gives x."""
    *rest, last = network
    return (*rest, last._replace(W=last.W * scale, b=last.b * scale + origin))
