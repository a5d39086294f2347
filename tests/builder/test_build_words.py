"""Which words a model keeps and offers: the prior, a blocklist of one's own, and runs."""

import numpy as np
import pytest

from foretype import Predictor
from foretype_builder.stages import runs


@pytest.mark.parametrize("smoothing", ["kneser-ney", "stupid-backoff"])
def test_words_that_the_corpus_lacks_rank_by_general_frequency(build_model, smoothing):
    model = build_model("The cat sat on my mat by the governess.\n", smoothing=smoothing)
    expected = {"my comput": "computer", "a hosp": "hospital", "the gove": "governess"}
    with Predictor(model) as predictor:
        assert {text: predictor.suggest(text)[0].text for text in expected} == expected


def test_so_do_those_that_a_list_of_huge_counts_lacks(build_model):
    model = build_model("13616383631\tthe\n5000000000\ta\n", layout="counts", language="en")
    with Predictor(model) as predictor:
        assert predictor.suggest("my comput")[0].text == "computer"


def test_a_blocklist_of_ones_own(build_model, counts, tmp_path):
    (tmp_path / "blocked.txt").write_text("Zorblat\nturnip\nold goat\na$$\nnever said here\n")
    text = "We met Zorblat's aunt and a Zorblat-like turnip. The old goat ate a damn old hat.\n"
    model = build_model(text * 3, language="en", blocklist=tmp_path / "blocked.txt")
    assert b"zorblat" not in model.read_bytes().lower()
    ngrams = {f"{prefix} {word}".strip() for prefix, word in counts(model)}
    assert not [ngram for ngram in ngrams if "turnip" in ngram or "old goat" in ngram]
    assert ngrams >= {"old hat", "goat ate", "a damn"}
    with Predictor(model) as predictor:
        offered = predictor.suggest("One turnip, two turnip, three turni", 10)
        assert "turnip" not in [each.text for each in offered]
        assert predictor.correct("I ate a turnip") is None


@pytest.mark.parametrize(
    ("tokens", "left"),
    [
        (".aaaaab.", ".aab."),
        (".aab.", ".aab."),
        (".xababababay.", ".xababay."),
        (".abcabcabc.", ".abcabc."),
        (".ab.ab.ab.ab.", ".ab.ab.ab.ab."),
        (".a.a.a.a.", ".a.a.a.a."),
        (".", "."),
    ],
)
def test_a_run_is_cut_to_two_within_a_sentence(tokens, left):
    ids = np.array(list(map(ord, tokens)))
    assert "".join(map(chr, np.delete(ids, runs.surplus(ids, ord("."))))) == left


@pytest.mark.parametrize(("deduplicate", "count"), [(False, 9), (True, 1)])
def test_only_deduplicating_cuts_runs(build_model, counts, deduplicate, count):
    model = build_model("so " + "ha " * 10 + "\n", language="und", deduplicate=deduplicate)
    assert counts(model)["ha", "ha"] == count
