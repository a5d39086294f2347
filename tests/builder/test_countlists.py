import pytest

from foretype import ForetypeError, Predictor
from foretype_builder.build import build
from foretype_builder.recipe import Recipe

TABBED = "1200\tthanks\tfor\tthe\n30\tthanks\tfor\tyour\n7\twait\tfor\tthe\n"
CSV = "prefix,next_word,count\nthanks for,the,1200\nthanks for,your,30\nwait for,the,7\n"


@pytest.fixture
def built(tmp_path, counts):
    def build_from(*texts, **options):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        build(Recipe(paths, language="und", **options), tmp_path / "m.sqlite")
        return counts(tmp_path / "m.sqlite")

    return build_from


@pytest.mark.parametrize(
    "text",
    [
        TABBED,
        "* A sample of 3-grams\n\n" + TABBED.replace("1200", "1,200"),
        TABBED.replace("\n", "\tnn2\tif\tat\n"),
        "freq;w1;w2;w3\n" + TABBED.replace("\t", ";").replace("1200", "1.2E+03"),
        "n,count,prefix,next_word\n1,1200,thanks for,the\n2,30,thanks for,your\n3,7,wait for,the\n",
        CSV,
        CSV.replace(",", ";") + ";;\n",
        '"Prefix","Next_Word","Count"\n'
        + CSV.partition("\n")[2].replace("thanks for", '"Thanks for"'),
    ],
)
def test_lower_orders_are_summed_from_a_list(built, tmp_path, text):
    assert built(text) == {
        ("thanks for", "the"): 1200,
        ("thanks for", "your"): 30,
        ("wait for", "the"): 7,
        ("for", "the"): 1207,
        ("for", "your"): 30,
        ("", "the"): 1207,
        ("", "your"): 30,
    }
    with Predictor(tmp_path / "m.sqlite") as predictor:
        assert [each.text for each in predictor.suggest("Many thanks for ", 2)] == ["the", "your"]


def test_lists_of_several_orders_count_nothing_twice_and_text_adds(built):
    found = built(TABBED, "5000\tfor\tthe\n9\tfor\tkittens\n4\tbig\tdogs\n", "for the win\n")
    assert (found["for", "the"], found["for", "your"], found["for", "kittens"]) == (5001, 30, 9)


def test_split_contractions_are_joined(built):
    assert built("9\ti\tdo\tn't\n4\tn't\tknow\twhy\n") == {("i", "don't"): 9, ("", "don't"): 9}


@pytest.mark.parametrize(
    ("text", "layout", "gram"),
    [("5\tgo\tout\tto\tat\n", "counts", ("go out to", "at")), ("go,out,5\n", "csv", ("go", "out"))],
)
def test_an_ambiguous_list_names_the_option_that_settles_it(built, text, layout, gram):
    with pytest.raises(ForetypeError, match=f"--layout {layout}"):
        built(text)
    assert built(text, layout=layout)[gram] == 5


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (CSV.replace(",7", ",many"), "wait for,the,many"),
        (CSV + "Total,,1237\n", "Total"),
        (TABBED.replace("1200", "n/a"), "n/a"),
    ],
)
def test_a_bad_row_is_shown(built, text, row):
    with pytest.raises(ForetypeError, match=row):
        built(text)


def test_numbered_sentences_are_text(built):
    assert built("1\tThe cat sat.\n2\tThe dog ran.\n")["the", "cat"] == 1
