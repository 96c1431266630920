"""Numbers as a reader expects to see them."""

import math
from collections.abc import Iterable
from decimal import Context, Decimal


def signed(value: float, decimals: int) -> str:
    """With a true minus sign, and never "-0.00"."""
    return f"{value:z.{decimals}f}".replace("-", "−")


def listed(items: Iterable[str]) -> str:
    """As in "a, b and c"."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} and {last}" if others else last


def latex(value: float, digits: int = 3) -> str:
    """Significant digits for an equation, with a power of ten where one is needed."""
    mantissa, _, exponent = f"{value:z.{digits}g}".partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


def from_log(log_value: float, digits: int = 4) -> str:
    """A probability, given by its logarithm, so that it may be too small for a float."""
    if log_value == -math.inf:
        return "0"
    if log_value > math.log(1e-4) - 1e-9:
        return (
            f"{float(f'{math.exp(log_value):.10g}'):.{digits}g}"  # rounding noise must not tip a 5
        )
    value = Context(prec=10).exp(Decimal(log_value))
    mantissa, exponent = f"{value:.{min(digits, 3) - 1}e}".split("e-")
    return f"{float(mantissa):g}e−{exponent}"


def as_log(log_value: float) -> str:
    return "−∞" if log_value == -math.inf else signed(log_value, 2)


def chance(probability: float) -> str:
    """Three decimals, which never round a near certainty into a certainty."""
    if probability < 0.001:
        return "below 0.001"
    return "above 0.999" if probability > 0.999 else f"{probability:.3f}"


def significant(value: float, digits: int = 4) -> str:
    return f"{value:z.{digits}g}".replace("e-0", "e-").replace("-", "−")


def rounded(value: float) -> str:
    """Three decimals for a number of ordinary size, and otherwise three significant digits."""
    if abs(value) < 1e-8:
        return "0"
    size = abs(value)
    text = format(value, ".3f" if 0.01 <= size < 100 else ",.0f" if 100 <= size < 1e7 else ".3g")
    return text.replace("-", "−")
