"""Types into real programs with and without the input method, and compares the text."""
