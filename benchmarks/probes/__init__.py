"""Windows that measure themselves, each run as a process of its own by ``benchmarks.window``.

With no arguments, one exits at its first paint. With a document and some text, it types the text
into the middle of the document, and prints the time that each key took and its memory, as JSON.
"""
