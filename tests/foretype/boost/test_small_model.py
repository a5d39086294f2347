"""The real small model, downloaded as a user would download it."""

from foretype import Predictor
from foretype.base.questions import Question
from foretype.boost import Boost

BEST = {
    "The cat was hungry, so I opened a tin of cat ": "food",
    "Paris is the capital of ": "France",
    "She was born in New ": "York",
    "The house is old. I": "It",
    "She is a citizen of the U": "United",
    "Flowers come in April and ma": "May",
    "I'm sorry, but I really ": "don't",
    "The storm was followed by thunder and l": "lightning",
    "I met Mrs. Quillfeather and her husband, Mr. ": "Quillfeather",
}


def test_the_small_boost(english_model, small_boost_home, monkeypatch):
    monkeypatch.setenv("FORETYPE_HOME", str(small_boost_home))
    with Predictor(english_model) as predictor:
        boost = Boost("small", predictor.model)

        def best(before):
            boosted = boost.read(predictor.context_text(before))
            return predictor.suggest(before, boosted=boosted)[0].text

        assert {before: best(before) for before in BEST} == BEST
        # Processors round differently, so each example is far from the threshold.
        assert (
            predictor.continuation("He is the President of the Unit", read=boost.read)
            == "ed States"
        )
        assert predictor.continuation("Yesterday I ", read=boost.read) == ""
        there, their = boost.score(Question("We saw ", ["there", "their"], " house and left"))
        assert their > there + 3
        there, their = boost.score(Question("We saw ", ["there", "their"], " was nobody in"))
        assert there > their + 3
