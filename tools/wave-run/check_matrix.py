#!/usr/bin/env python3
"""Holds the simulator's matrix instructions to AMD's matrix instruction calculator.

    check_matrix.py CALCULATOR --sdk ROCM

CALCULATOR is a checkout of github.com/ROCm/amd_matrix_instruction_calculator, which needs the package `tabulate`. It says in
which lane and register each element of A, B, C and D lies. Random matrices are put there, the simulator runs the instruction,
and each element of the result must be that of the plain product. Every form that compat/matrix_cores.h emits is tried.
"""

import argparse
import csv
import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
# A matrix's row, column and block.
Element = tuple[int, int, int]
# For each lane, the elements that each of its slots stands for.
Layout = dict[int, list[list[Element]]]


@dataclass(frozen=True)
class Form:
    architecture: str
    instruction: str
    controls: tuple[int, ...]
    call: str
    factor: str
    lanes: int

    @property
    def depth(self) -> int:
        return 4 if self.lanes == 64 else 16


def forms() -> Iterator[Form]:
    for factor, builtin, cdna2, cdna3 in [
        ("_Float16", "f32_4x4x4f16", "f32_4x4x4f16", "f32_4x4x4_16b_f16"),
        ("__bf16", "f32_4x4x4bf16_1k", "f32_4x4x4bf16_1k", "f32_4x4x4_16b_bf16"),
        ("signed char", "i32_4x4x4i8", "i32_4x4x4i8", "i32_4x4x4_16b_i8"),
    ]:
        for cbsz, abid in [(size, block) for size in (1, 2, 3) for block in range(1 << size)]:
            call = f"mfma_{builtin}(a, b, c, {cbsz}, {abid}, 0)"
            yield Form("cdna2", f"v_mfma_{cdna2}", (cbsz, abid), call, factor, 64)
            yield Form("cdna3", f"v_mfma_{cdna3}", (cbsz, abid), call, factor, 64)
    for factor, name, arguments in [
        ("_Float16", "f32_16x16x16_f16", "a, b, c"),
        ("__bf16", "f32_16x16x16_bf16", "a, b, c"),
        ("signed char", "i32_16x16x16_iu8", "true, a, true, b, c, false"),
    ]:
        yield Form("rdna3", f"v_wmma_{name}", (), f"wmma_{name}_w32({arguments})", factor, 32)


def layout(calculator: Path, form: Form, matrix: str) -> Layout:
    options = ["-w", "32"] if form.lanes == 32 else []
    if form.controls and matrix == "A":
        options = ["--cbsz", str(form.controls[0]), "--abid", str(form.controls[1])]
    command = [
        sys.executable,
        str(calculator / "matrix_calculator.py"),
        "-a",
        form.architecture,
        "-i",
        form.instruction,
    ]
    text = subprocess.run(
        [*command, *options, f"-{matrix}", "-M", "--csv"], check=True, capture_output=True, text=True
    ).stdout
    found: Layout = {}
    for lane, *cells in (row for row in csv.reader(text.splitlines()) if row and row[0].isdigit()):
        names = [re.findall(r"\[(\d+)\]\[(\d+)\](?:\.B(\d+))?", cell) for cell in cells]
        found[int(lane)] = [[(int(row), int(column), int(block or 0)) for row, column, block in it] for it in names]
    return found


def fill(form: Form, places: Layout, slots: int) -> tuple[list[list[int]], dict[Element, int]]:
    """Each lane's slots, and the matrix that they make. A lane that the instruction doesn't read gets other numbers."""
    matrix: dict[Element, int] = {}
    lanes = [[random.randint(-9, 9) for _ in range(slots)] for _ in range(form.lanes)]
    for lane, cells in places.items():
        for slot, elements in enumerate(cells):
            for element in elements:
                lanes[lane][slot] = matrix.setdefault(element, lanes[lane][slot])
    return lanes, matrix


def kernel(calculator: Path, form: Form, number: int) -> str:
    sums = 4 if form.lanes == 64 else 8
    slots = {"A": form.depth, "B": form.depth, "C": sums}
    (lanes_a, a), (lanes_b, b), (lanes_c, c) = (fill(form, layout(calculator, form, it), slots[it]) for it in "ABC")

    def product(row: int, column: int, block: int) -> int:
        return c[row, column, block] + sum(a[row, k, block] * b[k, column, block] for k in range(form.depth))

    wanted = [[product(*cell[0]) for cell in cells] for _, cells in sorted(layout(calculator, form, "D").items())]
    tables = [str(it).replace("[", "{").replace("]", "}") for it in (lanes_a, lanes_b, lanes_c, wanted)]
    is_integer = form.factor == "signed char"
    passed = {"_Float16": f"V(_Float16, {form.depth})", "__bf16": f"V(short, {form.depth})"}.get(
        form.factor, "int" if form.lanes == 64 else "V(int, 4)"
    )
    return f"""__global__ void check_{number}(int* wrong) {{
  static const int as[][{form.depth}] = {tables[0]}, bs[][{form.depth}] = {tables[1]};
  static const int cs[][{sums}] = {tables[2]}, ds[][{sums}] = {tables[3]};
  {form.factor} left[{form.depth}], right[{form.depth}];
  V({"int" if is_integer else "float"}, {sums}) c;
  for (int i = 0; i < {form.depth}; ++i) left[i] = as[threadIdx.x][i], right[i] = bs[threadIdx.x][i];
  for (int i = 0; i < {sums}; ++i) c[i] = cs[threadIdx.x][i];
  const auto a = __builtin_bit_cast({passed}, left), b = __builtin_bit_cast({passed}, right);
  const auto d = __builtin_amdgcn_{form.call};
  for (int i = 0; i < {sums}; ++i) atomicAdd(wrong, d[i] != ds[threadIdx.x][i]);
}}
"""


def check(calculator: Path, sdk: Path, chosen: list[Form], folder: Path) -> bool:
    lanes = chosen[0].lanes
    launches = "".join(
        f'  *wrong = 0; check_{number}<<<1, {lanes}>>>(wrong); failed |= *wrong; printf("%s {form.instruction} {form.controls}\\n", *wrong ? "WRONG" : "right");\n'
        for number, form in enumerate(chosen)
    )
    (folder / "check.hip").write_text(
        "#include <hip/hip_runtime.h>\n#include <cstdio>\n"
        "template <class T, int N> using vector = T __attribute__((ext_vector_type(N)));\n#define V(T, N) vector<T, N>\n"
        + "".join(kernel(calculator, form, number) for number, form in enumerate(chosen))
        + f"int main() {{\n  int failed = 0, *wrong = new int;\n{launches}  return failed != 0;\n}}\n"
    )
    build = [str(HERE / "wave_run.py"), "--sdk", str(sdk), "--lanes", str(lanes), "-w", "check.hip", "-o", "check"]
    subprocess.run(build, check=True, cwd=folder)
    return subprocess.run([folder / "check"]).returncode == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("calculator", type=Path)
    parser.add_argument("--sdk", type=Path, required=True)
    given = parser.parse_args()
    random.seed(0)
    with tempfile.TemporaryDirectory() as folder:
        by_width = [[form for form in forms() if form.lanes == lanes] for lanes in (64, 32)]
        sys.exit(not all([check(given.calculator, given.sdk.resolve(), it, Path(folder)) for it in by_width]))


if __name__ == "__main__":
    main()
