"""Numbers of things, as the program's own messages say them."""


def counted(number: int, noun: str) -> str:
    """``1 word``, ``1,200 words``."""
    ending = "" if number == 1 else "es" if noun.endswith("ch") else "s"
    return f"{number:,} {noun}{ending}"
