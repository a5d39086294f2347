"""Bytes to text, for documents, corpora and word lists alike."""


def detect_encoding(data: bytes, code_page: str = "cp1252") -> str | None:
    """The codec that reads ``data``: UTF-8, UTF-16 or the language's Windows code page."""
    import charset_normalizer  # slow, and the editor often starts with no file

    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", code_page],
        preemptive_behaviour=False,  # a text that mentions a charset is not thereby in it
    ).best()
    return match.encoding if match else None
