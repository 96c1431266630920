"""Text in several scripts, through the spam filter, the generator, the tagger and word vectors.

A missing glyph raises a warning, which fails the test, so drawing a frame also checks the fonts.
"""

import unicodedata
from pathlib import Path

import numpy as np
import pytest

from course_utils import HMM, InputError, SkipGram, datasets
from course_utils.models.book import BackoffGenerator, Book
from course_utils.widgets.evidence import evidence_stepper
from course_utils.widgets.neighbours import word_stepper
from course_utils.widgets.writer import text_stepper
from tests.widgets.driving import captions_of

# Model-written examples: a spam message, its words, and an ordinary message.
EXAMPLES = {
    "Chinese": ("免费领取大奖", ["免费", "领取", "大奖"], "明天一起吃饭"),
    "Korean": ("돈 줘 무료", ["돈", "줘", "무료"], "내일 밥 먹자"),
    "Hindi": ("मुफ़्त इनाम जीतें", ["मुफ़्त", "इनाम", "जीतें"], "कल घर आना"),
    "French": ("l'année gagnée", ["l'", "année", "gagnée"], "à demain midi"),
    "German": ("größte prämie wählen", ["größte", "prämie", "wählen"], "bis später oma"),
}
every_language = pytest.mark.parametrize(("spam", "words", "ham"), EXAMPLES.values(), ids=EXAMPLES)


def decompose(text):
    return unicodedata.normalize("NFD", text)


@every_language
def test_the_spam_filter(spam, words, ham):
    assert datasets.split_words(decompose(spam)) == words
    stepper = evidence_stepper([spam, ham, ham], ["spam", "ham", "ham"])
    gap = " " if " " in spam else ""
    captions = captions_of(stepper, message=decompose(words[2] + gap + words[1]))
    assert "Verdict: spam" in captions[-1]
    assert not any("not in the vocabulary" in caption for caption in captions)
    assert stepper.image(2)


@every_language
def test_the_tagger(spam, words, ham):
    tags = ["A", "B", "C"]
    tagger = HMM.from_tagged([list(zip(words, tags, strict=True))])
    assert tagger.viterbi(decompose(spam)).path == tags
    assert tagger.decode([spam, spam]) == [tags, tags]


@every_language
def test_the_text_generator(spam, words, ham):
    stepper = text_stepper(decompose(f"{spam}. {ham}. " * 5))
    for unit in ("letter", "word"):
        captions = captions_of(stepper, unit=unit, prompt=f"{spam}.")
        assert "not in the text" not in captions[1]
        assert stepper.image(2)


@every_language
def test_word_vectors(spam, words, ham):
    sentences = datasets.split_sentences(decompose(f"{spam}! {ham}! " * 30))
    assert sentences[0] == words
    model = SkipGram(8, epochs=30, random_state=0).fit(sentences)
    assert model.most_similar(decompose(words[1]))[0][0] in words
    assert word_stepper(model, decompose(words[1])).image(1)


def test_plain_letters_separates_an_elision_and_not_a_contraction():
    assert datasets.plain_letters("L’année, don't; O'Brien") == "l année dont obrien"


def test_the_generator_keeps_the_users_characters():
    stepper = text_stepper("C4 C#4 F#m7 c4 " * 9)
    captions = captions_of(stepper, unit="word", prompt="C#4")
    assert "Of the table's 4 rows, the text fills 4" in captions[1]
    assert "backs off" not in captions[1]


@pytest.mark.parametrize("name", ["mine.txt", "my notes.TXT", Path("mine.txt"), "mine"])
def test_the_generator_refuses_a_file_name(name):
    with pytest.raises(InputError, match="read_text"):
        text_stepper(name)


@pytest.mark.slow
def test_an_unseen_history_backs_off():
    book = Book(datasets.plain_letters(datasets.alice()))
    generator = BackoffGenerator([chain for chain, _ in book.chains("letter")])
    for prompt, expected_order in [("alice", 5), ("i like pizza", 2), ("said é", 0)]:
        history = generator.encode(list(prompt))
        assert len(generator.back_off(history)) == expected_order
        words = "".join(generator.sample(400, 1, history)).split()
        assert np.mean([word in book.words for word in words]) > 0.9


def test_the_caption_reports_a_backoff():
    captions = captions_of(text_stepper("the cat sat on the mat"), prompt="on the cat zat")
    assert "not in the text, so the first step backs off to order 2" in captions[6]
    assert "backs off" not in captions[2]


def test_sample_changes_the_word_vectors_of_a_small_text():
    sentences = datasets.split_sentences(datasets.alice())
    models = [
        SkipGram(8, sample=sample, epochs=1, random_state=0).fit(sentences)
        for sample in (None, 1e-3, 1e-4, 1e-5)
    ]
    assert len({model.vectors_.tobytes() for model in models}) == 4
    assert models[0].sample_ == pytest.approx(100 / models[0].counts_.sum())
