"""Keeps a session supplied with the boost's answers, for its chips, grey text and underlines.

The boost answers each question twice: first quickly, and then with a better, final answer.
"""

from foretype.base.signals import CallSoon, Timer
from foretype.boost import NextWordDistribution
from foretype.boost.client import BoostClient
from foretype.session import Session

# Answers for earlier words are stored in case the user backspaces. Each takes about a megabyte.
EARLIER_ANSWERS = 2
# Seconds for which the chips wait for the boost after a word, so that they are painted only once.
# With the ranking and the painting, they are shown within 120 ms.
WAIT = 0.095
# Seconds before the boost is asked, so that the key and its chips are painted first. If its process
# is woken sooner, it often takes over the core that is painting them.
ASK_DELAY, GREY_DELAY = 0.003, 0.03


class BoostScheduler:
    """Asks about the caret's context first, and then about those that grey text needs."""

    def __init__(self, session: Session, client: BoostClient, call_soon: CallSoon) -> None:
        self._session, self._client = session, client
        self._answers: dict[str, NextWordDistribution] = {}  # by text, least recently used first
        self._context: str | None = None  # the text before the word at the caret
        self._is_boosted = False  # whether the chips for that context have had an answer
        self._asked: str | None = None  # the text whose final answer is awaited
        self._continued: str | None = None  # the text for which the search for grey text is over
        self._grey_answers = 0  # how many answers the last search for grey text read
        self._asking = Timer(call_soon, ASK_DELAY, self._ask)
        self._waiting = Timer(call_soon, WAIT, session.offers.stop_waiting)
        self._grey = Timer(call_soon, GREY_DELAY, self._seek_grey_text)
        client.answered.connect(self._store)
        session.offers.ranking.connect(self._prepare)
        self._prepare()
        session.proofreading.use_boost(client.score)

    def stop(self) -> None:
        """Leave the session with the n-grams alone."""
        self._asking.stop()
        self._waiting.stop()
        self._grey.stop()
        self._client.answered.disconnect(self._store)
        self._session.offers.ranking.disconnect(self._prepare)
        self._session.offers.accept_boost(None)
        self._session.offers.stop_waiting()
        self._session.proofreading.use_boost(None)

    def _store(self, answer: NextWordDistribution) -> None:
        self._answers[answer.text] = answer
        while len(self._answers) > max(1, self._grey_answers) + EARLIER_ANSWERS:
            del self._answers[next(iter(self._answers))]
        if answer.final and answer.text == self._asked:
            self._asked = None
        if answer.final:
            self._deliver_final_answer()

    def _prepare(self) -> None:
        """Before each ranking, give the session the best answer so far, or have it wait for one."""
        if not self._session.offers.takes_boost:
            self._context = None
            return
        self._client.wake()  # at the first key after a pause, before the next word needs it
        session, text = self._session, self._session.offers.context_text
        final = self._final_or_ask(text)
        if text != self._context:
            self._context, self._is_boosted = text, False
            if session.has_written and not final:
                session.offers.start_waiting()
                self._waiting.start()
        if text in self._answers and not session.offers.is_waiting:
            self._is_boosted = True
            session.offers.accept_boost(self._answers[text], redraw=False)
        if final and session.offers.before != self._continued:
            self._grey.start()

    def _deliver_final_answer(self) -> None:
        """Give the session a final answer. Chips that had the quick answer are not redrawn."""
        session = self._session
        if session.offers.context_text != self._context:
            return
        if not (final := self._final_or_ask(self._context)):
            return
        was_boosted, self._is_boosted = self._is_boosted, True
        session.offers.accept_boost(final, redraw=not was_boosted)
        session.offers.stop_waiting()
        if session.offers.before != self._continued:
            self._grey.start()

    def _final_or_ask(self, text: str) -> NextWordDistribution | None:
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
            self._client.ask(self._asked, self._session.offers.passages())

    def _seek_grey_text(self) -> None:
        self._grey_answers = 0
        if self._session.offers.seek_continuation(self._read_for_grey_text):
            self._continued = self._session.offers.before

    def _read_for_grey_text(self, text: str) -> NextWordDistribution | None:
        self._grey_answers += 1
        return self._final_or_ask(text)
