"""Dice rolled by the app: Chris Doty-Humphrey's sfc32 generator, the same compiled or not.

Every value stays below 2**63, so Python's integers and the machine's agree.
"""

from dataclasses import dataclass

from rules.core.dice import FACES

WORD = 0xFFFFFFFF


@dataclass(slots=True)
class Stream:
    a: int = 0
    b: int = 0
    c: int = 0
    counter: int = 0


def seed_stream(stream: Stream, seed: int, run: int, part: int) -> None:
    """Each (seed, run, part) has dice of its own, so no result depends on the order of the work."""
    stream.a = seed & WORD
    stream.b = run & WORD
    stream.c = (part + (seed >> 32) * 4) & WORD
    stream.counter = 1
    for _ in range(15):  # spreads the seed through the state
        _next_word(stream)


def _next_word(stream: Stream) -> int:
    word = (stream.a + stream.b + stream.counter) & WORD
    stream.counter = (stream.counter + 1) & WORD
    stream.a = stream.b ^ (stream.b >> 9)
    stream.b = (stream.c + (stream.c << 3)) & WORD
    stream.c = ((stream.c << 21 | stream.c >> 11) + word) & WORD
    return word


def d6(stream: Stream) -> int:
    return (_next_word(stream) * FACES >> 32) + 1
