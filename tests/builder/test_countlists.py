import csv
import sqlite3
from contextlib import closing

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
        CSV + "Total,,1237\n",
        "ngram,count\nTOTAL,5000\nthanks for the,1200\nthanks for your,30\nwait for the,7\n",
        "thanks for the 1200\nthanks for your 30\nwait for the 7\ntotal 1237\n",
        "ngram,count,pos\nthanks for the,1200,a\nthanks for your,30,b\nwait for the,7,a\n"
        "Total:,1.237E+03,all\n",
        TABBED + "1,237\tGrand Total\n",
        "ngram,freq\nthanks for the,1200\nthanks for your,30\nwait for the,7\n",
        "Leading_Phrase,Next_Word,Count\n" + CSV.partition("\n")[2],
        CSV.partition("\n")[2],
        CSV.partition("\n")[2].replace(",", "|").replace("\n", "|3\n"),
        "thanks for the\t1200\nthanks for your\t30\nwait for the\t7\n",
        "thanks for the 1200\nthanks for your 30\nwait for the 7\n",
        "   1200 thanks for the\n     30 thanks for your\n      7 wait for the\n",
        "      7 wait for the\n     30 thanks for your\n   1200 thanks for the\n",
        "1\tthanks for the\t1200\n2\tthanks for your\t30\n3\twait for the\t7\n",
        "rank,word,frequency,share\n1,thanks for the,1200,.9\n2,thanks for your,30,.1\n"
        "9,wait for the,7,0\n",
        '"","V1","V2","V3","Frequency"\n"1","THANKS","FOR","THE",1200\n'
        '"2","THANKS","FOR","YOUR",30\n"3","WAIT","FOR","THE",7\n',
        "feature,frequency,rank,docfreq,group\nthanks_for_the,1200,1,9,all\n"
        "thanks_for_your,30,2,9,all\nwait_for_the,7,3,2,all\n",
        '"word1" "word2" "word3" "n"\n"1" "thanks" "for" "the" 1200\n'
        '"2" "thanks" "for" "your" 30\n"3" "wait" "for" "the" 7\n',
        "thanks for the: 1200\nthanks for your: 30\nwait for the: 7\n",
        "('thanks', 'for', 'the') 1200\n('thanks', 'for', 'your') 30\n('wait', 'for', 'the') 7\n",
        "unigram,bigram,trigram,n\n" + "thanks,for,the,1200\nthanks,for,your,30\nwait,for,the,7\n",
        "Wendung;Häufigkeit\nthanks for the;1.200\nthanks for your;30\nwait for the;7\n",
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


def test_an_ambiguous_list_names_the_option_that_settles_it(built):
    with pytest.raises(ForetypeError, match="--layout counts"):
        built("5\tgo\tout\tto\tat\n")
    assert built("5\tgo\tout\tto\tat\n", layout="counts")["go out to", "at"] == 5


def test_srilm_counts_keep_every_order_and_their_sentence_marks(built):
    found = built("<s>\t9\n<s> of\t4\nof\t90320\nof the\t90000\nof </s>\t20\n</s>\t20\n")
    assert found == {("<s>", "of"): 4, ("", "of"): 90320, ("of", "the"): 90000, ("", "the"): 90000}


def test_large_counts_are_exact(built):
    found = built("word,count\nthe,13616383631\nof,7326553569\nof the,4294967297\n")
    assert list(map(found.get, [("", "the"), ("", "of"), ("of", "the")])) == [
        *(13616383631, 7326553569, 4294967297)
    ]
    with pytest.raises(ForetypeError, match="add up to at most"):
        built("word,count\nthe,9e99\n")


@pytest.mark.parametrize("columns", ["prefix, next_word, count", "*"])
def test_an_exported_model_builds_the_same_counts_in_its_language(
    tmp_path, tiny_model, counts, columns
):
    with closing(sqlite3.connect(tiny_model)) as connection:
        rows = connection.execute(f"SELECT {columns} FROM ngrams")
        with (tmp_path / "a.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([[each[0] for each in rows.description], *rows])
    info = build(Recipe([tmp_path / "a.csv"]), tmp_path / "m.sqlite")
    assert info["language"] == "en"
    assert counts(tmp_path / "m.sqlite") == counts(tiny_model)


@pytest.mark.parametrize(
    ("text", "row"),
    [
        (CSV.replace(",7", ",many"), "wait for,the,many"),
        (TABBED.replace("1200", "n/a"), "n/a"),
        ("word,freq\nthe,0.05\nof,0.03\n", "shares or scores"),
    ],
)
def test_a_bad_row_is_shown(built, text, row):
    with pytest.raises(ForetypeError, match=row):
        built(text)


def test_numbered_sentences_are_text(built):
    assert built("1\tThe cat sat.\n2\tThe dog ran.\n")["the", "cat"] == 1


def test_total_is_a_word_unless_its_count_is_the_total(built):
    assert built("word,count\nthe,900\nsum,40\ntotal,30\n")["", "total"] == 30
    assert built("word,count\ntotal,900\nsum,40\nnet,30\n")["", "total"] == 900
