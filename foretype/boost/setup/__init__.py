"""Downloading a neural model and preparing it to run."""
