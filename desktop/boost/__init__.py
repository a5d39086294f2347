"""The boost in the editor: getting it, running it in a process of its own, and using its answers.

This file and ``worker`` import no Qt, because the boost's process imports them.
"""
