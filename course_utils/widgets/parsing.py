"""Numbers as people type them into a box."""

import re
import unicodedata

import numpy as np

from course_utils.models.arrays import Floats, Ints
from course_utils.models.errors import InputError

MOST_POINTS, LARGEST_ENTRY = 100, 1000


_DIGIT_GROUPS = r"[+-]?[1-9]\d{{0,2}}(?:{}\d{{3}})+"


def number(text: str) -> float:
    """The one number parser. It reads "0.3", "0,3", "3/10", "30%", "3e−1" and "1,000.5"."""
    typed = unicodedata.normalize("NFKC", text).strip().replace("−", "-").replace("∞", "inf")
    numerator, slash, denominator = typed.removesuffix("%").partition("/")
    digits = [_normalize_separators(part.strip()) for part in (numerator, denominator)]
    try:
        value = float(digits[0]) / (float(digits[1]) if slash else 1)
    except ValueError, ArithmeticError:
        value = np.nan
    if np.isnan(value) or any(each in text for each in "⁰¹²³⁴⁵⁶⁷⁸⁹"):  # NFKC turns 10² into 102
        raise InputError(f"{text!r:.30} is not a number. Try 0.3.")
    return value / 100 if typed.endswith("%") else value


def _normalize_separators(text: str) -> str:
    """Remove thousands separators, and write the decimal separator as a point."""
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(
            f"The comma in {text!r} could separate thousands or decimals. "
            f"Type {text.replace(',', '')} or {text.replace(',', '.')}."
        )
    for thousands, decimal in [(",", "."), (" ", ".,"), (".", ",")]:
        pattern = _DIGIT_GROUPS.format(re.escape(thousands)) + rf"(?:[{decimal}]\d*)?"
        is_plain_decimal = text.count(".") == 1 and "," not in text and " " not in text
        if re.fullmatch(pattern, text) and not is_plain_decimal:
            text = text.replace(thousands, "")
            break
    return text.replace(",", ".")


def probability(text: str) -> float:
    if not 0 <= (value := number(text)) <= 1:
        raise InputError(f"A probability lies between 0 and 1, and {value:g} does not.")
    return value


def between(lowest: float, highest: float, text: str) -> float:
    if not lowest <= (value := number(text)) <= highest:
        raise InputError(f"Type a number from {lowest:g} to {highest:,.0f}.")
    return value


def order(text: str) -> list[int]:
    """Read "A C B", "a, c, b", "A > C > B", "ACB" or "1 3 2" as [0, 2, 1]."""
    typed = re.sub(r"[\s,;>]+", "", text).upper()
    if stray := re.search("[^A-Z1-9]", typed):
        raise InputError(f"{stray.group()!r} is not an item. List them best first, as in A C B D.")
    places = [int(each) - 1 if each.isdigit() else ord(each) - ord("A") for each in typed]
    if len(places) < 2 or len(set(places)) < len(places):
        raise InputError("List two items or more, each once, as in A C B D.")
    return places


def coin_labels(text: str) -> Ints | None:
    """Read "2 1 1", "2,1,1", "211" or "BAA" as [1, 0, 0]. An empty box gives None."""
    typed = re.sub(r"[\s,;]+", "", text).upper().replace("A", "1").replace("B", "2")
    if stray := re.search("[^12]", typed):
        raise InputError(
            f"Label {stray.start() + 1} is {stray.group()!r}. Use 1 or 2 for each row."
        )
    return np.array([int(digit) - 1 for digit in typed]) if typed else None


def points(width: int, text: str) -> list[Floats]:
    """Read "6 50; 1.5 90" or "(6, 50), (1.5, 90)" as two points, each of `width` numbers."""
    groups = [_split_numbers(group, width) for group in re.split(r"[;；)\]\n]", text)]
    if sum(map(bool, groups)) > MOST_POINTS:
        raise InputError(f"Add up to {MOST_POINTS} points here. For more, pass your own table.")
    rows = list(filter(None, groups))
    for index, words in enumerate(rows):
        if len(words) != width:
            values = " and ".join(f"{_read_coordinate(word):g}" for word in words[:5])
            raise InputError(
                f"Each row here has {width} numbers, but row {index + 1} has {len(words)}: "
                f"{values}. Put a space between numbers, and ; between rows."
            )
    return [np.array(list(map(_read_coordinate, words))) for words in rows]


def _split_numbers(group: str, width: int) -> list[str]:
    """A comma between digits is a decimal comma, unless the group has no other separator."""
    words = re.findall(r"(?:[^\s,，(\[]|(?<=\d),(?=\d))+", group)
    # A leading zero, as in "1,000", shows that the comma is inside one number.
    if len(words) == 1 and width > 1 and not re.search(r",0\d", words[0]):
        return words[0].split(",")
    return words


def table(n_rows: tuple[int, int], n_columns: int, advice: str, text: str) -> Floats:
    """Points as the rows of an array. `n_rows` is the fewest and the most."""
    try:
        rows = points(n_columns, text)
    except InputError as error:
        raise InputError(f"{advice} {error}") from None
    if not n_rows[0] <= len(rows) <= n_rows[1]:
        raise InputError(advice)
    if np.abs(rows).max() > LARGEST_ENTRY:
        raise InputError(f"Keep the numbers between -{LARGEST_ENTRY} and {LARGEST_ENTRY}.")
    return np.array(rows)


def pair(text: str) -> Floats:
    return table((1, 1), 2, "Give two numbers, as in 1.3 0.8.", text)[0]


def _read_coordinate(word: str) -> float:
    if np.isinf(value := number(word)):
        raise InputError(f"{word!r:.30} is not a number that can be drawn.")
    return value
