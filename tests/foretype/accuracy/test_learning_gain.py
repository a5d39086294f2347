"""Fails when learning gains clearly less. The mail is model-written, one message on each line.

Each floor is a few points under the figure at the time, so a new fit passes and a fault does not.
"""

from pathlib import Path

import pytest

from foretype import Predictor
from foretype_builder.evaluate import measure_prediction

FOLDER = Path(__file__).parent
MAILS = (FOLDER / "mail.txt").read_text("utf-8").splitlines()
LEARNED, TYPED = MAILS[:12], MAILS[12:]


@pytest.fixture(scope="module")
def taught(english_model):
    with Predictor(english_model, sentences=True) as predictor:
        for mail in LEARNED:
            predictor.learn(mail)
        yield predictor


def test_a_writers_later_mail_is_predicted_better(english, taught):
    before, after = (measure_prediction(each, TYPED) for each in (english, taught))
    assert after.top1 > before.top1 + 30
    assert after.savings > before.savings + 22


def test_other_text_is_predicted_hardly_worse(english, taught):
    lines = (FOLDER / "prose.txt").read_text("utf-8").splitlines()[::2]
    before, after = (measure_prediction(each, lines) for each in (english, taught))
    assert after.savings > before.savings - 0.5


def test_grey_text_finishes_the_repeated_sentences_and_is_right(taught):
    is_right = []
    for mail in TYPED:
        carets = [at for at in range(len(mail)) if mail[at - 1] == " "]
        offers = {at: grey for at in carets if (grey := taught.continuation(mail[:at]))}
        is_right += [mail.startswith(grey, at) for at, grey in offers.items()]
    assert len(is_right) > 20
    assert all(is_right)
