"""The bundled measurements. Each call gives a fresh copy that is safe to edit."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

FILES = Path(__file__).parent / "files"


def old_faithful() -> pd.DataFrame:
    """272 eruptions of the geyser: how long each lasted, and the wait for the next, in minutes."""
    return pd.read_csv(FILES / "old_faithful.csv")


def penguins() -> pd.DataFrame:
    """344 Palmer penguins of three species. Two of them were not measured."""
    return pd.read_csv(FILES / "penguins.csv")


def seattle_weather() -> pd.DataFrame:
    """Each day of 2012 to 2015, indexed by date."""
    return pd.read_csv(FILES / "seattle_weather.csv", index_col="date", parse_dates=True)


def seattle_weeks() -> pd.Series[str]:
    """208 whole weeks as rows of tosses, H for a wet day, indexed by their first day."""
    weather = seattle_days()
    days = "".join("H" if day == "wet" else "T" for day in weather)
    first_days = list(range(0, len(days) - 6, 7))
    weeks = [days[first : first + 7] for first in first_days]
    return pd.Series(weeks, index=weather.index[first_days], name="week")


def seattle_days() -> pd.Series[str]:
    """Each day of 2012 to 2015 as "wet" or "dry", indexed by date."""
    return seattle_weather()["precipitation"].gt(0).map({True: "wet", False: "dry"}).rename("day")


def paintings() -> pd.DataFrame:
    """403 paintings by Bob Ross, indexed by title, with a 0 or 1 for each of 67 labels."""
    return pd.read_csv(FILES / "bob_ross.csv", index_col="title").drop(columns="episode")


def football() -> pd.DataFrame:
    """6,504 matches in five European leagues, over the four seasons from 2013 to 2017."""
    return pd.read_csv(FILES / "football.csv", parse_dates=["date"])


def every_fifth[Rows: Any](table: Rows) -> tuple[Rows, Rows]:
    """A training set and a test set, which is every fifth row of an array or a pandas table."""
    held_out = np.arange(table.shape[0]) % 5 == 4
    return table[~held_out], table[held_out]
