"""Windows that measure themselves, each run as a process of its own by ``benchmarks.window``.

A probe's first argument is its task. "start" exits as soon as a key shows on the page, and "chips"
when the first chips do. The others take a document, and print their times and memory as JSON.
"""
