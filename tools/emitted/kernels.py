"""Writes a small CUDA kernel for each function that hipify_compat.h supplies, and for each PTX instruction."""

import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tools/differential"))

import inventory  # noqa: E402
import probes  # noqa: E402
from inventory import Form, Function  # noqa: E402

INCLUDES = """#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cub/util_ptx.cuh>
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>
namespace cg = cooperative_groups;
"""
OPENING = """#include "kernel.h"
template <class Value> __device__ Value& slot(void* p, int row) { return static_cast<Value*>(p)[ME + 256 * row]; }
template <class Value> __device__ void keep(void* p, const Value& value) { slot<Value>(p, 9) = value; }
#define TILE cg::tiled_partition<32>(cg::this_thread_block())
#define WORD slot<unsigned>(p, 0)
#define REAL slot<float>(p, 0)
"""

# The parts with functions for kernels. The others have the host's, or constants and types.
GPU_PARTS = (
    "atomics bf16 conversions division float_math fp8 groups half integer language memory min_max rounding simd warp"
)
# Their names that NVIDIA's intrinsics' headers don't declare, or that operations.cu calls.
CALLS = {
    "(Lane|Warp)Id|LaneMask..": "keep(p, cub::NAME())",
    "WARP_(ALL|ANY|BALLOT)": "keep(p, cub::NAME(WORD, ~0u))",
    "Shuffle(Up|Down)": "keep(p, cub::NAME<32>(WORD, 1, 15, ~0u))",
    "__(all|any)": "keep(p, NAME(WORD))",
    "__nv_atomic_compare_exchange_n": "keep(p, NAME(&WORD, &slot<unsigned>(p, 1), 1u, false, 0, 0))",
    "__nv_atomic_load_n": "keep(p, NAME(&WORD, 0))",
    "__nv_atomic_(load|store)": "NAME(&WORD, &slot<unsigned>(p, 1), 0)",
    "__nv_atomic_thread_fence": "NAME(5)",
    "__nv_atomic_.*": "NAME(&WORD, 3u, 0)",
    "atomic.*_(block|system)": "keep(p, NAME(&WORD, 3u))",
    "(binary|labeled)_partition": "keep(p, cg::NAME(TILE, WORD).thread_rank())",
    "(ex|in)clusive_scan": "keep(p, cg::NAME(TILE, REAL))",
    "wait_prior": "cg::NAME<0>(TILE)",
    "sincos(pi)?": "NAME(REAL, &slot<float>(p, 1), &slot<float>(p, 2))",
    "(cos|sin)pi|cyl_bessel_i.|erf.*|exp10|normcdf.*|rcbrt|rsqrt": "keep(p, NAME(REAL))",
    "CUB_.*|warpSize|__pipeline_.*|memcpy_async|reduce|wait": "",
}


def table(name: str) -> list[list[str]]:
    lines = (ROOT / "data" / name).read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")][1:]


def call(function: Function) -> str:
    arguments = []
    for index, it in enumerate(function.parameters):
        kind = "char" if it.type == "void" else it.type
        value = it.enumerators[-1] if it.enumerators else f"slot<{kind}>(p, {index})"
        arguments.append(f"auto&& a{index} = {value};")
    expression = probes.expression(function)
    return " ".join([*arguments, f"{expression};" if function.result == "void" else f"keep(p, {expression});"])


def helpers(cuda: Path) -> Iterator[tuple[str, str]]:
    """Each overload's signature, with a kernel's body. The operators and casts of the small floats count too."""
    names = {row[0] for row in table("helpers.tsv") if row[1] in GPU_PARTS.split()}
    functions = inventory.read(cuda / "targets/x86_64-linux/include")
    for function in functions:
        is_member = function.form in (Form.OPERATOR, Form.CAST, Form.CONSTRUCTOR) and function.parameters
        is_small = function.header in ("cuda_fp16.h", "cuda_bf16.h", "cuda_fp8.h")
        # libclang gives a variadic template no parameters, and ROCm has no e8m0.
        is_skipped = "volatile" in str(function) or "e8m0" in str(function) or str(function).endswith("_block()")
        if (function.name in names or is_member and is_small) and not is_skipped:
            yield str(function), call(function)
    for name in sorted(names - {it.name for it in functions}):
        body = next((body for pattern, body in CALLS.items() if re.fullmatch(pattern, name)), None)
        if body is None:
            raise SystemExit(f"error: no kernel calls {name}; add it to CALLS in {__file__}")
        if body:
            yield name, body.replace("NAME", name) + ";"


