"""What all mixtures share: dividing each example among K components.

Arrays of shape (N, K) are stored column by column, because NumPy sums across
a few long columns many times faster than along many short rows.
"""

from collections.abc import Callable
from dataclasses import fields, replace
from typing import Any, ClassVar, NamedTuple, Protocol

import numpy as np
from scipy.special import entr

from course_utils.models.arrays import Floats, one_hot


class Expectation(NamedTuple):
    """What an E-step finds."""

    responsibilities: Floats  # r_ik = P(z_i = k | x_i), shape (N, K)
    log_likelihood: float  # the sum over i of log P(x_i)


class Components(Protocol):
    """A record of arrays that each have one entry per component."""

    __dataclass_fields__: ClassVar[dict[str, Any]]

    @property
    def weights(self) -> Floats: ...


def bayes_rule(log_joint: Floats) -> Expectation:
    """From log P(x_i, z_i = k), shape (N, K), to responsibilities and likelihood."""
    # Scale each row so that its largest entry is 1; otherwise all could underflow to 0.
    log_scale = log_joint.max(axis=1, keepdims=True)
    joint = np.exp(log_joint - log_scale)
    evidence = joint.sum(axis=1, keepdims=True)
    return Expectation(joint / evidence, float(np.sum(np.log(evidence) + log_scale)))


def harden(soft: Expectation) -> Expectation:
    """Give each example wholly to its likeliest component. The objective becomes log P(x, z)."""
    responsibilities, log_likelihood = soft
    labels = one_hot(responsibilities.argmax(axis=1), responsibilities.shape[1])
    # log P(x, z) = log P(x) + log P(z | x)
    return Expectation(labels, log_likelihood + float(np.log(responsibilities.max(axis=1)).sum()))


def lower_bound(log_joint: Floats, shares: Floats) -> float:
    """F(q, θ): the expected joint log-likelihood under the shares q, plus their entropy."""
    held = shares > 0  # a share of 0 adds nothing, even where log_joint is -inf
    return float(shares[held] @ log_joint[held] + entr(shares).sum())


def refit_used[AnyComponents: Components](
    m_step: Callable[[Floats], AnyComponents], responsibilities: Floats, old: AnyComponents
) -> AnyComponents:
    """Run an M-step. A component that was given nothing gets weight 0 and is otherwise kept."""
    used = responsibilities.sum(axis=0) > np.finfo(float).tiny
    if used.all():
        return m_step(responsibilities)
    refitted = m_step(responsibilities[:, used])
    merged = {field.name: np.array(getattr(old, field.name), dtype=float) for field in fields(old)}
    merged["weights"][:] = 0
    for name, values in merged.items():
        values[used] = getattr(refitted, name)
    return replace(old, **merged)
