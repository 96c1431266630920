"""A progress bar, for the `progress=` of a model's `fit` or for a loop of your own."""

from collections.abc import Collection, Iterator

import ipywidgets
from IPython.display import display


class ProgressBar(ipywidgets.HBox):
    """It appears as soon as it is made. Call it with the share of the work that is done."""

    def __init__(self, title: str = "Training") -> None:
        self.title, self.bar, self.status = title, ipywidgets.IntProgress(), ipywidgets.Label()
        super().__init__([ipywidgets.Label(title), self.bar, self.status])
        self(0)
        # The pre-save hook finds the course's widgets by this class and this metadata key.
        self.add_class("course-progress")
        display(self, metadata={"course_widget": "progress"})

    def __call__(self, share: float) -> None:
        # Only a change is sent to the browser, so there are a hundred messages at most.
        self.bar.value = percent = int(100 * share)
        self.status.value = "done" if percent == 100 else f"{percent}%. Press ■ to stop."

    def __repr__(self) -> str:
        return f"Progress bar: {self.title}"


def tracked[Item](items: Collection[Item], title: str) -> Iterator[Item]:
    """The items, one by one, under a progress bar."""
    bar = ProgressBar(title)
    for n_done, item in enumerate(items, start=1):
        yield item
        bar(n_done / len(items))
