import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

from course_utils import PairwiseRanker, datasets
from course_utils.datasets.textbook import ITEMS
from course_utils.models.linear import error_and_gradient
from course_utils.models.ranking import ranking_problem


def test_the_ranking_error_of_four_items(worked):
    example = worked["alpaydin_ranking"]
    given, points = example["inputs"], np.array(example["inputs"]["points"])
    assert_allclose(ITEMS, points)
    weights = {"wa": given["w_a"], "wb": given["w_b"], "zero_w": [0, 0]}
    for key, expected in example["expected"].items():
        order, w = key.split("_with_")
        problem = ranking_problem(points, given[f"order_{order}_best_first"], margin=0)
        error, _ = error_and_gradient(problem, np.array(weights[w]))
        assert error == pytest.approx(expected, abs=example["tolerance"]["abs"])


def test_it_is_logistic_regression_on_the_differences():
    preferred, other = np.random.default_rng(0).normal([[[0.5, 0, -1]], [[0, 0, 0]]], 2, (2, 40, 3))
    signs = np.resize([1, -1], 40)  # scikit-learn needs two classes, so half the pairs are turned
    theirs = linear_model.LogisticRegression(alpha=0.7, fit_intercept=False, tol=1e-10)
    theirs.fit(signs[:, None] * (preferred - other), signs)
    ours = PairwiseRanker(l2=0.7).fit(preferred, other)
    assert_allclose(ours.decision_function(other), theirs.decision_function(other), atol=1e-6)


def test_football_meets_its_reference_score():
    matches = datasets.football().query("home_score != away_score")
    teams = sorted({*matches["home_team"], *matches["away_team"]})
    home = np.c_[pd.get_dummies(pd.Categorical(matches["home_team"], teams)), np.ones(len(matches))]
    away = np.c_[
        pd.get_dummies(pd.Categorical(matches["away_team"], teams)), np.zeros(len(matches))
    ]
    home_won = (matches["home_score"] > matches["away_score"]).to_numpy()[:, None]
    winners, losers = np.where(home_won, [home, away], [away, home])
    past = (matches["date"] < "2016-07-01").to_numpy()
    ranker = PairwiseRanker().fit(winners[past], losers[past])
    assert ranker.score(winners[~past], losers[~past]) == pytest.approx(0.703, abs=0.01)


def test_tables_that_do_not_pair_up_are_refused():
    table = pd.DataFrame({"price": [1, 2, 3], "stars": [5, 3, 4]})
    with pytest.raises(ValueError, match="preferred has 3 and other has 1"):
        PairwiseRanker().fit(table, table[:1])
    assert not PairwiseRanker().fit(table, table[["stars", "price"]]).coef_.any()
    with pytest.raises(ValueError, match="feature names should match"):
        PairwiseRanker().fit(table, table.rename(columns={"stars": "rating"}))
    with pytest.raises(ValueError, match="'stars' is missing"):
        PairwiseRanker().fit(table, table.assign(stars=np.nan))
