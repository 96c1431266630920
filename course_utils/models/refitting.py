"""A `fit` that fails must not spoil the one before it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast


def all_or_nothing[Fit: Callable[..., Any]](fit: Fit) -> Fit:
    """An interruption is no `Exception`, so a model still keeps what it had learned by then."""

    @wraps(fit)
    def guarded(model: Any, *arguments: Any, **named: Any) -> Any:
        before = dict(vars(model))
        try:
            return fit(model, *arguments, **named)
        except Exception:
            model.__dict__ = before
            raise

    return cast(Fit, guarded)
