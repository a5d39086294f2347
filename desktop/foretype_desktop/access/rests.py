"""Decides where a pointer is resting, though an eye tracker or a tremor makes it jump about."""

from collections import deque
from dataclasses import dataclass
from statistics import median_low

from PySide6.QtCore import QPoint

from foretype_desktop.access.targets import Target

TICK = 0.025  # seconds between looks at the pointer
STRAY = 0.3  # seconds that the pointer may be elsewhere without having left; a blink is shorter
TRAIL = 24  # looks that are remembered, which is twice the longest stray
LINGERED = 1 / 3  # share of those looks in an area that shows that the pointer was resting there


@dataclass
class Rest:
    """The pointer's stay on one target."""

    target: Target
    is_spent: bool  # it has been pressed, or it appeared under the pointer
    seconds: float = 0.0  # on the target
    away: float = 0.0  # seconds since the pointer was last on it


class Rests:
    """Keeps a count for every target that the pointer has touched lately.

    The longest rest only pauses while the pointer strays. The others run backwards whenever the
    pointer is not on them, so strays that keep hitting a neighbour never add up to a press.
    """

    def __init__(self, point: QPoint) -> None:
        self._rests: list[Rest] = []
        self._trail: deque[tuple[QPoint, Target | None]] = deque([(point, None)], maxlen=TRAIL)

    @property
    def ranked(self) -> list[Rest]:
        """The rests, longest first. One that is spent counts as the longest."""
        return sorted(self._rests, key=lambda rest: (rest.is_spent, rest.seconds), reverse=True)

    @property
    def centre(self) -> QPoint:
        """Where the pointer has been lately, without its strays."""
        points = [point for point, _ in self._trail][-TRAIL // 2 :]
        return QPoint(median_low(p.x() for p in points), median_low(p.y() for p in points))

    def follow(
        self, point: QPoint, target: Target | None, elapsed: float, dwell_time: float
    ) -> Rest | None:
        """Take in one look at the pointer, and return the rest that it is on. Times are seconds."""
        previous = self._trail[-1][1]
        for place, rest in enumerate(self.ranked):
            was_on, is_on = rest.target == previous, rest.target == target
            if was_on and is_on:
                rest.seconds += elapsed
            elif was_on or is_on:
                rest.seconds += min(elapsed, TICK) / 2
            else:
                rest.away += elapsed
                if place > 0:
                    rest.seconds = max(0.0, rest.seconds - elapsed)
            if is_on:
                rest.away = 0.0
        # With a short dwell time, leaving a key must take less time than pressing its neighbour.
        longest_stray = min(STRAY, dwell_time / 2)
        self._rests = [rest for rest in self._rests if rest.away < longest_stray]
        current = next((rest for rest in self._rests if rest.target == target), None)
        if target and not current:
            current = Rest(target, is_spent=self._appeared_under_pointer(target))
            self._rests.append(current)
        self._trail.append((point, target))
        return current

    def spend(self, pressed: Rest) -> None:
        """The target has been pressed. It is not pressed again until the pointer has left it."""
        pressed.is_spent = True
        for rest in self._rests:
            rest.seconds = 0.0

    def _appeared_under_pointer(self, target: Target) -> bool:
        """Whether the pointer was already resting in its area while something else was there."""
        area = target.on_screen
        looks = sum(
            area.contains(point) and not _is_same(target, there) for point, there in self._trail
        )
        return looks >= LINGERED * len(self._trail)


def _is_same(target: Target, other: Target | None) -> bool:
    """Spots overlap as the pointer moves, so they all count as one."""
    return other is not None and (target == other or (target.is_spot and other.is_spot))
