from functools import cache

from tests.notebooks.cells import names_after


@cache
def lesson_names():
    """Lesson 08's word vectors, which take some seconds, trained once for all the tests."""
    return names_after(
        "08", "import numpy", "held_out, training =", "first, partner =", "def leaning"
    )
