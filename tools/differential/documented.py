"""What CUDA documents for the functions that have no host form, in exact arithmetic.

The facts are from the comments in NVIDIA's headers, and from the PTX manual where those are silent: `cvt`
for values out of range and NaN, `fns`, `shf`, `mul24`, `dp4a`, and the video instructions behind `__v*`.
"""

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from fields import FLOAT, HALF, Field, Integer, Number, Real, Row, to_whole


@dataclass(frozen=True)
class Call:
    """The arguments' fields in a row, and what the function's name says."""

    name: re.Match[str]
    fields: tuple[Field, ...]
    bits: Row
    result: Field

    @property
    def integers(self) -> list[int]:
        return [int(field.decode(bits)) for field, bits in zip(self.fields, self.bits)]

    @property
    def reals(self) -> list[float]:
        return [field.decode(bits) for field, bits in zip(self.fields, self.bits)]

    @property
    def mode(self) -> str:
        return self.name.groupdict().get("mode") or "rn"


# It gives the exact result, or None where the arguments are outside the function's domain or the simulator's.
Meaning = Callable[[Call], Number | Sequence[Number] | None]


@dataclass(frozen=True)
class Model:
    pattern: str
    meaning: Meaning
    is_elementwise: bool = False
    # How many steps of its format a result may lie from the nearest one.
    tolerance: int = 0

    def result(self, name: str, fields: tuple[Field, ...], row: Row, outputs: tuple[Field, ...]) -> Row | None:
        match, count = re.fullmatch(self.pattern, name), len(outputs) if self.is_elementwise else 1
        assert match
        results: list[int] = []
        for lane in range(count):
            call = Call(match, fields[lane::count], row[lane::count], outputs[0])
            exact = self.meaning(call)
            if exact is None:
                return None
            results += [call.result.encode(it, call.mode) for it in (exact if isinstance(exact, Sequence) else [exact])]
        return tuple(results)


def to_integer(call: Call) -> int:
    (value,), target = call.reals, call.result
    assert isinstance(target, Integer)
    if math.isnan(value):
        return 1 << (target.width - 1) if 64 in (target.width, call.fields[0].width) else 0
    return target.clamp(value if math.isinf(value) else to_whole(value, call.mode))


def fused(left: float, right: float, addend: float, mode: str = "rn") -> Number:
    if not (math.isfinite(left) and math.isfinite(right)):
        return left * right + addend
    if not math.isfinite(addend):
        return addend
    if exact := Fraction(left) * Fraction(right) + Fraction(addend):
        return exact
    signs = [math.copysign(1, left) * math.copysign(1, right) < 0, math.copysign(1, addend) < 0]
    return -0.0 if (any(signs) if mode == "rd" else all(signs)) else 0.0


def product(left: float, right: float) -> Number:
    is_ordinary = all(math.isfinite(value) and value for value in (left, right))
    return Fraction(left) * Fraction(right) if is_ordinary else left * right


def quotient(left: float, right: float) -> Number:
    if right == 0:
        return left * math.copysign(math.inf, right)
    return Fraction(left) / Fraction(right) if left and math.isfinite(left) and math.isfinite(right) else left / right


def root(square: Number) -> Number:
    """The root, or a number so close that no format rounds it otherwise."""
    if not 0 < square < math.inf:
        return math.nan if square < 0 else square
    top, bottom = square.as_integer_ratio()
    scaled = top * bottom << 256
    whole = math.isqrt(scaled)
    return Fraction(2 * whole + (whole * whole != scaled), bottom << 129)


def reciprocal_root(square: float) -> Number:
    return math.nan if square < 0 else root(quotient(1, square)) if square else quotient(1, square)


