"""The typing rules: a state machine for each document, free of any toolkit."""

from foretype.session.chips import SEEN, SLOTS, CandidateList, Chip, PendingCorrection
from foretype.session.session import Session
from foretype.session.text_field import Edit, TextField

__all__ = [
    "SEEN",
    "SLOTS",
    "CandidateList",
    "Chip",
    "Edit",
    "PendingCorrection",
    "Session",
    "TextField",
]
