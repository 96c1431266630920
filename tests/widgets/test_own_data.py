"""The widgets, on data as readers really have them."""

import io
import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

from course_utils import (
    GDA,
    HMM,
    LogisticRegression,
    MarkovChain,
    MLPClassifier,
    MultinomialNB,
    SkipGram,
    datasets,
)
from course_utils.plots.own_table import table_stage
from course_utils.plots.sketch import glyph
from course_utils.widgets.baum_welch import baum_welch_stepper
from course_utils.widgets.chains import chain_stepper
from course_utils.widgets.coins import coin_stepper
from course_utils.widgets.evidence import evidence_stepper
from course_utils.widgets.mixtures import mixture_stepper
from course_utils.widgets.neighbours import word_stepper
from course_utils.widgets.own_table import read_table
from course_utils.widgets.table_codes import table_code_stepper
from course_utils.widgets.table_learning import table_stepper
from course_utils.widgets.trellis import trellis_stepper
from course_utils.widgets.writer import text_stepper
from tests.widgets.driving import captions_of, numbers_after

ODD_NAMES = ["晴天", "맑음", "Crème brûlée", "<b>x</b>", "$a$", "_x"]
ON_TABLES = {
    "growing": lambda X, y: table_stepper({"GDA": GDA(False), "counts": MultinomialNB()}, X, y),
    "logistic": lambda X, y: table_stepper(LogisticRegression(), X, y),
    "MLP": lambda X, y: table_stepper(MLPClassifier(8, random_state=0), X, y),
    "mixture": lambda X, y: mixture_stepper(X),
    "code": table_code_stepper,
}
every_table_widget = pytest.mark.parametrize("name", ON_TABLES)


def saved_and_read(n_features, counts=(70, 47, 2, 1)):
    """Well-parted classes, two of them rare, with odd names and a constant column."""
    labels = np.repeat(range(len(counts)), counts)
    values = np.random.default_rng(0).normal(20 + 9 * labels[:, None], 1, (len(labels), n_features))
    table = pd.DataFrame(values).rename(columns=lambda n: f"{ODD_NAMES[n % 6]} {n}")
    if n_features > 2:
        table.iloc[:, 2] = 5.0
    names = [*ODD_NAMES, *"abcdef"]
    table = pd.read_csv(io.StringIO(table.assign(kind=np.take(names, labels)).to_csv(index=False)))
    return table.drop(columns="kind"), table["kind"]


def draw(stepper):
    """A missing glyph is a warning, and so fails the test."""
    for preset in stepper.presets:
        captions = captions_of(stepper, preset)
        assert not re.search(r"\b(nan|inf)\b", " ".join(captions))
        assert all(map(stepper.image, [0, len(captions) // 2, len(captions) - 1]))
    assert "<b>" not in stepper._repr_mimebundle_()[0]["text/html"]
    return captions_of(stepper, next(iter(stepper.presets)))


@every_table_widget
@pytest.mark.parametrize("n_features", [1, 2, 3, 50])
def test_one_feature_or_fifty(name, n_features):
    X, y = saved_and_read(n_features)
    given = X.copy()
    if name == "code" and n_features < 3:
        with pytest.raises(ValueError, match="three columns"):
            table_code_stepper(X, y)
        return
    last = draw(ON_TABLES[name](X, y))[-1]
    if name in ("logistic", "MLP"):
        assert numbers_after("It gets", last)[0] <= 1
    pd.testing.assert_frame_equal(X, given)


@every_table_widget
@pytest.mark.parametrize("flaw", [np.nan, "n/a?"])
def test_a_bad_column_is_named(name, flaw):
    X, y = saved_and_read(4)
    with pytest.raises(ValueError, match="Column '맑음 1'"):
        ON_TABLES[name](X.assign(**{"맑음 1": [flaw, *range(len(X) - 1)]}), y)


def test_the_held_out_score_is_the_models_own():
    X, y = saved_and_read(2, counts=(60, 60))
    X += np.random.default_rng(1).normal(0, 9, X.shape)
    table = read_table(X, y)
    for model in (GDA(), LogisticRegression()):
        stepper = table_stepper(model, X, y)
        assert not hasattr(model, "classes_")
        for fifth in range(1, 6):
            out = table.held_out(fifth)
            fit = model.fit(table.X[~out], table.labels[~out])
            wrong = np.sum(fit.predict(table.X[out]) != table.labels[out])
            assert f"gets {wrong} of the 24 " in captions_of(stepper, fifth=fifth)[-1]
    assert_array_equal(sum(table.held_out(fifth) for fifth in range(1, 6)), 1)


def test_thinning_keeps_a_rare_class_and_says_so():
    X, y = saved_and_read(2, counts=(20_000, 20_000, 1))
    assert np.bincount(read_table(X, y).labels).min() == 1
    assert "2,000 of your 40,001 rows" in table_stepper(GDA(), X, y).film.captions[0]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: table_stepper(X, y, GDA()), "first argument is a classifier"),
        (lambda X, y: table_stepper(GDA, X, y), "first argument is a classifier"),
        (lambda X, y: table_stepper(GDA(), "birds.csv", y), "read_csv"),
        (lambda X, y: table_stepper(GDA(), X, y[1:]), "119 labels"),
        (lambda X, y: table_stepper(GDA(), X, y.where(y.index > 0)), "missing"),
        (lambda X, y: table_stepper(GDA(), X[:50], y[:50]), "one class"),
        (lambda X, y: table_stepper(GDA(), X, range(120)), "up to 10 classes"),
        (lambda X, y: table_stepper(GDA(), X[:9], y[:9]), "10 rows or more"),
        (lambda X, y: table_code_stepper(np.ones((20, 201))), "200 columns"),
        (lambda X, y: coin_stepper(["HT", "TT"]), "rows=my_rows"),
        (lambda X, y: coin_stepper(rows=["HT"] * 501), "up to 500 rows"),
    ],
)
def test_a_slip_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(*saved_and_read(3))