def arithmetic(call: Call) -> Number:
    values = call.reals
    operations: dict[str, Callable[[], Number]] = {
        "add": lambda: fused(values[0], 1, values[1], call.mode),
        "sub": lambda: fused(values[0], 1, -values[1], call.mode),
        "mul": lambda: product(*values),
        "div": lambda: quotient(*values),
        "rcp": lambda: quotient(1, *values),
        "sqrt": lambda: root(*values),
        "rsqrt": lambda: reciprocal_root(*values),
    }
    return operations[call.name["operation"]]()


def is_simulated(exact: Number, result: Field) -> bool:
    """x86 has no multiply-add of halves, so the simulator rounds to a float first, which an AMD GPU doesn't."""
    return result != HALF or HALF.encode(FLOAT.decode(FLOAT.encode(exact))) == HALF.encode(exact)


def multiply_add(call: Call) -> Number | None:
    left, right, addend = call.reals
    exact, ending = fused(left, right, addend, call.mode), call.name.groupdict().get("ending")
    if not is_simulated(exact, call.result):
        return None
    if ending == "_relu":
        return 0 if exact <= 0 else exact
    return saturated(exact) if ending == "_sat" else exact


def saturated(value: Number) -> Number:
    return min(value, 1) if value > 0 else 0


def complex_multiply_add(call: Call) -> list[Number] | None:
    real, imaginary, other_real, other_imaginary, *addend = call.reals
    inner = [fused(real, other_real, addend[0]), fused(real, other_imaginary, addend[1])]
    first, second = (call.result.decode(call.result.encode(exact)) for exact in inner)
    outer = [fused(-imaginary, other_imaginary, first), fused(imaginary, other_real, second)]
    return outer if all(is_simulated(exact, call.result) for exact in inner + outer) else None


def whole(call: Call) -> float:
    (value,), mode = call.reals, {"ceil": "ru", "floor": "rd", "rint": "rn", "trunc": "rz"}[call.name[1]]
    return math.copysign(to_whole(value, mode), value) if math.isfinite(value) else value


def transcendental(call: Call) -> float:
    (value,), name = call.reals, call.name[1]
    if name.startswith("log") and value == 0:
        return -math.inf
    try:
        return math.pow(10, value) if name == "exp10" else float(getattr(math, name)(value))
    except OverflowError:
        return math.inf
    except ValueError:
        return math.nan


def split(word: int, field: Integer) -> list[int]:
    return [field.decode(word >> start) for start in range(0, 32, field.width)]


