"""Sizes that would exhaust memory are refused, and errors for the user are short."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from IPython.core.interactiveshell import InteractiveShell

from course_utils import InputError
from course_utils.widgets import parsing
from course_utils.widgets.evidence import evidence_stepper

CAPPED_SCRIPT = """
import resource
import numpy as np
from scipy import sparse
from course_utils import *

wide, tall = np.random.default_rng(0).random((100, 20_000)), np.arange(60_000.0).reshape(-1, 2)
identifiers, many_classes = np.arange(30_000), np.arange(30_000) % 9000
counts = sparse.eye_array(30_000, 1_000_000, format="csr")
chain = MarkovChain("ab", [1, 0], [[0.5, 0.5]] * 2)
calls = [
    lambda: GaussianMixture(2).fit(wide),
    lambda: GaussianMixture(20_000).fit(tall),
    lambda: GaussianMixture().fit(tall).sample(10**10),
    lambda: GDA().fit(wide, np.arange(100) % 2),
    lambda: GDA().fit(tall, identifiers % 2).sample(10**10),
    lambda: GaussianNB().fit(tall[:9000], identifiers[:9000] % 1000).predict(tall.repeat(9, 0)),
    *(
        lambda model=model, y=y: model().fit(tall, y)
        for model in (LogisticRegression, MLPClassifier, MultinomialNB, BernoulliNB)
        for y in (identifiers, identifiers.astype(str), many_classes)
    ),
    lambda: GDA().fit(tall, identifiers),
    lambda: MultinomialNB().fit(counts, identifiers % 500),
    lambda: LogisticRegression().fit(counts, identifiers % 500),
    lambda: MLPClassifier(2_000_000).fit(tall, identifiers % 2),
    lambda: Autoencoder(2_000_000).fit(tall),
    lambda: CoinMixture(10**9).fit(["HT"]),
    lambda: chain.sample(10**10),
    lambda: MarkovChain.from_sequences([np.arange(4_000_000) % 1000], order=20),
    lambda: HMM("a", "x", [1], [[1]], [[1]]).sample(10**10),
    lambda: HMM.from_tagged([[(n, n % 1000) for n in range(300_000)]]),
    lambda: SkipGram(10**9, min_count=1).fit([["a", "b"]]),
]
with open("/proc/self/statm") as file:
    cap = int(file.read().split()[0]) * resource.getpagesize() + 600_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for index, call in enumerate(calls):
    try:
        call()
    except InputError as error:
        assert "limit" in str(error), (index, error)
    else:
        raise AssertionError(f"Call {index} was accepted.")
print(len(calls))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="needs RLIMIT_AS and /proc")
def test_every_oversized_call_is_refused_under_a_memory_cap():
    process = subprocess.run([sys.executable, "-c", CAPPED_SCRIPT], capture_output=True, text=True)
    assert process.stdout.strip() == "29", process.stderr


@pytest.mark.parametrize(
    ("texts", "labels", "message"), [([], [], "empty"), (["!", "?"], ["a", "b"], "a word")]
)
def test_the_spam_filter_needs_words(texts, labels, message):
    with pytest.raises(InputError, match=message):
        evidence_stepper(texts, labels)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("GDA().fit(table, table.sex)", "Column 'species' holds text"),
        ("GDA().fit([1, 2], [0, 1])", "Expected 2D array"),
        ("GDA().fit([[0], [1]], [0, 1]).sample(random_state=-1)", "random_state must be"),
        ("datasets.split_words(None)", "must be a string"),
        ("GDA().fit('mine.csv', [0, 1])", "read_csv"),
    ],
)
def test_a_notebook_shows_an_input_error_in_a_few_lines(call, message, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # IPython replaces it
    shell, tracebacks = InteractiveShell(ipython_dir=str(tmp_path)), []
    shell._showtraceback = lambda _, __, lines: tracebacks.append(lines)
    shell.run_cell(f"from course_utils import GDA, datasets\ntable = datasets.penguins()\n{call}")
    ((source_line, error_line),) = tracebacks
    assert source_line == f"Line 3: {call}"
    assert error_line.startswith("InputError: ")
    assert message in error_line


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[(text, 1000.5) for text in ("1,000.5", "1.000,5", "1 000,5", "1\u202f000.5", "1000,5")],
        *[(text, 0.25) for text in ("0,250", ",25", "０．２５", "0,5/2", "25 %", "2,5e−1")],
        ("1,000,000", 1e6),
        ("1.000", 1),
    ],
)
def test_number_formats(text, expected):
    assert parsing.number(text) == expected


@pytest.mark.parametrize(
    "parse", [parsing.number, parsing.pair, lambda text: parsing.pair(f"2 {text}")]
)
def test_an_ambiguous_comma_is_named(parse):
    with pytest.raises(InputError, match=r"Type 1000 or 1\.000"):
        parse("1,000")


@pytest.mark.parametrize(
    "text", ["0,15 0,2 0,35", "0.15,0.2,0.35", "(0,15, 0,2, 0,35)", "15% 1/5 .35"]
)
def test_decimal_commas_work_in_a_list(text):
    assert parsing.table((1, 1), 3, "", text).tolist() == [[0.15, 0.2, 0.35]]


@given(st.lists(st.integers(-99_999, 99_999), min_size=2, max_size=5), st.sampled_from([" ", ", "]))
def test_both_decimal_separators_give_the_same_list(hundredths, separator):
    texts = [f"{value / 100:.2f}" for value in hundredths]
    for spelled in (texts, [text.replace(".", ",") for text in texts]):
        (row,) = parsing.points(len(texts), separator.join(spelled))
        assert row.tolist() == list(map(float, texts))


@pytest.mark.parametrize(
    "parse",
    [parsing.number, parsing.probability, parsing.pair, parsing.order, parsing.coin_labels],
)
@given(text=st.text(max_size=8) | st.text("0123456789 ,.;/%e-+()_²½∞nafiAB", max_size=12))
def test_a_parser_raises_only_input_errors(parse, text):
    try:
        result = parse(text)
    except InputError as error:
        result = str(error)
        assert 0 < len(result) < 400
    else:
        assert "nan" not in repr(result)
