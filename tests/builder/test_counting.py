"""The array stages, checked against the plain definitions."""

import random
from collections import Counter, defaultdict
from contextlib import closing

import numpy as np
import pytest

from foretype import Predictor
from foretype.model import Model
from foretype.model.followers import ID_SHIFT, shares_of
from foretype.text.language import language_for
from foretype.text.tokens import START, is_word
from foretype_builder.build import build
from foretype_builder.corpus import sources
from foretype_builder.recipe import Recipe, Smoothing
from foretype_builder.stages import partition, smooth
from foretype_builder.stages.arrays import group_pairs


def random_text(lines, seed=0):
    chooser = random.Random(seed)
    words = [a + b for a in ("ba", "ko", "mü", "zi", "antidisestablishment") for b in "lmnrstv"]
    words += [",", "end.", "42", "Kol"]
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    chooser.shuffle(words)
    return "".join(
        " ".join(chooser.choices(words, weights, k=chooser.randrange(12))) + "\n"
        for _ in range(lines)
    )


TEXT = random_text(1500)


def naive_counts(text, order):
    found = Counter()
    for line in text.splitlines():
        history = [START]
        for key in language_for("und").tokeniser.keys(line + "\n"):
            if key != START or history != [START]:
                for length in range(min(order - 1, len(history)) + 1):
                    found[(*history[len(history) - length :], key)] += 1
            history = [START] if key == START else [*history, key]
    return found


def visible(grams):
    return {(" ".join(gram[:-1]), gram[-1]): n for gram, n in grams.items() if is_word(gram[-1])}


@pytest.fixture
def many_parts(monkeypatch):
    """Small blocks and parts, so that a small text takes the paths that a large one does."""
    monkeypatch.setattr(partition, "ROWS_PER_PART", 300)
    monkeypatch.setattr(sources, "BLOCK_CHARACTERS", 5000)
    monkeypatch.setattr("foretype_builder.stages.read.BLOCK_CHARACTERS", 5000)


@pytest.mark.parametrize("order", range(1, 6))
def test_counts_equal_a_naive_counter(build_model, counts, many_parts, order):
    model = build_model(TEXT, order=order, language="und")
    assert counts(model) == visible(naive_counts(TEXT, order))


def test_kneser_ney_equals_its_formula(build_model, many_parts):
    raw = naive_counts(TEXT, 3)
    adjusted = Counter({g: n for g, n in raw.items() if len(g) == 3 or (g[0] == START and g[1:])})
    adjusted.update(gram[1:] for gram in raw if len(gram) > 1)
    followers = defaultdict(dict)
    for gram, count in adjusted.items():
        followers[gram[:-1]][gram[-1]] = count

    def share(history, word):
        order = len(history) + 1
        tallies = np.bincount([min(n, 5) for g, n in adjusted.items() if len(g) == order], None, 6)
        count = followers[history][word]
        discount = smooth.discounts(tallies, Smoothing.KNESER_NEY)[min(count, 3)]
        return (count - discount) / sum(followers[history].values())

    with closing(Model(build_model(TEXT, order=3, language="und"))) as model:
        for history in random.Random(0).sample(sorted(h for h in followers if h), 30):
            prefix, keys = " ".join(history), model.vocabulary.keys
            found = model.file.followers([prefix], len(keys))[prefix]
            for word, stored in zip(
                found.entries >> ID_SHIFT, shares_of(found.entries), strict=True
            ):
                exact = share(history, keys[word])
                assert 0.92 * exact <= stored <= exact * 1.0001


def test_discounts_follow_chen_and_goodman():
    found = smooth.discounts(np.array([0, 1000, 250, 100, 50, 0]), Smoothing.KNESER_NEY)
    assert found == pytest.approx([0, 2 / 3, 1.2, 5 / 3])


@pytest.mark.parametrize("options", [{}, {"budget": 500}, {"min_count": 3}, {"top_k": 2}])
def test_kneser_ney_sums_to_one(build_model, options):
    with closing(Model(build_model(TEXT, language="und", **options))) as model:
        for gram in [*random.Random(0).sample(sorted(naive_counts(TEXT, 4)), 50), ("Unheard",)]:
            assert model.next_word(gram).dense.sum() == pytest.approx(1, abs=1e-4)


def test_stupid_backoff_scores(build_model):
    text = "a b c\na b c\na b d\nx b e\n"
    with closing(Model(build_model(text, language="und", smoothing="stupid-backoff"))) as model:
        scores = model.next_word(["a", "b"]).probabilities(["c", "d", "e"])
    assert scores == pytest.approx([2 / 3, 1 / 3, 0.4 / 4], rel=0.09)


@pytest.mark.parametrize("smoothing", Smoothing)
def test_ties_go_to_the_commoner_word(build_model, smoothing):
    text = "we like ale\nwe like zest\nmore zest\nless zest\n"
    with Predictor(build_model(text, language="und", smoothing=smoothing)) as predictor:
        assert [each.text for each in predictor.suggest("we like ", 2)] == ["zest", "ale"]


