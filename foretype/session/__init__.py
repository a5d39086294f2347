"""The typing rules: a state machine for each document, free of any toolkit."""

from foretype.session.chips import PLACES, SEEN, Chip, Correction, Offer
from foretype.session.session import Session
from foretype.session.surface import Edit, Surface

__all__ = ["PLACES", "SEEN", "Chip", "Correction", "Edit", "Offer", "Session", "Surface"]
