import json
import random
from pathlib import Path

import lxml.html
import pytest

from foretype.base.errors import ForetypeError

# Only a model that sees two words back knows what follows "likes".
PHRASES = ["anna likes tea", "boris likes coffee", "clara likes milk", "david likes juice"]
GRID = ["--share", 0.5, "--share", 1, "--order", 2, "--order", 3]


@pytest.fixture
def corpus(tmp_path):
    chance = random.Random(0)
    lines = (f"{chance.choice(PHRASES)} {number}\n" for number in range(400))
    (tmp_path / "corpus.txt").write_text("".join(lines), "utf-8")
    return tmp_path / "corpus.txt"


def test_each_share_and_order_is_scored_on_the_same_held_out_lines(run, corpus):
    points = json.loads(run("evaluate", "--sweep", corpus, *GRID, "--json", "--html", "sweep.html"))
    assert [(p["share"], p["order"]) for p in points] == [(0.5, 2), (0.5, 3), (1, 2), (1, 3)]
    assert len({point["test_words"] for point in points}) == 1
    *_, bigrams, trigrams = points
    assert trigrams["top1"] > bigrams["top1"]
    assert trigrams["ngrams"] > bigrams["ngrams"]
    page = lxml.html.fromstring(Path("sweep.html").read_text("utf-8"))
    assert len(page.xpath("//svg")) == 6
    assert len(page.xpath("//tr[td]")) == len(points)


def test_a_sweep_can_leave_function_words_out(run):
    Path("corpus.txt").write_text("We walk to the shop and to the park.\n" * 9, "utf-8")
    Path("test.txt").write_text("They walk to the park\n", "utf-8")
    arguments = ("evaluate", "test.txt", "--sweep", "corpus.txt", "--share", 1, "--order", 3)
    plain, meaningful = (json.loads(run(*arguments, "--json", *x)) for x in ([], ["--meaningful"]))
    assert meaningful[0]["top3"] < plain[0]["top3"]


def test_a_recipe_is_scored_on_a_file(run, corpus):
    Path("recipe.toml").write_text('sources = ["corpus.txt"]\nlanguage = "en"\n', "utf-8")
    Path("test.txt").write_text("clara likes milk\n", "utf-8")
    one_model = ["--share", 1, "--order", 3, "--html", "sweep.html"]
    printed = run("evaluate", "test.txt", "--sweep", "recipe.toml", *one_model)
    assert "Models of corpus.txt, scored on 3 words" in printed
    assert "100%" in printed


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["corpus.txt", "--sweep", "corpus.txt"], "too good"),
        (["--sweep", "-"], "many times"),
        (["--sweep", "corpus.txt", "--order", 9], "order must be"),
        (["--sweep", "corpus.txt", "--share", 50], "--share must be"),
        (["--sweep", "corpus.txt", "--model", "other.sqlite"], "leave out --model"),
        (["corpus.txt", "--html", "report.html"], "go with --sweep"),
        ([], "at least one FILE"),
    ],
)
def test_refusals(run, corpus, arguments, reason):
    with pytest.raises(ForetypeError, match=reason):
        run("evaluate", *arguments)
