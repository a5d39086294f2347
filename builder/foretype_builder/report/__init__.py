"""Showing a model: its statistics, the sweep, and their tables, plots and word cloud."""
