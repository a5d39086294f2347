"""The order in which the server answers, over a real pipe."""

import multiprocessing
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from foretype.base.questions import Question
from foretype.boost import Boost
from foretype.boost.messages import Cause, Failure, NextWordRequest, ScoreRequest
from foretype.boost.server import JUDGED_PASSES, answer
from foretype.model import Model


@pytest.fixture(scope="module")
def boost(llama, tiny_model):
    return Boost(llama, Model(tiny_model))


@contextmanager
def serving(boost, *requests, slowest_pass=60, pipe=None):
    client, server = pipe or multiprocessing.Pipe()
    for request in requests:
        client.send(request)
    with ThreadPoolExecutor(1) as thread, client:
        thread.submit(answer, boost, server, slowest_pass)
        yield client


def test_the_newest_caret_request_goes_first_and_no_score_is_dropped(boost):
    requests = [
        ScoreRequest(0, Question("We ", ("see", "sea"), " it")),
        NextWordRequest(1, "We "),
        ScoreRequest(2, Question("We see ", (), "")),
        NextWordRequest(3, "We hope "),
    ]
    with serving(boost, *requests) as client:
        quick, final, scores, none = (client.recv() for _ in range(4))
    assert [each.id for each in (quick, final, scores, none)] == [3, 3, 0, 2]
    assert (quick.value.final, final.value.final, final.value.text) == (False, True, "We hope ")
    assert (scores.value, none.value) == (boost.score(Question("We ", ["see", "sea"], " it")), [])


def test_the_caret_interrupts_a_long_score_after_one_pass(boost, monkeypatch):
    long = Question("Quite another and longer text. " * 6, ("see", "sea"), " it")
    pipe, log, score_steps, steps = multiprocessing.Pipe(), [], boost.score_steps, boost.steps

    def scoring(*arguments):
        pipe[0].send(NextWordRequest(1, "We "))  # it comes as the first pass starts
        for step in score_steps(*arguments):
            log.append("score")
            yield step

    monkeypatch.setattr(boost, "score_steps", scoring)
    monkeypatch.setattr(boost, "steps", lambda *asked: log.append("caret") or steps(*asked))
    with serving(boost, ScoreRequest(0, long), pipe=pipe) as client:
        answers = [client.recv() for _ in range(3)]
    assert log[:3] == ["score", "caret", "score"]
    assert [each.id for each in answers] == [1, 1, 0]
    assert answers[-1].value == pytest.approx(list(score_steps(long))[-1], abs=0.01)


def work_for(seconds):
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


@pytest.mark.parametrize(
    ("spend", "cause"), [(work_for, Cause.SLOW_COMPUTER), (time.sleep, Cause.BUSY_COMPUTER)]
)
def test_a_slow_computer_is_told_from_a_busy_one(boost, monkeypatch, spend, cause):
    monkeypatch.setattr(boost, "steps", lambda *_: map(spend, [0.04] * JUDGED_PASSES))
    with serving(boost, NextWordRequest(0, "We "), slowest_pass=0.02) as client:
        failure = client.recv()
    assert (type(failure), failure.cause) == (Failure, cause)
