"""Describes each C++ type as a row of number fields, with exact decoding and rounding."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

Number = int | float | Fraction


def to_whole(value: Number, mode: str) -> int:
    """The mode is rn (ties to even), rz, ru or rd."""
    if mode == "rn":
        return round(value)
    return math.trunc(value) if mode == "rz" else math.ceil(value) if mode == "ru" else math.floor(value)


@dataclass(frozen=True)
class Integer:
    width: int
    is_signed: bool = False

    @property
    def size(self) -> int:
        return (self.width + 7) // 8

    def decode(self, bits: int) -> int:
        bits &= (1 << self.width) - 1
        return bits - (bits >> (self.width - 1) << self.width) if self.is_signed else bits

    def clamp(self, value: Number) -> int:
        least = -(1 << (self.width - 1)) if self.is_signed else 0
        return int(max(least, min(least + (1 << self.width) - 1, value)))

    def encode(self, value: Number, mode: str = "rz") -> int:
        """Wraps around."""
        return int(value) & ((1 << self.width) - 1)


@dataclass(frozen=True)
class Real:
    """IEEE 754's layout. A format without infinities has its only NaN where every bit is set."""

    exponent_bits: int
    fraction_bits: int
    has_infinity: bool = True

    @property
    def width(self) -> int:
        return 1 + self.exponent_bits + self.fraction_bits

    @property
    def size(self) -> int:
        return self.width // 8

    @property
    def bias(self) -> int:
        return (1 << (self.exponent_bits - 1)) - 1

    @property
    def sign(self) -> int:
        return 1 << (self.width - 1)

    @property
    def infinity(self) -> int:
        return self.sign - (1 << self.fraction_bits)

    def is_nan(self, bits: int) -> bool:
        return bits % self.sign > (self.infinity if self.has_infinity else self.sign - 2)

    def decode(self, bits: int) -> float:
        exponent, fraction = divmod(bits % self.sign, 1 << self.fraction_bits)
        if self.is_nan(bits):
            return math.nan
        if self.has_infinity and bits % self.sign == self.infinity:
            size = math.inf
        else:
            digits = fraction + (bool(exponent) << self.fraction_bits)
            size = math.ldexp(digits, max(exponent, 1) - self.bias - self.fraction_bits)
        return -size if bits & self.sign else size

    def encode(self, value: Number, mode: str = "rn") -> int:
        """Rounds once."""
        if isinstance(value, float) and (value == 0 or not math.isfinite(value)):
            sign = self.sign * (math.copysign(1, value) < 0)
            return self.sign - 1 if math.isnan(value) else sign | (self.infinity if value else 0)
        if value == 0:
            return 0
        top, bottom = value.as_integer_ratio()
        top = abs(top)
        power = top.bit_length() - bottom.bit_length()
        power -= top << max(-power, 0) < bottom << max(power, 0)
        power = max(power, 1 - self.bias)
        shift = self.fraction_bits - power
        unit = bottom << max(-shift, 0)
        digits, rest = divmod(top << max(shift, 0), unit)
        is_outward = mode == ("rd" if value < 0 else "ru")
        digits += (2 * rest + digits % 2 > unit) if mode == "rn" else (is_outward and rest > 0)
        limit = self.infinity if mode == "rn" or is_outward else self.infinity - 1
        return self.sign * (value < 0) | min(((power + self.bias - 1) << self.fraction_bits) + digits, limit)


Field = Integer | Real
Row = tuple[int, ...]

HALF, BF16, FLOAT, DOUBLE = Real(5, 10), Real(8, 7), Real(8, 23), Real(11, 52)
SCALARS: dict[str, Field] = {
    "bool": Integer(1),
    "char": Integer(8, True),
    "signed char": Integer(8, True),
    "unsigned char": Integer(8),
    "uchar": Integer(8),
    "short": Integer(16, True),
    "unsigned short": Integer(16),
    "ushort": Integer(16),
    "int": Integer(32, True),
    "unsigned int": Integer(32),
    "long": Integer(64, True),
    "unsigned long": Integer(64),
    "long long": Integer(64, True),
    "unsigned long long": Integer(64),
    "__half": HALF,
    "__nv_bfloat16": BF16,
    "float": FLOAT,
    "double": DOUBLE,
    "__nv_fp8_e4m3": Real(4, 3, has_infinity=False),
    "__nv_fp8_e5m2": Real(5, 2),
    "__nv_fp8_e8m0": Integer(8),
    "__nv_fp6_e2m3": Integer(6),
    "__nv_fp6_e3m2": Integer(6),
    "__nv_fp4_e2m1": Integer(4),
}


def fields_of(type_name: str) -> tuple[Field, ...]:
    name = type_name.removesuffix("_raw")
    if name in SCALARS:
        return (SCALARS[name],)
    if packed := re.fullmatch(r"__nv_fp4x(\d)_e2m1", name):
        return (Integer(8),) * (int(packed[1]) // 2)
    vector = re.fullmatch(r"(\w+?)x([24])(_e\dm\d)", name) or re.fullmatch(r"(\w+)([24])()", name)
    if not vector or vector[1] + vector[3] not in SCALARS:
        raise SystemExit(f"error: the type {type_name} is new; describe it in fields.py")
    return (SCALARS[vector[1] + vector[3]],) * int(vector[2])


def pack(fields: tuple[Field, ...], row: Row) -> bytes:
    return b"".join(bits.to_bytes(field.size, "little") for field, bits in zip(fields, row))


def unpack(fields: tuple[Field, ...], data: bytes) -> Row:
    row, start = [], 0
    for field in fields:
        row.append(int.from_bytes(data[start : start + field.size], "little"))
        start += field.size
    return tuple(row)
