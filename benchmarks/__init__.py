"""Foretype beside its peers, in one run on the same text: ``python -m benchmarks --help``."""
