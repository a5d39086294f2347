import queue
import threading

from foretype.base.signals import Timer


def test_only_a_timer_s_last_start_calls_back_and_its_thread_ends_when_it_is_stopped():
    queued, calls, others = queue.SimpleQueue(), [], set(threading.enumerate())
    timer = Timer(queued.put, 0, lambda: calls.append("called"))

    def start():
        timer.start()
        return queued.get(timeout=30)

    stale, last = start(), start()
    stale()
    assert not calls
    last()
    stopped = start()
    (thread,) = set(threading.enumerate()) - others
    timer.stop()
    stopped()
    thread.join(30)
    assert (calls, thread.is_alive()) == (["called"], False)
    start()()
    timer.stop()
    assert len(calls) == 2
