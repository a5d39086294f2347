"""Tells what in a text is a secret, an address or a number, so that it is never learned."""