def simd(call: Call) -> int:
    name, field = call.name[1], Integer(32 // int(call.name[3]), call.name[2] in ("s", "ss", ""))
    operands = [split(word, field) for word in call.bits]
    operations: dict[str, Callable[..., int]] = {
        "abs": abs,
        "absdiff": lambda one, two: abs(one - two),
        "sad": lambda one, two: abs(one - two),
        "add": operator.add,
        "sub": operator.sub,
        "neg": operator.neg,
        "max": max,
        "min": min,
        "avg": lambda one, two: to_whole(Fraction(one + two, 2), "ru" if one + two > 0 else "rd"),
        "hadd": lambda one, two: (one + two) // 2,
    }
    if name.startswith(("cmp", "set")):
        results = [holds * (-1 if name[0] == "c" else 1) for holds in map(getattr(operator, name[3:]), *operands)]
    else:
        results = list(map(operations[name], *operands))
    if name == "sad":
        return sum(results)
    if call.name[2] in ("ss", "us"):
        results = [field.clamp(result) for result in results]
    return sum(field.encode(result) << (field.width * index) for index, result in enumerate(results))


def dot(call: Call) -> int:
    *operands, addend = call.integers
    if len(operands) == 2:
        is_signed = call.result == Integer(32, True)
        left = split(operands[0], Integer(32 // int(call.name[1]), is_signed))
        operands = left + split(operands[1], Integer(8, is_signed))
    start = 2 if call.name[2] == "_hi" else 0
    return addend + sum(one * two for one, two in zip(operands[:-4], operands[-4:][start:]))


def nth_set_bit(call: Call) -> int | None:
    mask, base, offset = call.integers
    if base > 31:
        return None
    places = range(base, 32) if offset > 0 else range(base, -1, -1) if offset < 0 else [base]
    found, wanted = [place for place in places if mask >> place & 1], max(abs(offset), 1)
    return found[wanted - 1] if wanted <= len(found) else -1


def funnel_shift(call: Call) -> int:
    low, high, count = call.bits
    count = min(count, 32) if call.name[2] else count % 32
    return (high << 32 | low) >> (32 - count if call.name[1] == "l" else count)


def permuted(call: Call) -> int:
    low, high, selector = call.bits
    source = (high << 32 | low).to_bytes(8, "little")
    return int.from_bytes(bytes(source[selector >> start & 7] for start in (0, 4, 8, 12)), "little")


def reinterpreted(call: Call) -> Number:
    bits = sum(word << (32 * index) for index, word in enumerate(reversed(call.bits)))
    return call.result.decode(bits) if isinstance(call.result, Real) else bits


MODE = r"_(?P<mode>r[nzud])"
INTEGERS = r"u?(?:short|int|ll)"
MODELS = [
    Model(rf"__(half|bfloat16|float|double)2{INTEGERS}{MODE}", to_integer),
    Model(rf"__{INTEGERS}2(half|bfloat16|float|double){MODE}", lambda call: call.integers[0]),
    Model(rf"__double2float{MODE}", lambda call: call.reals[0]),
    Model(r"__(float|double|u?int|longlong)_as_\w+|__hiloint2double|__double2loint", reinterpreted),
    Model(r"__double2hiint", lambda call: call.bits[0] >> 32),
    Model(rf"__[fd](?P<operation>add|sub|mul|div|rcp|r?sqrt)2?{MODE}", arithmetic, is_elementwise=True),
    Model(rf"__(fma|fmaf|fmaf_ieee|ffma2){MODE}", multiply_add, is_elementwise=True),
    Model(r"__saturatef", lambda call: saturated(*call.reals)),
    Model(r"__hfma2?(?P<ending>_relu|_sat)?", multiply_add, is_elementwise=True),
    Model(r"__hcmadd", complex_multiply_add),
    Model(r"h2?(ceil|floor|rint|trunc)", whole, is_elementwise=True),
    Model(r"h2?(?P<operation>rcp|r?sqrt)", arithmetic, is_elementwise=True),
    Model(r"h2?(sin|cos|tanh|(?:exp|log)(?:2|10)?)(_approx)?", transcendental, is_elementwise=True, tolerance=1),
    Model(r"__v(abs|absdiff|sad|add|sub|neg|max|min|avg|hadd|(?:cmp|set)\w\w)(s|u|ss|us|)([24])", simd),
    Model(r"__dp([24])a(_lo|_hi)?", dot),
    Model(r"__brev(ll)?", lambda call: int(f"{call.bits[0]:0{call.fields[0].width}b}"[::-1], 2)),
    Model(r"__clz(ll)?", lambda call: call.fields[0].width - call.bits[0].bit_length()),
    Model(r"__ffs(ll)?", lambda call: (call.bits[0] & -call.bits[0]).bit_length()),
    Model(r"__popc(ll)?", lambda call: call.bits[0].bit_count()),
    Model(r"__fns", nth_set_bit),
    Model(r"__funnelshift_([lr])(c?)", funnel_shift),
    Model(r"__byte_perm", permuted),
    Model(r"__u?(r?)hadd", lambda call: (sum(call.integers) + len(call.name[1])) // 2),
    Model(r"__(u?)mul24", lambda call: math.prod(map(Integer(24, not call.name[1]).decode, call.bits))),
    Model(r"__u?mul(64)?hi", lambda call: math.prod(call.integers) >> call.result.width),
    Model(r"__u?sad", lambda call: abs(call.integers[0] - call.integers[1]) + call.integers[2]),
]


def model_of(name: str) -> Model | None:
    return next((model for model in MODELS if re.fullmatch(model.pattern, name)), None)
