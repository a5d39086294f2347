import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest

from foretype.boost import Boost
from foretype.boost.server import JUDGED_PASSES, TOO_SLOW, answer
from foretype.model import Model


@pytest.fixture(scope="module")
def boost(llama, tiny_model):
    return Boost(llama, Model(tiny_model))


def test_only_the_newest_text_is_read(boost):
    editor, worker = multiprocessing.Pipe()
    for text in "We ", "We hope ", "We hope to ":
        editor.send(text)
    with ThreadPoolExecutor(1) as thread, editor:
        thread.submit(answer, boost, worker)
        readings = editor.recv(), editor.recv()
    assert [(r.text, r.final) for r in readings] == [("We hope to ", False), ("We hope to ", True)]


def test_a_machine_that_is_too_slow(boost):
    editor, worker = multiprocessing.Pipe()
    with ThreadPoolExecutor(1) as thread, editor:
        thread.submit(answer, boost, worker, slowest=0)
        editor.send("many words " * 4 * JUDGED_PASSES)
        while not isinstance(message := editor.recv(), str):
            pass
    assert message == TOO_SLOW
