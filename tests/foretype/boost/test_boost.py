"""From a tiny network's tokens to chips, through the real predictor."""

import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from foretype import Predictor
from foretype.boost import Boost, BoostError
from foretype.boost.forms import END, FormProbabilities
from foretype.boost.window import LONGEST
from foretype.model import Model
from foretype.profile.entries import Entry, Status

CORPUS = (Path(__file__).parents[2] / "corpus.txt").read_text("utf-8")


@pytest.fixture(scope="module")
def boost(llama, tiny_model):
    return Boost(llama, Model(tiny_model))


def test_tokens_become_words_and_a_fragment_gets_nothing():
    # The tokens are "it", "'s", "em" and "ite", which begins no form. The forms: it, it's, item.
    paths = np.array([[0, END, END], [0, 1, END], [0, 2, END]], np.int32)
    priors = np.array([6, 3, 1], np.float32)
    odds = FormProbabilities(
        paths, paths[:, 0].astype(np.intp), priors, np.array([0.5, 0, 0, 0.5], np.float32)
    )
    assert odds.of_forms == pytest.approx([0.3, 0.15, 0.05])
    assert odds.branches(2) == [(0,), (0, 1)]

    odds.refine((0,), np.array([0, 0.7, 0.1, 0, 0.2], np.float32))
    assert odds.of_forms == pytest.approx([0.1, 0.35, 0.05])
    odds.refine((0, 1), np.array([0, 0, 0.5, 0, 0.5], np.float32))
    assert odds.of_forms == pytest.approx([0.1, 0.175, 0.05])


@pytest.mark.parametrize(
    "text", ["", "\n", "Thank you ", "ask Zxqvy ", "🎉\x00\ud83c ", "<|endoftext|>", "9" * 4000]
)
def test_any_text_gets_a_distribution_over_words(boost, tiny_model, text):
    boosted = boost.read(text)
    assert (boosted.text, boosted.final) == (text, True)
    assert boosted.words.sum() + sum(boosted.oov_words.values()) == pytest.approx(1, abs=1e-4)
    assert 0 < boosted.goes_on < 1
    first_word = Model(tiny_model).vocabulary.span("")[0]
    assert not boosted.words[:first_word].any()


def test_an_answer_does_not_depend_on_earlier_ones(boost):
    first = boost.read("Thank you for the ")
    for other in "Thank you ", "Thank you for the Zxqvy of ", CORPUS[:3000]:
        boost.read(other)
        again = boost.read("Thank you for the ")
        assert again.words == pytest.approx(first.words, abs=1e-3)


def test_a_quick_answer_comes_first_and_steps_can_be_abandoned(boost):
    text = CORPUS[1000:1300]
    steps = boost.steps(text)
    assert next(steps) is None
    boost.read("Something else ")
    assert [boosted.final for boosted in filter(None, boost.steps(text))] == [False, True]


def test_typing_past_the_window_seldom_waits_for_it_to_be_read_again(boost):
    choose = random.Random(6).choice
    words = ["the", "thank", "you", "for", "to", "see", "it", "it."]  # each is about one token
    text = " ".join(choose(words) for _ in range(LONGEST - 100)) + " "
    boost.read(text)
    waits = slides = 0
    for _ in range(70):
        text += " ".join(choose(words) for _ in range(6)) + " "
        steps = list(boost.steps(text))
        waits += steps[0] is None
        slides += steps[-1] is None  # it read ahead
    assert slides >= 2
    assert waits == 0


def test_the_boost_joins_the_mixture_and_display_rules_still_hold(llama, tiny_model):
    with Predictor(tiny_model, boost=llama) as predictor:
        chips = predictor.suggest("We hope to ", 50)
        assert "boost" in {chip.origin for chip in chips}
        assert sum(chip.score for chip in chips) <= 1
        assert all(predictor.lexicon.verdict(chip.text).is_real for chip in chips)

        predictor.profile.put([Entry(Status.FORGOTTEN, chips[0].text)])
        assert chips[0].text not in [chip.text for chip in predictor.suggest("We hope to ", 50)]
        assert "shit" not in [chip.text for chip in predictor.suggest("shit, oh shit, oh shi", 20)]
        name = predictor.suggest("I met Quillfeather. I like Quillfe")[0]
        assert (name.text, name.kind) == ("Quillfeather", "completion")


def test_it_stays_off_for_another_language(build_model):
    german = build_model("Vielen Dank für die Blumen.\n", language="de")
    with Predictor(german, boost="small") as predictor:  # which is not even installed
        assert predictor.suggest("Vielen ")[0].text == "Dank"


def test_importing_it_loads_no_library_and_turns_their_telemetry_off():
    script = (
        "import os, sys, foretype.boost;"
        "print({'onnxruntime', 'onnx', 'tokenizers', 'httpx2'} & set(sys.modules),"
        " os.environ['ORT_DISABLE_TELEMETRY'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set() 1\n"


def test_a_missing_library_is_named_with_the_remedy(llama, tiny_model, monkeypatch):
    for module in "scorer", "rescorer", "network":
        monkeypatch.delitem(sys.modules, f"foretype.boost.{module}", raising=False)
        monkeypatch.delattr(f"foretype.boost.{module}", raising=False)
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(BoostError, match=r"onnxruntime.*Reinstall"):
        Predictor(tiny_model, boost=llama)


def test_passages_change_the_answer_and_fit_the_cache_with_any_text(boost):
    plain, primed = (boost.read("Thank you ", passages) for passages in ("", "Ask Zxqvy for it."))
    assert primed.words != pytest.approx(plain.words, abs=1e-6)
    assert "zxqvy" in primed.oov_words
    assert boost.read(CORPUS[:4000], "語" * 1000).final


def test_a_caller_that_does_not_wait_gets_new_passages_after_its_answer(boost):
    text, passages = "Thank you for ", f"{CORPUS[:400]} Ask Zxqvy."
    boost.read(text, "See you.")
    first = list(boost.steps(f"{text}the ", passages))
    assert "zxqvy" not in first[0].oov_words
    assert first[-1] is None  # it read them afterwards
    second = list(boost.steps(f"{text}the book ", passages))
    assert "zxqvy" in second[0].oov_words
