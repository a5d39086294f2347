"""Keeps a session supplied with the boost's answers, for its chips, grey text and underlines."""

from foretype.base.signals import CallSoon, Timer
from foretype.boost import NextWordDistribution
from foretype.boost.client import BoostClient
from foretype.session import Session

EARLIER = 2  # answers kept for words to backspace over; each takes about a megabyte
# Seconds, in which the key and its chips are painted. A process that is woken sooner is often given
# the core that is painting them.
ASK_DELAY, GREY_DELAY = 0.003, 0.03


class BoostScheduler:
    """Asks about the caret's context first, and then about those that grey text needs."""

    def __init__(self, session: Session, client: BoostClient, call_soon: CallSoon) -> None:
        self._session, self._client = session, client
        self._answers: dict[str, NextWordDistribution] = {}  # by text, least recently used first
        self._given: NextWordDistribution | None = None
        self._asked: str | None = None
        self._continued: str | None = None  # the text whose grey text is settled
        self._chain = 0  # the answers that grey text last wanted, the caret's among them
        self._asking = Timer(call_soon, ASK_DELAY, self._ask)
        self._grey = Timer(call_soon, GREY_DELAY, self._continue)
        client.answered.connect(self._keep)
        session.ranked.connect(self._follow)
        self._follow()
        session.proofreading.use_boost(client.score)

    def stop(self) -> None:
        """Leave the session with the n-grams alone."""
        self._asking.stop()
        self._grey.stop()
        self._client.answered.disconnect(self._keep)
        self._session.ranked.disconnect(self._follow)
        self._session.accept_boost(None)
        self._session.proofreading.use_boost(None)

    def _keep(self, answer: NextWordDistribution) -> None:
        self._answers[answer.text] = answer
        while len(self._answers) > max(1, self._chain) + EARLIER:
            del self._answers[next(iter(self._answers))]
        if answer.final and answer.text == self._asked:
            self._asked = None
        self._follow()

    def _follow(self) -> None:
        """Give the session the answer for its present context, and never one for another."""
        self._client.wake()  # at the first key after a pause, before the next word needs it
        session = self._session
        text = session.context_text
        final = self._read(text)
        answer = self._answers.get(text)
        if answer and answer is not self._given:
            self._given = answer
            session.accept_boost(answer)
        if final and session.before != self._continued:
            self._grey.start()

    def _read(self, text: str) -> NextWordDistribution | None:
        """The final answer for ``text`` if it is here. If it is not, it is asked for."""
        if answer := self._answers.pop(text, None):
            self._answers[text] = answer
            if answer.final:
                return answer
        if text != self._asked:
            self._asked = text
            self._asking.start()
        return None

    def _ask(self) -> None:
        if self._asked is not None:
            self._client.ask(self._asked)

    def _continue(self) -> None:
        self._chain = 0
        if self._session.seek_continuation(self._read_chain):
            self._continued = self._session.before

    def _read_chain(self, text: str) -> NextWordDistribution | None:
        self._chain += 1
        return self._read(text)
