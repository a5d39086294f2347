"""The typing rules: a state machine for each text field, free of any toolkit.

A session takes keys before the predictor has loaded, so this package must not import the
predictor at the top of a module.
"""

from foretype.session.chips import SEEN, CandidateList, Chip, PendingCorrection
from foretype.session.keymap import Key, chip_slot
from foretype.session.provenance import Excerpt
from foretype.session.session import Session
from foretype.session.text_field import Abilities, Edit, EditRefusedError, TabAccepts, TextField

__all__ = [
    "SEEN",
    "Abilities",
    "CandidateList",
    "Chip",
    "Edit",
    "EditRefusedError",
    "Excerpt",
    "Key",
    "PendingCorrection",
    "Session",
    "TabAccepts",
    "TextField",
    "chip_slot",
]
