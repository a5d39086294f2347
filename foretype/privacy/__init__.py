"""Tells what in a text is a secret, an address or a number.

``secrets`` answers the three questions about passwords: what is hidden, what is protected, and
what is plainly the secret. ``masking`` takes out of a text all that must not be learned.
"""