def matrix_registers(opcode: str) -> list[int]:
    """How many each operand in braces has."""
    shape = re.match(r"mma\.m(\d+)n8k(\d+)", opcode)
    if not shape:
        return [2 if opcode.startswith("mov") else 1] * 4
    rows, depth = int(shape[1]), int(shape[2])
    sums, factor = opcode.split(".")[-4:-2]
    packed = {"f16": 2, "bf16": 2, "s8": 4, "u8": 4}.get(factor, 1)
    # m8n8k4 on halves is four products.
    lanes = 8 if depth == 4 and factor == "f16" else 32
    results = rows * 8 // lanes // (2 if sums == "f16" else 1)
    return [results, rows * depth // lanes // packed, 8 * depth // lanes // packed, results]


def statement(opcode: str, letters: str) -> str:
    """Every register is read from memory, and the first ones are written back."""
    kind, constraint = ("unsigned long long", "l") if re.search(r"64|wide", opcode) else ("unsigned", "r")
    numbers, sizes = itertools.count(), iter(matrix_registers(opcode))
    operands, written = [], 0
    for letter in letters.strip("-"):
        count = int(letter) if letter.isdigit() else next(sizes) if letter in "ADV" else 1
        registers = [] if letter in "mpxy" else [f"%{next(numbers)}" for _ in range(count)]
        written += len(registers) * (letter in "deD24")
        listed = f"{{{', '.join(registers)}}}" if letter in "ADV24" else "".join(registers)
        operands.append({"m": "[%ADDRESS]", "p": "q", "x": "0", "y": "0"}.get(letter, listed))
    if ".cp" in f".{opcode}" and letters.startswith("mm"):
        operands[2] = "16"
    used = next(numbers)
    slots = [f'"{"=" * (row < written)}{constraint}"(slot<{kind}>(p, {row}))' for row in range(used)]
    text = f"{opcode} {', '.join(operands)};".replace("ADDRESS", str(used))
    if "q" in operands:
        text = f"{{ .reg .pred q; setp.eq.u64 q, %{used}, 0; {text} }}"
    inputs = [*slots[written:], '"l"(&slot<uint4>(p, 20))']
    return f'asm volatile("{text}" : {", ".join(slots[:written])} : {", ".join(inputs)});'


def instructions() -> Iterator[tuple[str, str]]:
    """Each row with each of its first types, and with each word that it passes on."""
    rows = table("ptx.tsv")
    lists = {row[0]: row[1] for row in rows if row[0].startswith("$")}

    def choices(cell: str) -> list[str]:
        return [
            it for word in cell.split("|") if word != "-" for it in (choices(lists[word]) if word in lists else [word])
        ]

    seen: set[str] = set()
    for name, types, passed, _, letters, *_ in (row for row in rows if row[0] not in lists):
        first, *others = [choices(cell) for cell in types.split()]
        rest = [it[0] if name.startswith("mma") else it[-1] for it in others]
        if name.startswith("mma"):
            orders = ["row", "col"] if "row" in passed else []
            endings = [[*orders, it, *rest[:2], it] for it in first]
        else:
            endings = [[it, *rest] for it in first] or [[]]
            endings += [[word, *endings[0]] for word in choices(passed) if not re.fullmatch(r"[vx][24]", word)]
        for ending in endings:
            opcode = ".".join([name, *ending])
            yield opcode if opcode not in seen else f"{opcode} ({letters})", statement(opcode, letters)
            seen.add(opcode)
