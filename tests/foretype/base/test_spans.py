import random

from foretype.base.spans import Change, Span, remains, untouched


def disjoint_ranges(rng, size, least):
    cuts = sorted(rng.choices(range(size + 1), k=2 * rng.randint(1, 5)))
    return [(a, b) for a, b in zip(cuts[::2], cuts[1::2], strict=True) if b - a >= least]


def test_spans_follow_their_characters():
    rng = random.Random(1)
    for _ in range(2000):
        spans = tuple(Span(a, b, f"{a}:{b}") for a, b in disjoint_ranges(rng, 20, least=1))
        changes = [Change(a, b, rng.randint(a == b, 3)) for a, b in disjoint_ranges(rng, 20, 0)]
        notes = [next((s.note for s in spans if s.start <= at < s.end), "") for at in range(20)]
        for start, end, added in reversed(changes):
            notes[start:end] = [""] * added

        left = {
            at: note for start, end, note in remains(spans, changes) for at in range(start, end)
        }
        assert left == {at: note for at, note in enumerate(notes) if note}
        whole = [
            Span(at, at + end - start, note)
            for start, end, note in spans
            for at in range(len(notes))
            if notes[at : at + end - start] == [note] * (end - start)
        ]
        assert list(untouched(spans, changes)) == whole