def odd_hmm():
    return HMM(ODD_NAMES[:4], ODD_NAMES, [0.25] * 4, [[0.25] * 4] * 4, np.eye(4, 6) * 0.4 + 0.1)


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (lambda: chain_stepper(MarkovChain.from_sequences([ODD_NAMES * 2])), "<b>x</b>"),
        (lambda: trellis_stepper(odd_hmm(), ODD_NAMES), "<b>x</b>"),
        (lambda: baum_welch_stepper(odd_hmm(), ODD_NAMES * 3), "<b>x</b>"),
        (lambda: evidence_stepper(["今天 晴天 café", "오늘 맑음"], ["$a$", "_x"]), "晴天"),
        (lambda: text_stepper("今天 晴天, 오늘 맑음. Déjà vu! " * 5), "letter"),
        (lambda: word_stepper(SkipGram(min_count=1).fit([ODD_NAMES] * 9), "_x"), "<b>x</b>"),
    ],
    ids=["chain", "trellis", "Baum-Welch", "evidence", "text", "words"],
)
def test_names_are_drawn_and_told_as_typed(make, name):
    assert name in " ".join(draw(make()))


def test_chinese_and_korean_are_not_drawn_as_boxes():
    assert len({glyph(each).vertices.tobytes() for each in "晴天맑음"}) == 4


def test_own_rows_of_tosses():
    captions = draw(coin_stepper(rows=iter(["hhhh", " HHHH", "", "tttt"])))
    assert "p₁ = 1.0000" in captions[-1]
    assert "π₁ = 0.6667" in captions[-1]


UNDER_A_CAP = """
import resource
resource.setrlimit(resource.RLIMIT_DATA, (1_500_000_000,) * 2)
import numpy as np, pytest
from tests.widgets.test_own_data import *

X = np.random.default_rng(0).exponential(size=(1_000_000, 3))
y, diary = (X[:, 0] > 1).astype(int), [3, 1] * 50_000
for name in ("growing", "logistic", "MLP", "code"):
    assert "of your 1,000,000 rows" in ON_TABLES[name](X, y).film.captions[0]
for call, limit in [
    (lambda: mixture_stepper(X), "20,000 rows"),
    (lambda: trellis_stepper(sequence=diary), "60 symbols"),
    (lambda: baum_welch_stepper(sequence=diary), "400 symbols"),
    (lambda: MarkovChain.from_sequences([diary], order=30), "at most 20"),
    (lambda: chain_stepper(MarkovChain.from_sequences([diary], order=20)), "order 1"),
    (lambda: chain_stepper(MarkovChain.from_sequences([range(100_000)])), "6 states"),
    (lambda: coin_stepper(rows=["HT"] * 1_000_000), "500 rows"),
    (lambda: evidence_stepper(["some words here"] * 1_000_000, y), "10,000,000"),
    (lambda: text_stepper("a b " * 1_000_000), "300,000"),
]:
    with pytest.raises(ValueError, match=limit):
        call()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to this cap.")
def test_far_too_much_is_thinned_or_refused_within_a_cap_on_memory(request):
    # The timeout only catches a hang.
    command = [sys.executable, "-c", UNDER_A_CAP]
    subprocess.run(command, check=True, timeout=300, cwd=request.config.rootpath)


def test_outliers_are_kept_and_named():
    X, y = saved_and_read(3)
    X.iloc[-1, 0], X.iloc[5, 1] = 1e6, 999_999
    assert len(read_table(X, y).X) == len(X)
    for stepper in (table_stepper(GDA(), X, y), table_code_stepper(X, y)):
        assert "“맑음 1” has 999,999 in the row at index 5" in stepper.film.captions[0]


@every_table_widget
def test_an_empty_column_that_took_every_row_is_suspected(name):
    X, y = saved_and_read(3)
    with pytest.raises(ValueError, match="some column is empty"):
        ON_TABLES[name](X.assign(notes=np.nan).dropna(), y[:0])


def test_a_linear_code_of_a_small_table_reaches_pca():
    last = table_code_stepper(datasets.penguins().dropna().iloc[:, 2:6])
    ending = captions_of(last, "Linear")[-1]
    assert numbers_after("error is", ending) == pytest.approx(
        numbers_after("has", ending), rel=0.05
    )


def test_there_is_a_ring_for_each_mistake():
    birds = datasets.penguins().dropna()
    film = table_stepper(GDA(), birds.iloc[:, 2:6], birds["sex"]).film
    _, panels = table_stage()
    film.draw_frame(panels, 3)
    (rings,) = (line for line in panels[1].lines if line.get_markerfacecolor() == "none")
    assert [len(rings.get_xdata())] == numbers_after("It gets", film.captions[3])
