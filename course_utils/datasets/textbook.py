"""Small published examples, with the starts that their authors used."""

from dataclasses import dataclass


@dataclass(frozen=True)
class CoinExample:
    rows: tuple[str, ...]
    first_weight: float  # π_1
    biases: tuple[float, float]  # p_1 and p_2
    learn_weights: bool = True


# C. B. Do and S. Batzoglou, Nature Biotechnology 26(8), 2008, figure 1.
DO_BATZOGLOU = CoinExample(
    rows=("HTTTHHTHTH", "HHHHTHHHHH", "HTHHHHHTHH", "HTHTTTHHTT", "THHHTHHHTH"),
    first_weight=0.5,
    biases=(0.6, 0.5),
    learn_weights=False,
)

# M. Collins, The EM Algorithm, 1997, tables 1 and 2.
COLLINS_TABLE_1 = CoinExample(("HHH", "TTT", "HHH", "TTT"), 0.3, (0.3, 0.6))
COLLINS_TABLE_2 = CoinExample(("HHH", "TTT", "HHH", "TTT", "HHH"), 0.3, (0.3, 0.6))

# A classroom example whose rows vary less than those of a single coin would.
LOOK_ALIKE_COINS = CoinExample(("HHHT", "HTHT", "HHHT", "HTTH"), 0.3, (0.3, 0.6))

# Twenty students: the hours that each studied, and whether they passed. The example is from
# Wikipedia's article "Logistic regression".
HOURS = (
    *(0.5, 0.75, 1, 1.25, 1.5, 1.75, 1.75, 2, 2.25, 2.5),
    *(2.75, 3, 3.25, 3.5, 4, 4.25, 4.5, 4.75, 5, 5.5),
)
PASSED = (0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 1, 1, 1, 1, 1)

# Four items to rank, each with two features.
ITEMS = ((3.0, 4.0), (2.8, 2.0), (1.5, 2.2), (1.0, 0.0))
