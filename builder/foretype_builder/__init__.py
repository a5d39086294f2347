"""Corpora in, model file out; and the measures of a model."""
