"""Chooses arguments: the edges of each format, and seeded random values that favour ties and cancellation."""

import itertools
import math
import random
from fractions import Fraction
from functools import cache

from fields import Field, Integer, Real, Row, pack

RANDOM_ROWS = 1200
EDGE_BYTES = (0x00, 0x01, 0x7F, 0x80, 0x81, 0xFE, 0xFF)
# Where the integers and the small formats end.
LIMITS = (6, 7.5, 28, 448, 464, 57344, 61440, 65504, 65520, *(2**power for power in (7, 8, 15, 16, 31, 32, 63, 64)))


@cache
def edges(field: Field) -> list[int]:
    if isinstance(field, Integer):
        half = 1 << (field.width - 1)
        values = (0, 1, 2, 3, 31, 32, 33, -1, -2, half, half - 1, half + 1, 1 << 23, 1 << 24, 0x7F7F7F7F, 0x80008000)
        return sorted({field.encode(value) for value in values})
    one, normal = field.encode(1), 1 << field.fraction_bits
    sizes = (0, 1, normal - 1, normal, field.encode(0.5), one, one + 1, field.encode(3), field.infinity - 1)
    return [sign | size for size in (*sizes, field.infinity, field.sign - 1) for sign in (0, field.sign)]


@cache
def limits(field: Field) -> list[int]:
    """The values at which a conversion changes its way, and their neighbours."""
    values = [sign * size for size in (*LIMITS, 0.5, 1.5, 2.5) for sign in (1, -1)]
    return sorted({(field.encode(value) + step) % (1 << field.width) for value in values for step in (-1, 0, 1)})


def draw(field: Field, earlier: list[int], source: random.Random) -> int:
    """`earlier` has the row's other values of the same format."""
    choice, count = source.random(), 1 << field.width
    if choice < 0.15:
        return source.choice(edges(field))
    if choice < 0.3 and earlier:
        if isinstance(field, Real) and len(earlier) > 1 and source.random() < 0.7:
            return field.encode(-math.prod(map(field.decode, source.sample(earlier, 2))))
        return (source.choice(earlier) + source.choice((0, 0, 1, -1, count // 2))) % count
    if choice < 0.5 or field.width <= 8:
        return source.randrange(count)
    if isinstance(field, Integer) and choice < 0.62:
        return field.encode(source.randint(-34, 66))
    if isinstance(field, Integer) and choice < 0.75:
        return int.from_bytes(bytes(source.choices(EDGE_BYTES, k=field.size)), "little")
    # A number with one digit more than a format holds is a tie in that format.
    length = source.choice((2, 3, 4, 5, 9, 9, 12, 12, 25, 54))
    digits = source.choice((1, -1)) * (source.getrandbits(length) | 1 << (length - 1) | 1)
    if isinstance(field, Integer):
        value = Fraction(digits << source.randint(0, max(field.width - length, 0)))
    else:
        low, high = source.choice(((-4, 8), (-4, 8), (-26, 18), (0, 66), (-150, 130)))
        value = digits * Fraction(2) ** (source.randint(low, high) - length)
    return (field.encode(value) + source.choice((0, 0, 1, -1))) % count


@cache
def rows(parameters: tuple[tuple[Field, ...], ...], seed: int, is_cheap: bool) -> list[Row]:
    """Where the reference is cheap, a lone argument of up to 16 bits takes every value."""
    fields = [field for parameter in parameters for field in parameter]
    if sum(field.width for field in fields) <= (16 if is_cheap else 8):
        return list(itertools.product(*(range(1 << field.width) for field in fields)))
    wide = [index for index, field in enumerate(fields) if field.width > 2]
    if len(wide) == 1:
        narrow = itertools.product(*(range(1 << field.width) for field in fields[1:]))
        starts = [dict(enumerate((bits, *rest))) for rest in narrow for bits in edges(fields[0]) + limits(fields[0])]
    else:
        second = len(parameters[0]) if len(parameters[0]) in wide else 1
        starts = [{0: one, second: two} for one in edges(fields[0]) for two in edges(fields[second])]
    source, found = random.Random(f"{seed} {parameters}"), []
    for start in starts + [{}] * RANDOM_ROWS:
        row: list[int] = []
        for index, field in enumerate(fields):
            earlier = [bits for bits, other in zip(row, fields) if other == field]
            row.append(start[index] if index in start else draw(field, earlier, source))
        found.append(tuple(row))
    return found


@cache
def packed(parameters: tuple[tuple[Field, ...], ...], seed: int, is_cheap: bool) -> bytes:
    fields = tuple(field for parameter in parameters for field in parameter)
    return b"".join(pack(fields, row) for row in rows(parameters, seed, is_cheap))


def constants(field: Real) -> list[Row]:
    """Arguments to write as literals, which the compiler converts by other rules than the GPU."""
    return [(field.encode(value),) for value in (-1.75, 2.5, 300.0, 4e4, -4e4, 3e9, 1e30, -1e30, math.inf, math.nan)]
