import json
from pathlib import Path

import pytest

import foretype_resources
from foretype import ForetypeError
from foretype_builder.recipe import Recipe, read_recipe


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_recipe_holds_the_options_and_its_paths_are_its_own(tmp_path, encoding):
    text = 'sources = ["café"]\nmin-count = 2\nsample = 1\n[weights]\n"café" = 2.5\n'
    (tmp_path / "r.toml").write_text(text, encoding)
    expected = Recipe([tmp_path / "café"], min_count=2, weights={"café": 2.5})
    assert read_recipe(tmp_path / "r.toml") == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("order = 6", "order must be a whole number from 1 to 5"),
        ("order = 2.5", "order must be a whole number"),
        ('budget = "big"', "budget must be"),
        ("sample = nan", "sample must be"),
        ("colour = 1", "no option named colour"),
        ('smoothing = "none"', "kneser-ney"),
        ('encoding = "zip"', "not a text encoding"),
        ('language = "../x"', "code of two or three letters"),
        ('deduplicate = "no"', "true or false"),
        ('sources = "a"', "list of paths"),
        ("weights = {a = 0}", "weight of a"),
        ("order =", "line 1"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    (tmp_path / "r.toml").write_text(text + "\n")
    with pytest.raises(ForetypeError, match=message):
        read_recipe(tmp_path / "r.toml")


def test_the_shipped_model_was_built_by_its_recipe(english):
    recipe = read_recipe(foretype_resources.FOLDER / "english.toml")
    recorded = english.model.info["options"]
    assert recorded.items() <= json.loads(json.dumps(recipe.options())).items()
    for source in english.model.info["sources"]:
        weights = [w for name, w in recipe.weights.items() if Path(source["name"]).match(name)]
        assert [source["weight"]] == weights
