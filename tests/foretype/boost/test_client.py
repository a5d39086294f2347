"""The client with a real second process, under the plainest of event loops."""

import ctypes
import multiprocessing
import os
from queue import SimpleQueue

import psutil
import pytest

from foretype.base.questions import Question
from foretype.boost import client as module
from foretype.boost.client import BoostClient
from foretype.boost.messages import Cause

UNDER_WINE = os.name == "nt" and hasattr(ctypes.cdll.ntdll, "wine_get_version")


class Loop:
    def __init__(self):
        self.calls = SimpleQueue()

    def until(self, condition):
        while not condition():
            self.calls.get(timeout=60)()


@pytest.fixture
def loop():
    return Loop()


@pytest.fixture
def client(llama, tiny_model, loop, monkeypatch):
    monkeypatch.setattr(module, "TICK", 0.01)
    monkeypatch.setattr(module, "PATIENCE", 6000)
    monkeypatch.setattr(module, "FROZEN", 6000)
    monkeypatch.setattr(module, "IDLE", 15)
    client = BoostClient(str(llama), tiny_model, loop.calls.put)
    client.answers, client.failures = [], []
    client.answered.connect(client.answers.append)
    client.failed.connect(client.failures.append)
    yield client
    client.close()
    assert not multiprocessing.active_children()


def test_it_sleeps_when_idle_and_comes_back_with_the_same_answers(client, loop):
    scores = []
    client.score(Question("We ", ("see", "sea"), " it"), scores.append)
    loop.until(lambda: scores)
    loop.until(lambda: not multiprocessing.active_children())

    client.score(Question("We ", ("see", "sea"), " it"), scores.append)
    client.ask("We hope ")
    loop.until(lambda: len(scores) == len(client.answers) == 2)
    assert scores[0] == scores[1]
    assert (client.is_running, client.failures) == (True, [])


@pytest.mark.parametrize("limit", ["FROZEN", "PATIENCE"])
def test_a_process_that_hangs_is_ended_and_may_be_tried_again(client, loop, monkeypatch, limit):
    client.ask("We ")
    loop.until(lambda: len(client.answers) == 2)
    (process,) = multiprocessing.active_children()
    psutil.Process(process.pid).suspend()
    monkeypatch.setattr(module, limit, 2)
    client.ask("We hope ")
    loop.until(lambda: client.failures)
    assert [failure.cause for failure in client.failures] == [Cause.BUSY_COMPUTER]
    assert not client.is_running
    assert not process.is_alive()


@pytest.mark.skipif(UNDER_WINE, reason="Wine does not tell the processor time of another process")
def test_a_process_that_is_slow_but_at_work_is_not_frozen(client, loop, monkeypatch):
    monkeypatch.setattr(module, "FROZEN", 40)  # less time than it takes to load
    client.ask("We ")
    loop.until(lambda: client.answers or client.failures)
    assert client.failures == []


def test_it_closes_with_more_requests_waiting_than_a_pipe_holds(client):
    for _ in range(3):
        client.ask("We hope " * 100_000)
    client.close()
    assert not multiprocessing.active_children()


def test_a_closed_client_starts_nothing(client, loop):
    client.close()
    client.ask("We ")
    while not loop.calls.empty():
        loop.calls.get()()
    assert (multiprocessing.active_children(), client.failures) == ([], [])
