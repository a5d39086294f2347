"""The typing rules: a state machine for each text field, free of any toolkit.

A session takes keys before the predictor has loaded, so importing this must not import that.
"""

from foretype.session.chips import SEEN, CandidateList, Chip, PendingCorrection
from foretype.session.keymap import Key, chip_slot
from foretype.session.provenance import Excerpt
from foretype.session.session import Session
from foretype.session.text_field import Edit, EditorField, EditRefusedError, TextField

__all__ = [
    "SEEN",
    "CandidateList",
    "Chip",
    "Edit",
    "EditRefusedError",
    "EditorField",
    "Excerpt",
    "Key",
    "PendingCorrection",
    "Session",
    "TextField",
    "chip_slot",
]
