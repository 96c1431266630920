"""The models, pictures, steppers and exercises that the lessons import.

The models load on first use, so that importing the package is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from course_utils.models.autoencoder import Autoencoder as Autoencoder
    from course_utils.models.coin_mixture import CoinMixture as CoinMixture
    from course_utils.models.errors import InputError as InputError
    from course_utils.models.gaussian_mixture import GaussianMixture as GaussianMixture
    from course_utils.models.gda import GDA as GDA
    from course_utils.models.gda import GaussianNB as GaussianNB
    from course_utils.models.hmm import HMM as HMM
    from course_utils.models.logistic_regression import LogisticRegression as LogisticRegression
    from course_utils.models.markov_chain import MarkovChain as MarkovChain
    from course_utils.models.mlp import MLPClassifier as MLPClassifier
    from course_utils.models.naive_bayes import BernoulliNB as BernoulliNB
    from course_utils.models.naive_bayes import MultinomialNB as MultinomialNB
    from course_utils.models.ranking import PairwiseRanker as PairwiseRanker
    from course_utils.models.skip_gram import SkipGram as SkipGram
    from course_utils.models.trace import Trace as Trace

_MODULE_OF = {
    "Autoencoder": "autoencoder",
    "BernoulliNB": "naive_bayes",
    "CoinMixture": "coin_mixture",
    "GDA": "gda",
    "GaussianMixture": "gaussian_mixture",
    "GaussianNB": "gda",
    "HMM": "hmm",
    "InputError": "errors",
    "LogisticRegression": "logistic_regression",
    "MLPClassifier": "mlp",
    "MarkovChain": "markov_chain",
    "MultinomialNB": "naive_bayes",
    "PairwiseRanker": "ranking",
    "SkipGram": "skip_gram",
    "Trace": "trace",
}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.models.{_MODULE_OF[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
