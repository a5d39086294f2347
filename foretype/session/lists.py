"""Continues a list when Enter is pressed. Each function says what to change, and changes nothing.

Markers and indents take one position for each character, in every field.
"""

from foretype.session.spacing import line_of
from foretype.session.surrounding import SurroundingText
from foretype.session.text_field import Edit
from foretype.text.list_items import ListItem, list_item


def _item_before(around: SurroundingText) -> ListItem | None:
    """The caret's line up to the caret, if that is an item and nothing is selected."""
    return None if around.selected else list_item(line_of(around.before))


def is_after_marker(around: SurroundingText) -> bool:
    """Whether the caret is at the very start of an item's text."""
    item = _item_before(around)
    return item is not None and not item.text


def next_prefix(around: SurroundingText) -> str:
    """What the new line starts with if Enter is pressed now: the next marker, or nothing."""
    item = _item_before(around)
    if item is None or (not item.text and around.at_line_end):
        return ""
    return item.indent + item.next_marker + item.gap


def ends_list(around: SurroundingText, is_automatic: bool) -> bool:
    """Whether the caret is in an empty item, whose marker Enter should remove.

    A number that the user typed could be an answer, such as "42. ". So it is removed only if it
    continues a list.
    """
    item = _item_before(around)
    if item is None or item.text or not around.at_line_end:
        return False
    if is_automatic or item.number is None:
        return True
    above = list_item(line_of(around.before.rpartition("\n")[0]))
    return above is not None and bool(above.text) and above.next_marker == item.marker


def marker_removal(around: SurroundingText) -> Edit:
    """The edit that removes the marker before the caret, with its indent."""
    return Edit(around.caret - len(line_of(around.before)), around.caret, "")


def habit_replacement(around: SurroundingText) -> Edit | None:
    """If the user has typed a marker after the automatic one, the edit that keeps only theirs."""
    line = line_of(around.before)
    automatic = list_item(line.rstrip(" ") + " x")  # or "- - " would be taken for a divider
    if automatic is None:
        return None
    typed = list_item(line[len(automatic.indent + automatic.marker) + 1 :])
    if typed is None or typed.text:
        return None
    prefix = (typed.indent or automatic.indent) + typed.marker + typed.gap
    return Edit(around.caret - len(line), around.caret, prefix)
