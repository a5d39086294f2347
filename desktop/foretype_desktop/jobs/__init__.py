"""Long work in a process of its own, so that it never competes with typing for the interpreter.

This file and ``worker`` import no Qt, because each new process imports them.
"""
