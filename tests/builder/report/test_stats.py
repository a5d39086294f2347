import json
import os
import re
from bisect import bisect_left
from collections import Counter
from itertools import accumulate
from pathlib import Path

import lxml.html
import pytest

from foretype.base.errors import ForetypeError
from foretype_builder.build import build
from foretype_builder.recipe import Recipe

LINES = [
    *["the red fox ran to the café"] * 5,
    *["the red hen ran home"] * 3,
    "the red fox slept in the sun all day",
]
TEXT = "".join(f"{line}\n" for line in LINES)


def counted(order):
    words = [line.split() for line in LINES]
    return Counter(" ".join(w[i : i + order]) for w in words for i in range(len(w) - order + 1))


@pytest.fixture(scope="module")
def model(build_model):
    return build_model(TEXT, language="en")


@pytest.fixture
def figures(run, model):
    return json.loads(run("stats", "--model", model, "--json", "--top", 100))


def test_a_source_is_measured(figures):
    (source,) = figures["sources"]
    assert source["characters"] == len(TEXT)
    assert source["bytes"] > source["characters"]
    assert source["lines"] == len(LINES)
    assert source["words"] == len(TEXT.split())
    assert source["longest_line"] == len(LINES[-1])


@pytest.mark.parametrize("order", range(1, 6))
def test_the_commonest_match_a_naive_count(figures, order):
    ranking = figures["commonest"][str(order)]
    assert dict(ranking) == counted(order)
    assert ranking == sorted(ranking, key=lambda row: -row[1])


def test_stop_words_are_left_out_wherever_they_stand(figures):
    meaningful = figures["commonest_without_stop_words"]
    assert meaningful["1"][0] == ["red", 9]
    assert meaningful["3"][0] == ["red fox ran", 5]
    assert not [text for rows in meaningful.values() for text, _ in rows if "the" in text.split()]


def test_coverage(figures):
    # Of 59 words, "the" is 15, "red" 9 and "ran" 8.
    assert figures["coverage"]["50"] == 3
    assert figures["coverage"]["99"] == len(counted(1))
    assert figures["ranks"][1] == {"rank": 2, "count": 9, "covered": pytest.approx(100 * 24 / 59)}


def test_ngram_coverage_and_cumulative_shares(figures):
    for order in 2, 3:
        running = list(accumulate(count for _, count in counted(order).most_common()))
        shares = [100 * count / running[-1] for count in running]
        assert figures["cumulative"][str(order)] == pytest.approx(shares)
        assert figures["ngram_coverage"][str(order)]["90"] == bisect_left(shares, 90) + 1


@pytest.mark.parametrize(
    "phrase",
    [
        "ha",
        "buy cheap pills now",
        "a b",
        "Buy now!",
        "Call us today. It is free, so why wait? Do it.",
    ],
)
def test_one_repetitive_line_leads_no_list(run, build_model, phrase):
    model = build_model(TEXT + f"{phrase} " * 200 + "\n", language="en")
    commonest = json.loads(run("stats", "--model", model, "--json"))["commonest"]
    for order, ranking in commonest.items():
        assert ranking[0][1] == counted(int(order)).most_common(1)[0][1]


def test_each_source_has_its_own_lists(run):
    Path("a.txt").write_text(TEXT, "utf-8")
    Path("b.txt").write_text("blue whales sing\nblue whales dive\n", "utf-8")
    run("build", "a.txt", "b.txt", "-o", "m.sqlite", "--language", "en")
    printed = run("stats", "--model", "m.sqlite", "--top", 1, "--html", "report.html")
    assert re.search(r"Commonest in b.txt\s.*? blue whales +2 ", printed, re.S)
    page = lxml.html.parse("report.html")
    assert "blue whales" in page.xpath("//details[summary='b.txt']//td/text()")


def test_pruning_shows(run, build_model):
    pruned = build_model(TEXT, language="en", min_count=4)
    trigrams = json.loads(run("stats", "--model", pruned, "--json"))["ngrams"][2]
    assert 0 < trigrams["kept"] < trigrams["counted"]


def test_tags_punctuation_and_blocked_words_are_not_listed(run, build_model):
    model = build_model("fuck 12 apples, pears\n" * 3, language="en")
    commonest = json.loads(run("stats", "--model", model, "--json"))["commonest"]
    assert commonest == {"1": [["apples", 3], ["pears", 3]]}


def test_the_tables_name_the_model(run, model):
    printed = run("stats", "--model", model)
    for expected in str(model), "Longest line", "Before pruning", "99%", "red fox ran":
        assert expected in printed


def test_the_report_is_self_contained_and_keeps_names_as_text(run, tmp_path):
    corpus = tmp_path / "Tom &amp; 'Jo' {{ 1 }}.txt"
    corpus.write_text(TEXT, "utf-8")
    build(Recipe([corpus], language="en"), tmp_path / "a&lt;b.sqlite")
    run("stats", "--model", tmp_path / "a&lt;b.sqlite", "--html", "report.html")
    source = Path("report.html").read_text("utf-8")
    page = lxml.html.fromstring(source)
    assert page.xpath("//h1/text()") == ["a&lt;b.sqlite"]
    assert corpus.name in page.xpath("//td/text()")
    assert {"red", "fox", "café"} <= set(page.xpath("//svg[@class='cloud']/text/text()"))
    assert len(page.xpath("//svg[@class='plot']")) == 2
    assert not page.xpath("//script | //*[@src] | //*[@href]")
    assert tmp_path.name not in source
    assert os.name != "posix" or Path("report.html").stat().st_mode & 0o777 == 0o600


def test_a_model_of_one_word_has_a_report(run, build_model):
    run("stats", "--model", build_model("the", language="en"), "--html", "report.html")
    assert "<td" in Path("report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "reason"), [("ngram.sqlite", "ends in .html"), ("gone/report.html", "no folder")]
)
def test_a_bad_place_for_the_report_is_refused(run, model, name, reason):
    with pytest.raises(ForetypeError, match=reason):
        run("stats", "--model", model, "--html", name)
