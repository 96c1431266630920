"""An autoencoder's training, as a stepper tells it: held-out codes, and errors beside PCA's."""

import warnings
from functools import partial

import numpy as np
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning

from course_utils.models.arrays import Floats
from course_utils.models.autoencoder import Autoencoder, decode, encode
from course_utils.models.network import Network
from course_utils.plots.training import epochs_backdrop

SHOWN = (0, 1, 2, 3, 4, 6, 8, 12, 16, 20, 30, 40, 60, 80)


def snapshots(X: Floats, hidden: tuple[int, ...], rate: float, seed: int) -> dict[int, Network]:
    model = Autoencoder(hidden, learning_rate=rate, max_iter=SHOWN[-1], tol=0, random_state=seed)
    model.batch_size = int(np.clip(len(X) // 40, 1, 32))  # a small table needs as many steps
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # it is on show
        steps = model.fit(X).trace_.steps
    return {step.iteration: step.params for step in steps if step.iteration in SHOWN}


class CodeRun:
    """Each attribute has an entry for every epoch that is shown."""

    def __init__(self, networks: dict[int, Network], training: Floats, held_out: Floats) -> None:
        pca = PCA(2).fit(training)
        flat = np.mean((pca.inverse_transform(pca.transform(held_out)) - held_out) ** 2)
        self.codes = {epoch: encode(network, held_out) for epoch, network in networks.items()}
        self.rebuilt = {epoch: decode(networks[epoch], own) for epoch, own in self.codes.items()}
        self.errors = {
            epoch: np.array([np.mean((own - held_out) ** 2), flat])
            for epoch, own in self.rebuilt.items()
        }

    @property
    def corners(self) -> Floats:
        return np.quantile(list(self.codes.values()), [0.001, 0.999], axis=(0, 1))

    def captions(self, each: str) -> list[str]:
        captions = [
            f"Epoch {epoch}. The held-out squared error is {error:.3f} {each}. PCA has {flat:.3f}."
            for epoch, (error, flat) in self.errors.items()
        ]
        captions[0] += " The weights are still random."
        captions[-1] += " We stop here."
        return captions

    def errors_backdrop(self, each: str) -> partial[None]:
        top = 1.3 * float(np.max(list(self.errors.values())))
        title, names = f"Squared error {each}", ["autoencoder", "PCA"]
        return partial(epochs_backdrop, n_epochs=SHOWN[-1], top=top, title=title, names=names)