@pytest.mark.parametrize(
    ("options", "is_within"),
    [
        ({"budget": 800}, lambda kept: 400 < sum(map(len, kept.values())) <= 800),
        ({"min_count": 3}, lambda kept: min(map(min, kept.values())) == 3),
        ({"top_k": 2}, lambda kept: max(map(len, kept.values())) == 2),
    ],
)
def test_pruning_keeps_each_prefixs_commonest_word(
    build_model, counts, many_parts, options, is_within
):
    commonest, kept = Counter(), defaultdict(list)
    for (prefix, _), count in visible(naive_counts(TEXT, 5)).items():
        commonest[prefix] = max(commonest[prefix], count)
    for (prefix, _), count in counts(build_model(TEXT, language="und", **options)).items():
        kept[prefix].append(count)
    del kept[""]
    assert is_within(kept)
    assert all(max(some) == commonest[prefix] for prefix, some in kept.items())


def test_the_model_is_the_same_on_any_number_of_cores(tmp_path, many_parts):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    recipe = Recipe([tmp_path / "a.txt"], language="und", budget=2000, deduplicate=True)
    for jobs in (1, 3):
        build(recipe, tmp_path / f"{jobs}.sqlite", jobs=jobs)
    assert (tmp_path / "1.sqlite").read_bytes() == (tmp_path / "3.sqlite").read_bytes()


def test_weights_act_on_scores_and_not_on_counts(tmp_path, counts):
    (tmp_path / "big.txt").write_text("we like tea\n" * 9)
    (tmp_path / "small.txt").write_text("we like coffee\n" * 3)
    build(Recipe([tmp_path], language="und", weights={"small*": 20}), tmp_path / "m.sqlite")
    assert counts(tmp_path / "m.sqlite")["we like", "coffee"] == 3
    with Predictor(tmp_path / "m.sqlite") as predictor:
        assert predictor.suggest("we like ")[0].text == "coffee"


def test_copied_sentences_count_once_but_short_ones_each_time(build_model, counts):
    text = "Thank you. On 3 May the old mill by the river was sold to a baker.\n"
    found = counts(
        build_model(text + text.upper().replace("3", "4"), language="und", deduplicate=True)
    )
    assert (found["the old", "mill"], found["thank", "you"]) == (1, 2)


def test_profanity_can_be_left_out_altogether(build_model):
    model = build_model("That is a load of bullshit, he said.\n", drop_profanity=True)
    assert b"bullshit" not in model.read_bytes()


def test_pairs_too_wide_to_carry_their_index_are_grouped_too():
    first, second = np.array([2**31, 5, 2**31, 5]), np.array([2**30, -1, 2**30, 0])
    assert group_pairs(first, second)[1].tolist() == [2, 0, 2, 1]


def words_alone(text, order):
    found = naive_counts(text, order).items()
    return {gram: n for gram, n in found if len(gram) == order and all(map(is_word, gram))}


def test_the_survey_equals_a_naive_count_whatever_is_pruned(tmp_path, many_parts):
    texts = {"a.txt": random_text(700, 1), "b.txt": random_text(300, 2)}
    for name, text in texts.items():
        (tmp_path / name).write_text(text, "utf-8")
    recipe = Recipe([tmp_path], language="und", layout="text", budget=50)
    info = build(recipe, tmp_path / "m.sqlite")
    for order in (1, 2, 3):
        everything = sorted(words_alone("".join(texts.values()), order).values(), reverse=True)
        assert info["totals"][str(order)] == sum(everything)
        coverage = info["ngram_coverage"][str(order)] if order > 1 else info["coverage"]
        for share, needed in coverage.items():
            goal = sum(everything) * int(share) / 100
            assert sum(everything[: needed - 1]) < goal <= sum(everything[:needed])
        for source in info["sources"]:
            exact = words_alone(texts[source["name"]], order)
            listed = dict(source["commonest"][str(order)])
            assert len(listed) == 25
            for phrase, count in listed.items():
                assert (
                    0 <= exact[tuple(phrase.split())] - count <= info["repetitive"].get(phrase, 0)
                )
            assert min(listed.values()) >= sorted(exact.values())[-30]


@pytest.mark.parametrize(
    "line",
    [
        "vested interests " * 50,
        "Vested interests! " * 50,
        "".join(f"Look at the vested interests of shop {number}. " for number in range(50)),
    ],
    ids=["run", "sentences", "template"],
)
def test_one_repetitive_line_leads_no_list_of_a_source(tmp_path, line):
    (tmp_path / "a.txt").write_text(f"It is so.\n{line}\n" + "It is the green tea.\n" * 5)
    (tmp_path / "b.txt").write_text("Nothing but damn bullshit.\n")
    info = build(Recipe([tmp_path], language="en"), tmp_path / "m.sqlite")
    first, second = info["sources"]
    leader, next_best, *_ = first["commonest_without_stop_words"]["2"]
    assert (leader, next_best[1]) == (["green tea", 5], 2)
    assert info["repetitive"]["vested interests"] == 48
    assert "bullshit" not in str(second)
