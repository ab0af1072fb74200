#!/usr/bin/env python3
"""Writes the tables of what is in ROCm's structs and namespaces: absent.tsv, cub.tsv and thrust.tsv.

    contents.py --cuda CUDA-12.9/include --cuda CUDA-13.2/include --rocm ROCM-7.2 --old-rocm ROCM-6.4 data

Run generate.py first, since this reads its names.tsv. Needs the Python package `clang`, and clang itself.
"""

import argparse
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import vendors
from clang import cindex
from clang.cindex import CursorKind
from declarations import KINDS, global_cursors, in_namespace, parse, use_library_of

ABSENT_HEAD = """\
# The members that HIP's structs lack, sorted. tools/names/contents.py writes this from the headers.
hip\tmembers"""
CUB_HEAD = """\
# The names in CUB's and hipCUB's namespaces, sorted, each with the first ROCm that has it.
# tools/names/contents.py writes this from the headers.
name\trocm"""
THRUST_HEAD = """\
# Thrust's headers, sorted, each with what it declares and with the others that include it in every ROCm.
# tools/names/contents.py writes this from the headers.
header\tnames\tincluders"""


def table(args: argparse.Namespace, name: str) -> list[list[str]]:
    lines = (args.data / f"{name}.tsv").read_text().splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]


def paths_in(written: cindex.Type) -> Iterator[str]:
    """The ways to a struct's members, and to theirs."""
    for member in written.get_canonical().get_fields():
        is_named = member.spelling.isidentifier()
        yield from [member.spelling] * is_named
        yield from (f"{member.spelling}." * is_named + inner for inner in paths_in(member.type))


def structs(headers: list[str], root: Path, flags: list[str]) -> dict[str, set[str]]:
    found: dict[str, set[str]] = defaultdict(set)
    for cursor in global_cursors(parse(headers, root, flags).cursor):
        if KINDS[cursor.kind] in ("type", "tag") and not cursor.type.get_canonical().spelling.startswith("HIP_vector"):
            found[cursor.spelling] |= set(paths_in(cursor.type))
    return found


def absent(args: argparse.Namespace, flags: list[str]) -> list[str]:
    hip = structs(vendors.HIP_HEADERS, args.rocm / "include", [*flags, *vendors.as_hipcc(args.rocm)])
    aliases = vendors.hip_declarations(args.rocm, flags).items()
    hip |= {name: hip[it.alias] for name, it in aliases if name not in hip and it.alias and it.alias in hip}
    pairs = {row[0]: row[1] for row in table(args, "names") if row[2] not in ("half", "bf16", "fp8", "complex")}
    # A type that the compatibility header renames has no members there.
    renamed = [row[0] for row in table(args, "helpers") if row[2] != "-" and pairs.get(row[0]) == "-"]
    pairs |= {name: name for name in renamed}
    hip |= {name: set() for name in renamed}
    lacking: dict[str, set[str]] = defaultdict(set)
    for root in args.cuda:
        for name, paths in structs(vendors.CUDA_HEADERS, root, [*flags, *vendors.AS_NVCC]).items():
            if (ours := hip.get(pairs.get(name, ""))) is not None:
                first = (path for path in paths - ours if "." not in path or path.rpartition(".")[0] in ours)
                lacking[pairs[name]].update(path for path in first if not re.search("(?i)reserved|\\bpad", path))
    return [f"{name}\t{' '.join(sorted(paths))}" for name, paths in sorted(lacking.items()) if paths]


def cub(args: argparse.Namespace, flags: list[str]) -> list[str]:
    def names(namespace: str, headers: list[str], root: Path, more: list[str]) -> set[str]:
        return {it.spelling for it in in_namespace(parse(headers, root, [*flags, *more]).cursor, namespace)}

    def of_rocm(sdk: Path) -> set[str]:
        headers = [row[1] for row in table(args, "headers") if row[1].startswith("hipcub/")]
        return names("hipcub", ["hipcub/hipcub.hpp", *headers], sdk / "include", vendors.as_hipcc(sdk))

    new, old = of_rocm(args.rocm), of_rocm(args.old_rocm)
    roots = (root / "cccl" if (root / "cccl").exists() else root for root in args.cuda)
    theirs = set().union(*(names("cub", ["cub/cub.cuh"], root, vendors.AS_NVCC) for root in roots))
    return [f"{name}\t{'-' if name not in new else '6.4' if name in old else '7'}" for name in sorted(theirs | new)]


def thrust(args: argparse.Namespace, flags: list[str]) -> list[str]:
    root = args.rocm / "include"
    paths = [*root.glob("thrust/*.h"), *root.glob("thrust/iterator/*.h")]
    headers = sorted(
        str(it.relative_to(root)) for it in paths if (args.old_rocm / "include" / it.relative_to(root)).exists()
    )

    def brought(sdk: Path, header: str) -> set[str]:
        command = [str(sdk / "bin/hipcc"), "-std=c++17", "-w", "-E", "-M", "--cuda-host-only", "-x", "hip", "-"]
        done = subprocess.run(command, input=f"#include <{header}>", capture_output=True, text=True, check=False)
        # The inner copy.h declares all that the public one does.
        return set(re.findall(r"/include/(thrust/\S+)", done.stdout.replace("thrust/detail/copy.h", "thrust/copy.h")))

    brings = {header: brought(args.rocm, header) & brought(args.old_rocm, header) for header in headers}
    homes: dict[str, str] = {}
    for cursor in in_namespace(parse(headers, root, [*flags, *vendors.as_hipcc(args.rocm)]).cursor, "thrust"):
        header = cursor.location.file.name.removeprefix(f"{root}/")
        is_forward = cursor.kind in (CursorKind.CLASS_TEMPLATE, CursorKind.STRUCT_DECL) and not cursor.is_definition()
        if header in brings and not is_forward and cursor.kind != CursorKind.NAMESPACE:
            homes.setdefault(cursor.spelling, header)
    rows = []
    for header in headers:
        names = sorted(name for name, home in homes.items() if home == header)
        includers = [other for other in headers if other != header and header in brings[other]]
        rows.append(f"{header}\t{' '.join(names) or '-'}\t{' '.join(includers) or '-'}")
    return rows


def main() -> None:
    def folder(path: str) -> Path:
        return Path(path).resolve()

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=folder)
    parser.add_argument("--cuda", type=folder, action="append", required=True)
    parser.add_argument("--rocm", type=folder, required=True)
    parser.add_argument("--old-rocm", type=folder, required=True)
    parser.add_argument("--clang", default="clang-19")
    args = parser.parse_args()

    flags = use_library_of(args.clang)
    for head, rows in (ABSENT_HEAD, absent), (CUB_HEAD, cub), (THRUST_HEAD, thrust):
        (args.data / f"{rows.__name__}.tsv").write_text("\n".join([head, *rows(args, flags)]) + "\n")


if __name__ == "__main__":
    main()
