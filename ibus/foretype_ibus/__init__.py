"""Foretype as an IBus input method, for every program on a Linux desktop."""
