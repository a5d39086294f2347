"""What the first start teaches, in large text under the page."""

from dataclasses import replace

from foretype_desktop.page.column import page_font
from foretype_desktop.workspace import Workspace

_SIZES = range(16, 25)  # points; larger lessons would leave no room for the page
_SHORT_SCREEN = 700  # pixels of height; a lower one has no room for a line to each lesson
_SIZE_ON_SHORT_SCREEN = 14  # points


def welcome(window: Workspace) -> None:
    """Show the lessons. They come at each start, until they are closed or a chip is accepted."""
    settings = window.settings
    lessons = ["To accept a suggestion, click it or press Tab."]
    if settings.autocorrect == "fix":
        lessons.append("Space corrects a typo.")
        if settings.backspace_restores:
            lessons.append("Backspace undoes the correction.")
    is_short = window.screen().availableGeometry().height() < _SHORT_SCREEN
    notice = window.notify((" " if is_short else "\n").join(lessons), can_wait=True)
    if not is_short:
        notice.label.setContentsMargins(8, 6, 0, 6)

    def follow_font() -> None:
        size = min(max(window.settings.font_size, _SIZES[0]), _SIZES[-1])
        if is_short:
            size = _SIZE_ON_SHORT_SCREEN
        notice.label.setFont(page_font(replace(window.settings, font_size=size)))

    def note_as_learned() -> None:
        if not window.settings.chips_explained:
            window.engine.change_settings(chips_explained=True)

    follow_font()
    window.restyled.connect(follow_font)
    window.page_changed.connect(follow_font)  # Qt resets the font when the notice changes pages.
    notice.dismissed.connect(note_as_learned)
    # The notice itself stays for this run: a click that was meant for it would land in the text.
    window.page.session.took.connect(lambda _text: note_as_learned())
